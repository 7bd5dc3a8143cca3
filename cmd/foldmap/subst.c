#include "cmd/foldmap/subst.h"

#include "common/folded/frame.h"
#include "common/folded/line.h"

enum { GROUPS = 10 };

struct parser {
	const char *option;
	struct text all, rest, delimiter;
};

static _Noreturn void
fail(const struct parser *p, const char *cause)
{
	die("%s: bad substitution %s: %s", p->option, QUOTE(p->all), cause);
}

static char
take_byte(struct parser *p)
{
	if (p->rest.len == 0)
		fail(p, "it must have the form s|RE|TEXT|");
	p->rest = text_from(p->rest, 1);
	return p->rest.ptr[-1];
}

static void
parse_pattern(struct parser *p, struct buf *out)
{
	while (!text_take(&p->rest, p->delimiter)) {
		const char c = take_byte(p);

		/* An escaped delimiter stands for itself, even one such as "|". */
		if (c == '\\' && text_take(&p->rest, p->delimiter)) {
			buf_repeat(out, '\\', strchr(".[()*+?{|^$", p->delimiter.ptr[0]) != NULL);
			buf_add(out, p->delimiter);
			continue;
		}
		buf_add_byte(out, c);
		if (c == '\\')
			buf_add_byte(out, take_byte(p));
	}
}

/* Returns the highest group that it refers to. */
static size_t
parse_text(struct parser *p, struct buf *out)
{
	size_t highest = 0;

	while (!text_take(&p->rest, p->delimiter)) {
		const bool escaped = text_take(&p->rest, TEXT("\\"));
		const char c = take_byte(p);

		if (escaped ? is_digit(c) : c == '&') {
			const size_t group = escaped ? (size_t)(c - '0') : 0;

			buf_add_byte(out, '\0');
			buf_add_byte(out, (char)group);
			highest = MAX(highest, group);
		} else {
			buf_add_byte(out, frame_safe_byte(c));
		}
	}
	return highest;
}

void
substs_add(struct substs *all, const char *option, const char *expression)
{
	struct parser p = { option, text_of(expression), text_of(expression), TEXT("") };
	struct subst s = { 0 };
	struct buf pattern = { 0 };
	int flags = 0;

	if (!text_take(&p.rest, TEXT("s")) || p.rest.len == 0 || p.rest.ptr[0] == '\\')
		fail(&p, "it must have the form s|RE|TEXT|");
	p.delimiter = p.rest;
	(void)utf8_take(&p.rest);
	p.delimiter.len -= p.rest.len;
	parse_pattern(&p, &pattern);
	const size_t highest = parse_text(&p, &s.text);
	while (p.rest.len > 0) {
		if (text_take(&p.rest, TEXT("g")))
			s.global = true;
		else if (text_take(&p.rest, TEXT("i")) || text_take(&p.rest, TEXT("I")))
			flags = REG_ICASE;
		else
			fail(&p, "the only flags are g and i");
	}
	if (pattern.len == 0)
		fail(&p, "the pattern is empty");
	s.pattern = pattern_compile(option, p.all, buf_text(&pattern), flags);
	if (highest > s.pattern.regex->re_nsub)
		fail(&p, "the text refers to a group that the pattern does not have");
	s.ngroups = highest + 1;
	VEC_PUSH(*all, s);
	free(pattern.at);
}

static void
expand(struct buf *out, const struct subst *s, struct text subject, const regmatch_t *groups)
{
	for (size_t i = 0; i < s->text.len; i++) {
		const regmatch_t *group =
		    s->text.at[i] == '\0' ? &groups[(size_t)s->text.at[++i]] : NULL;

		if (group == NULL)
			buf_add_byte(out, s->text.at[i]);
		else if (group->rm_so >= 0 && group->rm_eo >= group->rm_so)
			buf_add(
			    out, text_slice(subject, (size_t)group->rm_so, (size_t)group->rm_eo));
		if (out->len > LINE_BYTES_MAX)
			die("%s %s: " LINE_TOO_LONG, s->pattern.option,
			    QUOTE(text_of(s->pattern.source)));
	}
}

static void
apply(struct buf *out, struct subst *s, struct text rest)
{
	regmatch_t groups[GROUPS];
	bool after_match = false;

	for (int flags = 0; pattern_search(&s->pattern, rest.ptr, s->ngroups, groups, flags);
	     flags = REG_NOTBOL) {
		const size_t start = (size_t)groups[0].rm_so, end = (size_t)groups[0].rm_eo;
		struct text next = text_from(rest, end);

		buf_add(out, text_slice(rest, 0, start));
		/* As in sed, an empty match right after another does not count. */
		if (end > 0 || !after_match)
			expand(out, s, rest, groups);
		after_match = end > start;
		const bool done = !s->global || next.len == 0;
		if (!done && !after_match) {
			(void)utf8_take(&next);
			buf_add(out, text_slice(rest, end, rest.len - next.len));
		}
		rest = next;
		if (done)
			break;
	}
	buf_add(out, rest);
}

void
substs_apply(struct substs *all, struct buf *subject)
{
	for (size_t i = 0; i < all->len; i++) {
		all->result.len = 0;
		(void)buf_string(subject);
		apply(&all->result, &all->at[i], buf_text(subject));
		buf_set(subject, buf_text(&all->result));
	}
}

void
substs_free(struct substs *all)
{
	for (size_t i = 0; i < all->len; i++) {
		pattern_free(&all->at[i].pattern);
		free(all->at[i].text.at);
	}
	free(all->at);
	free(all->result.at);
}
