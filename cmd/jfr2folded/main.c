/* jfr2folded: converts the recordings of Java Flight Recorder. */
#include "cmd/jfr2folded/fold.h"

static const struct tool_option own_options[] = {
	{ 'e', "event", "NAME", "what to count (default cpu)", measure_names },
	{ 0 },
};

static const struct tool tool = {
	.name = "jfr2folded",
	.operands = "[FILE]...",
	.summary = "Fold a Java Flight Recorder file, from the JDK or async-profiler.",
	.example = "jfr2folded -H -e alloc app.jfr | foldmd",
	.options = own_options,
	CONVERTER_OPTIONS,
};

static void
apply_option(void *measure, const struct options *o, int key)
{
	if (key == 'e')
		*(enum measure *)measure = (enum measure)o->choice;
}

int
main(int argc, char **argv)
{
	static const struct converter_type type = { &tool, apply_option, fold_recording, NULL };
	enum measure measure = MEASURE_CPU;

	return converter_main(&type, &measure, argc, argv);
}
