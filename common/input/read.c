#include "common/input/read.h"

#include "common/base/diag.h"
#include "common/folded/header_reader.h"
#include "common/input/detect.h"
#include "common/io/child.h"
#include "common/io/input.h"
#include "common/io/paths.h"

struct read_words read_words;

static bool
is_given(const char *word)
{
	size_t i = 0;

	while (i < read_words.len && strcmp(read_words.at[i], word) != 0)
		i++;
	return i < read_words.len;
}

/* Converted text starts with a header. */
static struct byte_stream *
open_folded(const char *path, const struct reader_options *options, bool *converted)
{
	struct byte_stream *input = input_open(path);
	const char *name = input->name;
	const struct format *format = detect_format(input, true);

	/* A count and then a stack looks like an address and then a symbol. */
	if (options->count_first && format != NULL && format->is_like != NULL)
		format = NULL;
	*converted = format != NULL;
	if (format == NULL && detect_json(bytes_peek(input, 1)))
		die_at((struct place){ name, 1 },
		    "this is JSON, not folded text, and no converter knows its keys");
	if (format == NULL)
		return input;
	if (options->folded_only)
		die_at((struct place){ name, 1 }, "this is %s, not folded text; convert it with %s",
		    format->description, format->converter);
	/* A converter that opens the file itself can use its name, and find symbols beside it. */
	const bool by_name = strcmp(path, "-") != 0 && paths_is_regular(path);
	const char *arguments[READ_WORDS_MAX + 7] = { format->converter,
		diag_is_quiet() ? "-qH" : "-H" };
	size_t n = 2;

	if (read_words.lines && format->takes_lines)
		arguments[n++] = "--lines";
	else if (options->on_hot_line != NULL && format->lines_option != NULL &&
	    !is_given("--lines"))
		arguments[n++] = format->lines_option;
	if (options->strict)
		arguments[n++] = "--strict";
	for (size_t i = 0; i < read_words.len; i++)
		arguments[n++] = read_words.at[i];
	arguments[n++] = "--";
	arguments[n] = by_name ? path : "-";
	read_words.used = true;
	if (by_name)
		bytes_close(input);
	/* A tool that reads sorted text writes as it goes, so it cannot wait for a failure. */
	return child_open(&(const struct child_command){ .arguments = arguments,
	    .is_ours = true,
	    .file = name,
	    .input = by_name ? NULL : input,
	    .spool_output = options->sorted });
}

struct stream *
read_open(const char *path, struct reader_options *options)
{
	bool converted = false;
	struct byte_stream *text = open_folded(path, options, &converted);

	return reader_open(text, options, converted);
}

void
read_files(char *const *paths, size_t n, struct reader_options *options,
    void (*visit)(void *context, const struct line *line), void *context)
{
	for (size_t i = 0; i < n; i++) {
		struct stream *in = read_open(paths[i], options);

		while (in->next(in))
			visit(context, &in->line);
		in->close(in);
	}
}

size_t
read_runs(const struct runs *r, struct reader_options *options,
    void (*visit)(void *context, const struct line *line), void *context,
    void (*end_run)(void *context, const char *first_file))
{
	size_t n = 0;

	for (size_t run = 0, file = 0; run < r->list.len; run++) {
		const char *first = r->files.at[file];
		bool counts = !r->list.at[run].in_directory;

		for (; file < r->list.at[run].end; file++) {
			struct stream *in = read_open(r->files.at[file], options);

			for (; in->next(in); counts = true)
				visit(context, &in->line);
			in->close(in);
		}
		/* The reader has warned of a file with no stacks. */
		n += counts;
		if (counts && end_run != NULL)
			end_run(context, input_name(first));
	}
	if (n == 0)
		die("%s: no run has any stacks", r->files.at[0]);
	for (size_t i = 0; i < options->columns; i++)
		header_mean(&options->header.sides[i != options->swap], n);
	return n;
}
