import gzip

from drill import Fuzz, files

PLAIN = {path.name.split(".")[0]: gzip.decompress(path.read_bytes()) for path in files("pprof")}

COMMANDS = ["--label tenant inlined", "-H address"]
INPUTS = PLAIN
FUZZ = {"pprof": Fuzz(list(PLAIN.values()), [
    "in", "-wsamples --label=tenant in", "-gpackage --by-thread in", "-gname in in"])}


def cuts(accepted):
    # The format marks no end, so only a file that has lost nothing of use can pass.
    for name in "inlined", "address":
        for prefix in accepted("cut", name):
            assert b"main.main" in prefix and len(prefix) > 0.8 * len(PLAIN[name]), (name, prefix)
