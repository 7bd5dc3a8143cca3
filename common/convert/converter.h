/*
 * All that converters share. A converter has options of its own, and a function that reads a file:
 *
 *	struct timeline *t = converter_thread(c, &(struct thread_info){ name, id, "us" });
 *	for each sample, unless t is NULL:
 *		uint32_t node = NONE;
 *		for each frame, from the root:
 *			node = stacks_child(c->stacks, node, stacks_label(c->stacks, &frame));
 *		timeline_add(t, &(struct sample){ node, flags, time, weight });
 *
 * Threads may be open together. Choosing among them, idle time, gaps, windows, --list, the header
 * and the order of the output are seen to here.
 */
#ifndef COMMON_CONVERT_CONVERTER_H
#define COMMON_CONVERT_CONVERTER_H

#include "common/cli/app_option.h"
#include "common/cli/level_option.h"
#include "common/cli/write_options.h"
#include "common/convert/timeline.h"
#include "common/folded/colours.h"

/* A converter's own long options have keys from CONVERTER_KEY_END. */
enum {
	CONVERTER_KEY_WINDOW = KEY_LONG,
	CONVERTER_KEY_IDLE = CONVERTER_KEY_WINDOW + WINDOW_PARTS,
	CONVERTER_KEY_BY_THREAD,
	CONVERTER_KEY_IDS,
	CONVERTER_KEY_LINES,
	CONVERTER_KEY_STRICT,
	CONVERTER_KEY_ADDRESSES,
	CONVERTER_KEY_END
};

extern const struct tool_option converter_options[];

/* An entry in the options of a converter whose format has lines. */
#define CONVERTER_LINES_OPTION(help) \
	{ \
		CONVERTER_KEY_LINES, "lines", NULL, help, NULL \
	}

/* The last members of a converter's struct tool. */
#define CONVERTER_OPTIONS \
	.operands = "[FILE]...", .family_options = converter_options, \
	.groups = { &level_option, &app_level_option, &header_option }

struct converter {
	struct stacks *stacks;
	const char *path;    /* The operand that is being read. */
	const char *file;    /* What messages call it. */
	bool wants_times;    /* Otherwise samples may be untimed, unless their weights are times. */
	struct buf comments; /* Lines to be written before the stacks. */
	enum unit unit;      /* What -u says that the counts are. */
	bool lines;          /* Frames are to have the line that was running. */
	bool self_lines;     /* The converter has found that only the last frame of a stack can. */
	bool lists;          /* No stacks are to be written. */
	bool explained_empty; /* The converter has said why this file gives no stacks. */
};

/* What a converter supplies. Each function gets the settings that converter_main was given. */
struct converter_type {
	const struct tool *tool;
	/* Applies an option. After the last it gets the key 0. May be NULL. */
	void (*option)(void *settings, const struct options *o, int key);
	/* Reads a file, and closes the stream. */
	void (*read)(struct converter *c, struct byte_stream *input, void *settings);
	/* Called after the last file, and before any output. May be NULL. */
	void (*finish)(struct converter *c, void *settings);
};

/* Returns a timeline that lasts to the end of the file, or NULL for a thread that is not needed. */
struct timeline *converter_thread(struct converter *c, const struct thread_info *info);
/* Likewise, but a name and id that this file has given before get the same timeline again. */
struct timeline *converter_find_thread(struct converter *c, const struct thread_info *info);
/*
 * Makes a sample's time of a clock's nanoseconds, which may count from 1970. Returns false if that
 * is over TIME_MAX from the first that this file gave.
 */
bool converter_time(struct converter *c, uint64_t clock, int64_t *time);
/* Whether a sample with these flags may be written. If not, its node need not be found. */
bool converter_needs_stack(const struct converter *c, const struct sample *s);
/* Says that the file is cut off, which is a warning, or an error under --strict. */
void converter_cut_off(const struct converter *c, const char *message);
/* Warns of how many times something happened in the file, if it did. */
void converter_warn_count(const struct converter *c, const char *what, uint64_t n);
/* Warns if n of all the stacks are truncated, and names the option to record with. */
void converter_warn_truncated(
    const struct converter *c, uint64_t n, uint64_t all, const char *option);
/* Returns the exit status. */
int converter_main(const struct converter_type *type, void *settings, int argc, char **argv);

/* Takes the next line of a text, without its colours. Returns false at the end. */
static inline bool
converter_take_line(struct line_reader *r, struct text *line)
{
	while (!line_reader_take(r, 0, line))
		if (!line_reader_refill(r))
			return false;
	colours_drop(r, line);
	return true;
}

#endif
