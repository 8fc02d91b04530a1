"""Writes Parquet from the specification: the layouts that today's libraries no longer write, and files that lie."""

import struct

REQUIRED, OPTIONAL, REPEATED = range(3)
BYTE_ARRAY, LIST = 6, 3
PLAIN, RLE, RLE_DICTIONARY = 0, 3, 8
SNAPPY, ZSTD = 1, 6


def varint(number):
    return bytes([number & 127 | 128]) + varint(number >> 7) if number > 127 else bytes([number])


def typed(value):
    """Thrift's compact protocol. A struct is a dict by field number."""
    if isinstance(value, int):
        return 6, varint(value << 1 ^ value >> 63)
    if isinstance(value, str):
        return 8, varint(len(value)) + value.encode()
    if isinstance(value, list):
        return 9, b"\xfc" + varint(len(value)) + b"".join(map(thrift, value))
    fields = [(number, *typed(inner)) for number, inner in value.items() if inner is not None]
    return 12, b"".join(bytes([kind]) + varint(2 * number) + data for number, kind, data in fields) + b"\0"


def thrift(value):
    return typed(value)[1]


def group(name, repetition, children, converted=None):
    return {3: repetition, 4: name, 5: children, 6: converted}


def text(name, repetition=REQUIRED):
    return {1: BYTE_ARRAY, 3: repetition, 4: name}


def runs(*pairs):
    """Levels of a page of version 1, from pairs of a level and a count."""
    data = b"".join(varint(count << 1) + bytes([level]) for level, count in pairs)
    return struct.pack("<I", len(data)) + data


def levels(*numbers):
    return runs(*((number, 1) for number in numbers))


def plain(*texts):
    return b"".join(struct.pack("<I", len(each)) + each.encode() for each in texts)


def page(entries, data, encoding=PLAIN, size=None, stored=None):
    return (
        thrift({1: 0, 2: size or len(data), 3: stored or len(data), 5: {1: entries, 2: encoding, 3: RLE, 4: RLE}})
        + data
    )


def dictionary_page(entries, data):
    return thrift({1: 2, 2: len(data), 3: len(data), 7: {1: entries, 2: PLAIN}}) + data


def file(rows, top_columns, schema, *chunks, codec=0):
    """Each chunk is a pair of its entries and its pages."""
    data, columns = b"PAR1", []
    for entries, pages in chunks:
        columns.append({3: {1: BYTE_ARRAY, 4: codec, 5: entries, 6: len(pages), 7: len(pages), 9: len(data)}})
        data += pages
    footer = thrift({1: 1, 2: [group("row", None, top_columns), *schema], 3: rows, 4: [{1: columns, 3: rows}]})
    return data + footer + struct.pack("<I", len(footer)) + b"PAR1"
