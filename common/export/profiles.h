/* What both exporters do first: read the inputs, and group their stacks into named profiles. */
#ifndef COMMON_EXPORT_PROFILES_H
#define COMMON_EXPORT_PROFILES_H

#include "common/cli/options.h"
#include "common/stack/call_tree.h"
#include "common/stack/splitter.h"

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

/* Ready when zeroed. */
struct export
{
	bool split;
	const char *title;

	VEC(struct export_profile) profiles; /* Never empty, since viewers refuse that. */
	struct call_tree tree;
	struct intern frames; /* The tree's labels. */
};

/* Applies one of export_options. */
void export_option(struct export *e, const struct options *o, int key);
void export_read(struct export *e, struct options *o);
/* The one given, or else the first input's name. */
struct text export_title(const struct export *e, const struct options *o);
/* Writes the buffer to the output, and empties it, once it is large. */
void export_drain(struct buf *out);
void export_free(struct export *e);

#endif
