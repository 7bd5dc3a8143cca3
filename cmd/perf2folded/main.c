/* perf2folded: converts what Linux's perf records. */
#include "cmd/perf2folded/records.h"
#include "common/convert/native.h"
#include "common/frame/path.h"
#include "common/input/detect.h"
#include "common/io/child.h"

#define FIELDS "+period,+ip,+sym,+dso"

static const char *const weight_names[] = { "period", "samples", NULL };

static const struct tool_option own_options[] = {
	{ 'e', "event", "NAME", "the event to count (default: the first)", NULL },
	{ 'w', "weight", "WEIGHT", "what a record counts for (default period)", weight_names },
	NATIVE_ADDRESSES_OPTION,
	CONVERTER_LINES_OPTION("give frames the line that was running"),
	{ 0 },
};

static const struct tool tool = {
	.name = "perf2folded",
	.summary = "Fold perf.data, or the text of perf script.",
	.example = "perf2folded -H -e cycles --lines perf.data | foldagg -F table",
	.options = own_options,
	CONVERTER_OPTIONS,
};

static void
apply_option(void *settings, const struct options *o, int key)
{
	struct settings *s = settings;

	if (key == 'e')
		s->events.wanted = o->value;
	else if (key == 'w')
		s->count_records = strcmp(o->value, "samples") == 0;
}

/* perf record --threads writes a folder of data, data.0 and so on, which perf reads as one. */
static const char *
recording_of(const char *path, struct buf *name)
{
	buf_printf(name, "%s.0", path);
	if (!TEXT_IS(path_base(text_of(path)), "data") || !paths_is_regular(buf_string(name)))
		return path;
	name->len -= strlen("data.0");
	buf_add_byte(name, '.');
	return buf_string(name);
}

/*
 * perf has to seek in its input, so what comes by a pipe, or gzipped, is copied to a file. Left to
 * its defaults, it stops at 127 frames, where a record of 64 KiB can hold 8,192, and gives a
 * tracepoint no period, and no frame unless there is a call chain.
 */
static struct byte_stream *
open_perf_script(const struct converter *c, struct byte_stream *input)
{
	const bool by_name =
	    input->below == NULL && strcmp(c->path, "-") != 0 && paths_is_regular(c->path);
	struct buf name = { 0 };
	const char *const arguments[] = { "perf", "script", "-i",
		by_name ? recording_of(c->path, &name) : "/dev/stdin", "--max-stack", "8192", "-F",
		c->lines ? FIELDS ",+srcline" : FIELDS, c->lines ? "--full-source-path" : NULL,
		NULL };

	/* The user's configuration can turn stacks round, and leave out frames. */
	if (setenv("PERF_CONFIG", "/dev/null", 1) < 0)
		die_errno(c->file);
	if (by_name)
		bytes_close(input);
	struct byte_stream *text = child_open(&(const struct child_command){ .arguments = arguments,
	    .file = c->file,
	    .input = by_name ? NULL : input,
	    .spool_input = true });

	free(name.at);
	return text;
}

static void
read_file(struct converter *c, struct byte_stream *input, void *settings)
{
	if (bytes_peek(input, 1).len == 0)
		die("%s: the input is empty", c->file);
	records_read(c,
	    bytes_starts(input, TEXT(DETECT_PERF_DATA_MAGIC)) ? open_perf_script(c, input) : input,
	    settings);
}

int
main(int argc, char **argv)
{
	static const struct converter_type type = { &tool, apply_option, read_file, NULL };
	struct settings settings = { 0 };
	const int status = converter_main(&type, &settings, argc, argv);

	free(settings.events.chosen.at);
	return status;
}
