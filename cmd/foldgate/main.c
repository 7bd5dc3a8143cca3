/* foldgate: says whether a change made a program slower, for CI. */
#include "cmd/foldgate/render.h"
#include "common/cli/level_option.h"
#include "common/cli/options.h"
#include "common/cli/read_options.h"
#include "common/cli/values.h"

/* A smaller alpha would take millions of permutations. */
#define ALPHA_MIN ((struct count){ 0, COUNT_ONE / 100000 })

enum { KEY_ALPHA = KEY_LONG, KEY_THRESHOLD, KEY_EXACT, KEY_IGNORE, KEY_FAIL_INCONCLUSIVE };
enum format { FORMAT_TABLE, FORMAT_MARKDOWN, FORMAT_JSON };

static const char *const format_names[] = { "table", "md", "json", NULL };

static const struct tool_option own_options[] = {
	{ KEY_THRESHOLD, "threshold", "PERCENT",
	    "least growth, in percent of the total (default 2)", NULL },
	{ KEY_ALPHA, "alpha", "P", "the chance of any false alarm (default 0.05)", NULL },
	{ KEY_EXACT, "exact", NULL, "counts are deterministic: one run a side will do", NULL },
	{ KEY_IGNORE, "ignore", "RE", "leave out stacks with a function that matches", NULL },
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
	.groups = { &level_option, &unit_option, &no_diff_option, &strict_option },
	.takes_directories = true,
};

struct request {
	struct criteria criteria;
	enum format format;
	enum verdict failing; /* The mildest verdict that exits 1. */
};

static void
read_options(struct options *o, struct request *r, struct patterns *ignore)
{
	for (int key = options_next(o); key != 0; key = options_next(o)) {
		if (key == KEY_THRESHOLD)
			r->criteria.threshold = options_percent(o, COUNT_ONE);
		else if (key == KEY_ALPHA)
			r->criteria.alpha = options_decimal(o, 1);
		else if (key == KEY_EXACT)
			r->criteria.exact = true;
		else if (key == KEY_IGNORE)
			patterns_add(ignore, "--ignore", o->value);
		else if (key == KEY_FAIL_INCONCLUSIVE)
			r->failing = VERDICT_INCONCLUSIVE;
		else
			r->format = (enum format)o->choice;
	}
	if (count_compare(r->criteria.alpha, ALPHA_MIN) < 0 || r->criteria.alpha.whole > 0)
		options_misuse(o, "--alpha must be at least 0.00001, and less than 1");
	if (o->nfiles != 2)
		options_misuse(o, "two operands are needed");
}

int
main(int argc, char **argv)
{
	static void (*const renderers[])(
	    const struct ruling *) = { render_table, render_markdown, render_json };
	struct options o;
	struct request request = { { count_of(2), { 0, COUNT_ONE / 20 }, false }, FORMAT_TABLE,
		VERDICT_REGRESSION };
	struct runs runs = { 0 };
	struct judgement j = { 0 };

	options_init(&o, &tool, argc, argv);
	o.level = LEVEL_FUNCTION;
	read_options(&o, &request, &runs.ignore);
	options_start(&o);
	runs_read(&runs, &o);
	judge(&j, &runs, &request.criteria);
	renderers[request.format](&(const struct ruling){ &j, &runs, &request.criteria, &o });
	free(j.findings.at);
	runs_free(&runs);
	options_finish(&o);
	return j.verdict >= request.failing ? STATUS_NO : STATUS_OK;
}
