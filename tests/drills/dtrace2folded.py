from drill import DATA, Fuzz

COMMANDS = ["--by-thread -H -u samples keys"]
INPUTS = {"keys": DATA / "printed/keys.dtrace"}
FUZZ = {"dtrace": Fuzz([INPUTS["keys"], b"  a 1\n\n  m`f\n  b  2\n  12\n  0x1\n 3\n"], [
    "in", "--by-thread --ids in", "--addresses=keep -gname in", "-gfile -tdb in in"])}
