"""Usage: terminal.py COLUMNS COMMAND...  Run it with a terminal for output, and print that."""
import fcntl
import os
import struct
import subprocess
import sys
import termios
import tty

master, slave = os.openpty()
tty.setraw(slave)
fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", 24, int(sys.argv[1]), 0, 0))
child = subprocess.Popen(sys.argv[2:], stdout=slave, stderr=slave)
os.close(slave)
try:
    while data := os.read(master, 65536):
        sys.stdout.buffer.write(data)
except OSError:
    pass  # This is how Linux says that the other end has closed.
sys.exit(child.wait())
