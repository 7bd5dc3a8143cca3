#include "cmd/foldrun/fold.h"

#include "common/cli/converter_option.h"
#include "common/folded/writer.h"
#include "common/input/detect.h"
#include "common/input/read.h"
#include "common/io/input.h"
#include "common/sort/sorter.h"

enum { WHOLE_SHARE = 1000000 };

/*
 * On a shared CPU, a profiler that samples by the clock also counts the turns of other programs.
 * The run's own share is its CPU time over the time in which it wanted the CPU. That is the elapsed
 * time less the idle time or, if it is more, the weight of all its threads.
 */
static uint32_t
own_share(const struct run *r, const struct header *h, struct count total)
{
	const struct header_side *side = &h->sides[0];
	const bool by_clock =
	    r->profiler->by_clock || text_listed("time|wall", text_of(side->kind), text_equal);
	const double cpu = (double)r->outcome.cpu_us;
	const double idle = count_real(side->figure[FIGURE_IDLE]) * unit_microseconds(h->unit);
	const double wanted =
	    MAX((double)r->outcome.wall_us - idle, count_real(total) * unit_microseconds(h->unit));

	if (r->cpu < 0 || !by_clock || wanted <= cpu)
		return WHOLE_SHARE;
	return 1 + (uint32_t)(WHOLE_SHARE * cpu / wanted);
}

/* Parts of a microsecond would only lengthen the text. */
static struct count
scale(struct count weight, uint32_t share, enum unit unit)
{
	if (share == WHOLE_SHARE)
		return weight;
	if (unit == UNIT_NS || unit == UNIT_US)
		return count_of(count_scale(weight, count_of(share), count_of(WHOLE_SHARE)));
	weight = count_divide(weight, WHOLE_SHARE);
	(void)count_multiply(&weight, share);
	return weight;
}

static void
set_figure(struct header_side *side, enum figure figure, uint64_t value)
{
	side->has[figure] = true;
	side->figure[figure] = count_of(value);
}

/* Whether the converter is given --from, --to or --thread, however abbreviated. */
static bool
keeps_a_part(void)
{
	for (size_t i = 0; i < read_words.len; i++)
		if (text_listed("--f|--to|--th|-t", text_of(read_words.at[i]), text_starts))
			return true;
	return false;
}

static bool
is_folded_text(const char *path)
{
	struct byte_stream *input = input_open(path);
	const bool folded = detect_format(input, true) == NULL;

	bytes_close(input);
	return folded;
}

/* It is strict, since a part that was skipped or cut off would make the run look faster. */
static void
read_file(const char *path, struct reader_options *options, struct sorter *sorter)
{
	options->strict = true;
	struct stream *in = read_open(path, options);

	/* A converter has checked its input, and may find no samples in a short-lived worker's. */
	options->strict = is_folded_text(path);
	while (in->next(in))
		sorter_add(sorter, &in->line);
	in->close(in);
}

struct folded_run
fold_read(const struct run *r, uint64_t round)
{
	struct reader_options options = { .columns = 1, .header.unit = UNIT_NONE };
	struct sorter *sorter = sorter_open(&(const struct sorter_options){ .memory = SIZE_MAX });
	struct runs found = { 0 };

	runs_add(&found, r->profile.at);
	for (size_t i = 0; i < found.files.len; i++)
		read_file(found.files.at[i], &options, sorter);
	runs_free(&found);
	converter_option_check();

	const struct count total = sorter_total(sorter, 0);
	struct folded_run f = { options.header, sorter_finish(sorter),
		own_share(r, &options.header, total) };
	struct header_side *side = &f.header.sides[0];

	if (count_is_zero(total))
		run_fail(r, "left a profile with no samples; it may have ended too soon");
	side->figure[FIGURE_IDLE] = scale(side->figure[FIGURE_IDLE], f.share, f.header.unit);
	/* It says what a sample is worth, so it shrinks only if the counts are times. */
	if (f.header.unit != UNIT_SAMPLES)
		side->figure[FIGURE_INTERVAL_US] =
		    scale(side->figure[FIGURE_INTERVAL_US], f.share, UNIT_US);
	set_figure(side, FIGURE_CPU_US, r->outcome.cpu_us);
	set_figure(side, FIGURE_WALL_US, r->outcome.wall_us);
	if (keeps_a_part())
		header_forget_times(side);
	set_figure(side, FIGURE_ROUND, round);
	side->has[FIGURE_ROUND] = round > 0;
	return f;
}

void
fold_write(const struct folded_run *f)
{
	header_write(&f->header, 1);
	while (f->lines->next(f->lines)) {
		const struct line *line = &f->lines->line;
		const struct count weight = scale(line->count[0], f->share, f->header.unit);

		writer_line(line->stack, &weight, 1);
	}
	f->lines->close(f->lines);
}
