#include "cmd/cpuprof2folded/values.h"

#include "common/convert/window.h"

uint64_t
values_read_amount(struct json *j)
{
	const int64_t n = json_scaled(j, 0);

	if (n < 0)
		json_fail(j, "\"%s\" is negative", j->member);
	return (uint64_t)n;
}

int64_t
values_read_time(struct json *j)
{
	const int64_t time = json_scaled(j, 3);

	if (time > 3 * TIME_MAX || time < -3 * TIME_MAX)
		json_fail(j, "a time is out of range");
	return time;
}

void
values_read_ticks(struct json *j, struct profile *p, uint32_t node)
{
	static const struct text keys[] = { JSON_NAME("line"), JSON_NAME("ticks") };

	p->has_ticks = true;
	JSON_EACH_ITEM (j) {
		int64_t values[LENGTH(keys)] = { 0 };

		JSON_EACH_MEMBER (key, j, keys)
			values[key] = json_integer(j);
		if (p->keep_ticks && values[1] > 0)
			VEC_PUSH(p->ticks,
			    (struct tick){ node, (uint32_t)MIN(MAX(values[0], 0), INT32_MAX),
				(uint32_t)MIN(values[1], INT32_MAX) });
	}
}
