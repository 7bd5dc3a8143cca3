#include "common/base/pattern.h"

#include "common/base/diag.h"

static _Noreturn void
fail(const struct pattern *p, int status)
{
	char reason[128];

	(void)regerror(status, p->regex, reason, sizeof(reason));
	die("%s: bad pattern %s: %s", p->option, QUOTE(text_of(p->source)), reason);
}

struct pattern
pattern_compile(const char *option, struct text argument, struct text source, int flags)
{
	const struct pattern p = { option, text_copy(argument), mem_zeroed(1, sizeof(regex_t)),
		false };
	char *string = text_copy(source);
	const int status = regcomp(p.regex, string, REG_EXTENDED | flags);

	free(string);
	if (status != 0)
		fail(&p, status);
	return p;
}

bool
pattern_search(
    struct pattern *p, const char *subject, size_t ngroups, regmatch_t *groups, int flags)
{
	const int status = regexec(p->regex, subject, ngroups, groups, flags);

	if (status != 0 && status != REG_NOMATCH)
		fail(p, status);
	p->matched |= status == 0;
	return status == 0;
}

void
pattern_warn_unmatched(const struct pattern *p)
{
	if (!p->matched)
		diag_warn("%s %s matches nothing", p->option, QUOTE(text_of(p->source)));
}

void
pattern_free(struct pattern *p)
{
	regfree(p->regex);
	free(p->regex);
	free(p->source);
}

void
patterns_add(struct patterns *set, const char *option, const char *source)
{
	VEC_PUSH(*set, pattern_compile(option, text_of(source), text_of(source), REG_NOSUB));
}

bool
patterns_match(struct patterns *set, const char *subject)
{
	bool found = false;

	/* After a match, only patterns that still have to prove themselves are tried. */
	for (size_t i = 0; i < set->len; i++)
		if (!found || !set->at[i].matched)
			found |= pattern_search(&set->at[i], subject, 0, NULL, 0);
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
