"""Usage: properties.py NAME  Check one property of the tools on seeded random profiles."""
import collections
import json
import pathlib
import random
import subprocess
import sys
from decimal import Decimal

LEVELS = "frame function symbol name file package".split()
FRAMES = [
    "f", "f2", "f 2x", "f!", "é", "(garbage collector)", "libz.so+0x10", "x" * 70, "y" * 5000,
    "f (/p/a.js:1:1)", "f (/p/a.js:12:1)", "g (/p/a.js:3:9)", "g (/q/a.js:4:9)", "g (/p/b.py:7)",
    "g (/p/b.py:8)", "h - /gems/r-1.0/c.rb:2", "i (/p/node_modules/m/i.js:1:1)", "j (node:fs:1:1)",
]


def profile(rng):
    """Neighbours share long prefixes, as in real profiles."""
    lines, stack = [], []
    for _ in range(rng.choice([1, 30, 700])):
        del stack[max(0, len(stack) - rng.randrange(6)) if rng.random() < 0.9 else 0:]
        stack += rng.choices(FRAMES, k=rng.randint(1, 4))
        count = rng.choice([0, rng.randrange(100), rng.randrange(10**15), Decimal("0.125")])
        lines.append((";".join(stack), count))
    return lines


def text(lines):
    return "".join(f"{stack} {count}\n" for stack, count in lines)


def parse(output, columns=1):
    rows = [line.rsplit(" ", columns) for line in output.split("\n")[:-1]]
    return [(row[0], *map(Decimal, row[1:])) for row in rows]


def summed(lines):
    sums = collections.defaultdict(Decimal)
    for stack, count in lines:
        sums[stack] += count
    return sorted(sums.items(), key=lambda item: item[0].encode())


def total(lines, column=1):
    return sum(line[column] for line in lines)


def run(command, lines):
    words = command.split()
    done = subprocess.run([words[0], "-q", *words[1:]], input=text(lines).encode(), stdout=-1)
    assert done.returncode == 0, command
    return done.stdout.decode()


def sorting(rng, lines, base):
    once = run("foldsort", lines)
    assert parse(once) == summed(lines)
    assert run("foldsort", parse(once)) == once
    assert parse(run("foldsort -m base -", summed(lines))) == summed(lines + base)


def invariance(rng, lines, base):
    spilling = ["foldsort", "folddiff base -", "folddiff -p -s base -", "foldmap -g symbol",
                "foldfilter --hide ^f", "foldfilter --min 3 --leaf-first"]
    others = ["foldagg -t", "foldagg -Fjson", "foldmd", "folded2speedscope", "folded2gecko"]
    for command in spilling + others:
        want = run(command, lines)
        assert want or (command == "foldagg -t" and not total(lines)), command
        assert run(command, rng.sample(lines, len(lines))) == want, command
        assert run(command, summed(lines)) == want, command
        if command in spilling:
            size = rng.choice(["1b", "8K", "200K"])
            assert run(command.replace(" ", f" -T. -S{size} ", 1) if " " in command
                       else f"{command} -T. -S{size}", lines) == want, command


def columns(rng, lines, base):
    output = run("folddiff base -", lines)
    assert run("folddiff --sorted base -", summed(lines)) == output
    rows = parse(output, 2)
    assert [row[0] for row in rows] == [stack for stack, _ in summed(base + lines)]
    for column, side in (1, base), (2, lines):
        assert [(r[0], r[column]) for r in rows if r[column]] == [s for s in summed(side) if s[1]]


def totals(rng, lines, base):
    commands = [f"foldmap -g {level}" for level in LEVELS] + [
        "foldmap --root /p --name s/.*// --path s/a/b/g", "foldfilter --prune-from ^g",
        "foldfilter --hide .", "foldfilter --fold-cycles",
        "foldfilter --show ^f", "foldfilter --no-recursion",
        "foldfilter --depth 2", "foldfilter --leaf-first", "foldfilter --min 7",
        "foldfilter --prefix p"]
    for command in commands:
        result = parse(run(command, lines))
        assert total(result) == total(lines) and result == summed(result), command
    for options in "-p", "-s", "-p -g file":
        rows = parse(run(f"folddiff {options} base -", lines), 2)
        assert (total(rows, 1), total(rows, 2)) == (total(base), total(lines)), options


def levels(rng, lines, base):
    for level in LEVELS:
        report = json.loads(run(f"foldagg -F json -g {level}", lines), parse_float=Decimal)
        assert report["total"] == total(lines) == sum(row["self"] for row in report["rows"])
        assert all(row["self"] <= row["total"] <= report["total"] for row in report["rows"])
        assert total(parse(run(f"foldagg -g {level}", lines))) == total(lines)


def edges(rng, lines, base):
    stacks = [(stack.split(";"), count) for stack, count in lines]
    assert parse(run("foldagg -t -g frame", lines)) == summed(
        (frame, count) for frames, count in stacks for frame in set(frames))
    for option, step in ("--callers", 1), ("--callees", -1):
        assert parse(run(f"foldagg -g frame {option} ^f", lines)) == summed(
            (other, count) for frames, count in stacks
            for other in {a for a, b in zip(frames[::step], frames[::step][1:])
                          if a != b and b.startswith("f")})


def main():
    for seed in range(8):
        rng = random.Random(seed)
        base = summed(profile(rng))
        pathlib.Path("base").write_bytes(text(base).encode())
        print("seed", seed, flush=True)
        globals()[sys.argv[1]](rng, profile(rng), base)


main()
