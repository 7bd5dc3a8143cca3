#include "common/cli/options.h"

#include <stdio.h>
#include <unistd.h>

#include "common/io/output.h"
#include "common/io/sys.h"

enum { KEY_VERSION = KEY_LONG };

static const struct tool_option basic_table[] = {
	{ 'o', "output", "FILE", "write FILE, only on success; gzip it if *.gz", NULL },
	{ 'q', "quiet", NULL, "show no warnings or progress", NULL },
	{ 'h', "help", NULL, "show this help", NULL },
	{ KEY_VERSION, "version", NULL, "show the version", NULL },
	{ 0 },
};

static void
apply_basic(struct options *o, int key)
{
	if (key == 'h')
		help_usage(o->tool, o->all, o->n);
	if (key == KEY_VERSION)
		help_version(o->tool);
	if (key == 'q')
		diag_be_quiet();
	else if (o->value[0] == '\0')
		options_bad_value(o, "a file name");
	else
		o->output = o->value;
}

static const struct option_group basic_options = { basic_table, apply_basic, NULL, NULL };

/* To getopt, an option is its letter, or else KEY_LONG plus its place. Returns n for none. */
static size_t
find_option(const struct options *o, int code)
{
	size_t i = code >= KEY_LONG ? (size_t)code - KEY_LONG : 0;

	while (code < KEY_LONG && i < o->n && o->all[i].key != code)
		i++;
	return i;
}

static void
add_options(struct options *o, const struct tool_option *table, const struct option_group *owner)
{
	for (; table != NULL && table->key != 0; table++) {
		const bool has_letter = table->key < KEY_LONG;
		const size_t letters = strlen(o->letters);

		if (o->n == OPTIONS_MAX || (has_letter && find_option(o, table->key) < o->n))
			die("the tool has too many options, or two with one letter");
		if (table->name != NULL)
			o->longs[o->nlongs++] = (struct option){ table->name, table->value != NULL,
				NULL, has_letter ? table->key : KEY_LONG + (int)o->n };
		if (has_letter)
			(void)snprintf(o->letters + letters, sizeof(o->letters) - letters, "%c%s",
			    table->key, table->value != NULL ? ":" : "");
		o->owners[o->n] = owner;
		o->all[o->n++] = *table;
	}
}

void
options_init(struct options *o, const struct tool *tool, int argc, char **argv)
{
	diag_init(tool->name);
	sys_guard_descriptors();
	*o = (struct options){ .tool = tool, .argc = argc, .argv = argv };
	(void)snprintf(o->letters, sizeof(o->letters), "%s:", tool->takes_command ? "+" : "");
	o->read = (struct reader_options){ .columns = 1, .header.unit = UNIT_NONE };
	o->spill.memory = SIZE_MAX;
	o->runs.any_format = true;
	add_options(o, tool->options, NULL);
	add_options(o, tool->family_options, NULL);
	for (size_t i = 0; i < TOOL_GROUPS_MAX && tool->groups[i] != NULL; i++)
		add_options(o, tool->groups[i]->options, tool->groups[i]);
	add_options(o, basic_table, &basic_options);
	opterr = 0;
}

void
options_misuse(const struct options *o, const char *cause)
{
	die("%s; usage: %s [OPTION]... %s (see --help)", cause, o->tool->name, o->tool->operands);
}

void
options_bad_value(const struct options *o, const char *wanted)
{
	die("%s: %s is not %s", o->spelling, QUOTE(text_of(o->value)), wanted);
}

static unsigned
parse_choice(const struct options *o, const char *const *choices)
{
	struct buf wanted = { 0 };

	for (unsigned i = 0; choices[i] != NULL; i++)
		if (strcmp(choices[i], o->value) == 0)
			return i;
	for (unsigned i = 0; choices[i] != NULL; i++)
		buf_printf(&wanted, "%s%s",
		    i == 0                       ? ""
			: choices[i + 1] != NULL ? ", "
						 : " or ",
		    choices[i]);
	options_bad_value(o, buf_string(&wanted));
}

static void
finish(struct options *o)
{
	static char dash[] = "-";
	static char *const standard_input[] = { dash };
	size_t dashes = 0;

	o->files = optind < o->argc ? o->argv + optind : standard_input;
	o->nfiles = optind < o->argc ? (size_t)(o->argc - optind) : 1;
	for (size_t i = 0; i < o->nfiles; i++)
		dashes += strcmp(o->files[i], "-") == 0;
	if (dashes > 1 && !o->tool->takes_command)
		options_misuse(o, "standard input can be read only once");
	for (size_t i = 0; i < TOOL_GROUPS_MAX && o->tool->groups[i] != NULL; i++)
		if (o->tool->groups[i]->finish != NULL)
			o->tool->groups[i]->finish(o);
}

static _Noreturn void
reject(const struct options *o, bool value_missing)
{
	struct buf cause = { 0 };

	if (value_missing)
		buf_printf(&cause, "%s needs a value", o->argv[optind - 1]);
	else if (find_option(o, optopt) < o->n)
		buf_printf(&cause, "%s takes no value", o->argv[optind - 1]);
	else if (optopt != 0)
		buf_printf(&cause, "unknown option -%c", optopt);
	else
		buf_printf(&cause, "unknown option %s", o->argv[optind - 1]);
	options_misuse(o, buf_string(&cause));
}

int
options_next(struct options *o)
{
	for (;;) {
		int long_index = -1;
		const int code = getopt_long(o->argc, o->argv, o->letters, o->longs, &long_index);
		const size_t i = find_option(o, code);

		if (code == -1) {
			finish(o);
			return 0;
		}
		if (i >= o->n)
			reject(o, code == ':');
		if (long_index >= 0)
			(void)snprintf(o->spelling, sizeof(o->spelling), "--%s", o->all[i].name);
		else
			(void)snprintf(o->spelling, sizeof(o->spelling), "-%c", code);
		o->value = optarg != NULL ? optarg : "";
		if (o->all[i].choices != NULL)
			o->choice = parse_choice(o, o->all[i].choices);
		if (o->owners[i] == NULL)
			return o->all[i].key;
		o->owners[i]->apply(o, o->all[i].key);
	}
}

void
options_start(struct options *o)
{
	output_open(o->output);
	if (!o->tool->takes_directories) {
		for (size_t i = 0; i < o->nfiles; i++)
			runs_add(&o->runs, o->files[i]);
		o->files = o->runs.files.at;
		o->nfiles = o->runs.files.len;
	}
	for (size_t i = 0; i < o->nfiles; i++)
		if (strcmp(o->files[i], "-") != 0 && access(o->files[i], R_OK) < 0)
			die_errno(o->files[i]);
}

void
options_finish(struct options *o)
{
	for (size_t i = 0; i < TOOL_GROUPS_MAX && o->tool->groups[i] != NULL; i++)
		if (o->tool->groups[i]->check != NULL)
			o->tool->groups[i]->check();
	output_close();
	runs_free(&o->runs);
}
