#include "common/sort/sorter.h"

#include "common/folded/writer.h"
#include "common/sort/batch.h"
#include "common/sort/merge.h"

/*
 * Lines that arrive mostly in order go straight into runs, and others through a batch. Credit
 * tells the two apart: a line in order earns one, and one out of order costs DESCENT_COST.
 *
 * Runs form a stack. FAN_IN runs of one tier merge into one of the next, which shrinks them,
 * as nearer neighbours share more. Those on disk have tiers from DISK_TIER, and lie lowest.
 */
enum { CREDIT_MAX = 256, DESCENT_COST = 8, FAN_IN = 16, DISK_TIER = 64 };
/* Sorting reads the start of each line many times, so those should fit in a core's own cache. */
enum { BATCH_BYTES = 4 << 20, BATCH_LINES = 8192 };

struct tiered_run {
	struct packed_lines run;
	unsigned tier;
};

struct sorter {
	struct stream stream;
	struct stream *merged;
	size_t batch_limit, run_limit;
	struct spill spill;

	int credit;
	bool direct;
	struct batch batch;
	struct packed_lines open;
	VEC(struct tiered_run) runs;
	uint64_t run_memory;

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
	c->run_limit = options->memory - c->batch_limit;
	c->spill.directory = options->directory;
	c->credit = 2 * DESCENT_COST;
	c->direct = true;
	return c;
}

/* Takes the top n runs off the stack. */
static struct stream *
merge_top(struct sorter *c, size_t n)
{
	VEC(struct stream *) inputs = { 0 };

	for (; n > 0; n--) {
		struct packed_lines *run = &c->runs.at[--c->runs.len].run;

		if (run->spill == NULL)
			c->run_memory -= run->bytes;
		VEC_PUSH(inputs, packed_open(run, c->overflow));
	}
	struct stream *merged = merge_open(inputs.at, inputs.len);
	free(inputs.at);
	return merged;
}

static void
push(struct sorter *c, struct packed_lines run, unsigned tier)
{
	if (run.spill == NULL)
		c->run_memory += run.bytes;
	VEC_PUSH(c->runs, (struct tiered_run){ run, tier });
}

static void
replace_top(struct sorter *c, size_t n, unsigned tier)
{
	struct stream *merged = merge_top(c, n);
	struct packed_lines run = { .spill = tier >= DISK_TIER ? &c->spill : NULL };

	while (merged->next(merged))
		packed_add(&run, &merged->line);
	merged->close(merged);
	packed_seal(&run);
	push(c, run, tier);
}

static size_t
count_top(const struct sorter *c, unsigned highest_tier)
{
	size_t n = 0;

	while (n < c->runs.len && c->runs.at[c->runs.len - 1 - n].tier <= highest_tier)
		n++;
	return n;
}

static void
end_run(struct sorter *c)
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
	packed_spill(&VEC_LAST(c->runs).run, &c->spill);
	VEC_LAST(c->runs).tier = DISK_TIER;
	c->run_memory = 0;
}

static void
start_run(struct sorter *c)
{
	end_run(c);
	if (c->run_memory > c->run_limit)
		spill_memory(c);
	while (c->runs.len > 0 && count_top(c, VEC_LAST(c->runs).tier) >= FAN_IN)
		replace_top(c, FAN_IN, VEC_LAST(c->runs).tier + 1);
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
		start_run(c);
	if (c->direct)
		packed_add(&c->open, line);
	else
		batch_add(&c->batch, line);
	if (c->direct
		? c->run_memory + c->open.bytes > c->run_limit
		: batch_memory(&c->batch) > c->batch_limit || c->batch.items.len == BATCH_LINES)
		start_run(c);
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
	free(c->runs.at);
	free(c);
}

struct stream *
sorter_finish(struct sorter *c)
{
	end_run(c);
	batch_free(&c->batch);
	/* Some stack's sum may be too large as well: find out before any output. */
	if (c->overflowed)
		replace_top(c, c->runs.len, c->runs.at[0].tier);
	c->merged = merge_top(c, c->runs.len);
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
