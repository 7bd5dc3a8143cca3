/* All that exporters share: it reads the inputs, and groups their stacks into named profiles. */
#ifndef COMMON_EXPORT_EXPORTER_H
#define COMMON_EXPORT_EXPORTER_H

#include "common/cli/options.h"
#include "common/profile/call_tree.h"

/* An exporter's own long options have keys from EXPORT_KEY_END. */
enum { EXPORT_KEY_SPLIT = KEY_LONG, EXPORT_KEY_TITLE, EXPORT_KEY_END };

extern const struct tool_option export_options[];

struct export_sample {
	struct count weight;
	uint32_t node;
};

struct export_profile {
	struct buf name;
	VEC(struct export_sample) samples; /* In the order of their stacks. */
	struct count total;
};

struct export
{
	struct text title; /* The one given, or else the first input's name. */
	const struct header *header;
	size_t columns;
	VEC(struct export_profile) profiles; /* Never empty, since viewers refuse that. */
	struct call_tree tree;
	struct intern frames; /* The tree's labels. */
	bool split;
};

/* What an exporter supplies. Both functions get the settings that export_main was given. */
struct exporter {
	/* With export_options as its family's, each file is a profile. Otherwise all are one. */
	const struct tool *tool;
	void (*option)(void *settings, const struct options *o, int key); /* May be NULL. */
	void (*write)(const struct export *e, void *settings);
	bool binary; /* The output is gzipped, and never goes to a terminal. */
};

/* Returns the exit status. */
int export_main(const struct exporter *exporter, void *settings, int argc, char **argv);

#endif
