/* cpuprof2folded: converts the CPU and heap profiles of V8 and its relatives. */
#include "cmd/cpuprof2folded/document.h"
#include "common/cli/level_option.h"
#include "common/cli/values.h"

enum { KEY_MAX_GAP = SINK_KEY_END, KEY_LINES };

static const char *const weight_names[] = { "time", "deltas", "samples", NULL };

static const struct tool_option own_options[] = {
	{ 'w', "weight", "WEIGHT", "what a sample counts for (default time)", weight_names },
	{ KEY_MAX_GAP, "max-gap", "N", "a gap over N medians is idle (default 10 for Bun)", NULL },
	{ KEY_LINES, "lines", NULL, "split each leaf over the lines that were running", NULL },
	{ 0 },
};

static const struct tool tool = {
	.name = "cpuprof2folded",
	.operands = "[FILE]...",
	.summary = "Fold a .cpuprofile, Chrome trace or .heapprofile, in microseconds or bytes.",
	.example = "cpuprof2folded app.cpuprofile | foldagg -F table -u us",
	.options = own_options,
	.family_options = sink_options,
	.groups = { &level_option },
};

int
main(int argc, char **argv)
{
	struct options o;
	struct sink sink = { 0 };
	struct fold_options fold = { 0 };

	options_init(&o, &tool, argc, argv);
	for (int key = options_next(&o); key != 0; key = options_next(&o)) {
		if (key == 'w') {
			fold.weight = (enum weight)o.choice;
			fold.weight_given = true;
		} else if (key == KEY_MAX_GAP) {
			fold.max_gap = options_decimal(&o, COUNT_ONE);
			fold.max_gap_given = true;
		} else if (key == KEY_LINES) {
			fold.lines = true;
		} else {
			sink_option(&sink, &o, key);
		}
	}
	if (!count_is_zero(fold.max_gap) && fold.weight != WEIGHT_TIME)
		options_misuse(&o, "--max-gap applies only to -w time");
	sink.level = o.level;
	options_start(&o);
	for (size_t i = 0; i < o.nfiles; i++)
		document_convert(o.files[i], &fold, &sink);
	sink_finish(&sink);
	options_finish(&o);
	return STATUS_OK;
}
