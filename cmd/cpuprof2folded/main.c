/* cpuprof2folded: converts the CPU and heap profiles of V8 and its relatives. */
#include "cmd/cpuprof2folded/document.h"
#include "common/cli/values.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { KEY_MAX_GAP = CONVERTER_KEY_END, KEY_HOT_LINES };

static const char *const weight_names[] = { "time", "deltas", "samples", NULL };

static const struct tool_option own_options[] = {
	{ 'w', "weight", "WEIGHT", "what a sample counts for (default time)", weight_names },
	{ KEY_MAX_GAP, "max-gap", "N", "a gap over N medians is idle (default 10 for Bun)", NULL },
	CONVERTER_LINES_OPTION("split each leaf over the lines that were running"),
	{ KEY_HOT_LINES, "hot-lines", NULL, "add comments that give self weight by line", NULL },
	{ 0 },
};

static const struct tool tool = {
	.name = "cpuprof2folded",
	.operands = "[FILE]...",
	.summary = "Fold a .cpuprofile, Chrome trace or .heapprofile, in microseconds or bytes.",
	.example = "cpuprof2folded -H --from 2s app.cpuprofile | foldagg -F table",
	.options = own_options,
	CONVERTER_OPTIONS,
};

static void
apply_option(void *settings, const struct options *o, int key)
{
	struct settings *s = settings;

	s->by_line |= key == CONVERTER_KEY_LINES;
	s->hot_lines |= key == KEY_HOT_LINES;
	s->weight_given |= key == 'w';
	s->max_gap_given |= key == KEY_MAX_GAP;
	if (key == 'w')
		s->weight = (enum weight)o->choice;
	else if (key == KEY_MAX_GAP)
		s->max_gap = options_decimal(o, COUNT_ONE);
	else if (s->by_line && s->hot_lines)
		options_misuse(o, "give only one of --lines and --hot-lines");
	else if (key == 0 && !count_is_zero(s->max_gap) && s->weight != WEIGHT_TIME)
		options_misuse(o, "--max-gap applies only to -w time");
}

static void
finish(struct converter *c, void *settings)
{
	struct settings *s = settings;

	lines_finish(&s->lines, c->stacks);
	hot_lines_describe(&s->hits, c->stacks, &c->comments);
}

int
main(int argc, char **argv)
{
	static const struct converter_type type = { &tool, apply_option, document_read, finish };
	struct settings settings = { 0 };

#ifdef M_MMAP_THRESHOLD
	/* Once a large array is freed, glibc would grow the others by copying, and keep the holes.
	 */
	(void)mallopt(M_MMAP_THRESHOLD, 128 << 10);
#endif
	return converter_main(&type, &settings, argc, argv);
}
