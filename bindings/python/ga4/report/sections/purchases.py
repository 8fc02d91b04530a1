"""The bridge from the export's purchase events to transactions. The tables say what became of each event."""

from .._blocks import Cell, Grid, Row, text
from .._money import Amount, lines, summable
from .._scope import Group, Scope, total
from .._text import number
from .headline import revenue

EXCLUDED = "Excluded by the rule "

_FATE = f"if(kind = 'repeated_purchase', 'Repeats of an order', '{EXCLUDED}' || rule)"


def purchases(scope: Scope) -> Grid:
    def groups(rows: str) -> list[Group]:
        return scope.groups(rows, "step", ["purchases"], {"revenue": Amount("amount")})

    kept = f"""(SELECT '' AS step, 1 AS purchases, currency, {summable("revenue")} AS amount
        FROM {scope.rows("transactions")})"""
    end = total(groups(kept))
    if not end["purchases"]:
        return Grid([], [])
    if scope.has("events"):
        _follow_events(scope)
        start = total(groups("(SELECT '' AS step, 1 AS purchases, currency, sent AS amount FROM followed)"))
        steps = groups(_steps_of_events(scope))
        first = _row("Purchase events in the export", start, "total")
        first.detail = "named purchase, with their ecommerce.purchase_revenue"
    else:
        removed = f"{scope.rows('exclusions')} WHERE transactions > 0"
        steps = groups(
            f"(SELECT {_FATE} AS step, -transactions AS purchases, currency, -revenue AS amount FROM {removed})"
        )
        sent = f"(FROM {kept} UNION ALL SELECT '', transactions, currency, revenue FROM {removed})"
        first = _row("Purchases in the export", total(groups(sent)), "total")
    steps.sort(key=lambda step: (step["purchases"] >= 0, -abs(step["purchases"]), step.label))
    rows = [first, *(_row(step.label, step) for step in steps), _row("Transactions in this report", end, "total")]
    shown = lines(revenue(scope, scope.period))
    if scope.has(scope.sales) and shown != rows[-1].cells[1].lines:
        rows.append(Row("The same, converted", [text(""), Cell(shown)], "total"))
    return Grid(["Purchases", "Count", "Revenue"], rows)


def _row(label: str, group: Group, style: str = "") -> Row:
    is_step = not style
    count = number(group["purchases"], signed=is_step) if group["purchases"] or not is_step else ""
    return Row(label, [text(count), Cell(lines(group.money["revenue"], signed=is_step))], style)


def _follow_events(scope: Scope) -> None:
    """Makes the table `followed`: each event named purchase, and its transaction or why it has none."""
    # Exclusions are looked up without dates, since a session has that of its first event.
    scope.tables.query(f"""CREATE TEMPORARY TABLE followed AS
        SELECT event.event_id, sold.revenue AS counted,
            if(isfinite(ecommerce_purchase_revenue), ecommerce_purchase_revenue, NULL) AS sent,
            if(sold.event_id IS NULL, coalesce(own.fate, session.fate, 'Left out'), NULL) AS fate,
            CASE WHEN sold.event_id IS NOT NULL THEN sold.currency WHEN own.fate IS NOT NULL THEN own.currency
                 ELSE session.currency END AS currency,
            coalesce(sold.event_id, own.fate) IS NULL AND session.revenue IS NULL AS is_currency_unknown
        FROM (FROM {scope.rows("events")} WHERE event_name = 'purchase') event
        LEFT JOIN {scope.rows("transactions")} sold USING (brand, event_id)
        LEFT JOIN (SELECT DISTINCT ON (event_id) event_id, {_FATE} AS fate, currency FROM exclusions
                   WHERE event_id IS NOT NULL ORDER BY kind DESC) own ON own.event_id = event.event_id
        LEFT JOIN (SELECT DISTINCT ON (brand, session_key) brand, session_key, {_FATE} AS fate, currency, revenue
                   FROM exclusions WHERE kind = 'session' AND transactions > 0 ORDER BY day) session
            ON session.brand = event.brand AND session.session_key = event.session_key""")
    if scope.tables.has("followed WHERE is_currency_unknown"):
        # An excluded session with several currencies names none. This is the largest table, so it is read only then.
        scope.tables.query(f"""UPDATE followed SET currency = upper(string_value), is_currency_unknown = false
            FROM {scope.rows("event_params")} parameter
            WHERE is_currency_unknown AND key = 'currency' AND parameter.event_id = followed.event_id;
            UPDATE followed SET sent = NULL WHERE is_currency_unknown""")


def _steps_of_events(scope: Scope) -> str:
    counted = summable("counted")
    return f"""(SELECT fate AS step, -1 AS purchases, currency, -sent AS amount FROM followed WHERE fate IS NOT NULL
        UNION ALL SELECT 'Revenue sent only as the parameter value', 0, currency, {counted}
            FROM followed WHERE fate IS NULL AND sent IS NULL AND {counted} <> 0
        UNION ALL SELECT 'Amounts too large to be real', 0, currency, -sent
            FROM followed WHERE fate IS NULL AND sent IS NOT NULL AND {counted} IS NULL
        UNION ALL SELECT 'Purchases named ' || event_name, 1, currency, {summable("revenue")}
            FROM {scope.rows("transactions")} WHERE event_name <> 'purchase')"""
