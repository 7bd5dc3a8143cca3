from drill import DATA

# The command only makes a link, so that a limit on the size of files stops foldrun and not it.
COMMANDS = ["sh link base {out}", "--warmup 1 -X -gname sh link profile {out}"]
INPUTS = {"link": b'ln -s "$PWD/$1" "$2"', "profile": DATA / "v8/phases.cpuprofile"}
