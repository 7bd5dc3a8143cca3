from drill import DATA, Fuzz

COMMANDS = ["--by-thread -H -e calls maps", "-q json", "-u us bcc"]
INPUTS = {"maps": DATA / "printed/maps.bpftrace", "json": DATA / "printed/maps.json",
          "bcc": DATA / "printed/offcpu.bcc"}
FUZZ = {"bpftrace": Fuzz(list(INPUTS.values()), [
    "in", "--by-thread --ids in", "--addresses=keep -ens in", "-gname in in"])}
