#include "common/folded/open.h"

#include "common/base/diag.h"
#include "common/folded/detect.h"
#include "common/io/child.h"
#include "common/io/input.h"
#include "common/io/paths.h"

struct byte_stream *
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
	const char *lines = options->on_hot_line != NULL ? format->lines_option : NULL;
	const char *const arguments[] = { format->converter, diag_is_quiet() ? "-qH" : "-H",
		lines != NULL ? lines : "-gframe", "--", by_name ? path : "-", NULL };

	if (by_name)
		bytes_close(input);
	/* A tool that reads sorted text writes as it goes, so it cannot wait for a failure. */
	return child_open(&(const struct child_command){ .arguments = arguments,
	    .is_ours = true,
	    .file = name,
	    .input = by_name ? NULL : input,
	    .spool_output = options->sorted });
}
