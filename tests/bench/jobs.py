"""What is compared. A peer is a name and a command."""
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
    return (f"foldsort {name}", [("sort and awk", f"sort {name} | {AWK_SUM}"),
                                 ("sort", f"sort {name}")])


def converting(tool, name):
    return (f"{tool} {name}", [("empty yajl parse", f"yajl-empty < {name}"),
                               ("JSON.parse", f"{JSON_PARSE} {name}")])


JOBS = [
    (f"folddiff {DEEP}", [("difffolded.pl", f"difffolded.pl {DEEP}"),
                          ("inferno", f"inferno-diff-folded {DEEP}")]),
    (f"folddiff --sorted {DEEP}", [("wc -l", f"wc -l {DEEP}")]),
    (f"folddiff {SHUFFLED}", [("difffolded.pl", f"difffolded.pl {SHUFFLED}")]),
    (f"folddiff -p {DEEP}", [("folddiff", f"folddiff {DEEP}")]),
    sorting("deep-shuffled-A"),
    sorting("short-shuffled-A"),
    converting("cpuprof2folded", "v8.cpuprofile"),
    converting("cpuprof2folded", "trace.json"),
    converting("gecko2folded", "firefox.json"),
    ("speedscope2folded speedscope.json", [("empty yajl parse", "yajl-empty < speedscope.json")]),
    ("stackprof2folded stackprof.json", [("empty yajl parse", "yajl-empty < stackprof.json")]),
    ("perf2folded perf.txt", [("stackcollapse-perf.pl", "stackcollapse-perf.pl perf.txt"),
                              ("wc -l", "wc -l perf.txt")]),
    ("dtrace2folded dtrace.txt", [("stackcollapse.pl", "stackcollapse.pl dtrace.txt")]),
    ("bpftrace2folded bpftrace.txt",
     [("stackcollapse-bpftrace.pl", "stackcollapse-bpftrace.pl bpftrace.txt")]),
    ("sample2folded sample.txt", [("wc -l", "wc -l sample.txt")]),
    ("trace2folded spans.json", [("empty yajl parse", "yajl-empty < spans.json")]),
    ("jfr2folded app.jfr",
     [("jfr print --json", "jfr print --json --stack-depth 64 --events ExecutionSample app.jfr")]),
    ("pprof2folded v8.pb.gz", [("go tool pprof -traces", "go tool pprof -traces v8.pb.gz")]),
    ("folded2svg v8.folded", [("flamegraph.pl", "flamegraph.pl v8.folded")]),
    ("foldagg deep-sorted-A", [("awk", f"{AWK_SELF} deep-sorted-A")]),
    ("foldagg -t deep-sorted-A", [("foldagg", "foldagg deep-sorted-A")]),
    ("foldmd deep-sorted-A", [("foldagg", "foldagg deep-sorted-A")]),
    ("foldmd v8.cpuprofile",
     [("profiler-md", "profiler-md v8.cpuprofile"),
      ("the pipeline", "cpuprof2folded v8.cpuprofile | foldmd")]),
    ("foldmap -g name deep-sorted-A", [FOLDSORT]),
    ("foldfilter --hide ^get deep-sorted-A", [FOLDSORT]),
    ("foldfilter --leaf-first deep-sorted-A", [FOLDSORT]),
    ("foldfilter --min 0.1 deep-sorted-A", [FOLDSORT]),
    ("foldmap -m big.js.map big.js.folded", [("trace-mapping", TRACE_MAPPING)]),
    ("foldgate runs-base runs-new", [("foldagg -t", f"foldagg -t {RUNS}")]),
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
    "cpuprof2folded v8.cpuprofile",
    "cpuprof2folded trace.json",
    "gecko2folded firefox.json",
    "sample2folded sample.txt",
    "jfr2folded app.jfr",
]
