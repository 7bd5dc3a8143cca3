/*
 * What DTrace's and bpftrace's printed aggregates have in common. A record has frames, a line each
 * and the leaf first; keys that are no stack, which name its thread; and at last a count.
 */
#ifndef COMMON_CONVERT_AGGREGATE_H
#define COMMON_CONVERT_AGGREGATE_H

#include "common/cli/read_options.h"
#include "common/convert/native.h"

/* The last members of the struct tool. */
#define AGGREGATE_OPTIONS \
	.operands = "[FILE]...", .family_options = converter_options, \
	.groups = { &level_option, &app_level_option, &header_option, &unit_option }

struct held_line {
	char *text;
	uint64_t number;
};

/* Set the members up to the blank line, and zero the rest. */
struct aggregate {
	struct converter *converter;
	struct native_frame (*parse_frame)(struct text line);
	enum unit unit; /* As far as the text has told. */

	uint64_t interval; /* Likewise, in nanoseconds. */
	bool told_of_message;
	struct place place; /* Of the line that is being read. */
	struct text kind;   /* As in a header. Borrowed. */
	struct ids frames;  /* The labels of the open record. */
	struct buf name, id;
	struct intern lines; /* Each distinct frame is parsed once. */
	struct ids label_of_line;
	VEC(struct held_line) held;
};

typedef void aggregate_reader(void *context, struct text line);

/* Passes each line to a function, and closes the stream. */
void aggregate_read(
    struct aggregate *a, struct byte_stream *input, aggregate_reader *visit, void *context);
/* Keeps a line whose meaning depends on later ones. */
void aggregate_hold(struct aggregate *a, struct text line);
/* Passes the held lines to a function, which must hold no more. */
void aggregate_replay(struct aggregate *a, aggregate_reader *visit, void *context);
void aggregate_forget_held(struct aggregate *a);
/* Warns of the first line that the tracer wrote among the stacks. */
void aggregate_skip_message(struct aggregate *a, struct text line);

/* Returns the id of the line among the lines, which lasts to the end of the record. */
uint32_t aggregate_add_frame(struct aggregate *a, struct text line);
/* Numbers among the keys are the thread's id, and the others its name. */
void aggregate_add_keys(struct aggregate *a, struct text keys, struct text separator);
/* Counts the open record, and starts another. */
void aggregate_end_record(struct aggregate *a, struct text count);
void aggregate_drop_record(struct aggregate *a);
void aggregate_free(struct aggregate *a);

#endif
