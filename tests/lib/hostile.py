"""Render reports on hostile names and check that none of them took effect.

The argument names the renderer: cmark-gfm, or marked, which must be on NODE_PATH.
"""
import html.parser
import subprocess
import sys

NAMES = [
    "a|b", "a\\|b", "c\\\\|d\\|", "end\\", "`tick`", "``two`` `", "```", "`" * 200,
    "<img src=x onerror=y>",
    "</code>", "[link](http://evil.test)", "![i](http://evil.test)", "http://evil.test",
    "www.evil.test", "@name", "#12", "- dash", "---", "**bold** _it_ ~~no~~", "&amp", "\x1b[2J",
    "caf\udce9", "\u202eflip", "日本語" * 80,
]
TAGS = set("h1 h2 p strong code pre ul li table thead tbody tr th td".split())
RENDERERS = {
    "cmark-gfm": "cmark-gfm --unsafe -e table -e autolink -e strikethrough".split(),
    "marked": ["node", "-p", "require('marked').parse(require('fs').readFileSync(0, 'utf8'))"],
}


class Checker(html.parser.HTMLParser):
    def __init__(self):
        super().__init__()
        self.in_code = False
        self.cells = []
        self.in_cell = False

    def handle_starttag(self, tag, attrs):
        assert tag in TAGS, tag
        self.in_code = tag == "code"
        if tag == "td":
            self.cells.append("")
            self.in_cell = True

    def handle_endtag(self, tag):
        self.in_code = False
        self.in_cell &= tag != "td"

    def handle_data(self, data):
        if self.in_cell:
            self.cells[-1] += data
        if not self.in_code and not (self.in_cell and data == "|"):
            assert not any(mark in data for mark in ("@", "#", "evil", "`", "|", "<")), data


def check(command, text=""):
    done = subprocess.run(command, input=text.encode(errors="surrogateescape"), stdout=-1)
    assert done.returncode in (0, 1) and done.stdout, command
    assert not set(done.stdout.decode()) & set("\x1b\u202e")
    page = subprocess.run(RENDERERS[sys.argv[1]], input=done.stdout, stdout=-1, check=True)
    checker = Checker()
    checker.feed(page.stdout.decode())
    return len(done.stdout), checker.cells


def folded(counts):
    frames = [f"{name} (/srv/`@dir/{name}.js:{i + 1}:1)" for i, name in enumerate(NAMES)]
    return "".join(f"{NAMES[i - 1].replace('#', 'x#')};{frame} {counts(i)}\n"
                   for i, frame in enumerate(frames))


def main():
    for options, text in [([], folded(lambda i: 100 + i)),
                          (["-d"], folded(lambda i: f"{i % 3 * 100} {i % 4 * 70}"))]:
        for i, budget in enumerate([*range(1024, 4000, 97), *range(4000, 20000, 1500)]):
            title = "--title=" + NAMES[i % len(NAMES)].replace("\udce9", "")
            size, _ = check(["foldmd", *options, title, f"--max-bytes={budget}"], text)
            assert min(budget / 2, 4000) < size <= budget, (size, budget)
    _, cells = check(["foldmd", "--full"], folded(lambda i: 100 + i))
    for name in NAMES[:7] + NAMES[8:20]:
        assert cells.count(name) >= 2, name
    for side, weight in ("base", 100), ("new", 900):
        with open(side, "w", encoding="utf-8", errors="surrogateescape") as file:
            file.write(folded(lambda i: weight))
    check(["foldgate", "--exact", "-F", "md", "base", "new"])


main()
