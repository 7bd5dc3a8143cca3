"""The benchmark's stacks as DTrace, bpftrace and sample print them, as spans, and as JFR."""
import pathlib
import random
import runpy
from typing import BinaryIO, Dict, List

import stacks

JFR = runpy.run_path(str(pathlib.Path(__file__).resolve().parents[1] / "lib/jfr.py"))
NAMES = stacks.names(stacks.DEEP)


def records(out: BinaryIO, form: str, frame: str) -> None:
    """As in a kernel's profile, stacks are short, and most differ only in their offsets."""
    rng, recorded = random.Random(5), stacks.recording(2000)
    for stack in rng.choices(recorded, k=100000):
        lines = (frame.format(NAMES[f], rng.randrange(8) * 9) for f in stack[:-17:-1])
        out.write(form.format("".join(lines), rng.randrange(1, 99)).encode())


def dtrace(out: BinaryIO) -> None:
    out.write(b"CPU     ID                    FUNCTION:NAME\n  0  64091   :tick-60s\n\n")
    records(out, "\n{}{:17}\n", "              genunix`{}+0x{:x}\n")


def bpftrace(out: BinaryIO) -> None:
    records(out, "@[\n{}]: {}\n", "    {}+{}\n")


def sample(out: BinaryIO) -> None:
    nodes, leaves = stacks.tree(stacks.recording(12000))
    totals = [0] * len(nodes)
    callees: Dict[int, List[int]] = {}
    for leaf in leaves:
        totals[leaf] += 1
    for node in range(len(nodes) - 1, 0, -1):
        totals[nodes[node][0]] += totals[node]
        callees.setdefault(nodes[node][0], []).append(node)
    out.write(b"Analysis of sampling app (pid 1) every 1 millisecond\nCall graph:\n")
    rows = [(0, 0)]
    while rows:
        node, depth = rows.pop()
        name = f"{NAMES[nodes[node][1]]}  (in app) + 4  [0x1f00]" if node else "Thread_1"
        out.write(f"    {'  ' * depth}{totals[node]} {name}\n".encode())
        rows += [(callee, depth + 1) for callee in callees.get(node, [])]
    out.write(b"\nTotal number in stack (recursive counted multiple, when >=5):\n")


def spans(out: BinaryIO) -> None:
    """As clang writes them: children first, and with long details, of which many recur."""
    rng, events, now = random.Random(6), [], 0
    open_spans: List[int] = []
    while len(events) < 400000 or open_spans:
        now += rng.randrange(3)
        if len(events) < 400000 and rng.randrange(14) >= len(open_spans):
            open_spans.append(now)
            continue
        start, parts = open_spans.pop(), random.Random(int(200000 * rng.random() ** 3))
        events.append({"pid": 1, "tid": 1, "ph": "X", "ts": start, "dur": now - start,
                       "name": "InstantiateFunction",
                       "args": {"detail": "std::" + "::".join(parts.choices(NAMES, k=5))}})
    stacks.dump(out, {"traceEvents": events})


def jfr(out: BinaryIO) -> None:
    frames = [f"org/shop/{name}.run" for name in NAMES]
    recorded = stacks.recording(2000)
    for part in range(4):
        out.write(JFR["chunk"]([
            ("jdk.ExecutionSample", i * 1000, f"pool-{i % 8}", [frames[f] for f in stack[-64:]])
            for i, stack in enumerate(recorded)], start=part * 10**9))
