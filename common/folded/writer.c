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
