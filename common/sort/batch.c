#include "common/sort/batch.h"

#include "common/sort/prefix_code.h"

#define COUNTS_BYTES (sizeof(struct count) * COLUMNS)

void
batch_add(struct batch *batch, const struct line *line)
{
	buf_add(&batch->bytes, (struct text){ (const char *)line->count, COUNTS_BYTES });
	VEC_PUSH(batch->items,
	    (struct batch_item){
		code_at(line->stack, 0), (uint32_t)batch->bytes.len, (uint32_t)line->stack.len });
	buf_add(&batch->bytes, line->stack);
}

size_t
batch_memory(const struct batch *batch)
{
	return batch->bytes.len + batch->items.len * 2 * sizeof(struct batch_item);
}

static inline struct text
stack_of(const char *bytes, const struct batch_item *item)
{
	return (struct text){ bytes + item->offset, item->len };
}

/* Merges two neighbouring lists, in which each item is coded against the one before. */
static void
merge_lists(const char *bytes, struct batch_item *a, struct batch_item *middle,
    struct batch_item *end, struct batch_item *out)
{
	struct batch_item *b = middle;

	while (a < middle && b < end) {
		bool a_first = a->code < b->code;

		if (a->code == b->code) {
			uint64_t code = a->code;

			a_first = code_break_tie(stack_of(bytes, a), stack_of(bytes, b), &code);
			(a_first ? b : a)->code = code;
		}
		*out++ = *(a_first ? a : b);
		a += a_first;
		b += !a_first;
	}
	while (a < middle)
		*out++ = *a++;
	while (b < end)
		*out++ = *b++;
}

static const struct batch_item *
sort(struct batch *batch)
{
	const size_t n = batch->items.len;

	VEC_RESERVE(batch->spare, n);
	struct batch_item *from = batch->items.at, *to = batch->spare.at;
	for (size_t width = 1; width < n; width *= 2) {
		struct batch_item *merged = to;

		for (size_t i = 0; i < n; i += 2 * width)
			merge_lists(batch->bytes.at, from + i, from + MIN(i + width, n),
			    from + MIN(i + 2 * width, n), to + i);
		to = from;
		from = merged;
	}
	return from;
}

static inline void
load(struct line *line, const char *bytes, const struct batch_item *item)
{
	line->stack = stack_of(bytes, item);
	memcpy(line->count, line->stack.ptr - COUNTS_BYTES, COUNTS_BYTES);
}

void
batch_drain(struct batch *batch, struct packed_lines *piece, struct place place)
{
	const struct batch_item *items = sort(batch);
	struct line line = { .place = place }, same = line;

	for (size_t i = 0; i < batch->items.len;) {
		load(&line, batch->bytes.at, &items[i]);
		line.shared = code_shared(items[i].code);
		for (i++; i < batch->items.len && items[i].code == CODE_EQUAL; i++) {
			load(&same, batch->bytes.at, &items[i]);
			line_add_to(line.count, &same);
		}
		packed_add(piece, &line);
	}
	batch->bytes.len = batch->items.len = 0;
}

void
batch_free(struct batch *batch)
{
	VEC_FREE(batch->bytes);
	VEC_FREE(batch->items);
	VEC_FREE(batch->spare);
}
