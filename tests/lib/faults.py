"""Usage: faults.py NAME  Put every tool through one kind of failure, in the current directory."""
import gzip
import itertools
import json
import os
import pathlib
import resource
import signal
import subprocess
import sys

import jslb

DATA = pathlib.Path(os.environ["DATA"])
SHIMMED = pathlib.Path(os.environ["BUILD"], "shimmed/bin")
# The last word of each is an input.
COMMANDS = [
    "cpuprof2folded --by-thread trace",
    "cpuprof2folded --lines ticks",
    "gecko2folded --symbols symbols samply",
    "gecko2folded -w time jslb",
    "foldsort -S1 -T. wide",
    "foldsort -m base sorted",
    "folddiff -S1b -T. -s base new",
    "folddiff -p base new",
    "foldfilter --hide last --min 20 --prefix p base",
    "foldmap -m maps --name s/a/b/ mapped",
    "foldagg -F table -b x=lodash base",
    "foldmd small",
    "foldgate -F md --alpha 0.5 --threshold 1000 base new",
    "folded2speedscope base",
    "folded2gecko --split base",
]


def prepare():
    for name, source in [("trace", "v8/two-profilers.json"), ("ticks", "v8/ticks.cpuprofile"),
                         ("samply", "gecko/samply.json"), ("symbols", "gecko/samply.syms.json"),
                         ("base", "folded/build-1.folded"), ("new", "folded/build-2.folded"),
                         ("maps", "maps")]:
        os.symlink(DATA / source, name)
    many = "".join(f"main;f{i * 7919 % 300} 1\n" for i in range(300))
    for name, data in [("wide", gzip.compress(many.encode("utf-16"))), ("sorted", b"a 1\nb 2\n"),
                       ("mapped", b"a (/d/index.js:1:11) 1\n"), ("small", b"m;f (/a/b.js:1:1) 1\n"),
                       ("jslb", jslb.pack(json.load(open(DATA / "gecko/shared-flags.json"))))]:
        pathlib.Path(name).write_bytes(data)
    subprocess.run("foldsort -o base.sorted base && mv base.sorted base", shell=True, check=True)
    pathlib.Path("out.gz").write_text("old")


def run(command, *options, **how):
    tool, *words = command.split()
    how.setdefault("stdout", subprocess.PIPE)
    return subprocess.run([tool, "-q", *options, *words], stderr=-1, timeout=60, **how)


def check_error(done, files, cause=""):
    message = done.stderr.decode()
    assert done.returncode == 2 and not done.stdout, done
    assert message.count("\n") == 1 and message.startswith(done.args[0] + ": "), done
    assert cause in message, done
    assert sorted(os.listdir()) == files, (done, os.listdir())
    assert pathlib.Path("out.gz").read_text() == "old", done


def injected():
    files, faults = sorted(os.listdir()), 0
    witness = pathlib.Path("../witness")
    kinds = ["alloc", "open", "read", "write", "close", "rename"]
    for command, kind in itertools.product(COMMANDS, kinds):
        for nth in itertools.count(1):
            env = dict(os.environ, FAULT_KIND=kind, FAULT_NTH=str(nth), FAULT_WITNESS=str(witness))
            done = run(command, "-o", "out.gz", env=env, executable=SHIMMED / command.split()[0])
            if not witness.exists():
                break
            witness.unlink()
            check_error(done, files)
            faults += 1
        assert nth > 1 and done.returncode == 0, (kind, done)
        assert gzip.open("out.gz").read() == run(command).stdout
        pathlib.Path("out.gz").write_text("old")
    print(faults, "faults injected")


def unwritable():
    files = sorted(os.listdir())
    for command in COMMANDS:
        for options in [], ["--help"], ["--version"]:
            if os.path.exists("/dev/full"):
                with open("/dev/full", "w") as full:
                    check_error(run(command, *options, stdout=full), files, "No space")
            done = run(command, *options, stdout=None, preexec_fn=lambda: os.close(1))
            check_error(done, files, "stdout")
        done = run(command, "-o", "out.gz",
                   preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4, 4)))
        check_error(done, files, "too large")
        check_error(run(command, "-o", "missing/out"), files, "missing/out")


def closed_pipe():
    for command in COMMANDS:
        reader, writer = os.pipe()
        os.close(reader)
        done = run(command, stdout=writer)
        os.close(writer)
        assert done.returncode == -signal.SIGPIPE and not done.stderr, done


def unreadable():
    os.mkdir("directory")
    for command in COMMANDS:
        start, last = command.rsplit(" ", 1)
        pathlib.Path("cut").write_bytes(gzip.compress(pathlib.Path(last).read_bytes())[:-6])
        for name in "directory", "missing", "cut":
            done = run(f"{start} {name}", "-o", "out.gz")
            check_error(done, sorted(os.listdir()), f": {name}: ")


def signals():
    files = sorted(os.listdir())
    # This is more than a pipe holds, so the tool is at work by the time that it is written.
    lines = "".join(f"main;f{i * 7919 % 200003} 1\n" for i in range(200000)).encode()
    commands = ["foldsort", "folddiff base", "foldfilter", "foldmap"]
    for command, number in itertools.product(commands, [signal.SIGINT, signal.SIGTERM]):
        tool, *words = command.split()
        child = subprocess.Popen([tool, "-S64K", "-T.", "-o", "out.gz", *words, "-"], stdin=-1,
                                 preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
        child.stdin.write(lines)
        child.stdin.flush()
        assert len(os.listdir()) > len(files)
        child.send_signal(number)
        assert child.wait() == -number
        assert sorted(os.listdir()) == files and pathlib.Path("out.gz").read_text() == "old"


def cut(command, path, name="cut"):
    """Return the proper prefixes of a file that the tool accepts."""
    env = dict(os.environ, CUT_FROM=str(path), CUT_TO=name)
    done = run(command, env=env, executable=SHIMMED / command.split()[0])
    assert done.returncode == 0, (path, done.stderr[-3000:])
    rows = [tuple(map(int, line.split())) for line in done.stdout.splitlines()]
    whole = pathlib.Path(path).read_bytes()
    assert len(rows) == len(whole)
    assert all(status == 0 or (status, written) == (2, 0) for _, status, written in rows), path
    assert done.stderr.count(b"\n") == sum(status == 2 for _, status, _ in rows), path
    return [whole[:size] for size, status, _ in rows if status == 0 and whole[size:].strip()]


def cuts():
    for path in sorted((DATA / "v8").iterdir()):
        if path.suffix in (".cpuprofile", ".heapprofile", ".json"):
            accepted = cut("cpuprof2folded cut", path)
            # An array of events may stop after any event.
            assert not accepted or path.name == "unterminated.json", path
            assert all(prefix.rstrip(b",\n").endswith(b"}") for prefix in accepted)
    for path in ["jslb", *sorted((DATA / "gecko").iterdir())]:
        assert not cut("gecko2folded cut", path), path
    assert not cut("gecko2folded --symbols cut samply", "symbols")
    pathlib.Path("index.js.map").touch()
    assert not cut("foldmap -m index.js.map mapped", DATA / "maps/index.js.map", "index.js.map")


prepare()
globals()[sys.argv[1]]()
