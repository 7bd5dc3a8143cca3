"""What is compared. A peer is a name, a command, and the most time that we aim to take of its."""
DEEP = "deep-sorted-A deep-sorted-B"
SHUFFLED = "deep-shuffled-A deep-shuffled-B"
RUNS = " ".join(f"runs-{side}/{i}" for side in ("base", "new") for i in range(10))
AWK_SUM = """awk '{ n = $NF; s = substr($0, 1, length($0) - length(n) - 1) }
    s != last && NR > 1 { printf "%s %.0f\\n", last, sum; sum = 0 } { last = s; sum += n }
    END { printf "%s %.0f\\n", last, sum }'"""
AWK_SELF = """awk -F ';' '{ i = match($NF, / [0-9]+$/)
    self[substr($NF, 1, i - 1)] += substr($NF, i) } END { for (f in self) print f, self[f] }'"""
JSON_PARSE = """node -e 'JSON.parse(require("fs").readFileSync(process.argv[1], "utf8"))'"""
TRACE_MAPPING = """node -e 'const m = require("@jridgewell/trace-mapping");
    const map = new m.TraceMap(require("fs").readFileSync(process.argv[1], "utf8"));
    m.originalPositionFor(map, { line: 500, column: 199 })' big.js.map"""
FOLDSORT = ("foldsort, shuffled", "foldsort deep-shuffled-A")


def sorting(name):
    return (f"foldsort {name}", [("sort and awk", f"sort {name} | {AWK_SUM}", 1 / 3),
                                 ("sort", f"sort {name}", 1)])


def converting(tool, name):
    return (f"{tool} {name}", [("empty yajl parse", f"yajl-empty < {name}", 1.5),
                               ("JSON.parse", f"{JSON_PARSE} {name}", None)])


JOBS = [
    (f"folddiff {DEEP}", [("difffolded.pl", f"difffolded.pl {DEEP}", 1 / 10),
                          ("inferno", f"inferno-diff-folded {DEEP}", 1 / 8)]),
    (f"folddiff --sorted {DEEP}", [("wc -l", f"wc -l {DEEP}", 1.5)]),
    (f"folddiff {SHUFFLED}", [("difffolded.pl", f"difffolded.pl {SHUFFLED}", 1 / 2.5)]),
    (f"folddiff -p {DEEP}", [("folddiff", f"folddiff {DEEP}", 3)]),
    sorting("deep-shuffled-A"),
    sorting("short-shuffled-A"),
    converting("cpuprof2folded", "tsc.cpuprofile"),
    converting("cpuprof2folded", "chromium-trace.json"),
    converting("gecko2folded", "firefox.json"),
    ("foldagg deep-sorted-A", [("awk", f"{AWK_SELF} deep-sorted-A", 1 / 3)]),
    ("foldagg -t deep-sorted-A", [("foldagg", "foldagg deep-sorted-A", 3)]),
    ("foldmd deep-sorted-A", [("foldagg", "foldagg deep-sorted-A", 3)]),
    ("cpuprof2folded tsc.cpuprofile | foldmd",
     [("profiler-md", "profiler-md tsc.cpuprofile", 1 / 10)]),
    ("foldmap -g name deep-sorted-A", [(*FOLDSORT, 2)]),
    ("foldfilter --hide ^get deep-sorted-A", [(*FOLDSORT, 2)]),
    ("foldfilter --leaf-first deep-sorted-A", [(*FOLDSORT, None)]),
    ("foldfilter --min 0.1 deep-sorted-A", [(*FOLDSORT, None)]),
    ("foldmap -m big.js.map big.js.folded", [("trace-mapping", TRACE_MAPPING, 1 / 2)]),
    ("foldgate runs-base runs-new", [("foldagg -t", f"foldagg -t {RUNS}", 3)]),
]

# Each is run on its inputs, and on ten times as much.
SCALED = [
    "foldsort -S 64M deep-shuffled-A",
    "foldsort -S 64M short-shuffled-A",
    f"folddiff -S 64M {DEEP}",
    "foldfilter -S 64M --hide ^get deep-sorted-A",
    "foldmap -S 64M -g name deep-sorted-A",
    "foldagg -t deep-sorted-A",
    "foldmd deep-sorted-A",
    "cpuprof2folded tsc.cpuprofile",
    "cpuprof2folded chromium-trace.json",
    "gecko2folded firefox.json",
]
