/* foldsort: sorts and sums folded stacks. */
#include <inttypes.h>
#include <sys/resource.h>

#include "common/cli/converter_option.h"
#include "common/cli/options.h"
#include "common/cli/read_options.h"
#include "common/cli/write_options.h"
#include "common/folded/writer.h"
#include "common/input/read.h"
#include "common/sort/merge.h"

/* The spare descriptors are the standard three, the output, the spill file, and inherited ones. */
enum { OPEN_MAX_FILES = 16, SPARE_DESCRIPTORS = 10 };
enum { KEY_COUNT_FIRST = KEY_LONG, KEY_MEAN };

static const struct tool_option own_options[] = {
	{ 'm', "merge", NULL, "stream inputs that are already sorted", NULL },
	{ 'c', "check", NULL, "name the first line out of order, and exit 1", NULL },
	{ 'C', NULL, NULL, "like -c, but say nothing", NULL },
	{ KEY_MEAN, "mean", NULL, "write the mean of the runs, not their sum", NULL },
	{ KEY_COUNT_FIRST, "count-first", NULL, "read COUNT STACK, as uniq -c writes it", NULL },
	{ 0 },
};

static const struct tool tool = {
	.name = "foldsort",
	.operands = "[FILE]...",
	.summary = "Sort folded stacks by their bytes, and sum the counts of equal ones.",
	.example = "foldsort -o all.folded monday.folded tuesday.folded.gz",
	.options = own_options,
	.groups = { &diff_options, &strict_option, &spill_options, &header_options,
	    &converter_option },
};

static bool
is_sorted(const char *path, struct reader_options *options, bool silent)
{
	struct stream *in = read_open(path, options);
	const struct line *line = &in->line;
	bool sorted = true;

	if (in->next(in))
		while (sorted && in->next(in))
			sorted = line->order > 0;
	if (!sorted && !silent)
		diag_say("%s:%" PRIu64 ": %s: %s", line->place.file, line->place.line,
		    line->order == 0 ? "repeated" : "out of order", QUOTE(line->stack));
	in->close(in);
	return sorted;
}

/* Each file stands alone, so their headers need not agree. */
static int
check(struct options *o, bool silent)
{
	bool sorted = true;

	for (size_t i = 0; i < o->nfiles; i++)
		runs_add(&o->runs, o->files[i]);
	for (size_t i = 0; i < o->runs.files.len && sorted; i++) {
		struct reader_options options = o->read;

		sorted = is_sorted(o->runs.files.at[i], &options, silent);
	}
	runs_free(&o->runs);
	return sorted ? STATUS_OK : STATUS_NO;
}

static size_t
files_at_once(void)
{
	struct rlimit limit;

	if (getrlimit(RLIMIT_NOFILE, &limit) < 0 ||
	    limit.rlim_cur >= OPEN_MAX_FILES + SPARE_DESCRIPTORS)
		return OPEN_MAX_FILES;
	return (size_t)MAX(limit.rlim_cur, SPARE_DESCRIPTORS + 1) - SPARE_DESCRIPTORS;
}

static struct stream *
merge_files(struct options *o, size_t first, size_t n)
{
	struct stream *inputs[OPEN_MAX_FILES] = { 0 };

	for (size_t i = 0; i < n; i++)
		inputs[i] = read_open(o->files[first + i], &o->read);
	return merge_open(inputs, n);
}

/* With more files than can be open at once, each group is merged, and the sorter joins them. */
static struct stream *
merge_all(struct options *o)
{
	const size_t group = files_at_once();

	o->read.sorted = true;
	if (o->nfiles <= group)
		return merge_files(o, 0, o->nfiles);
	struct sorter *c = sorter_open(&o->spill);
	for (size_t first = 0; first < o->nfiles; first += group) {
		struct stream *in = merge_files(o, first, MIN(group, o->nfiles - first));

		while (in->next(in))
			sorter_add(c, &in->line);
		in->close(in);
	}
	return sorter_finish(c);
}

static struct stream *
sort_all(struct options *o)
{
	struct sorter *c = sorter_open(&o->spill);

	read_files(o->files, o->nfiles, &o->read, sorter_add, c);
	return sorter_finish(c);
}

static void
write_mean(struct options *o)
{
	struct sorter *c = sorter_open(&o->spill);
	const uint32_t runs = (uint32_t)read_runs(&o->runs, &o->read, sorter_add, c, NULL);
	struct stream *lines = sorter_finish(c);

	options_write_header(o, o->read.columns);
	while (lines->next(lines)) {
		const struct count *sums = lines->line.count;

		writer_line(lines->line.stack,
		    (const struct count[]){
			count_divide(sums[BEFORE], runs), count_divide(sums[AFTER], runs) },
		    o->read.columns);
	}
	lines->close(lines);
}

int
main(int argc, char **argv)
{
	struct options o;
	int mode = 0;

	options_init(&o, &tool, argc, argv);
	for (int key = options_next(&o); key != 0; key = options_next(&o)) {
		if (key == KEY_COUNT_FIRST)
			o.read.count_first = true;
		else if (mode == 0 || mode == key)
			mode = key;
		else
			options_misuse(&o, "give only one of -m, -c, -C and --mean");
	}
	o.read.folded_only = mode == 'c' || mode == 'C';
	if (o.read.folded_only && (o.output != NULL || o.header == HEADER_ALWAYS))
		options_misuse(&o, "a check writes nothing, so it takes no -o or -H");
	if (o.read.folded_only) {
		converter_option_check();
		return check(&o, mode == 'C');
	}
	o.runs.averaged = mode == KEY_MEAN;
	options_start(&o);
	if (mode == KEY_MEAN) {
		write_mean(&o);
	} else {
		struct stream *lines = mode == 'm' ? merge_all(&o) : sort_all(&o);

		options_write_header(&o, o.read.columns);
		sorter_write(lines, o.read.columns);
	}
	options_finish(&o);
	return STATUS_OK;
}
