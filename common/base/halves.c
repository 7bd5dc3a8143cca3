#include "common/base/halves.h"

#include "common/base/regex.h"

/* Where a list of alternatives starts, has the bar to cut at, and ends. */
struct cut {
	size_t start, bar, end;
};

static size_t
smaller_part(struct cut c)
{
	return MIN(c.bar - c.start, c.end - c.bar);
}

/* In a translation, each (, | and ) is syntax, since literal characters are written in hex. */
static struct cut
find_cut(const char *text)
{
	VEC(size_t) marks = { 0 }; /* The open groups, each followed by its bars. */
	struct cut best = { 0 };

	for (size_t i = 0; text[i] != '\0'; i++) {
		/* An option such as (?s), or a call such as (?1), may reach from half to half. */
		if (text[i] == '(' && text[i + 1] == '?' && strspn(text + i + 2, ":C=!") == 0) {
			best = (struct cut){ 0 };
			break;
		}
		if (text[i] == '(' || text[i] == '|')
			VEC_PUSH(marks, i);
		if (text[i] != ')' || marks.len == 0)
			continue;
		size_t open = marks.len - 1;

		while (open > 0 && text[marks.at[open]] == '|')
			open--;
		const size_t start = marks.at[open] + 1 +
		    (strncmp(text + marks.at[open], "(?:", 3) == 0 ? strlen("?:") : 0);

		for (size_t k = open + 1; k < marks.len; k++)
			if (smaller_part((struct cut){ start, marks.at[k], i }) >
			    smaller_part(best))
				best = (struct cut){ start, marks.at[k], i };
		if (best.start >= start && (text[start] == '?' || strspn(text + i + 1, "*+{") > 0))
			best = (struct cut){ 0 };
		marks.len = open;
	}
	free(marks.at);
	return best;
}

/* Alternatives give way to one that never matches, but keeps the numbers of later groups. */
static struct translation
without(const struct translation *whole, size_t start, size_t end)
{
	const struct text all = buf_text(&whole->text);
	struct translation half = { .lazy = whole->lazy };

	buf_add(&half.text, text_slice(all, 0, start));
	buf_add_string(&half.text, "(?!)");
	for (size_t i = start, groups = 0; i < end && groups < REGEX_GROUPS; i++) {
		if (all.ptr[i] == '(' && all.ptr[i + 1] != '?') {
			buf_add_string(&half.text, "()");
			groups++;
		}
	}
	buf_add(&half.text, text_from(all, end));
	return half;
}

bool
halves_make(const struct translation *whole, struct translation *halves)
{
	char *text = text_copy(buf_text(&whole->text));
	const struct cut c = find_cut(text);

	free(text);
	/* Small gains would multiply the pieces. */
	if (smaller_part(c) < MAX(whole->text.len / 8, 100))
		return false;
	halves[0] = without(whole, c.bar + 1, c.end);
	halves[1] = without(whole, c.start, c.bar);
	return true;
}
