#include "common/folded/header_reader.h"

#include <inttypes.h>

static struct text
take_word(struct text *t)
{
	const struct text word = text_slice(*t, 0, text_span(*t, is_not_blank));

	*t = text_trim(text_from(*t, word.len));
	return word;
}

static bool
parse_side(struct header_side *side, struct text key, struct text value)
{
	if (TEXT_IS(key, "kind"))
		header_set_kind(side, value);
	for (size_t i = 0; i < FIGURES_KNOWN && value.len > 0; i++)
		if (text_equal(key, text_of(header_figure_names[i])))
			return side->has[i] = count_parse(value, 0, &side->figure[i]) == COUNT_OK;
	return true;
}

static bool
parse_pair(struct header *h, size_t *columns, struct text key, struct text value)
{
	const size_t comma = text_find(value, TEXT(","));

	if (TEXT_IS(key, "unit")) {
		h->unit = unit_parse(value);
		return h->unit != UNIT_NONE;
	}
	if (TEXT_IS(key, "columns")) {
		*columns = TEXT_IS(value, "1") ? 1 : TEXT_IS(value, "2") ? 2 : 0;
		return *columns != 0;
	}
	return parse_side(&h->sides[BEFORE], key, text_slice(value, 0, MIN(comma, value.len))) &&
	    parse_side(
		&h->sides[AFTER], key, comma != NOT_FOUND ? text_from(value, comma + 1) : value);
}

bool
header_parse(struct text comment, struct place place, struct header *h, size_t *columns)
{
	if (!text_take(&comment, TEXT(HEADER_START)) ||
	    (comment.len > 0 && !is_blank(comment.ptr[0])))
		return false;
	for (struct text rest = text_trim(comment); rest.len > 0;)
		if (!text_has(take_word(&rest), TEXT("=")))
			return false;
	for (struct text rest = text_trim(comment); rest.len > 0;) {
		const struct text word = take_word(&rest);
		const size_t equals = text_find(word, TEXT("="));

		if (!parse_pair(
			h, columns, text_slice(word, 0, equals), text_from(word, equals + 1)))
			diag_warn("%s:%" PRIu64 ": ignored the header's %s, which makes no sense",
			    place.file, place.line, QUOTE(word));
	}
	return true;
}

static void
check_kinds(const struct header_side *earlier, const struct header_side *more, const char *file)
{
	if (earlier->kind[0] == '\0' || more->kind[0] == '\0' ||
	    strcmp(earlier->kind, more->kind) == 0)
		return;
	if (!header_is_clock(earlier->kind) || !header_is_clock(more->kind))
		die("%s: it measures %s, but an earlier input measures %s", file, more->kind,
		    earlier->kind);
	diag_warn(
	    "%s: it measures %s, and an earlier input %s; these clocks differ while a program waits",
	    file, more->kind, earlier->kind);
}

static bool
grows_with_weight(size_t figure)
{
	return figure == FIGURE_IDLE || figure == FIGURE_CPU_US || figure == FIGURE_WALL_US;
}

void
header_add_side(struct header_side *sum, const struct header_side *more)
{
	if (!sum->started) {
		*sum = *more;
		sum->started = true;
		return;
	}
	if (sum->kind[0] == '\0' && !sum->mixed)
		memcpy(sum->kind, more->kind, sizeof(sum->kind));
	sum->mixed |= more->kind[0] != '\0' && strcmp(sum->kind, more->kind) != 0;
	if (sum->mixed)
		sum->kind[0] = '\0';
	for (size_t i = 0; i < FIGURES_KNOWN; i++) {
		sum->has[i] &= more->has[i] && i != FIGURE_ROUND;
		if (i == FIGURE_SAMPLES || grows_with_weight(i))
			sum->has[i] &= count_add(&sum->figure[i], more->figure[i]);
		else
			sum->figure[i] = count_max(sum->figure[i], more->figure[i]);
	}
}

void
header_add(
    struct header *sum, const struct header *more, size_t columns, bool swap, const char *file)
{
	if (columns == 1 && sum->sides[swap].kind[0] == '\0' && !sum->sides[swap].mixed)
		check_kinds(&sum->sides[!swap], &more->sides[0], file);
	for (size_t i = 0; i < columns; i++) {
		check_kinds(&sum->sides[i != swap], &more->sides[i], file);
		header_add_side(&sum->sides[i != swap], &more->sides[i]);
	}
}

void
header_mean(struct header_side *sum, size_t runs)
{
	for (size_t i = 0; i < FIGURES_KNOWN; i++)
		if (grows_with_weight(i))
			sum->figure[i] = count_divide(sum->figure[i], (uint32_t)runs);
}
