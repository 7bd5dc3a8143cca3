"""Usage: fuzz.py BUILD SECONDS [TARGET]...  Fuzz the drills' targets, each in BUILD/TARGET.
       fuzz.py --tools [TARGET]...        Name the tools that they need.
"""
import os
import pathlib
import re
import subprocess
import sys

import drill

TARGETS = {name: (tool, fuzz) for tool in drill.TOOLS
           for name, fuzz in drill.load(tool).get("FUZZ", {}).items()}


def run(build, seconds, name):
    tool, fuzz = TARGETS[name]
    home = build / name
    (home / "corpus").mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(fuzz.seeds):
        (home / "corpus" / f"seed-{number}").write_bytes(drill.content(seed))
    for file, data in fuzz.files.items():
        (home / file).write_bytes(drill.content(data))
    if not (home / "in.map").is_symlink():
        (home / "in.map").symlink_to("in")
    # The harness checks for leaks itself, and only where the tool succeeded.
    env = dict(os.environ, FUZZ_VARIANTS="\n".join(fuzz.variants), FUZZ_FEED=fuzz.feed,
               FUZZ_COUNTS=str(fuzz.counts), ASAN_OPTIONS="detect_leaks=0")
    done = subprocess.run(
        [build / "bin" / tool, "corpus", "-seed=1", f"-max_total_time={seconds}", "-max_len=8192",
         "-timeout=20", "-close_fd_mask=2", "-print_final_stats=1",
         f"-dict={drill.ROOT}/tests/fuzz/tokens.dict"],
        cwd=home, env=env, capture_output=True, errors="replace")
    if done.returncode != 0:
        sys.exit(f"{done.stderr[-4000:]}\n{name}: found a fault; the input is in {home}")
    inputs = re.search(r"number_of_executed_units: *(\d+)", done.stderr)[1]
    print(f"{name}: {inputs} inputs, no fault", flush=True)


if sys.argv[1] == "--tools":
    print(*sorted({TARGETS[name][0] for name in sys.argv[2:] or TARGETS}))
else:
    for target in sys.argv[3:] or TARGETS:
        run(pathlib.Path(sys.argv[1]).resolve(), sys.argv[2], target)
