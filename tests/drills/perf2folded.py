from drill import DATA, Fuzz, files

COMMANDS = ["--by-thread -H --slice 1ms chains", "--addresses keep sources"]
INPUTS = {"chains": DATA / "perf/chains.txt", "sources": DATA / "perf/srcline.txt"}
FUZZ = {"perf": Fuzz(files("perf"), [
    "in", "--idle --by-thread --ids in", "-wsamples -gpackage in", "--addresses=keep -gname in",
    "-ecycles --from=10% --slice=30% in", "-gfile in in"])}
