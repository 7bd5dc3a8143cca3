/* A tool's description, from which both its option parser and its --help are made. */
#ifndef COMMON_CLI_HELP_H
#define COMMON_CLI_HELP_H

#include <stdbool.h>
#include <stddef.h>

#define TOOL_VERSION "1.0.0"
/* Options with no letter have keys from here. */
#define KEY_LONG 256
#define TOOL_GROUPS_MAX 10

struct tool_option {
	int key;           /* The letter, if there is one. 0 ends a table. */
	const char *name;  /* The long name, or NULL. */
	const char *value; /* What --help calls the value, or NULL if none is taken. */
	const char *help;
	const char *const *choices; /* The values allowed, ending in NULL; or NULL for any. */
};

struct options;

/* Options that several tools take, and that the library applies. Each has keys of its own. */
struct option_group {
	const struct tool_option *options;
	void (*apply)(struct options *o, int key);
	void (*finish)(struct options *o); /* Called after the last option. May be NULL. */
	void (*check)(void);               /* Called by options_finish. May exit, or be NULL. */
};

struct tool {
	const char *name, *operands, *summary, *example;
	const struct tool_option *options;
	const struct tool_option *family_options; /* Shared with a sibling, or NULL. */
	const struct option_group *groups[TOOL_GROUPS_MAX];
	bool takes_directories; /* As they are: it gives them a meaning of its own. */
	bool takes_command;     /* The operands are a command, at which the options end. */
};

/* These write to standard output, and exit. */
_Noreturn void help_usage(const struct tool *tool, const struct tool_option *options, size_t n);
_Noreturn void help_version(const struct tool *tool);

#endif
