#include "common/folded/unit.h"

const char *const unit_names[] = { "ns", "us", "ms", "s", "bytes", "samples", "count", NULL };

enum unit
unit_parse(struct text name)
{
	enum unit unit = UNIT_NS;

	while (unit < UNIT_NONE && !text_equal(name, text_of(unit_names[unit])))
		unit++;
	return unit;
}
