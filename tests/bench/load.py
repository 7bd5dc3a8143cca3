"""A load that comes and goes: copies memory for 0.5 to 3 seconds, and then sleeps as long."""
import os
import random
import time

BYTES = 64 << 20


def main() -> None:
    rng, parent = random.Random(1), os.getppid()
    source, target = b"x" * BYTES, bytearray(BYTES)
    while os.getppid() == parent:
        seconds = rng.uniform(0.5, 3)
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            target[:] = source
        time.sleep(seconds)


main()
