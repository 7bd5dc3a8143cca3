#include "common/input/looks.h"

#include "common/base/count.h"
#include "common/input/detect.h"

enum { PERF_LINES = 4, PPROF_FIELDS = 8, PPROF_BINARY_WITHIN = 64 };

static bool
is_in_field(char c)
{
	return !is_space(c);
}

bool
looks_counted(struct text line)
{
	struct count unused;

	line = text_trim(line);
	return count_parse(text_from(line, line.len - text_span_back(line, is_in_field)), 0,
		   &unused) == COUNT_OK;
}

bool
looks_typed(struct text line)
{
	return text_listed("# |$ |% |dtrace -|bpftrace -", text_before(line, TEXT(";")), text_has);
}

/*
 * Folded text may follow any tool's banner, so one stack of two frames outweighs the test. An
 * indented line is no such stack, and neither is a command after a prompt.
 */
static bool
has_line(struct text start, bool (*test)(struct text line))
{
	bool found = false;

	while (start.len > 0) {
		const struct text line = text_take_line(&start);

		if (text_has(line, TEXT(";")) && (start.len == 0 || looks_counted(line)) &&
		    !text_listed(" |\t|> ", line, text_starts) && !looks_typed(line))
			return false;
		found = found || test(line);
	}
	return found;
}

/* "@NAME[" with a stack to follow, or what only bcc's tools write before or after a stack. */
static bool
is_bpftrace_line(struct text line)
{
	const struct text t = text_trim(line);
	const struct text before_id = text_slice(t, 0, text_find_last(t, TEXT(" [")) + 1);

	if (text_listed("    waker:   |    target:   ", line, text_starts) ||
	    text_listed(" allocations from stack| with outstanding allocations:", t, text_ends) ||
	    (text_starts(t, TEXT("Tracing ")) && text_has(t, TEXT(" functions for \"")) &&
		text_ends(t, TEXT("end."))))
		return true;
	if (text_span(line, is_blank) == strlen("    ") && before_id.len > 0 &&
	    text_ends(t, TEXT("]")))
		return text_all(text_slice(t, before_id.len + 1, t.len - 1), is_digit);
	if (text_starts(t, TEXT("- ")))
		return is_blank(line.ptr[0]) && text_starts(t, TEXT("-   ")) &&
		    text_ends(t, TEXT(")"));
	return text_listed("@|^C@", t, text_starts) && text_has(t, TEXT("[")) &&
	    text_listed("[|,", t, text_ends);
}

bool
looks_like_bpftrace(struct text start)
{
	/* After its banner, maps with no stacks may fill the start. */
	return has_line(start, is_bpftrace_line) ||
	    (text_listed("Attaching |Attached ", start, text_starts) &&
		text_has(start, TEXT("\n@")) && text_has(start, TEXT("]:")) &&
		!text_has(start, TEXT(";")));
}

/* An indented frame, "MODULE`SYMBOL" or "0xADDRESS", with no count on its line. */
static bool
is_dtrace_line(struct text line)
{
	struct text t = text_trim(line);

	if (t.len == 0 || !is_blank(line.ptr[0]))
		return false;
	if (text_take(&t, TEXT("0x")))
		return text_all(t, is_hex);
	return text_has(text_slice(t, 1, MAX(text_span(t, is_in_field), 1)), TEXT("`")) &&
	    text_count(t, '`') == 1 && !looks_counted(t);
}

bool
looks_like_dtrace(struct text start)
{
	return has_line(start, is_dtrace_line);
}

static bool
is_sample_line(struct text line)
{
	return text_listed("Analysis of sampling |Call graph:", line, text_starts) &&
	    !looks_counted(line);
}

bool
looks_like_sample(struct text start)
{
	return has_line(start, is_sample_line);
}

bool
looks_like_spindump(struct text start)
{
	return text_has(start, TEXT("\nReport Version: ")) && text_has(start, TEXT("\nSteps: "));
}

static bool
is_callgrind_line(struct text line)
{
	return text_listed("# callgrind format|creator: callgrind|fl=|fn=", line, text_starts);
}

bool
looks_like_callgrind(struct text start)
{
	return text_has(start, TEXT("events: ")) && has_line(start, is_callgrind_line);
}

static bool
is_cprofile_line(struct text line)
{
	return text_starts(text_trim(line), TEXT("ncalls  tottime  percall"));
}

/* Its table, or its file: a dictionary, as Python's marshal writes one, whose keys are triples. */
bool
looks_like_cprofile(struct text start)
{
	return text_listed("\xfb\xa9\x03|\xfb)\x03|{\xa9\x03|{)\x03|{(\x03", start, text_starts) ||
	    has_line(start, is_cprofile_line);
}

/* The words 0, 3 and 0, of 64 bits or of 32. */
bool
looks_like_gperftools(struct text start)
{
	return text_starts(start, TEXT("\0\0\0\0\0\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0")) ||
	    text_starts(start, TEXT("\0\0\0\0\3\0\0\0\0\0\0\0"));
}

bool
looks_like_jfr(struct text start)
{
	return text_starts(start, TEXT(DETECT_JFR_MAGIC));
}

bool
looks_like_xctrace(struct text start)
{
	return text_starts(start, TEXT("<")) &&
	    text_listed("<trace-query-result>|<trace-toc>", start, text_has);
}

/* A time, as in "demo 811 52.000100: cycles:", or an address where perf puts one. */
static bool
is_perf_line(struct text line)
{
	enum { ADDRESS_WIDTH = 16 };

	if (text_has(line, TEXT(";")) && !text_ends(line, TEXT(")")))
		return false;
	for (struct text rest = line; rest.len > 0;) {
		struct text field = text_from(rest, text_span(rest, is_space));
		const size_t blanks = rest.len - field.len;
		const bool tabbed = rest.len == line.len && line.ptr[0] == '\t';

		field.len = text_span(field, is_in_field);
		rest = text_from(rest, blanks + field.len);
		if (text_all(field, is_hex) && rest.len > 1 &&
		    (tabbed || blanks + field.len >= ADDRESS_WIDTH))
			return true;
		if (blanks > 0 && text_ends(field, TEXT(":")) && text_has(field, TEXT(".")) &&
		    looks_counted(text_slice(field, 0, field.len - 1)))
			return true;
	}
	return false;
}

bool
looks_like_perf(struct text start)
{
	/* What perf script --header writes can be longer than the start. */
	bool like = text_starts(start, TEXT("# ========\n# captured on"));

	for (int lines = 0; lines < PERF_LINES && start.len > 0;) {
		const struct text line = text_take_line(&start);

		if (line.len == 0 || line.ptr[0] == '#')
			continue;
		/* A head may end in a number, its thread's, but is then followed by a frame. */
		if (!looks_counted(line))
			like |= is_perf_line(line);
		else if ((lines > 0 && !like) || text_has(line, TEXT(";")))
			return false;
		lines++;
	}
	return like;
}

/* Whether pprof's message has a field of this number and wire type. */
static bool
is_pprof_tag(unsigned tag)
{
	enum { NUMBER = 0, WITH_LENGTH = 2 };
	/* By field: "n" for a number, "l" for something with a length, and "e" for either. */
	static const char forms[] = "-llllllnnnnlnenl";
	const unsigned field = tag / 8, wire = tag % 8;

	return field < strlen(forms) &&
	    ((wire == NUMBER && strchr("ne", forms[field]) != NULL) ||
		(wire == WITH_LENGTH && strchr("le", forms[field]) != NULL));
}

/* Takes a field whose tag is good. Returns false if its content goes on past the text. */
static bool
take_pprof_field(struct text *t)
{
	const bool has_length = t->ptr[0] % 8 != 0;
	uint64_t n = 0;

	*t = text_from(*t, 1);
	for (unsigned shift = 0, byte = 0x80; byte >= 0x80 && t->len > 0 && shift < 64;
	     shift += 7) {
		byte = (unsigned char)t->ptr[0];
		n |= (uint64_t)(byte & 0x7f) << shift;
		*t = text_from(*t, 1);
	}
	if (has_length && n > t->len)
		return false;
	*t = text_from(*t, has_length ? (size_t)n : 0);
	return true;
}

/* Text has no NUL, and neither of the tags that start most of pprof's inner messages. */
static bool
is_unlike_pprof(char c)
{
	return c != '\0' && c != '\x08' && c != '\x10';
}

/*
 * Its first fields must be of the right kinds. One is enough if it is the usual first, a sample
 * type.
 */
bool
looks_like_pprof(struct text start)
{
	const bool usual = start.len > 2 && start.ptr[0] == '\n' && start.ptr[2] == '\x08';
	int fields = 0;

	if (text_span(start, is_unlike_pprof) >= MIN(start.len, PPROF_BINARY_WITHIN))
		return false;
	for (; start.len > 0 && fields < PPROF_FIELDS; fields++) {
		if (!is_pprof_tag((unsigned char)start.ptr[0]))
			return false;
		if (!take_pprof_field(&start))
			break;
	}
	return fields > 1 || usual;
}
