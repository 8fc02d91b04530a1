"""What `urls.strip_parameters` removes is in no output and no state, wherever and however it was written."""

import json
import random
from urllib.parse import quote

import ga4 as library
import pytest
from command import everything_in, ga4, hit, lines, put, stamp

SECRET = "hushhush"
RULES = {
    "response_code_parameters": ["rc"],
    "rules": [
        {"channel": "Known", "when": {"url_param": {"email": {"contains": "hush"}}}},
        {"channel": "Mail", "when": {"landing_page": {"contains": "email"}}},
    ],
}


def private_url(dice, depth=0):
    name = dice.choice(["email", "Email", "email[]", "email%5B0%5D", "user[email]", "%65mail"])
    value = dice.choice(["{}", "a%40{}.example", "a+b%26{}", "x?y={}", "x;{}", "%23{}", "a b {}"]).format(SECRET)
    pair = f"{name}={value}"
    if depth < 2 and dice.random() < 0.3:
        pair = "next=" + quote(private_url(dice, depth + 1), safe=dice.choice(["", "/:"]))
    before = dice.choice(
        ["?", "?a=1&", "?a=1&amp;", "?a=1?", "#/route?", "#", "?a=1#b=2&", "?utm_source=s&utm_campaign=c?", "?rc=A?"]
    )
    return f"https://shop.example/p{before}{pair}" + dice.choice(["", "&z=9", "#top", "&gclid=1"])


def private_event(dice, on):
    keys = ["page_location", "page_referrer", "link_url", "form_destination", "anything", "campaign"]
    event = hit(
        dice.choice(["page_view", "select_item", "purchase", "click"]),
        user=f"u{dice.randrange(30)}",
        on=on,
        hours=dice.uniform(0, 24),
        session=dice.choice([on + 1, None]),
        items=[{"item_id": "mug", "item_list_name": private_url(dice), "item_name": private_url(dice)}],
        page_title=dice.choice(["", "Seen at "]) + private_url(dice).removeprefix("https://"),
        payload=json.dumps({"url": private_url(dice)}).replace("&", "\\u0026"),
        **{key: private_url(dice) for key in keys},
    )
    event["user_properties"] = [{"key": "first_page", "value": {"string_value": private_url(dice)}}]
    event["items"][0]["item_params"] = [{"key": "url", "value": {"string_value": private_url(dice)}}]
    event["collected_traffic_source"] = {"manual_term": private_url(dice)}
    return event


def places_with_the_secret(folder, strip):
    dice = random.Random(16)
    days = [lines(*(private_event(dice, on) for _ in range(150))) for on in range(3)]
    days[0] += b"".join(lines(private_event(dice, 0)).replace(b"}\n", b",}\n") for _ in range(20))
    for on, day in enumerate(days):
        put(folder / "exports" / f"events_{stamp(on)}.json", day)
    config = {
        "brands": [{"name": "shop", "exports": str(folder / "exports")}],
        "urls": {"strip_parameters": strip},
        "channels": RULES,
        "columns": [{"name": "link", "key": "link_url", "tables": ["events", "sessions"]}],
    }
    given = ["--config", put(folder / "ga4.json", config), "--format=ndjson", "--keep-going", "--threads=1"]
    said = ga4("run", *given, "--out", folder / "out/run")
    ga4("update", *given, "--out", folder / "out/update", "--as-of", "2026-03-07")
    with library.Pipeline(config) as pipeline:
        for table in ("sessions", "channels", "page_views", "ecommerce", "conversion_touches"):
            pipeline.on(table, lambda row: None)
        pipeline.push_bytes(days[1] + days[2])
        pipeline.save(folder / "out/snapshot")
    found = {"terminal": (said.stdout + said.stderr).encode(), **everything_in(folder / "out")}
    return {place for place, contents in found.items() if contents and SECRET.encode() in contents}


def test_the_search_finds_what_is_not_stripped(tmp_path):
    places = places_with_the_secret(tmp_path, ["other"])
    assert {"snapshot", "run/events.ndjson", "run/rejects.ndjson", "run/sessions.ndjson"} <= places
    assert any(place.startswith("update/") and not place.endswith(".ndjson") for place in places)


@pytest.mark.parametrize("strip", [["email"], "*"])
def test_a_stripped_value_is_nowhere(tmp_path, strip):
    assert places_with_the_secret(tmp_path, strip) == set()
