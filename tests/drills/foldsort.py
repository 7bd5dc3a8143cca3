import gzip

from drill import DATA, Fuzz, files

MANY = "".join(f"main;f{i * 7919 % 300} 1\n" for i in range(300))
MIXED = (DATA / "folded/mixed.folded").read_bytes()

COMMANDS = ["-S1 -T. wide", "-m base sorted", "-H profile", "-m sorted profile",
            "--mean runs base"]
INPUTS = {"wide": gzip.compress(MANY.encode("utf-16")), "sorted": b"a 1\nb 2\n",
          "profile": DATA / "v8/phases.cpuprofile", "runs": DATA / "folded"}
FUZZ = {"folded": Fuzz([*files("folded"), gzip.compress(MIXED), MIXED.decode().encode("utf-16")], [
    "in", "-S1b -T. in", "--count-first in", "--strict in in", "-S1 -T. in in"])}
