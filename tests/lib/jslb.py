"""Pack the JSON on stdin into a JSLB container: number arrays and tables become slabs."""
import json
import struct
import sys

MAGIC = b"\xdc\xdfJSLB\x01\x00"
FORMATS = "bBhHiIfdqQ"
JSON_SLAB = 10


def container(slabs, root):
    offset = len(MAGIC) + 12 + 12 * len(slabs)
    table = b""
    for kind, data in slabs:
        table += struct.pack("<III", kind, offset, len(data))
        offset += len(data)
    head = MAGIC + struct.pack("<III", 1, len(slabs), root)
    return head + table + b"".join(data for _, data in slabs)


def pack(document):
    slabs = []

    def add(kind, data):
        slabs.append((kind, data))
        return {"$s": len(slabs) - 1}

    def numbers(values):
        """Go round the types, so that each is used by the first column that it can hold."""
        for step in range(len(FORMATS)):
            kind = (len(slabs) + step) % len(FORMATS)
            try:
                return add(kind, struct.pack(f"<{len(values)}{FORMATS[kind]}", *values))
            except struct.error:
                continue

    def visit(value):
        if isinstance(value, list):
            if value and all(type(v) in (int, float) for v in value):
                return numbers(value)
            return [visit(v) for v in value]
        if not isinstance(value, dict):
            return value
        inner = {key: visit(v) for key, v in value.items()}
        return add(JSON_SLAB, json.dumps(inner).encode()) if "length" in value else inner

    root = add(JSON_SLAB, json.dumps(visit(document)).encode())["$s"]
    return container(slabs, root)


if __name__ == "__main__":
    sys.stdout.buffer.write(pack(json.load(sys.stdin)))
