/*
 * Usage: measure COMMAND... ['|' COMMAND...]...
 * Runs a pipeline into /dev/null, and prints the sums of its processes' CPU seconds and peak KiB.
 * A child's peak starts at its parent's size, which is why an interpreter cannot do this.
 */
#define _DEFAULT_SOURCE /* For wait4. */

#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
#define RSS_PER_KIB 1024
#else
#define RSS_PER_KIB 1
#endif

/* Returns the descriptor from which the next stage reads. */
static int
start(char **words, int input, bool last)
{
	int ends[2] = { -1, last ? open("/dev/null", O_WRONLY) : -1 };

	if (words[0] == NULL || (!last && pipe(ends) < 0))
		exit(EXIT_FAILURE);
	const pid_t child = fork();
	if (child < 0)
		exit(EXIT_FAILURE);
	if (child == 0) {
		if (dup2(input, STDIN_FILENO) >= 0 && dup2(ends[1], STDOUT_FILENO) >= 0)
			execvp(words[0], words);
		_exit(127);
	}
	close(ends[1]);
	return ends[0];
}

static double
seconds(struct timeval t)
{
	return (double)t.tv_sec + (double)t.tv_usec / 1e6;
}

int
main(int argc, char **argv)
{
	struct rusage usage;
	double cpu = 0;
	long kib = 0;
	int input = STDIN_FILENO, status = 0;

	for (int first = 1, i = 2; i <= argc; i++) {
		if (i < argc && strcmp(argv[i], "|") != 0)
			continue;
		argv[i] = NULL;
		input = start(argv + first, input, i == argc);
		first = i + 1;
	}
	while (wait4(-1, &status, 0, &usage) > 0) {
		/* Status 1 is a gate's verdict. */
		if (!WIFEXITED(status) || WEXITSTATUS(status) > 1)
			return EXIT_FAILURE;
		cpu += seconds(usage.ru_utime) + seconds(usage.ru_stime);
		kib += usage.ru_maxrss / RSS_PER_KIB;
	}
	printf("%f %ld\n", cpu, kib);
	return EXIT_SUCCESS;
}
