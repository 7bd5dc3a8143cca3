from drill import Fuzz, both, files

COMMANDS = ["-S1b -T. -s base new", "-p base new"]
FUZZ = {"pairing": Fuzz([both(*files("folded", "build-?.folded"))], [
    "-p in other", "-pn in other", "-ps -gfile in other", "-p -gsymbol in other", "-p other in",
    "-gpackage in other"], counts=2, feed="two")}
