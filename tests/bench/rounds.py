"""How often foldgate finds a small slowdown in the rounds that foldrun records beside a load.

A trial is kept in PROGRAM/MODE/CHANGE/TRIAL, and is recorded only if it is not there yet.
"""
import gzip
import itertools
import json
import os
import pathlib
import shutil
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from typing import Dict, List, NamedTuple, Sequence

HERE = pathlib.Path(__file__).resolve().parent
PROGRAMS = ("node", "go")
MODES = ("together", "turns")
PERCENTS = (0, 3, 6)
# Two trials are recorded at a time.
CPUS = 2


class Trial(NamedTuple):
    program: str
    mode: str
    percent: int
    number: int

    def folder(self, top: pathlib.Path) -> pathlib.Path:
        return top / self.program / self.mode / str(self.percent) / f"{self.number:02}"


class Run(NamedTuple):
    cpu_us: float
    total: float


def read_run(text: str) -> Run:
    header, *lines = text.splitlines()
    figures = dict(word.split("=") for word in header.split()[2:])
    return Run(float(figures["cpu_us"]), sum(float(line.split()[-1]) for line in lines))


def command_of(program: str, top: pathlib.Path) -> List[str]:
    if program == "node":
        return ["node", str(HERE / "programs/ledger.js")]
    subprocess.run(["go", "build", "-trimpath", "-o", top / "archive", "archive.go"],
                   cwd=HERE / "programs", check=True)
    return [str(top / "archive"), "{out}"]


def calibrate(command: List[str], seconds: float) -> int:
    """Returns the days of work that take about so much CPU time, in whole hundreds."""
    days = 1000
    with tempfile.TemporaryDirectory() as build:
        for _ in range(4):
            pathlib.Path(build, "days").write_text(str(days))
            text = subprocess.check_output(["foldrun", *command], cwd=build, text=True,
                                           stderr=subprocess.DEVNULL)
            days = 100 * max(1, round(days / 100 * seconds * 1e6 / read_run(text).cpu_us))
    return days


def days_of(folder: pathlib.Path, command: List[str], seconds: float) -> int:
    """Trials that are added later do the same work as those that are there."""
    folder.mkdir(exist_ok=True)
    if not (folder / "days").exists():
        (folder / "days").write_text(str(calibrate(command, seconds)))
    return int((folder / "days").read_text())


def record_trial(trial: Trial, top: pathlib.Path, command: List[str], days: int) -> None:
    with tempfile.TemporaryDirectory(dir=top, prefix=".") as name:
        work = pathlib.Path(name)
        for build, percent in ("old", 0), ("new", trial.percent):
            (work / build).mkdir()
            (work / build / "days").write_text(str(days * (100 + percent) // 100))
        options = ["--together"] if trial.mode == "together" else []
        subprocess.run(["foldrun", "-q", "--warmup=0", "--base=old", "--new=new", "-o", "runs",
                        *options, *command], cwd=work, check=True)
        trial.folder(top).parent.mkdir(parents=True, exist_ok=True)
        (work / "runs").rename(trial.folder(top))


def record(trials: Sequence[Trial], top: pathlib.Path, seconds: float) -> None:
    commands = {program: command_of(program, top) for program in {t.program for t in trials}}
    days = {name: days_of(top / name, command, seconds) for name, command in commands.items()}
    cpus = sorted(os.sched_getaffinity(0))[:CPUS]

    def work(cpu: int, queue: List[Trial]) -> None:
        for trial in iter(queue.pop, None):
            # This holds for the thread and its children. It keeps two pairs off one CPU.
            os.sched_setaffinity(0, [cpu] if trial.mode == "together" else cpus)
            record_trial(trial, top, commands[trial.program], days[trial.program])

    load = subprocess.Popen([sys.executable, HERE / "load.py"])
    try:
        os.sched_setaffinity(load.pid, cpus)
        for mode in MODES:
            queue = [None] * len(cpus) + [t for t in reversed(trials) if t.mode == mode]
            with ThreadPoolExecutor(len(cpus)) as pool:
                list(pool.map(work, cpus, itertools.repeat(queue)))
    finally:
        load.kill()
        load.wait()


def verdict(folder: pathlib.Path) -> str:
    done = subprocess.run(["foldgate", "-F", "json", folder / "base", folder / "new"],
                          stdout=subprocess.PIPE)
    return json.loads(done.stdout)["verdict"]


def ratios(folders: Sequence[pathlib.Path]) -> Dict[str, List[float]]:
    """Returns, for each measure of a run, the new side's over the base's in every round."""
    pairs = [[read_run(gzip.decompress((folder / side / path.name).read_bytes()).decode())
              for side in ("base", "new")]
             for folder in folders for path in (folder / "base").iterdir()]
    return {measure: [getattr(new, measure) / getattr(base, measure) for base, new in pairs]
            for measure in Run._fields}


def tabulate(trials: Sequence[Trial], top: pathlib.Path) -> None:
    print("| Program | Mode | More work | Trials | regression | inconclusive "
          "| Change in CPU time | Change in the profile's total |")
    print("|---|---|--:|--:|--:|--:|--:|--:|")
    for (program, mode, percent), group in itertools.groupby(sorted(trials), lambda t: t[:3]):
        folders = [trial.folder(top) for trial in group]
        verdicts = [verdict(folder) for folder in folders]
        cells = [f"{verdicts.count(word) / len(verdicts):.0%}"
                 for word in ("regression", "inconclusive")]
        cells += [f"{statistics.mean(values) - 1:+.1%} ± {statistics.stdev(values):.1%}"
                  for values in ratios(folders).values()]
        print(f"| {program} | {mode} | {percent}% | {len(folders)} | {' | '.join(cells)} |",
              flush=True)


def report(top: pathlib.Path, count: int, seconds: float) -> None:
    """Records the trials that are missing, with runs of so many seconds, and judges them all."""
    top.mkdir(parents=True, exist_ok=True)
    # Every kind gets its first trial before any its second, so all meet the same machine.
    trials = [Trial(program, mode, percent, number) for number, program, mode, percent
              in itertools.product(range(1, count + 1), PROGRAMS, MODES, PERCENTS)]
    missing = [trial for trial in trials if not trial.folder(top).exists()]
    for program in sorted({t.program for t in missing if shutil.which(t.program) is None}):
        print(f"skipped, for lack of {program}: its rounds", file=sys.stderr)
        missing = [trial for trial in missing if trial.program != program]
    if missing:
        record(missing, top, seconds)
    tabulate([trial for trial in trials if trial.folder(top).exists()], top)
