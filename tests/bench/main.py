"""Measure the tools against the peers on PATH, and print Markdown tables. See README.md."""
import argparse
import os
import pathlib
import shlex
import shutil
import subprocess
import sys
import zlib

import gate
import inputs
import jobs
import rounds

HERE = pathlib.Path(__file__).resolve().parent
ROUNDS = 15
# A command is not repeated once it has taken this long in all. Its first run does not count
# towards that, because it may fill a cache: go builds pprof on first use.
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
            if None not in seen and sum(seconds for seconds, _ in seen[1:]) < SECONDS_ENOUGH:
                seen.append(measure(command))
    return [None if None in seen else min(seen) for seen in results]


def prepare(command, data):
    for word in shlex.split(command):
        inputs.ensure(word, data)


def describe(ratio):
    return f"{1 / ratio:.1f}× faster" if ratio < 1 else f"{ratio:.2f}× as long"


def compare(data):
    print("| Command | Seconds | MiB | Peer | Its MiB | Ratio |")
    print("|---|--:|--:|---|--:|---|")
    for command, peers in jobs.JOBS:
        commands = [command] + [peer for _, peer in peers]
        prepare(" ".join(commands), data)
        ours, *theirs = least(commands)
        if ours is None:
            sys.exit(f"failed: {command}")
        start = "`{}` | {:.3f} | {:.1f}".format(command, *ours)
        for (name, _), result in zip(peers, theirs):
            cells = f"{name}: not found | |" if result is None else \
                f"{name} | {result[1]:.0f} | {describe(ours[0] / result[0])}"
            print(f"| {start} | {cells} |", flush=True)
            start = "| |"


def browser(data):
    if not all(map(shutil.which, ["flamegraph.pl", "chromium", "node"])):
        print("skipped, for lack of flamegraph.pl, chromium or node: browser", file=sys.stderr)
        return
    prepare("v8.folded", data)
    for tool, name in ("folded2svg", "ours.svg"), ("flamegraph.pl", "theirs.svg"):
        with open(name, "w") as out:
            subprocess.run([tool, "v8.folded"], stdout=out, check=True)
        print(f"{tool} writes {os.path.getsize(name) / 1e6:.2f} MB.", flush=True)
    subprocess.run(["node", HERE / "browser.js", "ours.svg", "theirs.svg"], check=True)


def checksum(command):
    return subprocess.check_output(["bash", "-o", "pipefail", "-c", f"{command} | cksum"])


def scale(data):
    print("| Command | Time at ten times the input | MiB | Same bytes as unspilled |")
    print("|---|--:|--:|---|")
    for command in jobs.SCALED:
        prepare(command, data)
        large = " ".join(f"10x-{word}" if os.path.isfile(word) else word
                         for word in command.split())
        prepare(large, data)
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
    parser.add_argument("--runs", type=absolute, action="append", default=[])
    parser.add_argument("--trials", type=int, default=os.environ.get("BENCH_TRIALS", "20"))
    parser.add_argument("--seconds", type=float, default=os.environ.get("BENCH_SECONDS", "0.45"))
    parser.add_argument("parts", nargs="*", default=["speed", "gate"],
                        help="speed, scale, browser, gate, rounds")
    args = parser.parse_args()
    os.environ.update(LC_ALL="C",
                      PATH=f"{args.build}/bin:{args.build}/bench:{os.environ['PATH']}")
    # Inputs are kept for the next run, apart for each source.
    work = args.build / "bench" / f"inputs-{zlib.crc32(str(args.data).encode()):08x}"
    shutil.rmtree(work / "partial", ignore_errors=True)
    work.mkdir(exist_ok=True)
    os.chdir(work)
    for part in args.parts:
        print()
        if part == "gate":
            gate.report(args.runs)
        elif part == "rounds":
            rounds.report(args.build / "bench/rounds", args.trials, args.seconds)
        else:
            {"speed": compare, "scale": scale, "browser": browser}[part](args.data)


main()
