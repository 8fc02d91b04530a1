"""Every table from several Spark partitions equals the single process's."""

import gzip
import json
import os
import sys

import ga4
import ga4.spark
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pyspark.sql import SparkSession, functions
from support import SAMPLE, as_arrow, assert_same_tables, event, sample_dicts

PARTITIONS = 5


def purchase(user, currency, value):
    item = {"item_id": "hat", "item_list_name": "Hats", "item_revenue": value}
    return event("purchase", user, items=[item], currency=currency, value=value, source="mail", medium="email")


@pytest.fixture(scope="module")
def spark():
    os.environ["PYSPARK_PYTHON"] = sys.executable
    builder = SparkSession.builder.master("local[2]")
    settings = {
        "spark.ui.enabled": "false",
        "spark.driver.host": "127.0.0.1",
        "spark.sql.session.timeZone": "America/Lima",
        "spark.sql.execution.arrow.maxRecordsPerBatch": "300",
    }
    with builder.config(map=settings).getOrCreate() as session:
        yield session


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    cookieless = [event(user=user, seconds=number % 50) for number in range(200) for user in (None, "", "(not set)")]
    # Amounts whose sum as doubles depends on the order, in currencies that no one partition need have both of.
    orders = [purchase(f"buyer {n}", "EUR" if n else "NOK", 0.1 * 10 ** (n % 9)) for n in range(30)]
    # One order from twelve users, in every partition, and its refunds from twelve others.
    order = {"transaction_id": "shared", "value": 5}
    orders += [event("purchase", f"copy {n}", seconds=n, source=f"s{n}", medium="email", **order) for n in range(12)]
    orders += [event("refund", f"clerk {n}", seconds=100, **order) for n in range(12)]
    lines = "\n".join(map(json.dumps, sample_dicts() + cookieless + orders))
    (folder / "events.json.gz").write_bytes(gzip.compress(lines.encode()))
    # Spark's Snappy fails to load on a glibc machine that also has musl installed.
    pq.write_table(as_arrow(folder / "events.json.gz"), folder / "events.parquet", compression="none")
    (folder / "spend.csv").write_text(
        "date,source,medium,cost,currency\n2026-03-02,mail,email,40,EUR\n2026-02-01,radio,audio,7,USD\n"
    )
    return folder


@pytest.fixture(scope="module")
def config(export):
    columns = [{"name": "title", "key": "page_title", "tables": ["sessions"]}]
    return {"spend": [{"file": export / "spend.csv"}], "columns": columns, "exclude": {"countries": ["Germany"]}}


@pytest.mark.parametrize("name", ga4.Config().tables)
def test_partitions_give_the_table_of_one_process(name, spark, export, config):
    events = spark.read.parquet(str(export / "events.parquet"))
    got = ga4.spark.table(events, name, config=config, partitions=PARTITIONS).toArrow()
    wanted = ga4.run(export / "events.json.gz", tables=[name], config=config)
    assert len(got) > 0 or name == "rejects"
    assert_same_tables({name: got}, wanted)


def test_spend_is_counted_once(spark, export, config):
    events = spark.read.parquet(str(export / "events.parquet"))
    performance = ga4.spark.table(events, "channel_performance", config=config, partitions=PARTITIONS)
    assert performance.agg(functions.sum("cost")).first()[0] == 47


def test_cookieless_events_are_spread_and_their_ids_unique(spark, export):
    events = spark.read.parquet(str(export / "events.parquet")).where("user_pseudo_id IS NULL")
    rows = ga4.spark.table(events, "events", partitions=PARTITIONS).select("event_id", functions.spark_partition_id())
    ids, partitions = zip(*rows.collect(), strict=True)
    assert len(set(ids)) == len(ids) >= 200
    assert len(set(partitions)) == PARTITIONS


def test_json_as_spark_reads_it(spark):
    got = ga4.spark.table(spark.read.json(str(SAMPLE / "*.json.gz")), "events", partitions=2).toArrow()
    assert_same_tables({"events": got}, ga4.run(SAMPLE, tables=["events"]))


def test_fields_that_only_later_files_have(spark, tmp_path):
    old = {"event_name": ["a"], "user_pseudo_id": ["u"]}
    for name, columns in (("1", old), ("2", old | {"platform": ["WEB"]})):
        pq.write_table(pa.table(columns), tmp_path / f"{name}.parquet", compression="none")
    with pytest.raises(ga4.InputError, match=r"dropped platform.*mergeSchema"):
        ga4.spark.table(spark.read.parquet(str(tmp_path)), "events")
    rows = ga4.spark.table(spark.read.parquet(str(tmp_path), mergeSchema=True), "events", partitions=2).collect()
    assert {row.platform for row in rows} == {None, "WEB"}


def test_bad_input(spark):
    events = spark.createDataFrame([("a", "1"), ("b", "soon")], "event_name string, event_timestamp string")
    with pytest.raises(Exception, match="event_timestamp must be"):
        ga4.spark.table(events, "events").collect()
    assert [row.event_name for row in ga4.spark.table(events, "events", keep_going=True).collect()] == ["a"]
    assert ga4.spark.table(events, "rejects", keep_going=True).count() == 1
    with pytest.raises(ga4.ConfigError, match="north"):
        ga4.spark.table(events, "events", brand="north")
    with pytest.raises(ga4.InputError, match="not the columns of a GA4 export: id"):
        ga4.spark.table(spark.range(3), "events")
