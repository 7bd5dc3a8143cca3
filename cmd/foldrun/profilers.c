#include "cmd/foldrun/profilers.h"

#include "common/frame/path.h"

#define V8_WORDS "--cpu-prof", "--cpu-prof-dir={out}"
#define V8_NEEDS_EXIT \
	"it writes one only if it exits by itself: add process.on('SIGINT', () => process.exit())"

enum { NODE, BUN, DENO, PYTHON, JAVA, PERF, OWN };

const char *const profiler_names[] = { "node", "bun", "deno", "python", "java", "perf", NULL };

const struct profiler profilers[] = {
	[NODE] = { { V8_WORDS }, .if_interrupted = V8_NEEDS_EXIT },
	[BUN] = { { V8_WORDS }, .if_interrupted = V8_NEEDS_EXIT },
	[DENO] = { { V8_WORDS }, .subcommand = "run", .if_interrupted = V8_NEEDS_EXIT },
	/* py-spy's status says nothing of its program's, so a shell between them notes that. */
	[PYTHON] = { { "py-spy", "record", "--full-filenames", "--subprocesses", "-f", "speedscope",
			 "-o", "{out}", "--", "/bin/sh", "-c", "\"$@\"; echo $? >\"$0\"",
			 "{status}" },
	    .to_install = "install it with \"pip install py-spy\"" },
	[JAVA] = { { "-XX:StartFlightRecording=filename={out},settings=profile",
		       "-XX:FlightRecorderOptions:stackdepth=2048" },
	    .by_clock = true },
	/*
	 * Watching for BPF events makes perf linger for up to a second, and build ids fill
	 * ~/.debug.
	 */
	[PERF] = { { "perf", "record", "-g", "--no-bpf-event", "--no-buildid", "-o", "{out}",
		       "--" },
	    .to_install =
		"install Linux's perf (Debian's linux-perf, Ubuntu's linux-tools-generic), "
		"or choose a profiler with --with or {out}" },
	[OWN] = { .words = { NULL } },
};

bool
profiler_is_own(char *const *command)
{
	for (; *command != NULL; command++)
		if (strstr(*command, "{out}") != NULL)
			return true;
	return false;
}

const struct profiler *
profiler_for(char *const *command)
{
	struct text name = path_base(text_of(command[0]));

	if (profiler_is_own(command))
		return &profilers[OWN];
	if (text_starts(name, TEXT("python3.")) || TEXT_IS(name, "python3"))
		name = TEXT("python");
	for (size_t i = 0; i < PERF; i++)
		if (text_equal(name, text_of(profiler_names[i])))
			return &profilers[i];
	return &profilers[PERF];
}

/* The status is NULL for the user's words, in which only {out} is special. */
static void
add_word(struct paths *words, const char *word, const char *out, const char *status)
{
	struct buf filled = { 0 };

	for (struct text rest = text_of(word); rest.len > 0;) {
		if (text_take(&rest, TEXT("{out}"))) {
			buf_add_string(&filled, out);
		} else if (status != NULL && text_take(&rest, TEXT("{status}"))) {
			buf_add_string(&filled, status);
		} else {
			buf_add_byte(&filled, rest.ptr[0]);
			rest = text_from(rest, 1);
		}
	}
	buf_add_byte(&filled, '\0');
	VEC_PUSH(*words, filled.at);
}

struct paths
profiler_command(
    const struct profiler *p, char *const *command, const char *out, const char *status)
{
	struct paths words = { 0 };

	if (p->to_install == NULL)
		add_word(&words, *command++, out, NULL);
	if (p->subcommand != NULL && *command != NULL && strcmp(*command, p->subcommand) == 0)
		add_word(&words, *command++, out, NULL);
	for (const char *const *word = p->words; *word != NULL; word++)
		add_word(&words, *word, out, status);
	while (*command != NULL)
		add_word(&words, *command++, out, NULL);
	VEC_RESERVE(words, words.len + 1);
	words.at[words.len] = NULL;
	return words;
}
