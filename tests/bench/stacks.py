"""Seeded stacks, and the same stacks in each profiler's format."""
import json
import random
from typing import BinaryIO, Dict, Iterator, List, NamedTuple, Tuple

Stack = Tuple[int, ...]
WORDS = "Type Node Symbol Call Child Name Flow List Scope Member Value Of For".split()
VERBS = "get check visit parse bind emit resolve is".split()


class Shape(NamedTuple):
    depth: int  # Stacks stay about this deep.
    step: int  # Neighbours differ in about this many frames.
    functions: int
    words: int  # In a name.
    located: bool


# The first is like a compiler's profile. The second has many lines for its size.
SHAPES = {"deep": Shape(88, 8, 3200, 3, True), "short": Shape(4, 1, 50000, 1, False)}
DEEP = SHAPES["deep"]


def names(shape: Shape) -> List[str]:
    rng = random.Random(1)
    return [rng.choice(VERBS) + "".join(rng.choices(WORDS, k=shape.words - 1)) + str(i)
            for i in range(shape.functions)]


def walk(shape: Shape) -> Iterator[Stack]:
    """A program that returns from a few calls, and makes a few others, without end."""
    rng = random.Random(2)
    callees = [[int(shape.functions * rng.random() ** 2) for _ in range(48 // shape.step)]
               for _ in range(shape.functions)]
    stack = [0]
    while True:
        lean = (len(stack) / shape.depth) ** 0.2
        del stack[max(1, len(stack) - 1 - int(rng.expovariate(1 / (shape.step * lean)))):]
        for _ in range(1 + int(rng.expovariate(lean / shape.step))):
            stack.append(rng.choice(callees[stack[-1]]) if len(stack) > 1 or shape.located
                         else rng.randrange(shape.functions))
        yield tuple(stack)


def folded(out: BinaryIO, shape_name: str, order: str, side: str) -> None:
    """200 MB or 50 MB. The sides A and B have a quarter of their stacks in common."""
    shape, choice, rng = SHAPES[shape_name], random.Random(3), random.Random(side)
    frames = [name + f" (app.js:{i * 37 + 1})" * shape.located
              for i, name in enumerate(names(shape))]
    counts: Dict[str, int] = {}
    left = 200e6 if shape.located else 50e6
    for stack in walk(shape):
        if side in choice.choices(["AB", "A", "B"], [1, 3, 3])[0]:
            text = ";".join(frames[i] for i in stack)
            left -= (len(text) + 5) * (text not in counts)
            counts[text] = int(100 * rng.paretovariate(1.7))
        if left < 0:
            break
    lines = sorted(counts) if order == "sorted" else rng.sample(list(counts), len(counts))
    out.writelines(f"{text} {counts[text]}\n".encode() for text in lines)


def recording(samples: int) -> List[Stack]:
    return [stack for stack, _ in zip(walk(DEEP), range(samples))]


def dump(out: BinaryIO, document: object) -> None:
    out.write(json.dumps(document, separators=(",", ":")).encode())


def tree(stacks: List[Stack]) -> Tuple[List[Tuple[int, int]], List[int]]:
    """Returns each node's parent and function, and each stack's node. Node 0 is the root."""
    index: Dict[Tuple[int, int], int] = {(-1, -1): 0}
    leaves = []
    for stack in stacks:
        node = 0
        for function in stack:
            node = index.setdefault((node, function), len(index))
        leaves.append(node)
    return list(index), leaves


def v8_profile(samples: int) -> dict:
    called, rng = names(DEEP), random.Random(4)
    nodes, leaves = tree(recording(samples))
    return {"nodes": [{"id": 1, "callFrame": {"functionName": "(root)"}}] + [
        {"id": i + 1, "parent": parent + 1, "hitCount": 0, "callFrame": {
            "functionName": called[function], "scriptId": "7", "url": "file:///srv/app/app.js",
            "lineNumber": function * 37, "columnNumber": 9}}
        for i, (parent, function) in enumerate(nodes) if i > 0],
        "startTime": 0, "endTime": 1000 * samples, "samples": [leaf + 1 for leaf in leaves],
        "timeDeltas": [rng.randrange(900, 1100) for _ in leaves]}


def cpuprofile(out: BinaryIO) -> None:
    profile = v8_profile(35000)
    for node in profile["nodes"][1:]:
        profile["nodes"][node.pop("parent") - 1].setdefault("children", []).append(node["id"])
    dump(out, profile)


def trace(out: BinaryIO) -> None:
    """As in a browser's, most events are no part of a profile."""
    profile = v8_profile(8000)
    events = [{"args": {"data": {"frame": "F" * 32, "id": i}}, "cat": "devtools.timeline", "dur": 9,
               "name": "RunTask", "ph": "X", "pid": 1, "tid": 2, "ts": i} for i in range(200000)]
    data = {"timeDeltas": profile.pop("timeDeltas"), "cpuProfile": profile}
    events.append({"args": {"data": data}, "id": 1, "name": "ProfileChunk", "ph": "P", "pid": 1})
    dump(out, {"traceEvents": events})


def gecko(out: BinaryIO) -> None:
    nodes, leaves = tree(recording(4000))
    thread = {
        "name": "main",
        "stringTable": [f"{name} (https://example.com/app.js:9:1)" for name in names(DEEP)],
        "samples": {"schema": {"stack": 0, "time": 1},
                    "data": [[leaves[i // 5] - 1, i + 0.25] for i in range(5 * len(leaves))]},
        "stackTable": {"schema": {"prefix": 0, "frame": 1},
                       "data": [[parent - 1 if parent else None, f] for parent, f in nodes[1:]]},
        "frameTable": {"schema": {"location": 0}, "data": [[i] for i in range(DEEP.functions)]}}
    dump(out, {"meta": {"version": 34, "interval": 1}, "libs": [], "threads": [thread] * 40})


def perf(out: BinaryIO) -> None:
    lines = [f"\t{0x400000 + i * 99:16x} {name}+0x{i % 99:x} (/usr/local/bin/app)\n"
             for i, name in enumerate(names(DEEP))]
    for i, stack in enumerate(recording(14000)):
        out.write(f"app 4100 {1 + i / 1000:12.6f}:    1000000 cpu-clock: \n".encode())
        out.write("".join(lines[function] for function in reversed(stack)).encode() + b"\n")


def stackprof(out: BinaryIO) -> None:
    first, stacks = 139997142333760, recording(30000)
    dump(out, {"mode": "wall", "samples": len(stacks),
               "frames": {first + 40 * i: {"name": name, "file": "app.rb", "line": i + 1}
                          for i, name in enumerate(names(DEEP))},
               "raw": [n for stack in stacks
                       for n in (len(stack), *(first + 40 * i for i in stack), 1)],
               "raw_timestamp_deltas": [1000] * len(stacks)})
