from drill import DATA, Fuzz, files

COMMANDS = ["--by-thread trace", "--lines ticks"]
INPUTS = {"trace": DATA / "v8/two-profilers.json", "ticks": DATA / "v8/ticks.cpuprofile"}
FUZZ = {"v8": Fuzz(files("v8"), [
    "in", "--lines --idle in", "-wsamples --by-thread in", "-wdeltas -gpackage in",
    "--max-gap=2 -gname --idle in", "-gfile in in"])}


def cuts(accepted):
    for path in files("v8", "*profile") + files("v8", "*.json"):
        prefixes = accepted("cut", path)
        # An array of events may stop after any event.
        assert not prefixes or path.name == "unterminated.json", path
        assert all(prefix.rstrip(b",\n").endswith(b"}") for prefix in prefixes)
