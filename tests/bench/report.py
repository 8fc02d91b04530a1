"""Prints results as Markdown."""

from collections.abc import Mapping

from contenders import PEERS
from measure import Result

MIB = 1 << 20
beside_peers: list[tuple[str, Mapping[str, Result]]] = []  # since the last overview
failures: list[str] = []


def fastest_peer(results: Mapping[str, Result]) -> Result | None:
    return min((results[name] for name in PEERS if name in results), key=lambda result: result.seconds, default=None)


def markdown(title: str, rows: list[list[str]]) -> None:
    rows = [rows[0], ["---"] + ["--:"] * (len(rows[0]) - 1), *rows[1:]]
    print(f"\n### {title}\n", *(f"| {' | '.join(row)} |" for row in rows), "", sep="\n", flush=True)


def table(title: str, results: Mapping[str, Result]) -> None:
    peer = fastest_peer(results)
    rows = [["", "Seconds", "CPU seconds", "Peak MiB", "Output MiB", *(["Speed over fastest peer"] if peer else [])]]
    for name, result in results.items():
        output = f"{result.output_bytes / MIB:,.1f}" if result.output_bytes else ""
        row = [name, f"{result.seconds:.3f}", f"{result.cpu_seconds:.2f}", f"{result.peak_bytes / MIB:,.0f}", output]
        rows.append(row + ([f"{peer.seconds / result.seconds:.2f}x"] if peer else []))
    markdown(title, rows)


def figures(title: str, columns: Mapping[str, str], results: Mapping[str, Mapping[str, float]]) -> None:
    """`columns` gives each heading a format, which names the figures that it shows."""
    rows = [[name, *(cell.format_map(result) for cell in columns.values())] for name, result in results.items()]
    markdown(title, [["", *columns], *rows])


def note(text: str) -> None:
    print(f"- {text}", flush=True)


def failure(what: str, error: Exception) -> None:
    failures.append(what)
    print(f"\n### {what}: **failed**\n\n```\n{error}\n```", flush=True)


def at_least(what: str, figure: float, target: float) -> None:
    note(f"{what}: {figure:.3g} (target at least {target:g}: {'met' if figure >= target else '**missed**'})")


def at_most(what: str, figure: float, target: float) -> None:
    note(f"{what}: {figure:.3g} (target at most {target:g}: {'met' if figure <= target else '**missed**'})")


def against_peers(title: str, results: Mapping[str, Result], speed: float, memory: float = 0) -> None:
    """The table, then how "ga4" stands against the fastest peer, if any ran."""
    table(title, results)
    if peer := fastest_peer(results):
        beside_peers.append((title, results))
        at_least("Speed over the fastest peer", peer.seconds / results["ga4"].seconds, speed)
        if memory:
            at_most("Share of its peak memory", results["ga4"].peak_bytes / peer.peak_bytes, memory)


def overview() -> None:
    """One row for each race against the peers."""
    names = [name for name in ("ga4", "baseline", *PEERS) if any(name in results for _, results in beside_peers)]
    rows = [["", *names, "Lead"]]
    for title, results in beside_peers:
        cells = {name: f"{result.seconds:.2f} ({result.peak_bytes / MIB:,.0f})" for name, result in results.items()}
        lead = min(results[name].seconds for name in PEERS if name in results) / results["ga4"].seconds
        rows.append([title, *(cells.get(name, "") for name in names), f"{lead:.1f}x"])
    if beside_peers:
        markdown("Overview: seconds, and MiB in brackets", rows)
    beside_peers.clear()
