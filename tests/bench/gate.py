"""The rates of foldgate and foldmd on real runs of a program, before and after several changes.

A directory holds base/, and beside it a folder for each change; in each, a profile is a run.
"""
import collections
import json
import pathlib
import random
import re
import shutil
import subprocess
import sys
import tempfile
from typing import Counter, List, Sequence, Tuple

PROGRAM = pathlib.Path(__file__).resolve().parent / "programs/planner.js"
DRAWS = 1000
RUNS = 5
RECORDED = 12
# Undone, these changes are improvements.
SLOWDOWNS = ("slower", "called-more")


def record(program: pathlib.Path, directory: pathlib.Path) -> None:
    """Runs the program and its changed copies in turns, each from a checkout of its own.

    The JSON file of the same name gives, for each change, texts and what replaces them.
    """
    changes = {"base": {}, **json.loads(program.with_suffix(".json").read_text())}
    with tempfile.TemporaryDirectory() as checkouts:
        for change, edits in changes.items():
            source = program.read_text()
            for old, new in edits.items():
                if old not in source:
                    sys.exit(f"{program}: {change}: there is no {old!r} to replace")
                source = source.replace(old, new)
            pathlib.Path(checkouts, change).mkdir()
            pathlib.Path(checkouts, change, program.name).write_text(source)
        for turn in range(RECORDED):
            for i, change in enumerate(["base", *changes]):
                subprocess.run(["node", "--cpu-prof", f"--cpu-prof-dir={directory / change}",
                                f"--cpu-prof-name={turn:02}-{i:02}.cpuprofile",
                                f"{checkouts}/{change}/{program.name}"],
                               stdout=subprocess.DEVNULL, check=True)


def fold(folder: pathlib.Path, scratch: pathlib.Path) -> List[pathlib.Path]:
    """Converts each run once, rather than in every draw."""
    runs = []
    for i, profile in enumerate(sorted(folder.iterdir())):
        runs.append(scratch / f"{folder.name}-{i:04}")
        subprocess.run(["foldsort", "-o", runs[-1], profile], check=True)
    return runs


def judge(scratch: pathlib.Path, *sides: Sequence[pathlib.Path]) -> Tuple[str, str, List[str]]:
    """Returns the verdict, the name of the first finding, and the changes that foldmd names."""
    folders = [scratch / ".base", scratch / ".new"]
    for folder, runs in zip(folders, sides):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for run in runs:
            (folder / run.name).symlink_to(run)
    done = subprocess.run(["foldgate", "-F", "json", *folders], stdout=subprocess.PIPE)
    result = json.loads(done.stdout)
    names = [finding["key"].split(" (")[0] for finding in result["findings"]]
    report = subprocess.check_output(["foldmd", "-q", "--base", *folders], text=True)
    causes = ["".join(found) for found in re.findall(r"^- \*\*([-+]).*?`(.*?)`", report, re.M)]
    return result["verdict"], names[0] if names else "", causes


def commonest(names: Counter[str]) -> str:
    return "".join(f"`{name}` {n / DRAWS:.1%}" for name, n in names.most_common(1))


def rates(scratch: pathlib.Path, old: List[pathlib.Path], new: List[pathlib.Path]) -> List[str]:
    rng = random.Random(1)
    verdicts: Counter[str] = collections.Counter()
    blamed: Counter[str] = collections.Counter()
    led: Counter[str] = collections.Counter()
    claims = 0
    for _ in range(DRAWS):
        before = rng.sample(old, RUNS)
        after = rng.sample([run for run in new if run not in before], RUNS)
        verdict, name, causes = judge(scratch, before, after)
        led.update(causes[:1])
        claims += any(cause[0] == "+" for cause in causes)
        verdicts[verdict] += 1
        if verdict == "regression":
            blamed[name] += 1
    cells = [f"{verdicts[verdict] / DRAWS:.1%}" for verdict in ("regression", "inconclusive")]
    return [*cells, commonest(blamed), f"{claims / DRAWS:.1%}", commonest(led)]


def tabulate(directory: pathlib.Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = pathlib.Path(name)
        runs = {folder.name: fold(folder, scratch)
                for folder in sorted(directory.iterdir()) if folder.is_dir()}
        pairs = [("base", change) for change in runs]
        pairs += [(change, "base") for change in SLOWDOWNS if change in runs]
        print(f"| {directory.name} | regression | inconclusive | most often first "
              "| foldmd names a growth | most often leads with |")
        print("|---|--:|--:|---|--:|---|")
        for old, new in pairs:
            cells = rates(scratch, runs[old], runs[new])
            print(f"| {old} to {new} | {' | '.join(cells)} |", flush=True)
        print()


def report(directories: Sequence[pathlib.Path]) -> None:
    """Prints a table for each directory or, given none, for runs that it records."""
    for directory in directories:
        tabulate(pathlib.Path(directory))
    if not directories and shutil.which("node") is None:
        print("skipped, for lack of node: the gate's rates", file=sys.stderr)
    elif not directories:
        with tempfile.TemporaryDirectory() as name:
            record(PROGRAM, pathlib.Path(name, PROGRAM.stem))
            tabulate(pathlib.Path(name, PROGRAM.stem))
