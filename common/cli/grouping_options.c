#include "common/cli/grouping_options.h"

#include <inttypes.h>

#include "common/io/input.h"

const struct tool_option grouping_options[] = {
	{ 'b', "bucket", "LABEL=RE", "sum frames whose path matches RE under LABEL", NULL },
	{ GROUPING_KEY_BUCKETS, "buckets", "FILE", "read buckets from FILE, one a line", NULL },
	{ 0 },
};

static void
read_buckets(struct grouping *k, const char *path)
{
	struct buf file = { 0 }, origin = { 0 };

	input_slurp(path, &file);
	struct text rest = buf_text(&file);
	for (uint64_t number = 1; rest.len > 0; number++) {
		const size_t len = text_span(rest, is_in_line);
		const struct text rule = line_trim(text_slice(rest, 0, len));

		rest = text_from(rest, len);
		rest = text_from(rest, text_starts(rest, TEXT("\r\n")) ? 2 : MIN(rest.len, 1));
		origin.len = 0;
		buf_printf(&origin, "%s:%" PRIu64, input_name(path), number);
		if (rule.len > 0 && !line_is_comment(rule))
			grouping_add_bucket(k, origin.at, rule);
	}
	free(file.at);
	free(origin.at);
}

void
grouping_option(struct grouping *k, const struct options *o, int key)
{
	if (key == 'b')
		grouping_add_bucket(k, o->spelling, text_of(o->value));
	else
		read_buckets(k, o->value);
}
