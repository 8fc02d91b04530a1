"""Each of --formats to sessions and ecommerce as Parquet."""

from contenders import Bench
from datasets import Dataset
from main_jobs import from_each_format


def run(bench: Bench, data: Dataset) -> None:
    from_each_format(bench, data, "marts", "Sessions + ecommerce", memory=1 / 4)
