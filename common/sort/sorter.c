#include "common/sort/sorter.h"

#include "common/folded/writer.h"
#include "common/sort/batch.h"
#include "common/sort/merge.h"

/*
 * Lines that arrive mostly in order go straight into pieces, and others through a batch. Credit
 * tells the two apart: a line in order earns one, and one out of order costs DESCENT_COST.
 *
 * Pieces form a stack. FAN_IN pieces of one tier merge into one of the next, which shrinks them,
 * as nearer neighbours share more. Those on disk have tiers from DISK_TIER, and lie lowest.
 */
enum { CREDIT_MAX = 256, DESCENT_COST = 8, FAN_IN = 16, DISK_TIER = 64 };
/* Sorting reads the start of each line many times, so those should fit in a core's own cache. */
enum { BATCH_BYTES = 4 << 20, BATCH_LINES = 8192 };

/* Some of the lines, sorted. */
struct piece {
	struct packed_lines lines;
	unsigned tier;
};

struct sorter {
	struct stream stream;
	struct stream *merged;
	size_t batch_limit, piece_limit;
	struct spill spill;

	int credit;
	bool direct;
	struct batch batch;
	struct packed_lines open;
	VEC(struct piece) pieces;
	uint64_t piece_memory;

	struct count total[COLUMNS];
	bool overflowed;
	/* Where a total passed the limit, which no stack's sum can before. */
	struct place overflow;
};

struct sorter *
sorter_open(const struct sorter_options *options)
{
	struct sorter *c = mem_zeroed(1, sizeof(*c));

	c->batch_limit = MIN(options->memory / 4, BATCH_BYTES);
	c->piece_limit = options->memory - c->batch_limit;
	c->spill.directory = options->directory;
	c->credit = 2 * DESCENT_COST;
	c->direct = true;
	return c;
}

/* Takes the top n pieces off the stack. */
static struct stream *
merge_top(struct sorter *c, size_t n)
{
	VEC(struct stream *) inputs = { 0 };

	for (; n > 0; n--) {
		struct packed_lines *piece = &c->pieces.at[--c->pieces.len].lines;

		if (piece->spill == NULL)
			c->piece_memory -= piece->bytes;
		VEC_PUSH(inputs, packed_open(piece, c->overflow));
	}
	struct stream *merged = merge_open(inputs.at, inputs.len);
	free(inputs.at);
	return merged;
}

static void
push(struct sorter *c, struct packed_lines piece, unsigned tier)
{
	if (piece.spill == NULL)
		c->piece_memory += piece.bytes;
	VEC_PUSH(c->pieces, (struct piece){ piece, tier });
}

static void
replace_top(struct sorter *c, size_t n, unsigned tier)
{
	struct stream *merged = merge_top(c, n);
	struct packed_lines piece = { .spill = tier >= DISK_TIER ? &c->spill : NULL };

	while (merged->next(merged))
		packed_add(&piece, &merged->line);
	merged->close(merged);
	packed_seal(&piece);
	push(c, piece, tier);
}

static size_t
count_top(const struct sorter *c, unsigned highest_tier)
{
	size_t n = 0;

	while (n < c->pieces.len && c->pieces.at[c->pieces.len - 1 - n].tier <= highest_tier)
		n++;
	return n;
}

static void
end_piece(struct sorter *c)
{
	if (c->batch.items.len > 0)
		batch_drain(&c->batch, &c->open, c->overflow);
	if (c->open.bytes > 0)
		push(c, c->open, 0);
	c->open = (struct packed_lines){ 0 };
}

static void
spill_memory(struct sorter *c)
{
	const size_t n = count_top(c, DISK_TIER - 1);

	if (n != 1) {
		replace_top(c, n, DISK_TIER);
		return;
	}
	packed_spill(&VEC_LAST(c->pieces).lines, &c->spill);
	VEC_LAST(c->pieces).tier = DISK_TIER;
	c->piece_memory = 0;
}

static void
start_piece(struct sorter *c)
{
	end_piece(c);
	if (c->piece_memory > c->piece_limit)
		spill_memory(c);
	while (c->pieces.len > 0 && count_top(c, VEC_LAST(c->pieces).tier) >= FAN_IN)
		replace_top(c, FAN_IN, VEC_LAST(c->pieces).tier + 1);
	c->direct = c->credit > 0;
}

void
sorter_add(void *sorter, const struct line *line)
{
	struct sorter *c = sorter;

	if (!c->overflowed &&
	    !(count_add(&c->total[BEFORE], line->count[BEFORE]) &&
		count_add(&c->total[AFTER], line->count[AFTER]))) {
		c->overflowed = true;
		c->overflow = line->place;
	}
	c->credit += line->order < 0 ? -DESCENT_COST : 1;
	c->credit = MAX(MIN(c->credit, CREDIT_MAX), -CREDIT_MAX);
	if (c->direct && line->order < 0)
		start_piece(c);
	if (c->direct)
		packed_add(&c->open, line);
	else
		batch_add(&c->batch, line);
	if (c->direct
		? c->piece_memory + c->open.bytes > c->piece_limit
		: batch_memory(&c->batch) > c->batch_limit || c->batch.items.len == BATCH_LINES)
		start_piece(c);
}

struct count
sorter_total(const struct sorter *c, size_t column)
{
	if (c->overflowed)
		die_at(c->overflow, LINE_SUM_TOO_LARGE);
	return c->total[column];
}

static bool
next(struct stream *self)
{
	struct stream *merged = ((struct sorter *)self)->merged;

	if (!merged->next(merged))
		return false;
	self->line = merged->line;
	return true;
}

static void
close_sorter(struct stream *self)
{
	struct sorter *c = (struct sorter *)self;

	c->merged->close(c->merged);
	spill_close(&c->spill);
	free(c->pieces.at);
	free(c);
}

struct stream *
sorter_finish(struct sorter *c)
{
	end_piece(c);
	batch_free(&c->batch);
	/* Some stack's sum may be too large as well: find out before any output. */
	if (c->overflowed)
		replace_top(c, c->pieces.len, c->pieces.at[0].tier);
	c->merged = merge_top(c, c->pieces.len);
	c->stream.next = next;
	c->stream.close = close_sorter;
	return &c->stream;
}

void
sorter_write(struct stream *lines, size_t columns)
{
	while (lines->next(lines))
		writer_line(lines->line.stack, lines->line.count, columns);
	lines->close(lines);
}
