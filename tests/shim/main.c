/*
 * Starts a tool of the test build, as the environment says.
 *
 * FAULT_KIND, FAULT_NTH, FAULT_WITNESS: fail that call, and create that file.
 * FAULT_TOOL: but only in this tool, of those that run.
 * CUT_FROM, CUT_TO: for each proper prefix of the first file, write it to the second, run the tool,
 * and print the prefix's length, the exit status and the number of bytes written.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/shim/calls.h"

static int
run_on_prefixes(const char *from, const char *to, const char *const *args)
{
	static char bytes[1 << 16];
	FILE *file = fopen(from, "rb");

	if (file == NULL)
		return EXIT_FAILURE;
	const size_t size = fread(bytes, 1, sizeof(bytes), file);
	if (fclose(file) != 0 || size == sizeof(bytes))
		return EXIT_FAILURE;
	for (size_t len = 0; len < size; len++) {
		shim_put_file(to, bytes, len);
		const struct shim_outcome outcome = shim_run(args);
		printf("%zu %d %zu\n", len, outcome.status, outcome.len);
	}
	return EXIT_SUCCESS;
}

int
main(int argc, char **argv)
{
	const char *from = getenv("CUT_FROM"), *to = getenv("CUT_TO"), *nth = getenv("FAULT_NTH"),
		   *tool = getenv("FAULT_TOOL");

	if (from != NULL && to != NULL)
		return run_on_prefixes(from, to, (const char *const *)argv);
	if (nth != NULL && (tool == NULL || strcmp(tool, argv[0]) == 0))
		shim_arm(getenv("FAULT_KIND"), strtoul(nth, NULL, 10), getenv("FAULT_WITNESS"));
	return tool_main(argc, argv);
}
