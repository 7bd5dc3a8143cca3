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

uint32_t *
shown_numbers(const struct intern *frames)
{
	const uint32_t n = intern_count(frames);
	uint32_t *numbers = array_ids(n);
	struct intern names = { 0 }, short_names = { 0 };
	struct ids counts = { 0 }, number_of_name = { 0 };
	struct buf b = { 0 };

	/* Each name is stored with its short form, after a NUL, which sorts first. */
	for (uint32_t i = 0; i < n; i++) {
		const struct frame f = frame_parse(intern_text(frames, i));

		buf_set(&b, f.name);
		buf_add_byte(&b, '\0');
		short_name(&b, &f);
		numbers[i] = intern_add(&names, buf_text(&b));
	}
	uint32_t *sorted = intern_sorted(&names);

	for (uint32_t i = 0; i < intern_count(&names); i++) {
		const struct text both = intern_text(&names, sorted[i]);
		const uint32_t group = intern_add(&short_names, text_from(both, strlen(both.ptr)));

		VEC_EXTEND(counts, (size_t)group + 1);
		(void)id_map_set(&number_of_name, sorted[i], ++counts.at[group]);
	}
	for (uint32_t i = 0; i < n; i++)
		numbers[i] = id_map_get(&number_of_name, numbers[i]);
	intern_free(&names);
	intern_free(&short_names);
	free(counts.at);
	free(number_of_name.at);
	free(sorted);
	free(b.at);
	return numbers;
}

struct intern
shown_names(const struct intern *frames, size_t max_bytes)
{
	const uint32_t n = intern_count(frames);
	struct lookalikes *groups = mem_zeroed(n, sizeof(*groups));
	uint32_t *group_of = array_ids(n), *number = NULL;
	struct intern spellings = { 0 }, shown = { 0 };
	struct buf b = { 0 };

	for (uint32_t i = 0; i < n; i++) {
		const struct text frame = intern_text(frames, i);

		spell(&b, frame, 0);
		group_of[i] = intern_add(&spellings, buf_text(&b));
		struct lookalikes *g = &groups[group_of[i]];

		g->longest = MAX(g->longest, frame_parse(frame).name.len);
		if (++g->count > 1 && g->longest > max_bytes && number == NULL)
			number = shown_numbers(frames);
	}
	for (uint32_t i = 0; i < n; i++) {
		const struct lookalikes *g = &groups[group_of[i]];

		if (g->count == 1)
			buf_set(&b, intern_text(&spellings, group_of[i]));
		else if (number != NULL && g->longest > max_bytes)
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
