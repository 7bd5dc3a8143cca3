#include "common/frame/shown_names.h"

#include "common/base/diag.h"
#include "common/frame/short_name.h"

/* The frames that have one short spelling. */
struct lookalikes {
	uint32_t count;
	size_t longest;
};

/* A frame that keeps its name keeps its bytes. The number is 0 for none. */
static void
spell(struct buf *out, struct text frame, uint32_t number)
{
	const struct frame f = frame_parse(frame);

	out->len = 0;
	short_name(out, &f);
	if (number > 0)
		buf_printf(out, " #%u", (unsigned)number);
	buf_add(out, text_from(frame, f.name.len));
}

struct intern
shown_names(const struct intern *frames, size_t max_bytes)
{
	const uint32_t n = intern_count(frames);
	struct lookalikes *groups = mem_zeroed(n, sizeof(*groups));
	uint32_t *group_of = array_ids(n), *number = array_ids(n), *sorted = intern_sorted(frames);
	struct intern spellings = { 0 }, shown = { 0 };
	struct buf b = { 0 };

	for (uint32_t i = 0; i < n; i++) {
		const struct text frame = intern_text(frames, sorted[i]);

		spell(&b, frame, 0);
		group_of[sorted[i]] = intern_add(&spellings, buf_text(&b));
		struct lookalikes *g = &groups[group_of[sorted[i]]];

		number[sorted[i]] = ++g->count;
		g->longest = MAX(g->longest, frame_parse(frame).name.len);
	}
	for (uint32_t i = 0; i < n; i++) {
		const struct lookalikes *g = &groups[group_of[i]];

		if (g->count == 1)
			buf_set(&b, intern_text(&spellings, group_of[i]));
		else if (g->longest > max_bytes)
			spell(&b, intern_text(frames, i), number[i]);
		else
			buf_set(&b, intern_text(frames, i));
		/* Some frame may really be named "f #2". */
		while (intern_add(&shown, buf_text(&b)) != i)
			buf_add_byte(&b, '\'');
	}
	intern_free(&spellings);
	free(groups);
	free(group_of);
	free(number);
	free(sorted);
	free(b.at);
	return shown;
}

bool
shown_is_mangled(struct text name)
{
	if (text_take(&name, TEXT("_Z")) || text_take(&name, TEXT("__Z")))
		return name.len > 2 && (is_upper(name.ptr[0]) || is_digit(name.ptr[0]));
	return text_listed("_RNv|_RINv|_RNC", name, text_starts);
}

void
shown_warn_if_mangled(struct text frame)
{
	static bool warned;

	if (warned || !shown_is_mangled(frame))
		return;
	diag_warn("some names are mangled: pass the folded text through c++filt first");
	warned = true;
}
