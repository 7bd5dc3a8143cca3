/* The command line. Options that several tools take come in groups, which a tool lists. */
#ifndef COMMON_CLI_OPTIONS_H
#define COMMON_CLI_OPTIONS_H

#include <getopt.h>

#include "common/cli/help.h"
#include "common/folded/reader.h"
#include "common/frame/level.h"
#include "common/input/runs.h"
#include "common/sort/sorter.h"

#define OPTIONS_MAX 40

struct options {
	/* The shared options. A tool may change a default after options_init. */
	const char *output, *base;
	struct reader_options read;
	struct sorter_options spill;
	enum level level;
	enum { HEADER_UNSAID, HEADER_ALWAYS, HEADER_NEVER, HEADER_AS_INPUT } header;

	/* The option that options_next returned last. */
	const char *value;
	unsigned choice;
	char spelling[32];

	/* The operands, once options_next has returned 0: "-" if there were none. */
	char *const *files;
	size_t nfiles;
	struct runs runs; /* The same files, after options_start. */

	const struct tool *tool;
	int argc;
	char **argv;
	size_t n, nlongs;
	struct tool_option all[OPTIONS_MAX];
	const struct option_group *owners[OPTIONS_MAX]; /* NULL for the tool itself. */
	struct option longs[OPTIONS_MAX + 1];
	char letters[2 * OPTIONS_MAX + 3];
};

/* Call it first in main. */
void options_init(struct options *o, const struct tool *tool, int argc, char **argv);
/* Returns the key of the next option that is the tool's own, or 0 after the last. */
int options_next(struct options *o);
/* Exits, saying that the value of the last option is not what is wanted. */
_Noreturn void options_bad_value(const struct options *o, const char *wanted);
/* Exits with the cause and the usage. */
_Noreturn void options_misuse(const struct options *o, const char *cause);
/*
 * Replaces each directory among the operands with its files, checks that they can be read, and
 * opens the output: all before any long work.
 */
void options_start(struct options *o);
/* Call it last: it closes the output, which makes the -o file appear. */
void options_finish(struct options *o);

#endif
