from drill import DATA, Fuzz

COMMANDS = ["--by-thread -H -e calls maps", "-q json", "-u us bcc", "leaks"]
INPUTS = {"maps": DATA / "printed/maps.bpftrace", "json": DATA / "printed/maps.json",
          "bcc": DATA / "printed/offcpu.bcc",
          "leaks": b"\t8 bytes in 1 allocations from stack\n\t\t0x10\tf+0x1 [xfs]\n"
                   b"\t1 [<20>] g+0x1 [kernel]\n\t2 [<30>] h+0x1 /a.c:3\n"}
SEEDS = [b"@[\n [inlined] f@a.c:1\n g+1@a.c:2\n\t10 h (inlined)\nLost 1 events\n, swapper/0]: 1\n",
         b"Sampling at 9 Hertz\n\n  f\n    db [5]\n    7\n\n  g\n    2\n"]
FUZZ = {"bpftrace": Fuzz([*INPUTS.values(), *SEEDS], [
    "in", "--by-thread --ids in", "--addresses=keep -ens in", "-gname in in"])}
