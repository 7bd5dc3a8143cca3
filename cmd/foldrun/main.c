/* foldrun: runs a command under its profiler, once or in rounds of two builds. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <unistd.h>

#include "cmd/foldrun/rounds.h"
#include "cmd/foldrun/supervisor.h"
#include "common/cli/converter_option.h"
#include "common/cli/shell_word.h"
#include "common/cli/values.h"
#include "common/io/output.h"

enum { ROUNDS_MAX = 1000000, COMPARED_ROUNDS = 6 };
enum { KEY_WITH = KEY_LONG, KEY_BASE, KEY_NEW, KEY_TOGETHER, KEY_WARMUP, KEY_APPEND, KEY_DRY_RUN };

static const struct tool_option own_options[] = {
	{ KEY_WITH, "with", "NAME", "use this profiler, whatever the command", profiler_names },
	{ 'n', "runs", "N", "record N rounds, into the directory of -o", NULL },
	{ KEY_BASE, "base", "DIR", "compare with the build in DIR, in 6 rounds", NULL },
	{ KEY_NEW, "new", "DIR", "where the new build is (default .)", NULL },
	{ KEY_TOGETHER, "together", NULL, "run both builds at once, on one CPU", NULL },
	{ KEY_WARMUP, "warmup", "N", "discard N rounds first (default 1 with --base)", NULL },
	{ KEY_APPEND, "append", NULL, "add rounds to those in the directory of -o", NULL },
	{ KEY_DRY_RUN, "dry-run", NULL, "print the command that would be run", NULL },
	{ 0 },
};

static const struct tool tool = {
	.name = "foldrun",
	.operands = "COMMAND [ARGUMENT]...",
	.summary = "Run a command under its profiler, and write folded stacks.\n"
		   "With {out} in an argument, the command writes a profile there by itself.",
	.example = "foldrun node app.js | folded2svg -o app.svg",
	.options = own_options,
	.groups = { &converter_option },
	.takes_command = true,
};

struct settings {
	struct plan plan;
	const char *builds[COLUMNS];
	bool has_warmups, append, dry_run;
	bool to_directory;
};

static void
apply(struct settings *s, const struct options *o, int key)
{
	if (key == KEY_WITH)
		s->plan.profiler = &profilers[o->choice];
	else if (key == 'n')
		s->plan.rounds = options_number(o, 1, ROUNDS_MAX);
	else if (key == KEY_WARMUP)
		s->plan.warmups = options_number(o, 0, ROUNDS_MAX);
	else if (key == KEY_BASE || key == KEY_NEW)
		s->builds[key == KEY_NEW] = o->value;
	s->has_warmups |= key == KEY_WARMUP;
	s->plan.together |= key == KEY_TOGETHER;
	s->append |= key == KEY_APPEND;
	s->dry_run |= key == KEY_DRY_RUN;
	s->to_directory |= key == 'n' || key == KEY_BASE || key == KEY_APPEND;
}

static void
check_usage(const struct settings *s, const struct options *o)
{
	if (optind == o->argc)
		options_misuse(o, "there is no command to run");
	if (s->plan.profiler != NULL && profiler_is_own(o->files))
		options_misuse(
		    o, "a command with {out} is its own profiler, so it takes no --with");
	if (s->builds[BEFORE] == NULL && (s->builds[AFTER] != NULL || s->plan.together))
		options_misuse(o, "--new and --together need --base");
	if (s->to_directory && !s->dry_run && (o->output == NULL || strcmp(o->output, "-") == 0))
		options_misuse(o, "-n, --base and --append need -o DIR, for the runs");
	if (s->plan.together && supervisor_cpu() < 0)
		die("--together works only on Linux");
}

static char *
find_build(const char *directory)
{
	char found[PATH_MAX];

	if (realpath(directory, found) == NULL)
		die_errno(directory);
	if (!paths_is_directory(found))
		die("%s: %s", directory, strerror(ENOTDIR));
	return text_copy(text_of(found));
}

static void
complete_plan(struct settings *s, char *const *command)
{
	struct plan *p = &s->plan;
	const bool comparing = s->builds[BEFORE] != NULL;

	p->command = command;
	p->sides = comparing ? 2 : 1;
	if (p->profiler == NULL)
		p->profiler = profiler_for(command);
	if (p->rounds == 0)
		p->rounds = comparing ? COMPARED_ROUNDS : 1;
	if (!s->has_warmups)
		p->warmups = comparing;
	for (size_t i = 0; comparing && i < COLUMNS; i++)
		p->directories[i] = find_build(s->builds[i] != NULL ? s->builds[i] : ".");
}

static void
print_command(const struct plan *p)
{
	struct paths words =
	    profiler_command(p->profiler, p->command, "foldrun.profile", "foldrun.status");
	struct buf line = { 0 };

	for (size_t i = 0; i < words.len; i++)
		shell_word_add(&line, words.at[i]);
	buf_add_byte(&line, '\n');
	output_open(NULL);
	output_write(buf_text(&line));
	output_close();
	free(line.at);
	paths_free(&words);
}

static void
record_to_output(const struct plan *p, const char *path)
{
	output_open(path);
	if (output_descriptor() != STDOUT_FILENO)
		(void)fcntl(output_descriptor(), F_SETFD, FD_CLOEXEC);
	rounds_record(p, NULL);
	output_close();
}

static void
record_to_directory(const struct plan *p, const char *directory, bool append)
{
	struct buf operands = { 0 };
	struct store store;

	store_open(&store, directory, p->sides, append);
	rounds_record(p, &store);
	for (size_t i = 0; i < p->sides; i++)
		shell_word_add(&operands, store.folders[i].at);
	if (p->sides > 1 && isatty(STDERR_FILENO))
		diag_warn("for the verdict, run: foldgate %s", buf_string(&operands));
	free(operands.at);
	store_close(&store);
}

int
main(int argc, char **argv)
{
	struct settings s = { 0 };
	struct options o;

	options_init(&o, &tool, argc, argv);
	for (int key = options_next(&o); key != 0; key = options_next(&o))
		apply(&s, &o, key);
	check_usage(&s, &o);
	complete_plan(&s, o.files);
	if (s.dry_run)
		print_command(&s.plan);
	else if (s.to_directory)
		record_to_directory(&s.plan, o.output, s.append);
	else
		record_to_output(&s.plan, o.output);
	free(s.plan.directories[BEFORE]);
	free(s.plan.directories[AFTER]);
	return STATUS_OK;
}
