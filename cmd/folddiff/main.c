/* folddiff: puts two profiles side by side, as difffolded.pl does. */

#include "cmd/folddiff/gather.h"
#include "common/base/arithmetic.h"
#include "common/cli/app_option.h"
#include "common/cli/converter_option.h"
#include "common/cli/level_option.h"
#include "common/cli/read_options.h"
#include "common/cli/write_options.h"
#include "common/compare/sampling.h"
#include "common/folded/writer.h"
#include "common/frame/frame.h"
#include "common/input/read.h"
#include "common/report/numbers.h"
#include "common/sort/merge.h"

/* How many lines that did not pair are looked at, to see whether frames have paths. */
enum { LINES_INSPECTED = 1000 };
enum { KEY_SWAP = KEY_LONG, KEY_SORTED };

static const struct tool_option own_options[] = {
	{ 'n', "normalize", NULL, "scale the first column to the second's total", NULL },
	{ 's', "strip-hex", NULL, "write 0x... for each hexadecimal number", NULL },
	{ 'p', "pair", NULL, "match functions although paths and lines changed", NULL },
	{ 'v', "verbose", NULL, "tell the totals and the share that paired", NULL },
	{ KEY_SWAP, "swap", NULL, "swap FILE1 and FILE2 first", NULL },
	{ KEY_SORTED, "sorted", NULL, "stream sorted inputs, in constant memory", NULL },
	{ 0 },
};

static const struct tool tool = {
	.name = "folddiff",
	.operands = "FILE1 FILE2",
	.summary = "Write each stack of two profiles with both its counts.",
	.example = "cpuprof2folded new.cpuprofile | folddiff -p base.folded - | foldmd -d -u us",
	.options = own_options,
	.groups = { &level_option, &strict_option, &spill_options, &header_options,
	    &converter_option, &app_level_option },
	.takes_directories = true,
};

struct diff {
	bool normalize, verbose, swap, sorted;
	struct respelling how;
	struct runs sides[COLUMNS];
	size_t divisors[COLUMNS];    /* What turns the sum of a side's runs into their mean. */
	struct count scale[COLUMNS]; /* The totals, if the first column is to be scaled; else 0. */

	struct count total[COLUMNS], paired[COLUMNS];
	bool overflowed, has_paths;
	unsigned inspected;
};

static inline void
observe(struct diff *d, const struct line *line)
{
	const bool paired =
	    !count_is_zero(line->count[BEFORE]) && !count_is_zero(line->count[AFTER]);

	for (size_t i = 0; i < COLUMNS; i++) {
		d->overflowed |= !count_add(&d->total[i], line->count[i]);
		if (paired)
			(void)count_add(&d->paired[i], line->count[i]);
	}
	if (!paired && !d->has_paths && d->inspected < LINES_INSPECTED) {
		const struct frame leaf = frame_parse(frame_leaf(line->stack));

		d->has_paths = frame_has_location(&leaf);
		d->inspected++;
	}
}

static void
comment(const struct diff *d)
{
	const double all = count_real(d->total[BEFORE]) + count_real(d->total[AFTER]);
	const double share = all > 0
	    ? 100 * (count_real(d->paired[BEFORE]) + count_real(d->paired[AFTER])) / all
	    : 0;
	char totals[COLUMNS][COUNT_TEXT_MAX] = { "" };

	for (size_t i = 0; i < COLUMNS; i++)
		(void)count_format(totals[i], number_round_mean(d->total[i]));
	if (d->verbose && d->overflowed)
		diag_say("a total is past the limit of " COUNT_LIMIT);
	else if (d->verbose)
		diag_say("totals %s and %s; %.1f%% of the weight is in stacks that both sides have",
		    totals[BEFORE], totals[AFTER], share);
	if (!d->how.pair && d->has_paths && share < 25 && !d->overflowed &&
	    !count_is_zero(d->total[BEFORE]) && !count_is_zero(d->total[AFTER]))
		diag_warn(
		    "only %.1f%% of the weight pairs; if paths or lines changed between the builds, try -p",
		    share);
}

static struct stream *
merge_sorted(struct options *o, const struct diff *d)
{
	struct stream *inputs[COLUMNS];

	if (d->sides[BEFORE].files.len + d->sides[AFTER].files.len > COLUMNS)
		options_misuse(o, "--sorted takes one file a side; merge others with foldsort -m");
	o->read.sorted = true;
	for (size_t side = 0; side < COLUMNS; side++) {
		o->read.swap = side == AFTER;
		inputs[side] = read_open(d->sides[side].files.at[0], &o->read);
	}
	return merge_open(inputs, COLUMNS);
}

static struct count
mean(const struct diff *d, size_t side, struct count sum)
{
	return d->divisors[side] > 1 ? count_divide(sum, (uint32_t)d->divisors[side]) : sum;
}

static struct stream *
open_both(struct options *o, struct diff *d)
{
	for (size_t side = 0; side < COLUMNS; side++) {
		d->sides[side] = (struct runs){ .strict = o->read.strict, .averaged = true };
		runs_add(&d->sides[side], o->files[side != d->swap]);
	}
	if (d->sorted)
		return merge_sorted(o, d);
	struct sorter *c = gather(o, d->sides, &d->how, d->divisors);
	for (size_t side = 0; side < COLUMNS && d->normalize; side++)
		d->scale[side] = mean(d, side, sorter_total(c, side));
	return sorter_finish(c);
}

static void
check_rates(const struct header *h)
{
	const struct run sides[] = { { .header = h->sides[BEFORE], .side = BEFORE },
		{ .header = h->sides[AFTER], .side = AFTER } };

	sampling_check_rates(h->unit, sides, COLUMNS);
}

static void
write_diff(struct diff *d, struct stream *lines)
{
	const bool scaled = !count_is_zero(d->scale[BEFORE]) &&
	    count_compare(d->scale[BEFORE], d->scale[AFTER]) != 0;

	while (lines->next(lines)) {
		struct line line = lines->line;

		for (size_t side = 0; side < COLUMNS; side++)
			line.count[side] = mean(d, side, line.count[side]);
		observe(d, &line);
		if (scaled)
			line.count[BEFORE] = count_of(
			    count_scale(line.count[BEFORE], d->scale[AFTER], d->scale[BEFORE]));
		writer_line(line.stack, line.count, COLUMNS);
	}
	lines->close(lines);
}

int
main(int argc, char **argv)
{
	struct options o;
	struct diff d = { 0 };

	options_init(&o, &tool, argc, argv);
	for (int key = options_next(&o); key != 0; key = options_next(&o)) {
		d.normalize |= key == 'n';
		d.how.strip_hex |= key == 's';
		d.how.pair |= key == 'p';
		d.verbose |= key == 'v';
		d.swap |= key == KEY_SWAP;
		d.sorted |= key == KEY_SORTED;
	}
	d.how.level = o.level;
	if (o.nfiles != 2)
		options_misuse(&o, "two files are needed");
	if (d.sorted && (d.normalize || d.how.strip_hex || d.how.pair || o.level != LEVEL_FRAME))
		options_misuse(&o, "--sorted cannot be used with -n, -s, -g or -p");
	options_start(&o);
	struct stream *lines = open_both(&o, &d);

	if (!d.normalize)
		check_rates(&o.read.header);
	options_write_header(&o, COLUMNS);
	write_diff(&d, lines);
	for (size_t side = 0; side < COLUMNS; side++)
		runs_free(&d.sides[side]);
	options_finish(&o);
	comment(&d);
	return STATUS_OK;
}
