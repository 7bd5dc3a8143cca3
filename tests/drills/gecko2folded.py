import json

import jslb
from drill import DATA, Fuzz, both, files

COMMANDS = ["--symbols symbols samply", "-w time jslb"]
INPUTS = {"samply": DATA / "gecko/samply.json", "symbols": DATA / "gecko/samply.syms.json",
          "jslb": jslb.pack(json.loads((DATA / "gecko/shared-flags.json").read_text()))}
FUZZ = {
    "gecko": Fuzz([*files("gecko"), both(INPUTS["samply"], INPUTS["symbols"])], [
        "in", "-wtime --idle --categories in", "-wcpu --by-thread --js in", "-wjs-alloc -gname in",
        "--addresses=keep --native -gpackage in", "--symbols=other in", "--lines in"],
        feed="two"),
    "jslb": Fuzz([INPUTS["jslb"]], ["in", "-wtime in", "--categories in", "--js in"]),
}


def cuts(accepted):
    for path in ["jslb", *files("gecko")]:
        assert not accepted("cut", path), path
    assert not accepted("--symbols cut samply", "symbols")
