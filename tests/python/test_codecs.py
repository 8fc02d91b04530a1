"""The decoders, held against what gzip, zlib, zstd and pyarrow write over their settings."""

import gzip
import random
import struct
import subprocess
import zlib

import pyarrow as pa
import pytest
from support import BUILD, DAYS


def mixture():
    """Events, noise, few and rare letters for short and long codes, runs, and copies from near and far."""
    draw = random.Random(1)
    skewed = bytes(draw.choices(range(256), [0.93**n for n in range(256)], k=90_000))
    parts = [gzip.decompress(DAYS[0].read_bytes())[:500_000], draw.randbytes(140_000), skewed, bytes(300_000)]
    parts += [bytes(draw.choices(b"\0\1\2\3", k=20_000))]
    parts += [draw.randbytes(period) * draw.randint(1, 40) for period in range(1, 70)]
    whole = bytearray(b"".join(parts))
    for _ in range(4000):
        start = len(whole) - draw.randint(1, 2 ** draw.randint(1, 20))
        whole += whole[start : start + draw.randint(3, 2 ** draw.randint(2, 9))] + draw.randbytes(draw.randint(0, 2))
    return bytes(whole)


MIXTURE = mixture()
CONTENTS = [b"", b"a", b"abc" * 30, MIXTURE[:700], MIXTURE]


def decompress(codec, packed, status=0):
    done = subprocess.run([BUILD / "decompress", codec], input=packed, capture_output=True, timeout=60)
    assert done.returncode == status, done.stderr
    return done.stderr.decode() if status else done.stdout


def tool(command, contents):
    return subprocess.run(command.split(), input=contents, capture_output=True, check=True).stdout


@pytest.mark.parametrize("options", ["-1", "-6", "-9", "--rsyncable"])
def test_the_gzip_command(options):
    for contents in CONTENTS:
        assert decompress("gzip", tool(f"gzip {options}", contents)) == contents


@pytest.mark.parametrize("strategy", [zlib.Z_DEFAULT_STRATEGY, zlib.Z_HUFFMAN_ONLY, zlib.Z_RLE, zlib.Z_FIXED])
@pytest.mark.parametrize(("level", "window", "memory"), [(0, 15, 8), (1, 9, 1), (6, 15, 9)])
def test_zlib_with_flushes(strategy, level, window, memory):
    packer = zlib.compressobj(level, zlib.DEFLATED, 16 + window, memory, strategy)
    packed = b""
    for number, start in enumerate(range(0, len(MIXTURE), 100_001)):
        packed += packer.compress(MIXTURE[start : start + 100_001])
        packed += packer.flush([zlib.Z_SYNC_FLUSH, zlib.Z_FULL_FLUSH, zlib.Z_PARTIAL_FLUSH][number % 3])
    packed += packer.flush()
    assert decompress("gzip", packed) == MIXTURE
    assert decompress("deflate", packed[10:-8]) == MIXTURE


def test_every_combination_of_header_fields_in_members_and_then_padding():
    packed = b""
    for flags in range(32):
        header = b"\x1f\x8b\x08" + bytes([flags]) + bytes(6)
        header += (struct.pack("<H", 300) + bytes(300)) * (flags >> 2 & 1)
        header += b"name\0" * (flags >> 3 & 1) + b"comment\0" * (flags >> 4 & 1)
        header += struct.pack("<H", zlib.crc32(header) & 0xFFFF) * (flags >> 1 & 1)
        packed += header + gzip.compress(MIXTURE[: flags * 999])[10:]
    assert decompress("gzip", packed + bytes(512)) == gzip.decompress(packed)
    assert "follows its end" in decompress("gzip", packed + b"\n", status=1)
    assert "follows its end" in decompress("gzip", packed + b"\0x", status=1)


@pytest.mark.parametrize(
    "options",
    [
        "--fast=5",
        "-1 --no-check",
        "-3",
        "-9 --zstd=wlog=10",
        "-5 --zstd=wlog=17",
        "-16 --zstd=wlog=20,clog=16,hlog=16",
        "-3 --long",
        "-3 --no-compress-literals",
        "-3 --target-compressed-block-size=1400",
        "-3 --stream-size={size}",
        "-3 -T2 --rsyncable",
    ],
)
def test_the_zstd_command(options):
    for contents in CONTENTS:
        assert decompress("zstd", tool(f"zstd -c {options.format(size=len(contents))}", contents)) == contents


def test_frames_of_different_windows_among_skippable_ones():
    frames = [tool(f"zstd -c --zstd=wlog={window}", MIXTURE) for window in (10, 19, 12, 18)]
    skippable = struct.pack("<II", 0x184D2A5E, 70_000) + bytes(70_000)
    assert decompress("zstd", skippable + skippable.join(frames) + skippable) == MIXTURE * 4


def test_a_window_past_the_limit_is_refused():
    assert "window of more than 128 MiB" in decompress("zstd", tool("zstd -c --long=28", b"a"), status=1)


@pytest.mark.parametrize(("codec", "level"), [("snappy", None), ("gzip", 1), ("gzip", 9), ("zstd", -3), ("zstd", 7)])
def test_pyarrow(codec, level):
    for contents in CONTENTS:
        assert decompress(codec, pa.Codec(codec, level).compress(contents, asbytes=True)) == contents
