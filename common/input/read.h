/* Reads the lines of any profile: folded text as it is, and the rest through its converter. */
#ifndef COMMON_INPUT_READ_H
#define COMMON_INPUT_READ_H

#include "common/folded/reader.h"
#include "common/input/runs.h"

enum { READ_WORDS_MAX = 64 };

/* What the user wants every converter to be given, after the tool's own options. */
extern struct read_words {
	const char *at[READ_WORDS_MAX];
	size_t len;
	bool lines; /* The tool wants the line that was running in each frame. */
	bool used;  /* A converter has been run. */
} read_words;

/* The path and the options are borrowed until the stream is closed. */
struct stream *read_open(const char *path, struct reader_options *options);
/* Passes every line of the files, in turn, to a function. */
void read_files(char *const *paths, size_t n, struct reader_options *options,
    void (*visit)(void *context, const struct line *line), void *context);
/*
 * Passes every line to a function, and returns the number of runs, for a mean. The header
 * becomes that of their mean. The last function, unless it is NULL, is called after each run.
 */
size_t read_runs(const struct runs *r, struct reader_options *options,
    void (*visit)(void *context, const struct line *line), void *context,
    void (*end_run)(void *context, const char *first_file));

#endif
