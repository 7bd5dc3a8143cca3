#include "common/input/detect.h"

#include "common/base/diag.h"
#include "common/input/looks.h"

enum { START_BYTES = 16 << 10, JSON_BYTES_MAX = 64 << 20 };

static struct text
skip_spaces(struct text t)
{
	return text_from(t, text_span(t, is_space));
}

bool
detect_json(struct text start)
{
	start = skip_spaces(start);
	const struct text line = text_slice(start, 0, text_span(start, is_in_line)),
			  rest = skip_spaces(text_from(start, MIN(start.len, 1)));

	/* Sorting can put a stack such as "[]byte.grow 3" first, and that must read back. */
	if (rest.len == 0 || rest.ptr[0] == '\0' ||
	    (line.len < start.len && !text_has(line, TEXT("\":")) && looks_counted(line)))
		return false;
	return strchr(start.ptr[0] == '{'    ? "\"}"
		       : start.ptr[0] == '[' ? "{\"]"
					     : "",
		   rest.ptr[0]) != NULL;
}

/* What only a profiler's samples bring into a trace. */
#define V8_SIGNS "cpuProfile\":|cpuProfile\" :|stackFrames\":|stackFrames\" :|v8.cpu_profiler"
/* These spare the search for those: they start the traces of known writers. */
#define BROWSER_SIGNS "\"CrRendererMain\"|\"CrBrowserMain\""
#define SPAN_SIGNS \
	"\"name\":\"Source\",|\"ParseDeclarationOrFunctionDefinition\"|" /* clang */ \
	"{\"name\":\"tsc\"}|\"bazel_version\"|" \
	"\"deviceProperties\"|" /* PyTorch */ \
	"\"MainProcess\""       /* viztracer */

/* A trace that is too long to search may have samples later, if it has events of V8's hosts. */
#define HOST_SIGNS "devtools|\"v8|\"node"

enum { FORMAT_V8, FORMAT_SPANS };

static const struct format formats[] = {
	[FORMAT_V8] = { "cpuprof2folded", "a V8 profile or a Chrome trace",
	    .json_keys = "nodes|head|stackFrames|snapshot", .takes_lines = true,
	    .lines_option = "--hot-lines", .sibling = "trace2folded" },
	[FORMAT_SPANS] = { "trace2folded", "a trace of spans", .json_keys = "traceEvents",
	    .sibling = "cpuprof2folded" },
	{ "gecko2folded", "a Firefox Profiler file", .json_keys = "libs|threads",
	    .starts = "\xdc\xdfJSLB\x01", .takes_lines = true },
	{ "speedscope2folded", "a speedscope file",
	    .json_keys = "profiles|activeProfileIndex|exporter", .takes_lines = true },
	{ "stackprof2folded", "a stackprof profile", .json_keys = "mode|raw", .starts = "\x04\x08{",
	    .takes_lines = true },
	{ "jfr2folded", "a Java Flight Recorder file", .is_like = looks_like_jfr,
	    .takes_lines = true },
	{ "pprof2folded", "a pprof profile", .starts = DETECT_PPROF_TEXT,
	    .is_like = looks_like_pprof, .takes_lines = true },
	{ NULL, "a report of macOS's spindump, which is not read; record with sample",
	    .is_like = looks_like_spindump },
	{ "bpftrace2folded", "the output of bpftrace or bcc", .is_like = looks_like_bpftrace,
	    .starts = "{\"type\": \"attached_probes\"|{\"type\": \"map\"", .takes_lines = true },
	{ "sample2folded", "a report of macOS's sample", .is_like = looks_like_sample,
	    .takes_lines = true },
	{ "dtrace2folded", "the output of DTrace", .is_like = looks_like_dtrace },
	{ "perf2folded", "a perf recording", .starts = DETECT_PERF_DATA_MAGIC,
	    .is_like = looks_like_perf, .takes_lines = true },

	{ NULL, "callgrind's format, which has no whole stacks; record with perf record -g",
	    .is_like = looks_like_callgrind },
	{ NULL,
	    "a profile of Python's cProfile, which has no whole stacks; record with py-spy record -f raw --full-filenames",
	    .is_like = looks_like_cprofile },
	{ NULL,
	    "a gperftools CPU profile, which has no symbols; convert it with pprof -proto PROGRAM FILE",
	    .is_like = looks_like_gperftools },
	{ NULL, "async-profiler's text report; record with -o collapsed or -o jfr",
	    .starts = "--- Execution profile ---" },
	{ NULL, "the XML of xctrace; fold it with inferno-collapse-xctrace, or record with sample",
	    .is_like = looks_like_xctrace },
};

static const struct format *
by_json_keys(struct text json)
{
	size_t depth = 0, wrappers = 0;

	/* Only a trace is an array. */
	if (text_starts(skip_spaces(json), TEXT("[")))
		return &formats[FORMAT_SPANS];
	for (size_t i = 0; i < json.len; i++) {
		const size_t start = i + 1;

		depth += json.ptr[i] == '{';
		depth -= json.ptr[i] == '}';
		if (json.ptr[i] != '"')
			continue;
		for (i++; i < json.len && json.ptr[i] != '"'; i++)
			i += json.ptr[i] == '\\';
		if (i >= json.len || depth > wrappers + 1 ||
		    !text_starts(skip_spaces(text_from(json, i + 1)), TEXT(":")))
			continue;
		const struct text key = text_slice(json, start, i);

		wrappers = depth - 1 + text_listed("profile|result", key, text_equal);
		for (size_t k = 0; k < LENGTH(formats); k++)
			if (text_listed(formats[k].json_keys, key, text_equal))
				return &formats[k];
	}
	return NULL;
}

/* A trace may have its first sample anywhere. NULL if more of it has to be seen. */
static const struct format *
by_trace_signs(struct text json, bool is_whole, bool is_last_look)
{
	const struct text start = text_slice(json, 0, MIN(json.len, START_BYTES));

	if (text_listed(V8_SIGNS, json, text_has) || text_listed(BROWSER_SIGNS, start, text_has))
		return &formats[FORMAT_V8];
	if (is_whole || text_listed(SPAN_SIGNS, start, text_has))
		return &formats[FORMAT_SPANS];
	if (!is_last_look)
		return NULL;
	return &formats[text_listed(HOST_SIGNS, json, text_has) ? FORMAT_V8 : FORMAT_SPANS];
}

static const struct format *
by_json(struct byte_stream *s, bool thorough)
{
	for (size_t size = START_BYTES;; size *= 4) {
		const struct text json = bytes_peek(s, size);
		const bool is_last_look = !thorough || s->ended || json.len >= JSON_BYTES_MAX;
		const struct format *format = by_json_keys(json);

		if (format == &formats[FORMAT_SPANS])
			format = by_trace_signs(json, s->ended, is_last_look);
		if (format != NULL || is_last_look)
			return format;
	}
}

const struct format *
detect_format(struct byte_stream *s, bool thorough)
{
	const struct text start = bytes_peek(s, START_BYTES);
	const struct text line = text_slice(start, 0, text_span(start, is_in_line));
	/* A stack may start with anything. Only Go's list of goroutines ends in a number too. */
	const bool is_stack = looks_counted(line) && !text_has(line, TEXT(" profile: total ")),
		   is_json = detect_json(start);
	const struct format *found = NULL;

	/* A binary file can hold anything, so what a file starts with comes before how it looks. */
	for (size_t i = 0; i < LENGTH(formats) && found == NULL && !is_stack; i++)
		if (text_listed(formats[i].starts, start, text_starts))
			found = &formats[i];
	for (size_t i = 0; i < LENGTH(formats) && found == NULL && !is_json; i++)
		if (formats[i].is_like != NULL && formats[i].is_like(start))
			found = &formats[i];
	if (found != NULL && found->converter == NULL)
		die("%s: this is %s", s->name, found->description);
	return found == NULL && is_json ? by_json(s, thorough) : found;
}
