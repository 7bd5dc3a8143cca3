"""Usage: svg.py boxes|texts FILE   List a picture's frames, or its other text.
       svg.py names                Check pictures of random names, at every label width.
"""
import random
import subprocess
import sys
import unicodedata
import xml.etree.ElementTree as xml

SVG = "{http://www.w3.org/2000/svg}"
GRAPH = f".//{SVG}g[@class='graph']"
# The advance of an 11-pixel character in the widest font that picture.css names.
ADVANCE = 11 * 0.6025
PIECES = [piece.encode() for piece in [
    "a", "Wide", "::", ".", "/", " ", "&", "&amp", "&#0", "<", ">", "]]>", "<![CDATA[", "<!--",
    "-->", "</script>", "</metadata>", '"', "'", "\\", "\t", "\x01", "\x1b", "\x7f", "\x85", "é",
    "名前", "😀", "\u202e", "\u2028", "\ufffe", "\uffff", "(", ")", "%s%n", " (/p/<&>.js:1:2)",
    " (/node_modules/<&\x02/i.js)", "(anonymous)",
]] + [b"\xff", b"\xc3", b"\xe2\x82", b"\xed\xa0\x80", b"\xf4\x90\x80\x80"]


def frames(root):
    for group in root.iterfind(f"{GRAPH}/{SVG}g"):
        yield group, group.find(SVG + "rect")


def percent(rect, key):
    assert rect.get(key).endswith("%")
    return float(rect.get(key)[:-1])


def boxes(path):
    """Each frame's label or "-", row from the top, x and width in percent, colour and title."""
    for group, rect in frames(xml.parse(path)):
        print(group.findtext(SVG + "text", "-"), int(rect.get("y")) // 18,
              *(f"{percent(rect, key):.3g}" for key in ("x", "width")),
              group.get("class").split()[0], group.findtext(SVG + "title"), sep="|")


def texts(path):
    picture = xml.parse(path).find(SVG + "g")
    for graph in picture.findall(GRAPH):
        picture.remove(graph)
    print("|".join(text.text or "" for text in picture.iter(SVG + "text") if text.text != "·"))


def check_name(name, level):
    """Draws the name under callers of 3, 6, 9... pixels, which together fill the graph."""
    widths = range(3, 400, 3)
    lines = b"".join(b"w%d;%s %d\n" % (width, name, width) for width in widths)
    command = ["folded2svg", "-q", "--no-diff", "-g", level, f"--width={sum(widths) + 24}"]
    output = subprocess.run([*command, b"--title=" + name], input=lines, stdout=-1, check=True)
    root = xml.fromstring(output.stdout)
    assert len(list(root.iter(SVG + "script"))) == 1
    assert root.get("viewBox").split()[2] == str(sum(widths))
    labels = []
    for group, rect in frames(root):
        label = group.findtext(SVG + "text", "")
        cells = sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in label)
        assert cells * ADVANCE <= percent(rect, "width") * sum(widths) / 100, label
        assert not any(unicodedata.category(c) == "Cc" or c == "\u202e" for c in label), label
        labels += [label] * (rect.get("y") == "0")
    assert any(labels), name
    assert level != "function" or len(labels) == len(widths), name


def names():
    for seed in range(200):
        rng = random.Random(seed)
        name = b"".join(rng.choices(PIECES, k=rng.randint(1, 14)))
        check_name(name if name.strip() else b"a", rng.choice(["function"] * 3 + ["name", "file"]))


sys.stdout.reconfigure(encoding="utf-8")
{"boxes": boxes, "texts": texts, "names": names}[sys.argv[1]](*sys.argv[2:])
