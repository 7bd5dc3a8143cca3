from drill import Fuzz, files

COMMANDS = ["small"]
INPUTS = {"small": b"m;f (/a/b.js:1:1) 1\n"}
FUZZ = {"frames": Fuzz(files("folded"), [
    "--no-diff in", "-d -uus in", "--no-diff --max-bytes=1024 -gpackage in",
    "--no-diff --full -ubytes --link=https://h/{path}#{line} in",
    "--swap --max-bytes=1024 -gfile in", "--no-diff -gname -b&=[a-z]*.js in"], counts=0)}
