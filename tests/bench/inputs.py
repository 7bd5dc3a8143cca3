"""The benchmark's inputs. Each is made on first use, in the current directory."""
import gzip
import json
import os
import random
import shutil
import subprocess

import stacks
import tracers

# For each profile: how the name of a real one ends, and what makes one if none is given.
PROFILES = {"v8.cpuprofile": (".cpuprofile", stacks.cpuprofile),
            "trace.json": ("trace.json", stacks.trace),
            "firefox.json": ("firefox.json", stacks.gecko),
            "perf.txt": ("perf.txt", stacks.perf),
            "stackprof.json": ("stackprof.json", stacks.stackprof),
            "dtrace.txt": (".dtrace", tracers.dtrace),
            "bpftrace.txt": (".bpftrace", tracers.bpftrace),
            "sample.txt": (".sample", tracers.sample),
            "spans.json": ("spans.json", tracers.spans),
            "app.jfr": (".jfr", tracers.jfr)}
CONVERTED = {"v8.folded": "foldsort", "v8.pb.gz": "folded2pprof",
             "speedscope.json": "folded2speedscope"}
BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"


def profile(out, name, data):
    ending, make = PROFILES[name]
    for path in sorted(data.iterdir()) if data else []:
        if path.name.endswith((ending, ending + ".gz")):
            opener = gzip.open if path.suffix == ".gz" else open
            return shutil.copyfileobj(opener(path, "rb"), out)
    make(out)


def vlq(n):
    n = -n * 2 + 1 if n < 0 else n * 2
    return BASE64[n] if n < 32 else BASE64[32 + n % 32] + BASE64[n // 32]


def source_map(out):
    """20 MB, of which, as in a bundler's, about a third is mappings and the rest source text."""
    rng = random.Random(1)
    lines = []
    for line in range(1000):
        segments = ["A" + vlq(int(line > 0)) + "AA"]
        for _ in range(650):
            step, name = rng.randrange(40), rng.randrange(200)
            segments += [vlq(rng.randrange(1, 12)) + "AC" + vlq(step) + vlq(name),
                         vlq(rng.randrange(1, 12)) + "AA" + vlq(-step) + vlq(-name)]
        lines.append(",".join(segments[:900]) + "," + segments[900])
    code = 'export function f(a, b) {\n\treturn a.name + "-" + b.length;\n}\n' * 190
    out.write(json.dumps({
        "version": 3, "sources": [f"src/m{i}.ts" for i in range(1000)],
        "sourcesContent": [code] * 1000, "names": [f"name{i}" for i in range(20000)],
        "mappings": ";".join(lines)}).encode())


def runs(folder, slower):
    """Ten runs of a program with 5,000 functions."""
    shape, noise = random.Random(1), random.Random(slower)
    frames = [f"f{i} (/ci/{slower}/src/m{i % 200}.js:{i + slower}:9)" for i in range(5000)]
    stacks, path = {}, []
    while len(stacks) < 20000:
        path = path[:max(1, len(path) - shape.randrange(1, 5))][:20]
        path += [shape.randrange(5000) for _ in range(shape.randrange(1, 5))]
        stacks[";".join(frames[i] for i in path)] = path[-1]
    os.mkdir(folder)
    for run in range(10):
        speed = noise.lognormvariate(0, 0.15)
        with open(f"{folder}/{run}", "w") as out:
            for stack, leaf in sorted(stacks.items()):
                weight = 1e6 / (leaf + 1) * (1 + slower * (leaf == 1)) * noise.uniform(0.9, 1.1)
                out.write(f"{stack} {weight * speed:.0f}\n")


def tenfold_profile(out, name):
    """The same recording ten times over: as subtrees, or as processes."""
    document = json.load(open(name))
    if name == "firefox.json":
        document = {**document, "threads": [], "processes": [document] * 10}
    elif name == "trace.json":
        document = [{**event, "pid": event["pid"] * 10 + i}
                    for i in range(10) for event in document["traceEvents"]]
    else:
        root, *nodes = document["nodes"]
        offsets = [i * max(node["id"] for node in nodes) for i in range(10)]
        tops = [{**root, "id": 0, "children": [root["id"] + i for i in offsets]}]
        tops += [{"id": root["id"] + i, "children": [child + i for child in root["children"]],
                  "callFrame": {"functionName": f"part{i}"}} for i in offsets]
        document.update(
            nodes=tops + [{**node, "id": node["id"] + i,
                           "children": [child + i for child in node.get("children", [])]}
                          for i in offsets for node in nodes],
            samples=[sample + i for i in offsets for sample in document["samples"]],
            timeDeltas=document["timeDeltas"] * 10)
    out.write(json.dumps(document, separators=(",", ":")).encode())


def tenfold(out, name):
    if name in ("sample.txt", "app.jfr"):
        return out.writelines([open(name, "rb").read()] * 10)
    if name in PROFILES:
        return tenfold_profile(out, name)
    for root in range(10):
        out.writelines(b"%d;%s" % (root, line) for line in open(name, "rb"))


def ensure(word, data):
    """Make the input that a word of a command names, if any."""
    if os.path.exists(word):
        return
    if word.startswith("runs-"):
        runs("partial", int(word.startswith("runs-new")))
        os.rename("partial", word.split("/")[0])
        return
    if word.startswith("10x-") or word in CONVERTED:
        ensure("v8.cpuprofile" if word in CONVERTED else word[4:], data)
    elif not word.startswith(("deep-", "short-", "big.js")) and word not in PROFILES:
        return
    with open("partial", "wb") as out:
        if word.startswith("10x-"):
            tenfold(out, word[4:])
        elif word in PROFILES:
            profile(out, word, data)
        elif word in CONVERTED:
            subprocess.run([CONVERTED[word], "v8.cpuprofile"], stdout=out, check=True)
        elif word == "big.js.map":
            source_map(out)
        elif word == "big.js.folded":
            out.write(b"f (big.js:500:200) 1\n")
        else:
            stacks.folded(out, *word.split("-"))
    os.rename("partial", word)
