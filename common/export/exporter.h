/* All that exporters share: it reads the inputs as a profile, and names its runs. */
#ifndef COMMON_EXPORT_EXPORTER_H
#define COMMON_EXPORT_EXPORTER_H

#include "common/cli/options.h"
#include "common/profile/profile.h"

/* An exporter's own long options have keys from EXPORT_KEY_END. */
enum { EXPORT_KEY_SPLIT = KEY_LONG, EXPORT_KEY_TITLE, EXPORT_KEY_END };

extern const struct tool_option export_options[];

struct export
{
	struct text title; /* The one given, or else the first input's name. */
	/* Each run has its stacks in order. There is always one, since viewers refuse none. */
	struct profile profile;
	bool split, short_names;
};

/* What an exporter supplies. Both functions get the settings that export_main was given. */
struct exporter {
	/* With export_options as its family's, each file is a run. Otherwise all are one. */
	const struct tool *tool;
	void (*option)(void *settings, const struct options *o, int key); /* May be NULL. */
	void (*write)(const struct export *e, void *settings);
	bool binary; /* The output is gzipped, and never goes to a terminal. */
};

/* Appends what a viewer is to call a run. */
void export_run_name(struct buf *out, const struct export *e, const struct run *run);
/* Returns the exit status. */
int export_main(const struct exporter *exporter, void *settings, int argc, char **argv);

#endif
