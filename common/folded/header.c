#include "common/folded/header.h"

const char *const unit_names[] = { "ns", "us", "ms", "s", "bytes", "samples", "count", NULL };
const char *const header_figure_names[] = { "samples", "duration_us", "interval_us", "idle",
	"threads", "cpu_us", "wall_us", "round", "self_lines" };

void
header_set_kind(struct header_side *side, struct text kind)
{
	const size_t len = MIN(kind.len, HEADER_KIND_MAX);

	memcpy(side->kind, kind.ptr, len);
	side->kind[len] = '\0';
	for (size_t i = 0; i < len; i++)
		if (!is_alnum(kind.ptr[i]) && kind.ptr[i] != '-' && kind.ptr[i] != ':' &&
		    kind.ptr[i] != '.')
			side->kind[i] = '_';
}

enum unit
unit_parse(struct text name)
{
	enum unit unit = UNIT_NS;

	while (unit < UNIT_NONE && !text_equal(name, text_of(unit_names[unit])))
		unit++;
	return unit;
}
