from drill import DATA, Fuzz, files

COMMANDS = ["--by-thread -H sampled", "--slice 2ms evented"]
INPUTS = {"sampled": DATA / "speedscope/sampled.json", "evented": DATA / "speedscope/evented.json"}
FUZZ = {"speedscope": Fuzz(files("speedscope"), [
    "in", "--by-thread --ids in", "--from=10% --to=-1ms in", "--slice=25% -gname in",
    "-gfile in in"])}


def cuts(accepted):
    for path in files("speedscope"):
        assert not accepted("cut", path), path
