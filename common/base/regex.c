#include "common/base/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "common/base/array.h"

/*
 * PCRE2's own limit starts afresh at each position, so callouts are also paid from a credit, which
 * each subject tops up by its length. A full credit lasts about a second.
 */
enum { CREDIT_MAX = 40000000, CREDIT_PER_BYTE = 1000, TRIAL_PER_BYTE = 50, HEAP_KIB = 1 << 17 };
/* Room for 256 paths in a sweep, whose time goes with the square of their number. */
enum { WORKSPACE_INTS = 6 * 256 };

#define SYNTAX \
	(PCRE2_UTF | PCRE2_DOTALL | PCRE2_DOLLAR_ENDONLY | PCRE2_NO_AUTO_POSSESS | \
	    PCRE2_NEVER_BACKSLASH_C)

struct regex {
	pcre2_code *code, *skipping; /* Without DIALECT_SKIP, and with it. */
	pcre2_match_context *context;
	pcre2_match_data *data;
	bool lazy;
	int64_t credit;

	struct text subject;  /* As valid UTF-8. */
	struct buf mended;    /* Holds it, unless it is ASCII, */
	VEC(size_t) original; /* with the original offset of each byte, and of the end. */

	int64_t reserve; /* The credit at which the search gives up. */
	size_t goal;     /* A match that ends here or later is long enough. */
	bool found;
	size_t best[2 * REGEX_GROUPS];
};

/* Notes each match and then rejects it, so that PCRE2 goes on to any longer one. */
static int
on_callout(pcre2_callout_block *at, void *regex)
{
	struct regex *r = regex;

	if (--r->credit < r->reserve)
		return PCRE2_ERROR_MATCHLIMIT;
	if (at->callout_number != DIALECT_END)
		return 0;
	if (r->found && at->start_match != r->best[0])
		return PCRE2_ERROR_CALLOUT;
	if (!r->found || at->current_position > r->best[1]) {
		r->found = true;
		r->best[0] = at->start_match;
		r->best[1] = at->current_position;
		for (size_t i = 2; i < LENGTH(r->best); i++)
			r->best[i] = i / 2 < at->capture_top ? at->offset_vector[i] : PCRE2_UNSET;
	}
	return at->current_position >= r->goal ? PCRE2_ERROR_CALLOUT : 1;
}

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
regex_compile(const struct translation *t, struct buf *fault)
{
	if (t->fault != NULL) {
		buf_add_string(fault, t->fault);
		return NULL;
	}
	pcre2_general_context *memory = pcre2_general_context_create(allocate, release, NULL);
	pcre2_compile_context *settings = pcre2_compile_context_create(memory);
	struct regex *r = mem_zeroed(1, sizeof(*r));
	PCRE2_UCHAR message[128];
	size_t offset = 0;
	int error = 0;

	(void)pcre2_set_compile_extra_options(settings, PCRE2_EXTRA_ALLOW_SURROGATE_ESCAPES);
	r->code = pcre2_compile((PCRE2_SPTR)t->text.at + strlen(DIALECT_SKIP),
	    t->text.len - strlen(DIALECT_SKIP), SYNTAX, &error, &offset, settings);
	r->skipping = pcre2_compile((PCRE2_SPTR)t->text.at, t->text.len, SYNTAX | PCRE2_ANCHORED,
	    &error, &offset, settings);
	r->context = pcre2_match_context_create(memory);
	r->data = pcre2_match_data_create(REGEX_GROUPS, memory);
	r->lazy = t->lazy;
	r->credit = CREDIT_MAX;
	(void)pcre2_set_callout(r->context, on_callout, r);
	(void)pcre2_set_heap_limit(r->context, HEAP_KIB);
	pcre2_compile_context_free(settings);
	pcre2_general_context_free(memory);
	if (r->skipping != NULL) {
		(void)pcre2_jit_compile(r->code, PCRE2_JIT_COMPLETE);
		return r;
	}
	(void)pcre2_get_error_message(error, message, sizeof(message));
	buf_add_string(fault, (const char *)message);
	regex_free(r);
	return NULL;
}

size_t
regex_group_count(const struct regex *r)
{
	uint32_t n = 0;

	(void)pcre2_pattern_info(r->code, PCRE2_INFO_CAPTURECOUNT, &n);
	return n;
}

static bool
is_ascii(char c)
{
	return (unsigned char)c < 0x80;
}

static void
set_subject(struct regex *r, struct text subject)
{
	r->credit = MIN(r->credit + ((int64_t)subject.len + 1) * CREDIT_PER_BYTE, CREDIT_MAX);
	r->subject = subject;
	r->mended.len = r->original.len = 0;
	if (text_span(subject, is_ascii) == subject.len)
		return;
	for (struct text rest = subject; rest.len > 0;) {
		const size_t offset = subject.len - rest.len;

		utf8_add(&r->mended, dialect_take_character(&rest));
		while (r->original.len < r->mended.len)
			VEC_PUSH(r->original, offset);
	}
	VEC_PUSH(r->original, subject.len);
	r->subject = buf_text(&r->mended);
}

static bool
is_before(const void *offset, const void *key)
{
	return *(const size_t *)offset < *(const size_t *)key;
}

static int
backtrack(struct regex *r, size_t from, uint32_t options)
{
	r->found = false;
	return pcre2_match(r->code, (PCRE2_SPTR)r->subject.ptr, r->subject.len, from,
	    options | PCRE2_NO_UTF_CHECK, r->data, r->context);
}

/* PCRE2's second matcher follows all paths at once. It knows no groups. */
static int
sweep(struct regex *r, const pcre2_code *code, size_t from)
{
	int workspace[WORKSPACE_INTS];

	r->found = false;
	return pcre2_dfa_match(code, (PCRE2_SPTR)r->subject.ptr, r->subject.len, from,
	    PCRE2_NO_UTF_CHECK, r->data, r->context, workspace, WORKSPACE_INTS);
}

static bool
has_ended(int status)
{
	return status == PCRE2_ERROR_NOMATCH || status == PCRE2_ERROR_CALLOUT;
}

/*
 * For what plain backtracking is slow on, such as (a*)*b. Sweeps find whether there is a match, and
 * then its ends. Backtracking still has to find its groups, and to do all for a back-reference.
 */
static int
search_patiently(struct regex *r, size_t from, bool wants_groups)
{
	const size_t goal = r->goal;

	r->reserve = 0;
	r->goal = 0;
	int status = sweep(r, r->skipping, from);
	r->goal = goal;
	if (has_ended(status) && r->found && wants_groups)
		status = sweep(r, r->code, from);
	if (!has_ended(status))
		return backtrack(r, from, PCRE2_NO_JIT);
	if (!r->found || !wants_groups || (!r->lazy && regex_group_count(r) == 0))
		return status;
	r->goal = MIN(goal, r->best[1]);
	return backtrack(r, r->best[0], PCRE2_NO_JIT);
}

enum regex_outcome
regex_search(struct regex *r, struct text subject, size_t from, struct text *groups)
{
	if (from == 0)
		set_subject(r, subject);
	else if (r->original.len > 0)
		from = VEC_SEARCH(r->original, &from, is_before);
	r->goal = groups == NULL || r->lazy ? 0 : r->subject.len;
	r->reserve = MAX(r->credit - ((int64_t)subject.len + 1) * TRIAL_PER_BYTE, r->credit / 2);
	if (!has_ended(backtrack(r, from, 0)) &&
	    !has_ended(search_patiently(r, from, groups != NULL)))
		return REGEX_TOO_COSTLY;
	for (size_t i = 0; r->found && groups != NULL && i < REGEX_GROUPS; i++) {
		const size_t start = r->best[2 * i], end = r->best[2 * i + 1];

		if (end == PCRE2_UNSET || start > end)
			groups[i] = text_slice(subject, 0, 0);
		else if (r->original.len > 0)
			groups[i] = text_slice(subject, r->original.at[start], r->original.at[end]);
		else
			groups[i] = text_slice(subject, start, end);
	}
	return r->found ? REGEX_MATCH : REGEX_NO_MATCH;
}

void
regex_free(struct regex *r)
{
	if (r == NULL)
		return;
	pcre2_match_data_free(r->data);
	pcre2_match_context_free(r->context);
	pcre2_code_free(r->code);
	pcre2_code_free(r->skipping);
	free(r->mended.at);
	free(r->original.at);
	free(r);
}
