"""Measure the tools against the peers on PATH, and print Markdown tables. See README.md."""
import argparse
import os
import pathlib
import shlex
import shutil
import subprocess
import sys

import gate
import inputs
import jobs

ROUNDS = 15
# A command is not repeated once it has taken this long in all.
SECONDS_ENOUGH = 10


def measure(command):
    """Return CPU seconds and peak MiB, or None if the command fails."""
    command, _, source = command.partition(" < ")
    with open(source or os.devnull) as stdin:
        done = subprocess.run(["measure", *shlex.split(command)], stdin=stdin, capture_output=True)
    if done.returncode != 0 or b"MODULE_NOT_FOUND" in done.stderr or b"SyntaxError" in done.stderr:
        return None
    seconds, kib = map(float, done.stdout.split())
    return seconds, kib / 1024


def least(commands):
    """Take turns, so that a slow spell of the machine hits all alike."""
    results = [[] for _ in commands]
    for _ in range(ROUNDS):
        for command, seen in zip(commands, results):
            if None not in seen and sum(seconds for seconds, _ in seen) < SECONDS_ENOUGH:
                seen.append(measure(command))
    return [None if None in seen else min(seen) for seen in results]


def ready(command, data):
    if all(inputs.ensure(word, data) for word in shlex.split(command)):
        return True
    print(f"skipped, for lack of BENCH_DATA: {command}", file=sys.stderr)
    return False


def describe(ratio):
    return f"{1 / ratio:.1f}× faster" if ratio < 1 else f"{ratio:.2f}× as long"


def compare(data):
    print("| Command | Seconds | MiB | Peer | Its MiB | Ratio | Aim |")
    print("|---|--:|--:|---|--:|---|---|")
    for command, peers in jobs.JOBS:
        if not all(ready(c, data) for c in [command] + [peer[1] for peer in peers]):
            continue
        ours, *theirs = least([command] + [peer[1] for peer in peers])
        if ours is None:
            sys.exit(f"failed: {command}")
        start = "`{}` | {:.3f} | {:.1f}".format(command.replace("|", "\\|"), *ours)
        for (name, _, aim), result in zip(peers, theirs):
            if result is None:
                print(f"| {start} | {name}: not found | | | |")
                continue
            ratio = ours[0] / result[0]
            verdict = "" if aim is None else describe(aim) + ", missed" * (ratio > aim)
            print(f"| {start} | {name} | {result[1]:.0f} | {describe(ratio)} | {verdict} |",
                  flush=True)
            start = "| |"


def checksum(command):
    return subprocess.check_output(["bash", "-o", "pipefail", "-c", f"{command} | cksum"])


def scale(data):
    print("| Command | Time at ten times the input | MiB | Same bytes as unspilled |")
    print("|---|--:|--:|---|")
    for command in jobs.SCALED:
        if not ready(command, data):
            continue
        large = " ".join(f"10x-{word}" if os.path.isfile(word) else word
                         for word in command.split())
        ready(large, data)
        os.sync()
        one, ten = least([command, large])
        same = "" if "-S" not in command else \
            "yes" if checksum(large) == checksum(large.replace("64M", "8G")) else "NO"
        print(f"| `{command}` | {ten[0] / one[0]:.1f}× | {ten[1]:.0f} | {same} |", flush=True)


def main():
    def absolute(path):
        return pathlib.Path(path).resolve()

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=absolute, required=True)
    parser.add_argument("--data", type=absolute)
    parser.add_argument("--runs", type=absolute)
    parser.add_argument("parts", nargs="*", default=["speed", "gate"], help="speed, scale, gate")
    args = parser.parse_args()
    os.environ.update(LC_ALL="C",
                      PATH=f"{args.build}/bin:{args.build}/bench:{os.environ['PATH']}")
    work = args.build / "bench/inputs"
    shutil.rmtree(work / "partial", ignore_errors=True)
    work.mkdir(exist_ok=True)
    os.chdir(work)
    for part in args.parts:
        print()
        if part != "gate":
            {"speed": compare, "scale": scale}[part](args.data)
        elif args.runs:
            gate.report(args.runs)
        else:
            print("skipped, for lack of BENCH_RUNS: the gate's rates", file=sys.stderr)


main()
