"""Usage: faults.py NAME  Put tools through one kind of failure, under the current directory.

They are those in the variable DRILL, or else all. How to run each is in tests/drills.
"""
import gzip
import itertools
import os
import pathlib
import re
import resource
import signal
import socket
import subprocess
import sys

import drill

SHIMMED = pathlib.Path(os.environ["BUILD"], "shimmed/bin")


def prepare(tool):
    """Enter a new directory that has the tool's inputs, and return its drill."""
    os.chdir(HOME)
    os.mkdir(tool)
    os.chdir(tool)
    found = drill.load(tool)
    base = subprocess.check_output(["foldsort", drill.DATA / "folded/build-1.folded"])
    inputs = {"base": base, "new": drill.DATA / "folded/build-2.folded", "out.gz": b"old"}
    for name, data in {**inputs, **found.get("INPUTS", {})}.items():
        if isinstance(data, bytes):
            pathlib.Path(name).write_bytes(data)
        else:
            os.symlink(data, name)
    return found


def commands():
    for tool in TOOLS:
        yield from (f"{tool} {words}" for words in prepare(tool)["COMMANDS"])


def run(command, *options, **how):
    tool, *words = command.split()
    how.setdefault("stdout", subprocess.PIPE)
    return subprocess.run([tool, "-q", *options, *words], stderr=-1, timeout=60, **how)


def check_error(done, files, cause=""):
    message = done.stderr.decode()
    assert done.returncode == 2 and not done.stdout, done
    assert message.count("\n") == 1 and message.split(": ")[0] in drill.TOOLS, done
    assert cause in message, done
    assert sorted(os.listdir()) == files, (done, os.listdir())
    assert pathlib.Path("out.gz").read_text() == "old", done


def untimed(output):
    """The times that foldrun measures differ from run to run."""
    return re.sub(rb" (cpu|wall)_us=\d+", b"", output)


def each_fault(command, kind, witness):
    """Yield the outcome of the command when its first call of a kind fails, then its second..."""
    tool, *words = command.split()
    env = dict(os.environ, FAULT_SERVER="1", FAULT_KIND=kind, FAULT_WITNESS=str(witness))
    ours, theirs = socket.socketpair()
    ours.settimeout(60)
    server = subprocess.Popen([tool, "-q", "-o", "out.gz", *words], executable=SHIMMED / tool,
                              env=env, stdin=theirs, stdout=-1, stderr=-1)
    theirs.close()
    with server, ours:
        for pipe in server.stdout, server.stderr:
            os.set_blocking(pipe.fileno(), False)
        for nth in itertools.count(1):
            ours.sendall(b"%d\n" % nth)
            status = int(ours.recv(32))
            code = os.WEXITSTATUS(status) if os.WIFEXITED(status) else -os.WTERMSIG(status)
            yield subprocess.CompletedProcess(
                (command, kind, nth), code, server.stdout.read(), server.stderr.read() or b"")


def injected():
    faults = 0
    witness = HOME / "witness"
    kinds = ["alloc", "open", "read", "write", "close", "rename"]
    for command, kind in ((command, kind) for command in commands() for kind in kinds):
        files = sorted(os.listdir())
        for nth, done in enumerate(each_fault(command, kind, witness), 1):
            if not witness.exists():
                break
            witness.unlink()
            check_error(done, files)
            faults += 1
        assert nth > 1 and done.returncode == 0, (kind, done)
        output, kept = untimed(run(command).stdout), open("out.gz", "rb").read()
        assert output and output in (untimed(gzip.decompress(kept)), kept)
        pathlib.Path("out.gz").write_text("old")
    print(faults, "faults injected")


def converter_injected():
    """The fault is in the converter that a tool runs, or in the tool as it feeds that."""
    prepare("foldsort")
    files, witness = sorted(os.listdir()), HOME / "witness"
    profile = pathlib.Path("profile").read_bytes()
    victims = ["cpuprof2folded", "foldsort"]
    for victim, kind in itertools.product(victims, ["alloc", "read", "write", "close"]):
        for nth in itertools.count(1):
            env = dict(os.environ, FAULT_KIND=kind, FAULT_NTH=str(nth), FAULT_WITNESS=str(witness),
                       FAULT_TOOL=victim)
            done = run("foldsort", "-o", "out.gz", env=env, executable=SHIMMED / "foldsort",
                       input=profile)
            if not witness.exists():
                break
            witness.unlink()
            check_error(done, files)
        assert nth > 1 and done.returncode == 0, (kind, done)
        pathlib.Path("out.gz").write_text("old")


def unwritable():
    for command in commands():
        files = sorted(os.listdir())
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
    for command in commands():
        reader, writer = os.pipe()
        os.close(reader)
        done = run(command, stdout=writer)
        os.close(writer)
        assert done.returncode == -signal.SIGPIPE and not done.stderr, done


def unreadable():
    """foldrun is left out, since its operands are no files."""
    for command in (command for command in commands() if not command.startswith("foldrun ")):
        os.makedirs("directory", exist_ok=True)
        start, last = command.rsplit(" ", 1)
        pathlib.Path("cut").write_bytes(gzip.compress(pathlib.Path(last).read_bytes())[:-6])
        for name in "directory", "missing", "cut":
            done = run(f"{start} {name}", "-o", "out.gz")
            check_error(done, sorted(os.listdir()), f": {name}: ")


def signals():
    prepare("foldsort")
    files = sorted(os.listdir())
    # This is more than a pipe holds, so the tool is at work by the time that it is written.
    lines = "".join(f"main;f{i * 7919 % 200003} 1\n" for i in range(200000)).encode()
    spillers = ["foldsort", "folddiff base", "foldfilter", "foldmap"]
    for command, number in itertools.product(spillers, [signal.SIGINT, signal.SIGTERM]):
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
    for tool in TOOLS:
        check = prepare(tool).get("cuts", lambda accepted: None)
        check(lambda words, *rest: cut(f"{tool} {words}", *rest))


HOME = pathlib.Path.cwd()
TOOLS = os.environ.get("DRILL", "").split() or drill.TOOLS
globals()[sys.argv[1]]()
