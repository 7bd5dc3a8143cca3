import jfr
from drill import Fuzz

STACK = ["a/Main.main", "a/Main$$Lambda$1+0x10/7.run", ("libc.so.6", "read", "()L;")]
CHUNK = jfr.chunk([
    ("jdk.ExecutionSample", 0, "main", STACK),
    ("jdk.ExecutionSample", 9000, "pool", [None, (b"\2\1", b"\4\1\xe9\1", b"\5\1\xe9")]),
    ("jdk.ObjectAllocationInNewTLAB", 5, "main", STACK[:1], 16, 4096),
    jfr.setting("jdk.ExecutionSample", "period", "20 ms"),
    ("jdk.ObjectAllocationSample", 6, "main", STACK[:1], 64),
    ("jdk.ThreadPark", 6, "main", [], "java/util/concurrent/Semaphore", 9),
    ("profiler.WallClockSample", 8, "main", STACK, 3),
    ("jdk.JavaMonitorEnter", 7, "main", [], bytes(8), 30)], strings=["a/Pooled"])

COMMANDS = ["-q --by-thread -H --slice 2ms two", "-e lock one", "--lines one"]
INPUTS = {"one": CHUNK, "two": CHUNK * 2}
FUZZ = {"jfr": Fuzz([CHUNK, CHUNK * 2], [
    "in", "--by-thread --ids -ealloc in", "-elock --from=10% in", "--slice=25% -gname in",
    "--lines --class -ealloc in", "-H -ewall in"])}


def cuts(accepted):
    assert not accepted("cut", "one")
