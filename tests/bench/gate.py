"""foldgate's error rates on real runs: a folder with base/ and slower/, of V8 profiles."""
import collections
import json
import os
import pathlib
import random
import subprocess
import tempfile

DRAWS = 1000
RUNS = 5


def judge(scratch, base, new):
    for side, runs in ("a", base), ("b", new):
        folder = scratch / side
        folder.mkdir(exist_ok=True)
        for old in list(folder.iterdir()):
            old.unlink()
        for run in runs:
            os.link(run, folder / run.name)
    done = subprocess.run(["foldgate", "-F", "json", scratch / "a", scratch / "b"], stdout=-1)
    result = json.loads(done.stdout)
    return result["verdict"], [finding["key"].split(" (")[0] for finding in result["findings"]][:1]


def convert(scratch, folder):
    runs = []
    for i, profile in enumerate(sorted(folder.iterdir())):
        runs.append(scratch / f"{folder.name}-{i:04}")
        subprocess.run(["cpuprof2folded", "-o", runs[-1], profile], check=True)
    return runs


def report(folder):
    rng = random.Random(1)
    with tempfile.TemporaryDirectory() as name:
        scratch = pathlib.Path(name)
        base, slower = convert(scratch, folder / "base"), convert(scratch, folder / "slower")
        _, culprit = judge(scratch, base, slower)
        print("| Draws | regression | culprit first | inconclusive | ok |\n|---|--:|--:|--:|--:|")
        for title, first, second in [("base, base", base, base), ("base, slower", base, slower),
                                     ("slower, base", slower, base)]:
            seen = collections.Counter()
            for _ in range(DRAWS):
                before = rng.sample(first, RUNS)
                after = rng.sample([run for run in second if run not in before], RUNS)
                verdict, top = judge(scratch, before, after)
                seen[verdict] += 1
                seen["culprit"] += verdict == "regression" and top == culprit
            cells = [f"{seen[key] / DRAWS:.1%}"
                     for key in ("regression", "culprit", "inconclusive", "ok")]
            if second is not slower:
                cells[1] = ""
            print(f"| {title} | {' | '.join(cells)} |", flush=True)
