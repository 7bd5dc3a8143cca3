/*
 * The entry point for libFuzzer. It is linked with one tool, and the environment says what to feed
 * it: see tests/lib/drill.py. Files are made in the current directory.
 */
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "tests/shim/calls.h"

enum { VARIANTS_MAX = 16, ARGS_MAX = 16, EXPRESSION_MAX = 48 };
enum feed { ONE_FILE, TWO_FILES, ARGUMENT };

struct target {
	enum feed feed;
	size_t counts, nvariants;
	const char *variants[VARIANTS_MAX][ARGS_MAX];
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static char expression[EXPRESSION_MAX + 1];

static const struct target *
start(void)
{
	static struct target t;
	char *variants = getenv("FUZZ_VARIANTS"), *lines = NULL, *words = NULL;
	const char *feed = getenv("FUZZ_FEED"), *counts = getenv("FUZZ_COUNTS");

	if (variants == NULL || feed == NULL || counts == NULL)
		abort();
	t.feed = strcmp(feed, "one") == 0 ? ONE_FILE
	    : strcmp(feed, "two") == 0    ? TWO_FILES
					  : ARGUMENT;
	t.counts = strtoul(counts, NULL, 10);
	for (char *line = strtok_r(variants, "\n", &lines); line != NULL;
	     line = strtok_r(NULL, "\n", &lines)) {
		const char **arg = t.variants[t.nvariants];

		if (++t.nvariants == VARIANTS_MAX)
			abort();
		*arg++ = "";
		for (char *word = strtok_r(line, " ", &words); word != NULL;
		     word = strtok_r(NULL, " ", &words))
			*arg++ = strcmp(word, "ARG") == 0 ? expression : word;
	}
	if (t.nvariants == 0)
		abort();
	return &t;
}

static bool
take_expression(const char *data, size_t size)
{
	if (size > EXPRESSION_MAX)
		return false;
	memcpy(expression, data, size);
	expression[size] = '\0';
	return true;
}

/* Each line must have a stack, which comes after the one before. */
static void
check_order(const struct shim_outcome *outcome, size_t counts)
{
	const char *previous = "", *end = outcome->output + outcome->len;
	size_t previous_len = 0;

	for (const char *line = outcome->output, *newline = NULL; line < end; line = newline + 1) {
		newline = memchr(line, '\n', (size_t)(end - line));
		if (newline == NULL)
			return;
		if (line == outcome->output &&
		    strncmp(line, "# foldtools", strlen("# foldtools")) == 0) {
			counts = strncmp(newline - strlen("columns=2"), "columns=2",
				     strlen("columns=2")) == 0
			    ? 2
			    : counts;
			continue;
		}
		size_t len = (size_t)(newline - line);

		for (size_t spaces = 0; spaces < counts && len > 0;)
			spaces += line[--len] == ' ';
		const int order = memcmp(previous, line, len < previous_len ? len : previous_len);
		if (order > 0 || (order == 0 && previous_len >= len) || line[0] == ' ' ||
		    strncmp(line, "# ", 2) == 0)
			abort();
		previous = line;
		previous_len = len;
	}
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static const struct target *target;

	if (target == NULL)
		target = start();
	/* A form feed parts the two files. */
	const uint8_t *feed =
	    target->feed == TWO_FILES && size > 0 ? memchr(data, '\f', size) : NULL;
	const size_t first = feed != NULL ? (size_t)(feed - data) : size;
	const char *const *args = target->variants[size % target->nvariants];

	if (target->feed == ARGUMENT && !take_expression((const char *)data, size))
		return 0;
	shim_put_file("in", data, first);
	if (target->feed == TWO_FILES)
		shim_put_file("other", data + (feed != NULL ? first + 1 : 0),
		    size - (feed != NULL ? first + 1 : 0));

	const struct shim_outcome outcome = shim_run(args);
	if (outcome.status != 0 && (outcome.status != 2 || outcome.len > 0))
		abort();
	if (target->counts > 0)
		check_order(&outcome, target->counts);
	else if (args[2] != NULL && strncmp(args[2], "--max-bytes", strlen("--max-bytes")) == 0 &&
	    outcome.len > 1024)
		abort();
	return 0;
}
