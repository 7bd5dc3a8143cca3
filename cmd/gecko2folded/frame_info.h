/* What a row of the frame table stands for. */
#ifndef GECKO2FOLDED_FRAME_INFO_H
#define GECKO2FOLDED_FRAME_INFO_H

#include "cmd/gecko2folded/thread.h"
#include "common/frame/frame.h"

/* The tables that a thread's samples refer to, wherever the file keeps each. */
struct view {
	const struct table *stacks, *frames, *funcs, *resources, *sources, *originals;
	const struct strings *strings;
	const struct process *process; /* For the categories and the units. */
	const struct process *libs;
	bool raw;
};

/* The texts are borrowed from the tables. */
struct frame_info {
	struct frame frame; /* Its path may be a URL. */
	bool script, relevant_to_script;
	bool has_source;       /* Its path is a source file, and no library. */
	bool address;          /* It has no name but an address. */
	const struct lib *lib; /* For an address: the library that holds it, or NULL. */
	uint64_t offset;
};

/* Parses a location string of a raw file. */
struct frame_info raw_parse_location(struct text location);
/* Drops the "[3]" with which Gecko numbers a script's source, differently in each run. */
struct text raw_without_source_number(struct text location);
/* Whether the text is "0x" and an address. */
bool raw_parse_address(struct text t, uint64_t *address);
/* For files that predate "relevantForJS": tells from a label, and may shorten it. */
void raw_guess_relevance(struct frame_info *f);
struct frame_info raw_frame_info(const struct view *v, uint32_t frame);

struct frame_info processed_frame_info(const struct view *v, uint32_t frame);
/* Whether the frame's "category" cell means anything. */
bool processed_has_category(const struct view *v, uint32_t frame);

/* Returns the line that a frame was running, in its function's file, or NO_POSITION. */
int64_t view_running_line(const struct view *v, uint32_t frame);
/* Returns the string that a cell names. A null is an error. */
struct text view_string(
    const struct view *v, const struct table *t, enum column column, size_t row);

#endif
