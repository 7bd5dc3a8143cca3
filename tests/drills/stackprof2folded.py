from drill import DATA, Fuzz, files

COMMANDS = ["wall", "-H -w time wall"]
INPUTS = {"wall": DATA / "stackprof/wall.json"}
FUZZ = {"stackprof": Fuzz(files("stackprof"), [
    "in", "-wtime in", "--from=1ms --slice=50% in", "-gpackage in in"])}


def cuts(accepted):
    assert not accepted("cut", "wall")
