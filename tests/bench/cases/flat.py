"""Each of --formats to the five flat tables as Parquet."""

from contenders import Bench
from datasets import Dataset
from main_jobs import from_each_format


def run(bench: Bench, data: Dataset) -> None:
    from_each_format(bench, data, "flatten", "Five flat tables", memory=1 / 8)
