"""Each piece of advice finds its fault, and ends with a setting that mends it."""

import json
import random
import re

import ga4 as library
import pytest
from command import ga4, hit, lines, put, rows
from support import DAYS
from update_support import Project

ADVICE = {"item_ids", "payment_referral", "name_case", "reused_transaction_id", "unassigned_sessions"}
ODD = '"; $(x) \\ \x1b[2J\u202e é'


def visit(user, source, medium, on=0, **more):
    return hit(user=user, on=on, hours=11, session=on + 1, source=source, medium=medium, **more)


def other_ids(on=0):
    for user in "ab":
        yield hit("select_item", user, on, 11, on + 1, [{"item_id": "1", "item_name": "Mug", "item_list_name": "Sale"}])
        yield hit("purchase", user, on, 12, on + 1, [{"item_id": "sku-1", "item_name": "Mug"}])


def paypal(on=0):
    return [visit("p", "www.paypal.com", "referral", on), hit("purchase", "p", on, session=on + 1, value=5)]


def unknown_gateway(on=0):
    for user in "xyz":
        yield from [visit(user, "bank.example", "referral", on), hit("purchase", user, on, session=on + 1, value=5)]


def campaign_case(on=0):
    return [visit(f"c{n}", "google", "cpc", on, campaign=name + ODD) for n, name in enumerate(["Été", "Été", "éTÉ"])]


def list_case(on=0):
    named = [("view_item_list", "Top Sellers"), ("select_item", "top sellers")]
    return [
        hit(name, "l", on, session=on + 1, items=[{"item_id": "1", "item_list_name": list_}]) for name, list_ in named
    ]


def promotion_case(on=0):
    return [hit("view_promotion", "m", on, session=on + 1, promotion_name=name) for name in ("Sale", "SALE")]


def unassigned(on=0):
    pairs = [("a" + ODD, "print")] * 3 + [("b", "qr")] * 2 + [("c", "poster"), ("google", "cpc")] * 1
    return [visit(f"n{n}", *pair, on) for n, pair in enumerate(pairs)]


def one_id_for_many_amounts(on=0):
    return [hit("purchase", "r", on, 12 + n, on + 1, transaction_id="id" + ODD, value=n + 1) for n in range(3)]


def one_id_for_many_buyers(on=0):
    return [hit("purchase", f"s{n}", on, session=None, transaction_id="test", value=9) for n in range(6)]


# The fault, its check, what that finds, and a count of rows that the setting changes from one figure to another.
FAULTS = [
    (other_ids, "item_ids", 2, ("attributed_items", "list_origin", "none", 2, 0)),
    (paypal, "payment_referral", 1, ("transactions", "last_non_direct_medium", "referral", 1, 0)),
    (unknown_gateway, "payment_referral", 3, ("transactions", "last_non_direct_medium", "referral", 3, 0)),
    (campaign_case, "name_case", 1, ("channel_performance", "medium", "cpc", 2, 1)),
    (list_case, "name_case", 1, ("item_lists", "purchases", 0, 2, 1)),
    (promotion_case, "name_case", 1, ("promotions", "purchases", 0, 2, 1)),
    (unassigned, "unassigned_sessions", 6, ("sessions", "custom_channel", "print", 0, 3)),
    (one_id_for_many_amounts, "reused_transaction_id", 3, ("transactions", "event_name", "purchase", 1, 3)),
    (one_id_for_many_buyers, "reused_transaction_id", 6, ("transactions", "event_name", "purchase", 1, 6)),
]


def run(out, events, *options):
    summary = ga4("run", "-", "--out", out, "--format=ndjson", "--threads=1", *options, input=lines(*events)).stdout
    return summary, [row for row in rows(out, "checks") if row["check"] in ADVICE and row["status"] != "pass"]


def pasted(message, folder):
    if setting := re.search(r"--set (\S+)$", message):
        return ["--set", setting[1]]
    return ["--config", put(folder / "pasted.json", json.loads(message.split(" configure ")[1]))]


@pytest.mark.parametrize(("fault", "check", "found", "effect"), FAULTS)
def test_the_setting_mends_what_was_found(tmp_path, fault, check, found, effect):
    table, column, value, before, after = effect
    summary, (advice,) = run(tmp_path / "before", list(fault()))
    assert (advice["check"], advice["status"], advice["found"]) == (check, "warn", found)
    assert advice["message"].isprintable() and f"  warn {check}, default 2026-03-02: {advice['message']}\n" in summary
    assert run(tmp_path / "alone", list(fault()), "--tables=checks")[1] == [advice]
    assert run(tmp_path / "off", list(fault()), "--tables=checks", "--set", f"checks.off={check}")[1] == []

    _, left = run(tmp_path / "after", list(fault()), *pasted(advice["message"], tmp_path))
    assert [row["found"] for row in left] == ([3] if fault is unassigned else [])
    counts = [sum(row[column] == value for row in rows(tmp_path / out, table)) for out in ("before", "after")]
    assert counts == [before, after]


def test_the_commonest_pairs_stand_out_among_thousands(tmp_path):
    pairs = [("b", "qr")] * 30 + [("a", "print")] * 40 + [("c", "x")] * 20 + [(f"s{n}", "y") for n in range(2000)]
    _, (advice,) = run(tmp_path, [visit(str(n), *pair) for n, pair in enumerate(pairs)], "--tables=checks")
    assert 'The commonest are "a" / "print" (40), "b" / "qr" (30), "c" / "x" (20).' in advice["message"]


def test_healthy_data_gets_no_advice(tmp_path):
    ga4("run", *DAYS, "--out", tmp_path, "--format=ndjson", "--tables=checks")
    assert {row["status"] for row in rows(tmp_path, "checks") if row["check"] in ADVICE} == {"pass"}
    mug = [{"item_id": "1", "item_name": "Mug", "item_list_name": "Sale"}]
    healthy = [
        hit("purchase", "server", session=None, transaction_id="a", value=6),
        visit("z", "paypal.com", "referral"),
    ]
    for user in "abcd":
        healthy += [visit(user, "blog.example", "referral"), hit("select_item", user, hours=11.5, items=mug)]
        healthy += [hit("purchase", user, items=mug, transaction_id=user, value=5)] * 2
    assert run(tmp_path / "small", healthy)[1] == []


def test_a_batch_a_stream_and_updates_advise_alike(tmp_path):
    days = [
        sorted((e for fault, *_ in FAULTS for e in fault(on)), key=lambda e: e["event_timestamp"]) for on in range(3)
    ]
    everything = [event for day in days for event in day]
    _, advice = run(tmp_path / "batch", random.Random(17).sample(everything, len(everything)), "--memory-limit=16M")
    wanted = sorted((row["date"], row["message"]) for row in advice)
    assert {row["check"] for row in advice} == ADVICE

    streamed, project = [], Project(tmp_path / "update")
    for on, day in enumerate(days):
        with library.Pipeline({"stream": {"max_lateness_seconds": 60}, "sessions": {"hold_seconds": 86400}}) as stream:
            stream.on("checks", streamed.append)
            if on:
                stream.restore(tmp_path / "snapshot")
            stream.push_bytes(lines(*day))
            stream.finish() if day is days[-1] else stream.save(tmp_path / "snapshot")
            delivered = len(streamed)
        del streamed[delivered:]  # leaving the block finishes the stream
        project.export(on, day)
        project.today = on + 1
        project.update()
    for found in (streamed, rows(project.out, "checks")):
        assert (
            sorted((str(r["date"]), r["message"]) for r in found if r["check"] in ADVICE and r["status"] != "pass")
            == wanted
        )
