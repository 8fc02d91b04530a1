"""`python -m ga4`, which the package installs as `ga4`, and the Python examples."""

import subprocess
import sys

import ga4
import pyarrow.parquet as pq
from support import BUILD, ROOT, SAMPLE, assert_same_tables, write_parquet_days


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True)


def test_it_runs_a_job(tmp_path):
    arguments = ["run", write_parquet_days(tmp_path / "exports"), "--out", tmp_path / "out", "--tables", "sessions"]
    assert python("-m", "ga4", *arguments).returncode == 0
    written = {"sessions": pq.read_table(tmp_path / "out/sessions.parquet")}
    assert_same_tables(written, ga4.run(SAMPLE, tables=["sessions"]))


def test_it_has_the_statuses_of_the_c_command(tmp_path):
    assert python("-m", "ga4", "classify", "google", "cpc").stdout == "Paid Search\n"
    assert python("-m", "ga4", "run", "--no-such-option").returncode == 2
    (tmp_path / "cut.parquet").write_bytes(b"PAR1" + bytes(100))
    done = python("-m", "ga4", "run", tmp_path / "cut.parquet", "--out", tmp_path / "out")
    assert done.returncode == 1
    assert "cut.parquet: the Parquet file is cut short" in done.stderr
    assert "Traceback" not in done.stderr


def test_the_cffi_example():
    done = python(ROOT / "examples/cffi_sessions.py", BUILD / "libga4.so")
    assert (done.stdout, done.stderr) == ("1234.5678-42 Paid Search\n", "")


def test_the_plot_example(tmp_path):
    done = python(ROOT / "examples/plot_revenue.py", SAMPLE, tmp_path / "plot.png")
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")
