/*
 * Starts a tool of the test build, as the environment says.
 *
 * FAULT_KIND, FAULT_NTH, FAULT_WITNESS: fail that call, and create that file.
 * FAULT_TOOL: but only in this tool, of those that run.
 * FAULT_SERVER: standard input is a socket. For each N that comes as a line, run the tool in a new
 * process with that call failing, and answer with its wait status. That spares an exec for each.
 * CUT_FROM, CUT_TO: for each proper prefix of the first file, write it to the second, run the tool,
 * and print the prefix's length, the exit status and the number of bytes written.
 */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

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

/* Returns only in each new process, with its N. */
static unsigned long
serve(void)
{
	char request[32] = "";

	(void)unsetenv("FAULT_SERVER");
	while (read(STDIN_FILENO, request, sizeof(request) - 1) > 0) {
		const pid_t child = fork();
		int status = 0;

		if (child == 0) {
			if (close(STDIN_FILENO) < 0 || open("/dev/null", O_RDONLY) < 0)
				abort();
			return strtoul(request, NULL, 10);
		}
		if (child < 0 || waitpid(child, &status, 0) < 0 ||
		    dprintf(STDIN_FILENO, "%d\n", status) < 0)
			abort();
	}
	_exit(EXIT_SUCCESS);
}

int
main(int argc, char **argv)
{
	const char *from = getenv("CUT_FROM"), *to = getenv("CUT_TO"), *nth = getenv("FAULT_NTH"),
		   *tool = getenv("FAULT_TOOL");

	if (from != NULL && to != NULL)
		return run_on_prefixes(from, to, (const char *const *)argv);
	if (getenv("FAULT_SERVER") != NULL)
		shim_arm(getenv("FAULT_KIND"), serve(), getenv("FAULT_WITNESS"));
	if (nth != NULL && (tool == NULL || strcmp(tool, argv[0]) == 0))
		shim_arm(getenv("FAULT_KIND"), strtoul(nth, NULL, 10), getenv("FAULT_WITNESS"));
	return tool_main(argc, argv);
}
