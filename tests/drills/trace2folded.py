from drill import DATA, Fuzz, files

COMMANDS = ["--by-thread -H clang", "--no-detail --slice 1ms tsc"]
INPUTS = {"clang": DATA / "spans/clang.json", "tsc": DATA / "spans/tsc.json"}
FUZZ = {"spans": Fuzz(files("spans"), [
    "in", "--by-thread --ids --no-detail in", "--from=10% --to=-1us in", "--slice=25% -gname in",
    "-gfile in in"])}


def cuts(accepted):
    assert not accepted("cut", "clang")
    # The format lets a bare array end after any event.
    for prefix in accepted("cut", "tsc"):
        assert prefix.rstrip(b",\n").endswith(b"}"), prefix
