/* --from, --to and --slice: which part of a recording counts. All times are in nanoseconds. */
#ifndef COMMON_CONVERT_WINDOW_H
#define COMMON_CONVERT_WINDOW_H

#include "common/cli/options.h"

/* About 36 years. Sums and differences of a few such times cannot overflow. */
#define TIME_MAX ((int64_t)1 << 60)

enum { WINDOW_FROM, WINDOW_TO, WINDOW_SLICE, WINDOW_PARTS };

/* A time as the user gave it. */
struct moment {
	const char *text; /* NULL if none was given. */
	bool from_end, is_share;
	uint64_t amount; /* Nanoseconds, or billionths of a percent. */
};

/* Lets everything through when zeroed. */
struct window {
	bool active;
	struct moment given[WINDOW_PARTS];

	/* Set by window_place. A slice of 0 is none. */
	int64_t start, duration, from, to, slice;
};

/* Reads the value of the last option, or exits. */
void window_option(struct window *w, const struct options *o, size_t part);
/* Fits the window to a file: the times of its first sample, of its last, and when that ends. */
void window_place(struct window *w, int64_t first, int64_t last, int64_t end, const char *file);
/* Returns the end of the slice that holds a time, or of the window if that comes first. */
int64_t window_next_edge(const struct window *w, int64_t time);
/* Appends the start of the slice that holds a time, as "0012.500s". */
void window_name_slice(const struct window *w, int64_t time, struct buf *out);

static inline struct count
microseconds(uint64_t nanoseconds)
{
	return (struct count){ nanoseconds / 1000,
		(uint32_t)(nanoseconds % 1000 * (COUNT_ONE / 1000)) };
}

#endif
