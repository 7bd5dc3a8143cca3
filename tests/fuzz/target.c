/*
 * The entry point for libFuzzer. It is linked with one tool, and FUZZ_TARGET says what to feed it.
 * Files are made in the current directory.
 */
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "tests/shim/calls.h"

enum { VARIANTS = 6, ARGS_MAX = 10, EXPRESSION_MAX = 48 };
enum feed { ONE_FILE, TWO_FILES, ARGUMENT };

struct target {
	const char *name;
	enum feed feed;
	size_t counts; /* On each line of its output; 0 if that is not folded text. */
	const char *variants[VARIANTS][ARGS_MAX];
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static char expression[EXPRESSION_MAX + 1];

static const char frames[] =
    "main (/srv/in:1:1);t (/srv/in:1:11);u (/srv/in:1:30) 1\n"
    "App$$Lambda$17.run;f (/srv/in:2:5);libz.so+0x10;caf\xc3\xa9 - a.rb:3;g (/srv/in:3:16) 2\n";

static const struct target targets[] = {
	{ "folded", ONE_FILE, 1,
	    { { "", "in" }, { "", "-S1b", "-T.", "in" }, { "", "--count-first", "in" },
		{ "", "--strict", "in", "in" }, { "", "in" }, { "", "-S1", "-T.", "in", "in" } } },
	{ "frames", ONE_FILE, 0,
	    { { "", "--no-diff", "in" }, { "", "-d", "-uus", "in" },
		{ "", "--no-diff", "--max-bytes=1024", "-gpackage", "in" },
		{ "", "--no-diff", "--full", "-ubytes", "--link=https://h/{path}#{line}", "in" },
		{ "", "--swap", "--max-bytes=1024", "-gfile", "in" },
		{ "", "--no-diff", "-gname", "-b&=[a-z]*.js", "in" } } },
	{ "pairing", TWO_FILES, 2,
	    { { "", "-p", "in", "other" }, { "", "-pn", "in", "other" },
		{ "", "-ps", "-gfile", "in", "other" }, { "", "-p", "-gsymbol", "in", "other" },
		{ "", "-p", "other", "in" }, { "", "-gpackage", "in", "other" } } },
	{ "v8", ONE_FILE, 1,
	    { { "", "in" }, { "", "--lines", "--idle", "in" },
		{ "", "-wsamples", "--by-thread", "in" }, { "", "-wdeltas", "-gpackage", "in" },
		{ "", "--max-gap=2", "-gname", "--idle", "in" }, { "", "-gfile", "in", "in" } } },
	{ "gecko", TWO_FILES, 1,
	    { { "", "in" }, { "", "-wtime", "--idle", "--categories", "in" },
		{ "", "-wcpu", "--by-thread", "--js", "in" }, { "", "-wjs-alloc", "-gname", "in" },
		{ "", "--addresses=keep", "--native", "-gpackage", "in" },
		{ "", "--symbols=other", "in" } } },
	{ "jslb", ONE_FILE, 1,
	    { { "", "in" }, { "", "-wtime", "in" }, { "", "in" }, { "", "--categories", "in" },
		{ "", "in" }, { "", "--js", "in" } } },
	{ "sourcemap", ONE_FILE, 1,
	    { { "", "-min.map", "frames" }, { "", "-min.map", "-gfile", "frames" },
		{ "", "-min.map", "--root=/srv", "frames" }, { "", "-a", "local" },
		{ "", "-min.map", "-gname", "frames" }, { "", "-a", "local" } } },
	{ "subst", ARGUMENT, 1,
	    { { "", "--name", expression, "frames" }, { "", "--path", expression, "frames" },
		{ "", "--name", expression, "-gname", "frames" },
		{ "", "--path", expression, "-gfile", "frames" },
		{ "", "--name", expression, "--path", expression, "frames" },
		{ "", "--name", expression, "frames" } } },
};

static const struct target *
start(void)
{
	static const char local[] = "f (in:1:11) 1\n";
	const char *name = getenv("FUZZ_TARGET");

	shim_put_file("frames", frames, sizeof(frames) - 1);
	shim_put_file("local", local, sizeof(local) - 1);
	for (size_t i = 0; i < sizeof(targets) / sizeof(*targets) && name != NULL; i++)
		if (strcmp(targets[i].name, name) == 0)
			return &targets[i];
	abort();
}

/* Counted or stacked repeats and back-references would test the C library's patterns, not ours. */
static bool
take_expression(const char *data, size_t size)
{
	const char *end = size > 2 ? memchr(data + 2, data[1], size - 2) : NULL;
	size_t repeats = 0;

	if (size > EXPRESSION_MAX)
		return false;
	for (size_t i = 0; i < size; i++) {
		const bool in_pattern = end == NULL || data + i < end || end[-1] == '\\' ||
		    (unsigned char)data[1] > 127;

		repeats += data[i] == '*' || data[i] == '+' || data[i] == '?';
		if (data[i] == '{' ||
		    (in_pattern && i > 0 && data[i - 1] == '\\' && data[i] >= '1' &&
			data[i] <= '9'))
			return false;
	}
	memcpy(expression, data, size);
	expression[size] = '\0';
	return repeats <= 4;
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
	const char *const *args = target->variants[size % VARIANTS];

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
	else if (strncmp(args[2], "--max-bytes", strlen("--max-bytes")) == 0 && outcome.len > 1024)
		abort();
	return 0;
}
