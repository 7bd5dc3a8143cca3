from drill import DATA, Fuzz, files

COMMANDS = ["small", "--base base new", "profile"]
INPUTS = {"small": b"m;f (/a/b.js:1:1) 1\n", "profile": DATA / "v8/phases.cpuprofile"}
SAMPLED = b"# foldtools unit=us kind=time samples=90 interval_us=1 idle=5 threads=2\nm;f 80\n"
FUZZ = {"frames": Fuzz([*files("folded"), SAMPLED], [
    "--no-diff in", "-d -uus in", "--no-diff --max-bytes=1024 -gpackage in",
    "--no-diff --full -ubytes --link=https://h/{path}#{line} in",
    "--swap --max-bytes=1024 -gfile in", "--no-diff -gname -b&=[a-z]*.js in",
    "--no-diff --base=old in", "--no-diff --base=old in old"], counts=0, files={"old": SAMPLED})}
