#include "common/base/pattern.h"

#include "common/base/diag.h"
#include "common/base/halves.h"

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

/* Frees the translation. PCRE2 takes only about 30,000 characters, and a list can be longer. */
static void
compile_pieces(struct pattern *p, struct translation whole)
{
	VEC(struct translation) waiting = { 0 };

	for (VEC_PUSH(waiting, whole); waiting.len > 0;) {
		const struct translation t = waiting.at[--waiting.len];
		struct buf fault = { 0 };
		struct regex *regex = regex_compile(&t, &fault);
		struct translation halves[2];

		if (regex != NULL) {
			VEC_PUSH(p->pieces, regex);
			p->groups = regex_group_count(regex);
		} else if (t.fault == NULL && halves_make(&t, halves)) {
			VEC_PUSH(waiting, halves[1]);
			VEC_PUSH(waiting, halves[0]);
		} else {
			die("%s: bad pattern %s: %s; for literal text, put \\Q before it",
			    p->option, QUOTE(text_of(p->source)), buf_string(&fault));
		}
		free(fault.at);
		free(t.text.at);
	}
	free(waiting.at);
}

struct pattern
pattern_compile(const char *option, struct text argument, struct text source, bool ignore_case)
{
	const struct translation t = dialect_translate(source, ignore_case);
	struct pattern p = { .option = option,
		.source = text_copy(argument),
		.pasted = pasted_text(source),
		.advice = t.advice,
		.lazy = t.lazy };

	compile_pieces(&p, t);
	return p;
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

bool
pattern_find(struct pattern *p, struct text subject, size_t from, struct text *groups)
{
	bool found = false;

	for (size_t i = 0; i < p->pieces.len && (!found || groups != NULL); i++) {
		struct text rival[REGEX_GROUPS];
		const enum regex_outcome outcome =
		    regex_search(p->pieces.at[i], subject, from, found ? rival : groups);

		if (outcome == REGEX_TOO_COSTLY)
			die("%s %s takes too long on %s; simplify the pattern", p->option,
			    QUOTE(text_of(p->source)), QUOTE(subject));
		if (found && outcome == REGEX_MATCH &&
		    (rival->ptr < groups->ptr ||
			(rival->ptr == groups->ptr && rival->len > groups->len && !p->lazy)))
			memcpy(groups, rival, sizeof(rival));
		found |= outcome == REGEX_MATCH;
	}
	p->matched |= found;
	if (from == 0 && !p->seen_literally && may_be_misread(p))
		p->seen_literally = holds_literally(subject, text_of(p->pasted));
	return found;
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
		return "slashes are part of a POSIX pattern: /a/ is written a, and /a/i is (?i)a";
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
	for (size_t i = 0; i < p->pieces.len; i++)
		regex_free(p->pieces.at[i]);
	free(p->pieces.at);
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
			found |= pattern_find(&set->at[i], text_of(subject), 0, NULL);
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
