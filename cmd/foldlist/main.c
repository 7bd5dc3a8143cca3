/* foldlist: shows the source of functions, with the weight beside each line. */
#include "cmd/foldlist/render.h"
#include "common/cli/converter_option.h"
#include "common/cli/read_options.h"
#include "common/cli/values.h"
#include "common/input/read.h"
#include "common/profile/load.h"

enum { KEY_SOURCE = KEY_LONG };
enum format { FORMAT_TABLE, FORMAT_GREP };

static const char *const format_names[] = { "table", "grep", NULL };

static const struct tool_option own_options[] = {
	{ 'f', "function", "RE", "show the functions that match, not the hottest", NULL },
	{ 'n', "top", "N", "how many functions (default 5; 0: all)", NULL },
	{ KEY_SOURCE, "source", "DIR", "look for sources in DIR; may be repeated", NULL },
	{ 'F', "format", "FORMAT", "what to write (default table)", format_names },
	{ 0 },
};

static const struct tool tool = {
	.name = "foldlist",
	.operands = "[FILE]...",
	.summary = "Show the source of the hottest functions, with the weight of each line.",
	.example = "foldlist -f parse --source ~/src/app app.cpuprofile",
	.options = own_options,
	.groups = { &unit_option, &no_diff_option, &strict_option, &converter_option },
};

int
main(int argc, char **argv)
{
	struct options o;
	struct finder wanted = { 0 };
	struct sources sources = { 0 };
	enum format format = FORMAT_TABLE;
	size_t top = 5;

	options_init(&o, &tool, argc, argv);
	for (int key = options_next(&o); key != 0; key = options_next(&o)) {
		if (key == 'f')
			finder_add(&wanted, "--function", o.value);
		else if (key == 'n')
			top = (size_t)options_number(&o, 0, UINT32_MAX);
		else if (key == 'F')
			format = (enum format)o.choice;
		else if (paths_is_directory(o.value))
			VEC_PUSH(sources.directories, o.value);
		else
			options_bad_value(&o, "a directory");
	}
	options_start(&o);
	read_words.lines = true;
	struct profile p = profile_load(&(const struct profile_source){
	    .operands = &o.runs, .read = &o.read, .division = DIVIDE_BY_FILE });

	if (p.columns != 1)
		die("the input is a diff, whose sides may have different sources; give one side");
	/* The runs are apart only for their headers. Their weights are summed. */
	p.n[0] = 1;
	struct listing l = lines_choose(&p, &wanted, top);

	if (format == FORMAT_TABLE)
		render_table(&l, &sources);
	else
		render_grep(&l, &sources);
	sources_finish(&sources);
	lines_free(&l);
	finder_free(&wanted);
	profile_free(&p);
	options_finish(&o);
	return STATUS_OK;
}
