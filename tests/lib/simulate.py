"""Try foldgate and foldmd on seeded, simulated programs whose machine varies in speed by 15%."""
import json
import pathlib
import random
import re
import statistics
import subprocess
from typing import Any, Dict, List, Optional

Program = Dict[str, float]
Verdict = Dict[str, Any]

TRIALS = 100
REPORTS = 20
PROGRAMS = {
    "a few hot functions": [30, 20, 15, 10, 8, 6, 4, 3, 2, 1, 1],
    "a flat profile": [1, 6] + [1] * 93,
}
RNG = random.Random(1)


def write_runs(folder: str, program: Program) -> None:
    pathlib.Path(folder).mkdir(exist_ok=True)
    for run in range(5):
        speed = RNG.lognormvariate(0, 0.15)
        lines = [f"{stack} {share * speed * RNG.gauss(1000, 50):.0f}\n"
                 for stack, share in program.items()]
        pathlib.Path(folder, str(run)).write_text("".join(lines))


def judge(before: Program, after: Program) -> List[Verdict]:
    verdicts = []
    for _ in range(TRIALS):
        write_runs("base", before)
        write_runs("new", after)
        done = subprocess.run(["foldgate", "-Fjson", "base", "new"], stdout=subprocess.PIPE)
        verdicts.append(json.loads(done.stdout))
        if len(verdicts) <= REPORTS:
            report = subprocess.check_output(["foldmd", "--base", "base", "new"], text=True)
            assert f"**Verdict: {verdicts[-1]['verdict']}.**" in report, report
            named = {f["key"] for f in verdicts[-1]["findings"]
                     if verdicts[-1]["verdict"] == "regression"} - {"(total)"}
            grown = set(re.findall(r"^- \*\*\+.*?`(.*?)`", report, re.M))
            assert grown <= named and bool(grown) == bool(named), (report, named)
    return verdicts


def culprits(verdicts: List[Verdict]) -> List[Optional[str]]:
    return [v["findings"][0]["key"] if v["verdict"] == "regression" else None for v in verdicts]


def rewritten(program: Program, old: str, new: str) -> Program:
    return {stack.replace(old, new): share for stack, share in program.items()}


def check(title: str, shares: List[int]) -> None:
    base: Program = {f"main;{('render', 'save')[i % 2]};f{i}": share
                     for i, share in enumerate(shares)}
    slower = {**base, "main;save;f1": shares[1] + 25}
    previews = {stack.replace("render", "preview;render"): share / 3
                for stack, share in base.items() if "render" in stack}
    same = judge(base, base)
    assert sum(v["verdict"] == "inconclusive" for v in same) <= 20, title
    for change, verdicts in {
        "none": same,
        "faster": judge(slower, base),
        "called less": judge({**base, **previews}, base),
        "renamed": judge(base, rewritten(base, "render", "draw")),
        "extracted": judge(base, rewritten(base, "save", "flush;save")),
    }.items():
        # The rate may be 5%, so this many trials can show a little more.
        assert culprits(verdicts).count(None) >= 91, (title, change, culprits(verdicts))
    for culprit, after in {"f1": slower, "preview": {**base, **previews}}.items():
        named = culprits(judge(base, after))
        assert named.count(culprit) >= 90, (title, culprit, named)
    # The slowdown that the gate says it could see is found about four times in five.
    factor = 1 + statistics.median(v["detectable_percent"] or 100 for v in same) / 100
    named = culprits(judge(base, {stack: share * factor for stack, share in base.items()}))
    assert 65 <= named.count("(total)") <= 95, (title, factor, named.count("(total)"))


for item in PROGRAMS.items():
    check(*item)
