#include "common/folded/detect.h"

#include "common/base/count.h"

static struct text
skip_spaces(struct text t)
{
	return text_from(t, text_span(t, is_space));
}

static bool
is_in_field(char c)
{
	return !is_space(c);
}

/* Sorting can put a stack such as "[]byte.grow 3" first, and our own output has to read back. */
static bool
starts_with_stack(struct text start)
{
	const size_t len = text_span(start, is_in_line);
	const struct text line = text_trim(text_slice(start, 0, len));
	const size_t field = line.len - text_span_back(line, is_in_field);
	struct count unused;

	return len < start.len && !text_has(line, TEXT("\":")) &&
	    count_parse(text_from(line, field), 0, &unused) == COUNT_OK;
}

const char *
detect_json(struct text start)
{
	start = skip_spaces(start);
	if (start.len == 0 || (start.ptr[0] != '{' && start.ptr[0] != '['))
		return NULL;
	const struct text rest = skip_spaces(text_from(start, 1));
	const char *second = start.ptr[0] == '{' ? "\"}" : "{\"]";

	if (rest.len == 0 || rest.ptr[0] == '\0' || strchr(second, rest.ptr[0]) == NULL ||
	    starts_with_stack(start))
		return NULL;
	if (text_has(start, TEXT("\"callFrame\"")) || text_has(start, TEXT("\"traceEvents\"")))
		return "convert it with cpuprof2folded";
	if (text_has(start, TEXT("\"meta\"")) || text_has(start, TEXT("\"libs\"")))
		return "convert it with gecko2folded";
	return "convert a profile with cpuprof2folded or gecko2folded";
}

const char *
detect_binary(struct text start)
{
	if (text_starts(start, TEXT(DETECT_JSLB_MAGIC)))
		return "; convert this JSLB profile with gecko2folded";
	if (text_starts(start, TEXT("PERFILE2")))
		return "; fold perf.data with perf script and stackcollapse-perf.pl";
	if (start.len >= 4 && start.ptr[0] != start.ptr[1] &&
	    ((start.ptr[0] | start.ptr[2]) == 0 || (start.ptr[1] | start.ptr[3]) == 0))
		return "; if it is UTF-16, save it with a byte order mark or as UTF-8";
	return "; it looks binary";
}

const char *
detect_line(struct text line)
{
	const struct text first = text_slice(line, 0, text_span(line, is_in_field));
	const size_t colon = text_find(line, TEXT(": "));

	/* An event's header has a time, as in "demo 811 52.000100: 250000 cycles:". */
	if (colon != NOT_FOUND) {
		const size_t digits = text_span_back(text_slice(line, 0, colon), is_digit);

		if (digits >= 6 && digits < colon && line.ptr[colon - digits - 1] == '.')
			return "; it looks like the output of perf script: fold it with stackcollapse-perf.pl";
	}
	if (text_all(first, is_digit))
		return "; it looks like the count comes first: use foldsort --count-first";
	return "";
}
