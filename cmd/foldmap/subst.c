#include "cmd/foldmap/subst.h"

#include "common/base/diag.h"
#include "common/base/utf8.h"
#include "common/frame/frame.h"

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

/* The length of the set in brackets that the text starts with, or 0. */
static size_t
set_length(struct text t)
{
	struct text rest = t;

	if (!text_take(&rest, TEXT("[")))
		return 0;
	(void)text_take(&rest, TEXT("^"));
	(void)text_take(&rest, TEXT("]"));
	while (rest.len > 1 && rest.ptr[0] != ']') {
		const size_t class_end =
		    text_starts(rest, TEXT("[:")) ? text_find(rest, TEXT(":]")) : NOT_FOUND;

		if (class_end != NOT_FOUND)
			rest = text_from(rest, class_end + strlen(":]"));
		else
			rest = text_from(rest, rest.ptr[0] == '\\' ? 2 : 1);
	}
	return text_take(&rest, TEXT("]")) ? t.len - rest.len : 0;
}

/* As in sed, a delimiter in brackets does not end the pattern. */
static void
parse_pattern(struct parser *p, struct buf *out)
{
	bool quoting = false;

	while (!text_take(&p->rest, p->delimiter)) {
		const size_t set = quoting ? 0 : set_length(p->rest);

		if (set > 0) {
			buf_add(out, text_slice(p->rest, 0, set));
			p->rest = text_from(p->rest, set);
			continue;
		}
		const char c = take_byte(p);
		/* An escaped delimiter stands for itself, even one such as "|". */
		if (c == '\\' && text_take(&p->rest, p->delimiter)) {
			if (!quoting && !is_alnum(p->delimiter.ptr[0]))
				buf_add_byte(out, '\\');
			buf_add(out, p->delimiter);
			continue;
		}
		buf_add_byte(out, c);
		if (c == '\\' && (!quoting || text_starts(p->rest, TEXT("E")))) {
			const char escaped = take_byte(p);

			buf_add_byte(out, escaped);
			quoting = escaped == 'Q';
		}
	}
}

/* Java's names have "$1" in them, so it stays text, as in sed. */
static const char *
advice_on_text(struct text text, size_t groups)
{
	while (text.len > 1) {
		const char c = text.ptr[0], next = text.ptr[1];

		if (c == '$' &&
		    (next == '&' ||
			(is_digit(next) && (size_t)(next - '0') <= groups && groups > 0) ||
			((next == '{' || next == '<') && groups > 0)))
			return "$ is only text here; write \\1 for a group, & for the match, or \\$";
		if (c == '\\' && next != '\0' && strchr("ULul", next) != NULL)
			return "\\U and \\L are only letters here, and change no case";
		text = text_from(text, c == '\\' ? 2 : 1);
	}
	return NULL;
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
	bool ignore_case = false;

	if (!text_take(&p.rest, TEXT("s")) || p.rest.len == 0 || p.rest.ptr[0] == '\\')
		fail(&p, "it must have the form s|RE|TEXT|");
	p.delimiter = p.rest;
	(void)utf8_take(&p.rest);
	p.delimiter.len -= p.rest.len;
	parse_pattern(&p, &pattern);
	const struct text text = p.rest;
	const size_t highest = parse_text(&p, &s.text);
	while (p.rest.len > 0) {
		if (text_take(&p.rest, TEXT("g")))
			s.global = true;
		else if (text_take(&p.rest, TEXT("i")) || text_take(&p.rest, TEXT("I")))
			ignore_case = true;
		else
			fail(&p, "the only flags are g and i");
	}
	if (pattern.len == 0)
		fail(&p, "the pattern is empty");
	s.pattern = pattern_compile(option, p.all, buf_text(&pattern), ignore_case);
	if (highest > s.pattern.groups)
		fail(&p, "the text refers to a group that the pattern does not have");
	s.pattern.advice = advice_on_text(text, s.pattern.groups);
	VEC_PUSH(*all, s);
	free(pattern.at);
}

static void
expand(struct buf *out, const struct subst *s, const struct text *groups)
{
	for (size_t i = 0; i < s->text.len; i++) {
		if (s->text.at[i] == '\0')
			buf_add(out, groups[(size_t)s->text.at[++i]]);
		else
			buf_add_byte(out, s->text.at[i]);
		if (out->len > LINE_BYTES_MAX)
			die("%s %s: " LINE_TOO_LONG, s->pattern.option,
			    QUOTE(text_of(s->pattern.source)));
	}
}

static void
apply(struct buf *out, struct subst *s, struct text subject)
{
	struct text groups[REGEX_GROUPS];
	size_t copied = 0;

	for (bool found = pattern_find(&s->pattern, subject, groups); found;
	     found = s->global && pattern_find_next(&s->pattern, subject, groups)) {
		const size_t start = (size_t)(groups[0].ptr - subject.ptr);

		buf_add(out, text_slice(subject, copied, start));
		expand(out, s, groups);
		copied = start + groups[0].len;
	}
	buf_add(out, text_from(subject, copied));
}

void
substs_apply(struct substs *all, struct buf *subject)
{
	for (size_t i = 0; i < all->len; i++) {
		all->result.len = 0;
		apply(&all->result, &all->at[i], buf_text(subject));
		buf_set(subject, buf_text(&all->result));
	}
}

void
substs_finish(struct substs *all)
{
	for (size_t i = 0; i < all->len; i++) {
		pattern_warn_unmatched(&all->at[i].pattern);
		pattern_free(&all->at[i].pattern);
		free(all->at[i].text.at);
	}
	free(all->at);
	free(all->result.at);
}
