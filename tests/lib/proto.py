"""Usage: proto.py EXPRESSION  Write a protobuf, given as a Python list of (field, value).

A value is a number, a string, a list of fields, or a tuple of numbers to be packed.
"""
import sys


def varint(n):
    n %= 2**64
    return bytes([n]) if n < 128 else bytes([n % 128 + 128]) + varint(n // 128)


def encode(value):
    if isinstance(value, str):
        return value.encode()
    if isinstance(value, tuple):
        return b"".join(map(varint, value))
    return b"".join(varint(field * 8) + varint(v) if isinstance(v, int)
                    else varint(field * 8 + 2) + varint(len(encode(v))) + encode(v)
                    for field, v in value)


def strings(*texts):
    return [(6, text) for text in ["", *texts]]


sys.stdout.buffer.write(encode(eval(sys.argv[1])))
