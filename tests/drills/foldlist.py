from drill import Fuzz

LINES = (b"main (/ci/src/a.py:9);f (/ci/src/a.py:1) 30\nmain (/ci/src/a.py:2) 5\n"
         b"g<int>(int) (/w!/usr/include/v.h:7);g<long>(long) (/w/g.cc:4294967295) 2\n")
FILES = {"a.py": b"def f():\r\n\tpass\n", "lines": LINES}

COMMANDS = ["--source . lines", "-F grep -f g<long>(long) lines"]
INPUTS = FILES
FUZZ = {
    "foldlist": Fuzz([LINES], ["-n0 in", "-Fgrep in", "-f g(int) in"], counts=0, files=FILES),
    "names": Fuzz(["g #2 (…/g.cc:4)".encode(), "g<…(int) v.h:7".encode()], ["-f ARG lines"],
                  counts=0, feed="argument", files=FILES),
}
