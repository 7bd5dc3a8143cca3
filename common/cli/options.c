#include "common/cli/options.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "common/io/output.h"
#include "common/io/sys.h"

#define DEFAULT_MEMORY ((size_t)1 << 30)

enum { KEY_STRICT = KEY_LONG + 1000, KEY_SWAP, KEY_NO_DIFF, KEY_VERSION };

static const struct {
	unsigned group; /* 0 for every tool. */
	struct tool_option option;
} shared[] = {
	{ TAKES_LEVEL, { 'g', "by", "LEVEL", "what counts as the same frame", level_names } },
	{ TAKES_UNIT, { 'u', "unit", "UNIT", "what the counts measure", unit_names } },
	{ TAKES_DIFF, { 'd', "diff", NULL, "lines have two counts: before and after", NULL } },
	{ TAKES_DIFF, { KEY_SWAP, "swap", NULL, "lines have two counts: after and before", NULL } },
	{ TAKES_NO_DIFF,
	    { KEY_NO_DIFF, "no-diff", NULL, "lines have one count, even after a number", NULL } },
	{ TAKES_STRICT,
	    { KEY_STRICT, "strict", NULL, "fail on a line with no count, or on empty input",
		NULL } },
	{ TAKES_SPILL,
	    { 'S', "buffer-size", "SIZE", "memory for stacks before spilling (default 1G)",
		NULL } },
	{ TAKES_SPILL, { 'T', "temporary-directory", "DIR", "spill to DIR, not to TMPDIR", NULL } },
	{ 0, { 'o', "output", "FILE", "write FILE, only on success; gzip it if *.gz", NULL } },
	{ 0, { 'q', "quiet", NULL, "show no warnings or progress", NULL } },
	{ 0, { 'h', "help", NULL, "show this help", NULL } },
	{ 0, { KEY_VERSION, "version", NULL, "show the version", NULL } },
};

static void
add_options(struct options *o, const struct tool_option *table)
{
	for (; table != NULL && table->key != 0; table++)
		o->all[o->n++] = *table;
}

static void
prepare_getopt(struct options *o)
{
	struct option *next_long = o->longs;
	char *next_letter = o->letters;

	*next_letter++ = ':';
	for (size_t i = 0; i < o->n; i++) {
		const struct tool_option *option = &o->all[i];

		if (option->name != NULL)
			*next_long++ = (struct option){ option->name, option->value != NULL, NULL,
				option->key };
		if (option->key >= KEY_LONG)
			continue;
		*next_letter++ = (char)option->key;
		if (option->value != NULL)
			*next_letter++ = ':';
	}
	opterr = 0;
}

void
options_init(struct options *o, const struct tool *tool, int argc, char **argv)
{
	const char *tmpdir = getenv("TMPDIR");

	diag_init(tool->name);
	sys_guard_descriptors();
	*o = (struct options){ .tool = tool, .argc = argc, .argv = argv, .unit = UNIT_NONE };
	o->read.columns = 1;
	o->spill.memory = DEFAULT_MEMORY;
	o->spill.directory = tmpdir != NULL && tmpdir[0] != '\0' ? tmpdir : "/tmp";
	add_options(o, tool->options);
	add_options(o, tool->family_options);
	for (size_t i = 0; i < LENGTH(shared); i++)
		if (shared[i].group == 0 || (shared[i].group & tool->takes) != 0)
			o->all[o->n++] = shared[i].option;
	prepare_getopt(o);
}

void
options_misuse(const struct options *o, const char *cause)
{
	die("%s; usage: %s [OPTION]... %s (see --help)", cause, o->tool->name, o->tool->operands);
}

static _Noreturn void
bad_value(const struct options *o, const char *wanted)
{
	die("%s: %s is not %s", o->spelling, QUOTE(text_of(o->value)), wanted);
}

uint64_t
options_number(const struct options *o, uint64_t least, uint64_t most)
{
	char wanted[80];
	uint64_t n = 0;

	if (text_to_unsigned(text_of(o->value), 10, &n) && n >= least && n <= most)
		return n;
	(void)snprintf(
	    wanted, sizeof(wanted), "a whole number from %" PRIu64 " to %" PRIu64, least, most);
	bad_value(o, wanted);
}

static struct count
parse_decimal(const struct options *o, struct text t, uint64_t most)
{
	char wanted[80];
	struct count c;

	if (count_parse(t, 0, &c) == COUNT_OK && count_compare(c, count_of(most)) <= 0)
		return c;
	(void)snprintf(wanted, sizeof(wanted), "a number from 0 to %" PRIu64, most);
	bad_value(o, wanted);
}

struct count
options_decimal(const struct options *o, uint64_t most)
{
	return parse_decimal(o, text_of(o->value), most);
}

struct count
options_percent(const struct options *o, uint64_t most)
{
	const struct text t = text_of(o->value);

	return parse_decimal(o, text_slice(t, 0, t.len - text_ends(t, TEXT("%"))), most);
}

/* Returns the bytes that a suffix of sort(1) stands for, or 0. */
static uint64_t
size_unit(struct text suffix)
{
	static const char letters[] = "bkmgtpe";

	if (suffix.len == 0)
		return 1024;
#ifdef _SC_PHYS_PAGES
	if (TEXT_IS(suffix, "%") && sysconf(_SC_PHYS_PAGES) > 0)
		return (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE) / 100;
#endif
	const char *letter = suffix.len == 1 ? strchr(letters, suffix.ptr[0] | ' ') : NULL;
	return letter != NULL ? (uint64_t)1 << 10 * (letter - letters) : 0;
}

static size_t
parse_size(const struct options *o)
{
	const struct text t = text_of(o->value);
	const size_t digits = text_span(t, is_digit);
	const uint64_t unit = size_unit(text_from(t, digits));
	uint64_t n = 0;

	if (unit == 0 || !text_to_unsigned(text_slice(t, 0, digits), 10, &n) ||
	    n > UINT64_MAX / unit)
		bad_value(o, "a size, such as 512K, 64M or 2G");
	return (size_t)MIN(n * unit, SIZE_MAX);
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
	bad_value(o, buf_string(&wanted));
}

/* Returns false for an option that is the tool's own. */
static bool
apply_shared(struct options *o, int key)
{
	switch (key) {
	case 'g':
		o->level = (enum level)o->choice;
		return true;
	case 'u':
		o->unit = (enum unit)o->choice;
		return true;
	case 'd':
	case KEY_SWAP:
		o->read.columns = 2;
		o->read.swap |= key == KEY_SWAP;
		return true;
	case KEY_NO_DIFF:
		o->no_diff = true;
		return true;
	case KEY_STRICT:
		o->read.strict = true;
		return true;
	case 'S':
		o->spill.memory = parse_size(o);
		return true;
	case 'T':
		if (o->value[0] == '\0')
			bad_value(o, "a directory");
		o->spill.directory = o->value;
		return true;
	case 'o':
		if (o->value[0] == '\0')
			bad_value(o, "a file name");
		o->output = o->value;
		return true;
	case 'q':
		diag_be_quiet();
		return true;
	case 'h':
		help_usage(o->tool, o->all, o->n);
	case KEY_VERSION:
		help_version(o->tool);
	default:
		return false;
	}
}

static void
finish(struct options *o)
{
	static char dash[] = "-";
	static char *const standard_input[] = { dash };
	const bool has_diff = (o->tool->takes & TAKES_DIFF) != 0;
	size_t dashes = 0;

	o->files = optind < o->argc ? o->argv + optind : standard_input;
	o->nfiles = optind < o->argc ? (size_t)(o->argc - optind) : 1;
	for (size_t i = 0; i < o->nfiles; i++)
		dashes += strcmp(o->files[i], "-") == 0;
	if (dashes > 1)
		options_misuse(o, "standard input can be read only once");
	if (o->no_diff && o->read.columns == 2)
		options_misuse(o, "--no-diff contradicts -d and --swap");
	if (o->no_diff)
		o->read.two_counts = TWO_COUNTS_ACCEPT;
	else if ((o->tool->takes & TAKES_NO_DIFF) != 0)
		o->read.two_counts = has_diff ? TWO_COUNTS_REFUSE_SUGGEST_DIFF : TWO_COUNTS_REFUSE;
	else
		o->read.two_counts = has_diff ? TWO_COUNTS_SUGGEST_DIFF : TWO_COUNTS_WARN;
}

static const struct tool_option *
find_option(const struct options *o, int key)
{
	for (size_t i = 0; i < o->n; i++)
		if (o->all[i].key == key)
			return &o->all[i];
	return NULL;
}

static _Noreturn void
reject(const struct options *o, bool value_missing)
{
	struct buf cause = { 0 };

	if (value_missing)
		buf_printf(&cause, "%s needs a value", o->argv[optind - 1]);
	else if (find_option(o, optopt) != NULL)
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
		const int key = getopt_long(o->argc, o->argv, o->letters, o->longs, &long_index);
		const struct tool_option *option = find_option(o, key);

		if (key == -1) {
			finish(o);
			return 0;
		}
		if (option == NULL)
			reject(o, key == ':');
		if (long_index >= 0)
			(void)snprintf(o->spelling, sizeof(o->spelling), "--%s", option->name);
		else
			(void)snprintf(o->spelling, sizeof(o->spelling), "-%c", key);
		o->value = optarg != NULL ? optarg : "";
		if (option->choices != NULL)
			o->choice = parse_choice(o, option->choices);
		if (!apply_shared(o, key))
			return key;
	}
}

void
options_start(const struct options *o)
{
	for (size_t i = 0; i < o->nfiles; i++)
		if (strcmp(o->files[i], "-") != 0 && access(o->files[i], R_OK) < 0)
			die_errno(o->files[i]);
	output_open(o->output);
}
