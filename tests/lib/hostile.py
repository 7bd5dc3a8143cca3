"""Render reports on hostile names with cmark-gfm, and check that none of them took effect."""
import html.parser
import subprocess

NAMES = [
    "a|b", "a\\|b", "end\\", "`tick`", "``two`` `", "```", "`" * 200, "<img src=x onerror=y>",
    "</code>", "[link](http://evil.test)", "![i](http://evil.test)", "http://evil.test",
    "www.evil.test", "@name", "#12", "- dash", "---", "**bold** _it_ ~~no~~", "&amp", "\x1b[2J",
    "caf\udce9", "\u202eflip", "日本語" * 80,
]
TAGS = set("h1 h2 p strong code pre ul li table thead tbody tr th td".split())


class Checker(html.parser.HTMLParser):
    def __init__(self):
        super().__init__()
        self.in_code = False
        self.code = []

    def handle_starttag(self, tag, attrs):
        assert tag in TAGS, tag
        self.in_code = tag == "code"

    def handle_endtag(self, tag):
        self.in_code = False

    def handle_data(self, data):
        if self.in_code:
            self.code.append(data)
        else:
            assert not any(mark in data for mark in ("@", "#", "evil", "`", "|", "<")), data


def check(command, text=""):
    done = subprocess.run(command, input=text.encode(errors="surrogateescape"), stdout=-1)
    assert done.returncode in (0, 1) and done.stdout, command
    assert not set(done.stdout.decode()) & set("\x1b\u202e")
    extensions = ["-e", "table", "-e", "autolink", "-e", "strikethrough"]
    page = subprocess.run(["cmark-gfm", "--unsafe", *extensions], input=done.stdout, stdout=-1)
    checker = Checker()
    checker.feed(page.stdout.decode())
    return len(done.stdout), checker.code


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
            assert min(budget / 2, 6000) < size <= budget, (size, budget)
    _, code = check(["foldmd", "--full"], folded(lambda i: 100 + i))
    for name in NAMES[:6] + NAMES[7:19]:
        assert code.count(name) >= 3, name
    for side, weight in ("base", 100), ("new", 900):
        with open(side, "w", encoding="utf-8", errors="surrogateescape") as file:
            file.write(folded(lambda i: weight))
    check(["foldgate", "--exact", "-F", "md", "base", "new"])


main()
