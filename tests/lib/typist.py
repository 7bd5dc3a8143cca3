"""Usage: typist.py [AWAITED TYPED]...  At an interactive bash, await each text and then type."""
import os
import pty
import signal
import sys

pid, terminal = pty.fork()
if pid == 0:
    for number in signal.SIGINT, signal.SIGTSTP, signal.SIGTTIN, signal.SIGTTOU, signal.SIGPIPE:
        signal.signal(number, signal.SIG_DFL)
    os.environ.update(PS1="prompt>", HISTFILE="")
    os.execvp("bash", ["bash", "--norc", "--noediting", "-i"])

signal.alarm(30)
screen = b""
for awaited, typed in zip(*[map(os.fsencode, sys.argv[1:])] * 2):
    while awaited not in screen:
        screen += (more := os.read(terminal, 4096))
        os.write(1, more)
    screen = screen[screen.index(awaited) + len(awaited):]
    os.write(terminal, typed)
