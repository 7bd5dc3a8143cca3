"""Loads tests/drills/TOOL.py, which tells the fault tests and the fuzzer how to run a tool.

COMMANDS  The arguments of runs that succeed. The last word of each is an input.
INPUTS    The files that they name, as bytes or paths, besides "base" and "new".
cuts      A function, given another that returns the prefixes of a file that a command accepts.
FUZZ      Fuzz targets, by name.

Every tool needs COMMANDS, and a converter FUZZ too.
"""
import pathlib
import runpy
from typing import NamedTuple

ROOT = pathlib.Path(__file__).resolve().parents[2]
DATA = ROOT / "tests/data"
TOOLS = sorted(path.name for path in (ROOT / "cmd").iterdir())


class Fuzz(NamedTuple):
    seeds: list  # Bytes or paths.
    variants: list  # Arguments. The size of an input picks one of them.
    counts: int = 1  # On each line of output; 0 if that is not folded text.
    # An input becomes the file "in" ("one"), "in" and "other", parted by a form feed ("two"),
    # or the argument ARG ("argument").
    feed: str = "one"
    files: dict = {}  # What else the variants name.


def content(file):
    return file if isinstance(file, bytes) else file.read_bytes()


def both(first, second):
    return content(first) + b"\f" + content(second)


def files(folder, pattern="*"):
    return sorted((DATA / folder).glob(pattern))


def load(tool):
    drill = runpy.run_path(str(ROOT / "tests/drills" / f"{tool}.py"))
    assert drill["COMMANDS"] and (drill.get("FUZZ") or not tool.endswith("2folded")), tool
    return drill
