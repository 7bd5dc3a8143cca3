/* foldgate: says whether a change made a program slower, for CI. */
#include "cmd/foldgate/json.h"
#include "cmd/foldgate/page.h"
#include "common/cli/app_option.h"
#include "common/cli/compare_options.h"
#include "common/cli/converter_option.h"
#include "common/cli/level_option.h"
#include "common/cli/read_options.h"

enum { KEY_FAIL_INCONCLUSIVE = KEY_LONG };
enum format { FORMAT_TABLE, FORMAT_MARKDOWN, FORMAT_JSON };

static const char *const format_names[] = { "table", "md", "json", NULL };

static const struct tool_option own_options[] = {
	{ KEY_FAIL_INCONCLUSIVE, "fail-inconclusive", NULL,
	    "exit 1 also when the runs are too noisy", NULL },
	{ 'F', "format", "FORMAT", "what to write (default table)", format_names },
	{ 0 },
};

static const struct tool tool = {
	.name = "foldgate",
	.operands = "BASE NEW",
	.summary = "Exit 1 if NEW is slower than BASE. Each is a run, or a directory of them.",
	.example = "foldgate -F md runs/base runs/new >>\"$GITHUB_STEP_SUMMARY\"",
	.options = own_options,
	.groups = { &verdict_options, &level_option, &unit_option, &no_diff_option, &strict_option,
	    &converter_option, &app_option },
	.takes_directories = true,
};

static void
load(struct options *o, struct profile *p, struct comparison *c)
{
	o->read.strict = o->runs.strict = o->runs.averaged = true;
	o->base = o->files[BEFORE];
	runs_add(&o->runs, o->files[AFTER]);
	(void)options_load(o, p, c);
}

static void
check_run_counts(const size_t *n, struct criteria criteria)
{
	const double alpha = count_real(criteria.alpha);
	size_t needed = 1;

	if (criteria.exact || evidence_is_possible(n, alpha))
		return;
	while (!evidence_is_possible((const size_t[]){ needed, needed }, alpha))
		needed++;
	die("with %zu base and %zu new runs this gate could never fail: --alpha %g needs %zu runs a side, or give --exact if the counts are deterministic",
	    n[BEFORE], n[AFTER], alpha, needed);
}

int
main(int argc, char **argv)
{
	struct options o;
	struct profile p;
	struct comparison c;
	enum format format = FORMAT_TABLE;
	enum verdict failing = VERDICT_REGRESSION;

	options_init(&o, &tool, argc, argv);
	o.level = LEVEL_FUNCTION;
	for (int key = options_next(&o); key != 0; key = options_next(&o)) {
		if (key == KEY_FAIL_INCONCLUSIVE)
			failing = VERDICT_INCONCLUSIVE;
		else
			format = (enum format)o.choice;
	}
	if (o.nfiles != 2)
		options_misuse(&o, "two operands are needed");
	options_start(&o);
	load(&o, &p, &c);
	check_run_counts(p.n, options_criteria());
	struct grouping keys = { .level = o.level };

	grouping_add_profile(&keys, &p);
	struct changes changes = changes_find(&c, &keys, options_criteria());

	if (format == FORMAT_JSON)
		json_write_verdict(&changes, &keys.keys);
	else
		page_write(&changes, &keys.keys, &o, format == FORMAT_MARKDOWN);
	changes_free(&changes);
	grouping_free(&keys);
	comparison_free(&c);
	profile_free(&p);
	options_finish(&o);
	return changes.verdict >= failing ? STATUS_NO : STATUS_OK;
}
