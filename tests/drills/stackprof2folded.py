from drill import DATA, Fuzz, files

COMMANDS = ["wall", "-H -w time wall", "--lines wall"]
INPUTS = {"wall": DATA / "stackprof/wall.json"}
LINES = [b'{"frames":{"1":{"name":"f","file":"a","lines":{"6":[9,2],"7":[1,1]}}},"raw":[2,1,1,3]'
         + end for end in (b"}", b',"raw_lines":[2,5,6,3]}')]
FUZZ = {"stackprof": Fuzz([*files("stackprof"), *LINES], [
    "in", "-wtime in", "--from=1ms --slice=50% in", "-gpackage in in", "--lines -H in"])}


def cuts(accepted):
    assert not accepted("cut", "wall")
