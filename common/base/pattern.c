#include "common/base/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "common/base/diag.h"

/* PCRE2's default would let one search take 20 GB. */
enum { HEAP_KIB = 1 << 17 };

struct regex {
	/*
	 * For valid UTF-8, and for any bytes. The second cannot serve for both: before PCRE2 10.43,
	 * it does not let \W, \D or \S match a character outside ASCII.
	 */
	pcre2_code *for_valid, *for_any;
	const pcre2_code *chosen; /* For the last subject. */
	pcre2_match_context *limits;
	pcre2_match_data *data;
};

static void *
allocate(size_t size, void *unused)
{
	(void)unused;
	return mem_resize(NULL, size, 1);
}

static void
release(void *p, void *unused)
{
	(void)unused;
	free(p);
}

struct regex *
regex_compile(struct text source, bool ignore_case, struct buf *fault)
{
	const uint32_t syntax = PCRE2_UTF | PCRE2_DOLLAR_ENDONLY | PCRE2_NEVER_BACKSLASH_C |
	    (ignore_case ? PCRE2_CASELESS : 0);
	pcre2_general_context *memory = pcre2_general_context_create(allocate, release, NULL);
	pcre2_compile_context *settings = pcre2_compile_context_create(memory);
	struct regex *r = mem_zeroed(1, sizeof(*r));
	PCRE2_UCHAR message[128];
	size_t offset = 0;
	int error = 0;

	r->for_valid =
	    pcre2_compile((PCRE2_SPTR)source.ptr, source.len, syntax, &error, &offset, settings);
	r->for_any = pcre2_compile((PCRE2_SPTR)source.ptr, source.len,
	    syntax | PCRE2_MATCH_INVALID_UTF, &error, &offset, settings);
	r->limits = pcre2_match_context_create(memory);
	r->data = pcre2_match_data_create(REGEX_GROUPS, memory);
	(void)pcre2_set_heap_limit(r->limits, HEAP_KIB);
	pcre2_compile_context_free(settings);
	pcre2_general_context_free(memory);
	if (r->for_any != NULL) {
		(void)pcre2_jit_compile(r->for_valid, PCRE2_JIT_COMPLETE);
		(void)pcre2_jit_compile(r->for_any, PCRE2_JIT_COMPLETE);
		return r;
	}
	(void)pcre2_get_error_message(error, message, sizeof(message));
	buf_add_string(fault, (const char *)message);
	regex_free(r);
	return NULL;
}

/* Returns PCRE2's status. Machine code has a small stack, which a long frame can outgrow. */
static int
match(struct regex *r, struct text subject, size_t from, uint32_t options)
{
	const int status = pcre2_match(
	    r->chosen, (PCRE2_SPTR)subject.ptr, subject.len, from, options, r->data, r->limits);

	if (status != PCRE2_ERROR_JIT_STACKLIMIT)
		return status;
	return pcre2_match(r->chosen, (PCRE2_SPTR)subject.ptr, subject.len, from,
	    options | PCRE2_NO_JIT, r->data, r->limits);
}

static enum regex_outcome
outcome_of(int status)
{
	if (status == PCRE2_ERROR_NOMATCH)
		return REGEX_NO_MATCH;
	return status >= 0 ? REGEX_MATCH : REGEX_TOO_COSTLY;
}

enum regex_outcome
regex_search(struct regex *r, struct text subject)
{
	r->chosen = r->for_valid;
	const int status = match(r, subject, 0, 0);

	if (status > PCRE2_ERROR_UTF8_ERR1 || status < PCRE2_ERROR_UTF8_ERR21)
		return outcome_of(status);
	r->chosen = r->for_any;
	return outcome_of(match(r, subject, 0, 0));
}

void
regex_free(struct regex *r)
{
	if (r == NULL)
		return;
	pcre2_match_data_free(r->data);
	pcre2_match_context_free(r->limits);
	pcre2_code_free(r->for_valid);
	pcre2_code_free(r->for_any);
	free(r);
}

static bool
is_plain(char c)
{
	return strchr("[()*+?{$\\", c) == NULL;
}

/* Gives the pattern without its anchors, unless it is plain or was surely written as a pattern. */
static char *
pasted_text(struct text source)
{
	static const char *const signs[] = { "\\Q", "\\[", "\\(", "[^", "0-9", "a-z", "A-Z" };

	(void)text_take(&source, TEXT("^"));
	source.len -= text_ends(source, TEXT("$"));
	for (size_t i = 0; i < LENGTH(signs); i++)
		if (text_has(source, text_of(signs[i])))
			return NULL;
	return text_span(source, is_plain) < source.len ? text_copy(source) : NULL;
}

struct pattern
pattern_compile(const char *option, struct text argument, struct text source, bool ignore_case)
{
	struct buf fault = { 0 };
	struct regex *regex = regex_compile(source, ignore_case, &fault);
	uint32_t groups = 0;

	if (regex == NULL)
		die("%s: bad pattern %s: %s; for literal text, put \\Q before it", option,
		    QUOTE(argument), buf_string(&fault));
	(void)pcre2_pattern_info(regex->for_valid, PCRE2_INFO_CAPTURECOUNT, &groups);
	return (struct pattern){ .option = option,
		.source = text_copy(argument),
		.pasted = pasted_text(source),
		.regex = regex,
		.groups = groups };
}

/* "[main]" also stands for the frame "[main 12]", and for a thread called "main". */
static bool
holds_literally(struct text subject, struct text pasted)
{
	if (pasted.len <= strlen("[ab]") || pasted.ptr[0] != '[' || !text_ends(pasted, TEXT("]")))
		return text_has(subject, pasted);
	pasted.len--;
	return text_has(subject, pasted) || text_equal(subject, text_from(pasted, 1));
}

/* Brackets that were meant literally make a pattern match too much, and all else too little. */
static bool
may_be_misread(const struct pattern *p)
{
	return p->pasted != NULL && (!p->matched || strchr(p->pasted, '[') != NULL);
}

/* Fills in the groups of a search that started at an offset, and returns whether it matched. */
static bool
take_match(struct pattern *p, enum regex_outcome outcome, struct text subject, size_t from,
    struct text *groups)
{
	const size_t *offsets = pcre2_get_ovector_pointer(p->regex->data);

	if (outcome == REGEX_TOO_COSTLY)
		die("%s %s takes too long on %s; simplify the pattern", p->option,
		    QUOTE(text_of(p->source)), QUOTE(subject));
	if (outcome == REGEX_NO_MATCH)
		return false;
	p->matched = true;
	if (groups == NULL)
		return true;
	if (offsets[0] < from || offsets[0] > offsets[1])
		die("%s %s: \\K is not allowed in a lookahead or lookbehind", p->option,
		    QUOTE(text_of(p->source)));
	for (size_t i = 0; i < REGEX_GROUPS; i++)
		groups[i] = i <= p->groups && offsets[2 * i] != PCRE2_UNSET
		    ? text_slice(subject, offsets[2 * i], offsets[2 * i + 1])
		    : text_slice(subject, 0, 0);
	return true;
}

bool
pattern_find(struct pattern *p, struct text subject, struct text *groups)
{
	const bool found = take_match(p, regex_search(p->regex, subject), subject, 0, groups);

	if (!p->seen_literally && may_be_misread(p))
		p->seen_literally = holds_literally(subject, text_of(p->pasted));
	return found;
}

bool
pattern_find_next(struct pattern *p, struct text subject, struct text *groups)
{
	const size_t from = (size_t)(groups[0].ptr - subject.ptr) + groups[0].len;
	const int status =
	    match(p->regex, subject, from, PCRE2_NOTEMPTY_ATSTART | PCRE2_NO_UTF_CHECK);

	return take_match(p, outcome_of(status), subject, from, groups);
}

static const char *
advice_for(const struct pattern *p)
{
	const struct text source = text_of(p->source);

	if (p->advice != NULL)
		return p->advice;
	if (may_be_misread(p) && p->seen_literally && p->matched)
		return "[...] matches any one of its characters; for literal text, put \\Q before it";
	if (p->matched)
		return NULL;
	if (p->pasted != NULL && (p->seen_literally || text_has(text_of(p->pasted), TEXT(" ("))))
		return "it is a regular expression; for literal text, put \\Q before it";
	if (text_starts(source, TEXT("/")) &&
	    (text_ends(source, TEXT("/")) || text_ends(source, TEXT("/i")) ||
		text_ends(source, TEXT("/g")) || text_ends(source, TEXT("/gi"))))
		return "slashes are part of a pattern: /a/ is written a, and /a/i is (?i)a";
	return NULL;
}

void
pattern_warn_unmatched(const struct pattern *p)
{
	const char *advice = advice_for(p);

	if (!p->matched || advice != NULL)
		diag_warn("%s %s%s%s%s", p->option, QUOTE(text_of(p->source)),
		    p->matched ? "" : " matches nothing", advice != NULL ? ": " : "",
		    advice != NULL ? advice : "");
}

void
pattern_free(struct pattern *p)
{
	regex_free(p->regex);
	free(p->pasted);
	free(p->source);
}

void
patterns_add(struct patterns *set, const char *option, const char *source)
{
	VEC_PUSH(*set, pattern_compile(option, text_of(source), text_of(source), false));
}

bool
patterns_match(struct patterns *set, const char *subject)
{
	bool found = false;

	/* After a match, only patterns that still have to prove themselves are tried. */
	for (size_t i = 0; i < set->len; i++)
		if (!found || !set->at[i].matched)
			found |= pattern_find(&set->at[i], text_of(subject), NULL);
	return found;
}

void
patterns_warn_unmatched(const struct patterns *set)
{
	for (size_t i = 0; i < set->len; i++)
		pattern_warn_unmatched(&set->at[i]);
}

void
patterns_free(struct patterns *set)
{
	for (size_t i = 0; i < set->len; i++)
		pattern_free(&set->at[i]);
	VEC_FREE(*set);
}
