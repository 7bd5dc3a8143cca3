"""Judge foldgate on seeded, simulated programs whose machine varies in speed by 15%."""
import json
import pathlib
import random
import subprocess

TRIALS = 100
PROGRAMS = {
    "a few hot functions": [30, 20, 15, 10, 8, 6, 4, 3, 2, 1, 1],
    "a flat profile": [6] + [1] * 94,
}


def write_runs(rng, folder, shares, growth):
    pathlib.Path(folder).mkdir(exist_ok=True)
    for run in range(5):
        speed = rng.lognormvariate(0, 0.15)
        lines = [f"main;f{i} {(share + growth * (i == 1)) * speed * rng.gauss(1000, 50):.0f}\n"
                 for i, share in enumerate(shares)]
        pathlib.Path(folder, str(run)).write_text("".join(lines))


def culprit(rng, shares, before, after):
    write_runs(rng, "base", shares, before)
    write_runs(rng, "new", shares, after)
    result = json.loads(subprocess.run(["foldgate", "-Fjson", "base", "new"], stdout=-1).stdout)
    return result["findings"][0]["key"] if result["verdict"] == "regression" else None


def main():
    rng = random.Random(1)
    for name, shares in PROGRAMS.items():
        same, slower, faster = ([culprit(rng, shares, before, after) for _ in range(TRIALS)]
                                for before, after in ((0, 0), (0, 25), (25, 0)))
        # The rate may be 5%, so this many trials can show a little more.
        assert TRIALS - same.count(None) <= 9, (name, same)
        assert TRIALS - faster.count(None) <= 9, (name, faster)
        assert slower.count("f1") >= 90, (name, slower)


main()
