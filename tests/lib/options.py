"""Check that a tool's parser, its --help, its manual and the completions have the same options."""
import os
import pathlib
import re
import string
import subprocess

ROOT = pathlib.Path(os.environ["ROOT"])
TOOLS = sorted(path.name for path in (ROOT / "cmd").iterdir())


def from_help(tool):
    text = subprocess.check_output([tool, "--help"], text=True)
    rows = re.findall(r"^  (?:(-\w)|  )(?:[, ] (--[\w-]+))?", text, re.M)
    return {option for row in rows for option in row if option}


def from_parser(tool, candidates):
    """An option's own name is known if the complaint is about something else."""
    def known(option):
        words = [tool, option + "=" * option.startswith("--"), "-Z", "-Z"]
        message = subprocess.run(words, capture_output=True, text=True).stderr
        return f"unknown option {option}" not in message

    letters = {"-" + letter for letter in string.ascii_letters.replace("Z", "")}
    return set(filter(known, letters | candidates))


def items_of(page):
    items = re.findall(r"^\.It (Fl .*)", (ROOT / "man" / page).read_text(), re.M)
    return [{"-" + name for name in re.findall(r"Fl (\S+)", item)} for item in items]


def from_manual(tool, want):
    """The options that tools share are explained once, in foldtools(7)."""
    shared = [item for item in items_of("foldtools.7") if item <= want]
    return set().union(*items_of(f"{tool}.1"), *shared)


def from_completions(tool):
    def read(name):
        return (ROOT / "completions" / name).read_text()

    bash = re.search(rf"^\t{tool}\)\n\t\toptions='([^']*)'", read("foldtools.bash"), re.M)[1]
    zsh = re.search(rf"^{tool}\)\n(.*?);;", read("_foldtools"), re.M | re.S)[1]
    fish = re.findall(rf"^complete -c {tool}(?: -s (\w))?(?: -l (\S+))?", read("foldtools.fish"),
                      re.M)
    return {
        "bash": set(bash.split()),
        "zsh": set(re.findall(r"'\*(--?\w[\w-]*)[+=]?\[", zsh)),
        "fish": {"-" + s for s, _ in fish if s} | {"--" + long for _, long in fish if long},
    }


def main():
    helps = {tool: from_help(tool) for tool in TOOLS}
    everyone = set().union(*helps.values())
    for tool, want in helps.items():
        assert {"-h", "--help", "--version", "-q", "--quiet", "-o", "--output"} <= want, tool
        # getopt takes the start of a long option for the whole, which is not promised.
        others = {o for o in everyone if not any(own.startswith(o) for own in want)}
        found = {"parser": from_parser(tool, want | others),
                 "manual": from_manual(tool, want),
                 **from_completions(tool)}
        for place, options in found.items():
            assert options == want, (tool, place, options ^ want)


main()
