from drill import DATA, Fuzz

COMMANDS = ["--by-thread -H report"]
INPUTS = {"report": DATA / "printed/app.sample"}
FUZZ = {"sample": Fuzz([INPUTS["report"]], [
    "in", "--idle --by-thread --ids in", "--addresses=keep -gname in",
    "--lines in", "-gfile -tpool in in"])}


def cuts(accepted):
    for prefix in accepted("cut", "report"):
        assert b"[0x7fff739069de]\n\n" in prefix
