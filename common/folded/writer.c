#include "common/folded/writer.h"

#include "common/io/output.h"

void
writer_line(struct text stack, const struct count *counts, size_t columns)
{
	char end[2 * (COUNT_TEXT_MAX + 1) + 1];
	size_t len = 0;

	for (size_t i = 0; i < columns; i++) {
		end[len++] = ' ';
		len += count_format(end + len, counts[i]);
	}
	end[len++] = '\n';
	output_write(stack);
	output_write((struct text){ end, len });
}

static void
write_pair(const char *key, const char *first, const char *second)
{
	if (first[0] == '\0' && second[0] == '\0')
		return;
	output_string(" ");
	output_string(key);
	output_string("=");
	output_string(first);
	if (strcmp(first, second) == 0)
		return;
	output_string(",");
	output_string(second);
}

void
header_write(const struct header *h, size_t columns)
{
	const struct header_side *sides[] = { &h->sides[0], &h->sides[columns - 1] };

	output_string(HEADER_START);
	if (h->unit != UNIT_NONE)
		write_pair("unit", unit_names[h->unit], unit_names[h->unit]);
	write_pair("kind", sides[BEFORE]->kind, sides[AFTER]->kind);
	for (size_t i = 0; i < FIGURES_KNOWN; i++) {
		char values[COLUMNS][COUNT_TEXT_MAX] = { "", "" };

		for (size_t side = 0; side < COLUMNS; side++)
			if (sides[side]->has[i])
				(void)count_format(values[side], sides[side]->figure[i]);
		write_pair(header_figure_names[i], values[BEFORE], values[AFTER]);
	}
	output_string(columns == 2 ? " columns=2\n" : "\n");
}
