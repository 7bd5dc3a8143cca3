#include "common/sort/batch.h"

#include "common/sort/prefix_code.h"

#define COUNTS_BYTES (sizeof(struct count) * COLUMNS)

void
block_add(struct block *block, const struct line *line)
{
	buf_add(&block->bytes, (struct text){ (const char *)line->count, COUNTS_BYTES });
	VEC_PUSH(block->items,
	    (struct block_item){
		code_at(line->stack, 0), (uint32_t)block->bytes.len, (uint32_t)line->stack.len });
	buf_add(&block->bytes, line->stack);
}

size_t
block_memory(const struct block *block)
{
	return block->bytes.len + block->items.len * 2 * sizeof(struct block_item);
}

static inline struct text
stack_of(const char *bytes, const struct block_item *item)
{
	return (struct text){ bytes + item->offset, item->len };
}

/* Merges two neighbouring lists, in which each item is coded against the one before. */
static void
merge_lists(const char *bytes, struct block_item *a, struct block_item *middle,
    struct block_item *end, struct block_item *out)
{
	struct block_item *b = middle;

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

static const struct block_item *
sort(struct block *block)
{
	const size_t n = block->items.len;

	VEC_RESERVE(block->spare, n);
	struct block_item *from = block->items.at, *to = block->spare.at;
	for (size_t width = 1; width < n; width *= 2) {
		struct block_item *merged = to;

		for (size_t i = 0; i < n; i += 2 * width)
			merge_lists(block->bytes.at, from + i, from + MIN(i + width, n),
			    from + MIN(i + 2 * width, n), to + i);
		to = from;
		from = merged;
	}
	return from;
}

static inline void
load(struct line *line, const char *bytes, const struct block_item *item)
{
	line->stack = stack_of(bytes, item);
	memcpy(line->count, line->stack.ptr - COUNTS_BYTES, COUNTS_BYTES);
}

void
block_drain(struct block *block, struct run *run, struct place place)
{
	const struct block_item *items = sort(block);
	struct line line = { .place = place }, same = line;

	for (size_t i = 0; i < block->items.len;) {
		load(&line, block->bytes.at, &items[i]);
		line.shared = code_shared(items[i].code);
		for (i++; i < block->items.len && items[i].code == CODE_EQUAL; i++) {
			load(&same, block->bytes.at, &items[i]);
			line_add_to(line.count, &same);
		}
		run_add(run, &line);
	}
	block->bytes.len = block->items.len = 0;
}

void
block_free(struct block *block)
{
	VEC_FREE(block->bytes);
	VEC_FREE(block->items);
	VEC_FREE(block->spare);
}
