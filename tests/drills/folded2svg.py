from drill import Fuzz, files

COMMANDS = ["small", "--base small --order weight other"]
INPUTS = {"small": b"m;f (/node_modules/a/b.js:1:1) 1\nm;g 2\n", "other": b"m;g 1\n"}
FUZZ = {"svg": Fuzz(files("folded"), [
    "--no-diff in", "-d -uus in", "--no-diff --width=100 -gpackage in",
    "--no-diff --min-width=0 --inverted -ubytes -gframe in", "--swap --order=weight -gfile in",
    "--no-diff --no-script --width=333 -gname in"], counts=0)}
