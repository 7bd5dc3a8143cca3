/* All that foldrun knows of profilers: which one suits a command, and how to start it. */
#ifndef FOLDRUN_PROFILERS_H
#define FOLDRUN_PROFILERS_H

#include "common/io/paths.h"

enum { PROFILER_WORDS_MAX = 16 };

struct profiler {
	/* In these, {out} is the profile's path, and {status} a file for the command's status. */
	const char *words[PROFILER_WORDS_MAX];
	/* If set, the words are a program that starts the command, and this says how to get it. */
	const char *to_install;
	/* Otherwise they follow the command's name, or this word if it comes next. */
	const char *subcommand;
	const char *if_interrupted; /* Why Ctrl-C may leave no profile, or NULL. */
	bool by_clock;              /* It samples by the clock, although its profile says "cpu". */
};

/* The names for --with, in the order of the table. NULL ends them. */
extern const char *const profiler_names[];
extern const struct profiler profilers[];

/* Whether the command writes a profile by itself, to {out}. */
bool profiler_is_own(char *const *command);
const struct profiler *profiler_for(char *const *command);
/* Returns the words to execute, with a NULL after them. The caller frees them. */
struct paths profiler_command(
    const struct profiler *p, char *const *command, const char *out, const char *status);

#endif
