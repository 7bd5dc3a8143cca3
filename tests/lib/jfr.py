"""Writes chunks of Java Flight Recorder's format, with the few types that stacks need."""
import struct

# A field's type may start with "@", for an id in that type's pool, or end in "[]".
STACK = "stackTrace:@jdk.types.StackTrace"
EVENT = f"startTime:long eventThread:@java.lang.Thread {STACK}"
TYPES = {
    "long": "", "int": "", "boolean": "", "double": "", "java.lang.String": "",
    "jdk.types.Symbol": "string:java.lang.String",
    "java.lang.Class": "name:@jdk.types.Symbol",
    "java.lang.Thread": "osName:java.lang.String osThreadId:long javaName:java.lang.String",
    "jdk.types.Method":
        "type:@java.lang.Class name:@jdk.types.Symbol descriptor:@jdk.types.Symbol",
    "jdk.types.StackFrame": "method:@jdk.types.Method lineNumber:int",
    "jdk.types.StackTrace": "truncated:boolean frames:jdk.types.StackFrame[]",
    "jdk.ExecutionSample": f"startTime:long sampledThread:@java.lang.Thread {STACK}",
    "jdk.CPUTimeSample": EVENT,
    "jdk.ObjectAllocationSample": f"{EVENT} weight:long",
    "jdk.ObjectAllocationInNewTLAB": f"{EVENT} allocationSize:long tlabSize:long",
    "jdk.ObjectAllocationOutsideTLAB": f"{EVENT} allocationSize:long",
    "jdk.JavaMonitorEnter": f"{EVENT} load:double duration:long",
    "profiler.WallClockSample": f"{EVENT} samples:int",
    "jdk.NativeMethodSample": EVENT,
    "jdk.ThreadPark": f"{EVENT} parkedClass:Named duration:long",
    "jdk.ThreadStart": f"{EVENT} parentThread:long",
    "jdk.ActiveSetting": f"{EVENT} id:long name:java.lang.String value:java.lang.String",
    "Named": "name:java.lang.String",
}
TICKS_PER_SECOND = 2_000_000


def varint(n):
    n, out = n % 2**64, b""
    while n > 127 and len(out) < 8:
        n, out = n >> 7, out + bytes([n & 127 | 128])
    return out + bytes([n])


def encode(*values):
    """A list is an array, a tuple is values in a row, and bytes stand as they are."""
    return b"".join(
        varint(v) if isinstance(v, int) else v if isinstance(v, bytes)
        else encode(3, len(v.encode()), v.encode()) if isinstance(v, str)
        else encode(len(v), *v) if isinstance(v, list) else encode(*v) for v in values)


def sized(*values):
    """An event, with its size padded to four bytes as the JDK does."""
    body = encode(*values)
    return bytes((len(body) + 4) >> 7 * i & 127 | 128 * (i < 3) for i in range(4)) + body


def metadata(types, ids):
    words = {}

    def element(tag, attributes, children=()):
        def word(text):
            return words.setdefault(str(text), len(words))
        return word(tag), [(word(k), word(v)) for k, v in attributes.items()], list(children)

    def field(name, kind):
        return element("field", {"name": name, "class": ids[kind.strip("@[]")],
                                 **({"constantPool": "true"} if "@" in kind else {}),
                                 **({"dimension": 1} if "[" in kind else {})})

    classes = [element("class", {"name": name, "id": ids[name],
                                 **({"superType": "jdk.jfr.Event"} if STACK in fields else {}),
                                 **({"simpleType": "true"} if name.endswith("Symbol") else {})},
                       [field(*text.split(":")) for text in fields.split()])
               for name, fields in types.items()]
    root = element("root", {}, [element("metadata", {}, classes), element("region", {})])
    return sized(0, 0, 0, 1, list(words), root)


def setting(event, name, value):
    return "jdk.ActiveSetting", 0, "t", [], 20 + list(TYPES).index(event), name, value


def chunk(events, types=TYPES, start=0, strings=()):
    """An event is its type, ticks, thread, frames from the root, and any further fields.

    A frame is (class, method, descriptor) and perhaps a line, or "class.method"; a first one of
    None means that the stack was cut.

    Strings are the pool of those, from the id 1. The pools follow the events.
    """
    ids = {name: 20 + i for i, name in enumerate(types)}
    pools = {"java.lang.String": {encode(s): i + 1 for i, s in enumerate(strings)}}

    def pooled(kind, *fields):
        pool = pools.setdefault(kind, {})
        return pool.setdefault(encode(*fields), 2**40 + len(pool))

    def method(frame):
        if frame not in methods:
            holder, name, descriptor = (pooled("jdk.types.Symbol", text) for text in (
                frame[:3] if isinstance(frame, tuple) else (*frame.rsplit(".", 1), "()V")))
            methods[frame] = encode(
                pooled("jdk.types.Method", pooled("java.lang.Class", holder), name, descriptor),
                frame[3] if isinstance(frame, tuple) and frame[3:] else -1)
        return methods[frame]

    def stack(frames):
        return frames and pooled("jdk.types.StackTrace", frames[0] is None,
                                 [method(frame) for frame in reversed(frames) if frame])

    methods = {}
    body = b"".join(sized(ids[kind], ticks, pooled("java.lang.Thread", "os", len(thread), thread),
                          stack(frames) or 0, *rest)
                    for kind, ticks, thread, frames, *rest in events)
    checkpoint = sized(1, 0, 0, 0, 1, [(ids[kind], [(i, value) for value, i in pool.items()])
                                       for kind, pool in pools.items() if pool])
    end = 68 + len(body) + len(checkpoint)
    described = metadata(types, ids)
    return struct.pack(">4sHH7qI", b"FLR\0", 2, 1, end + len(described), 68 + len(body), end,
                       1_800_000_000 * 10**9 + start, 10**9, 0, TICKS_PER_SECOND,
                       1) + body + checkpoint + described
