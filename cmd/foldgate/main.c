/* foldgate: says whether a change made a program slower, for CI. */
#include "cmd/foldgate/render.h"
#include "common/cli/level_option.h"
#include "common/cli/read_options.h"
#include "common/cli/values.h"
#include "common/profile/load.h"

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
	struct patterns ignore;
	enum format format;
	enum verdict failing; /* The mildest verdict that exits 1. */
};

static void
read_options(struct options *o, struct request *r)
{
	for (int key = options_next(o); key != 0; key = options_next(o)) {
		if (key == KEY_THRESHOLD)
			r->criteria.threshold = options_percent(o, COUNT_ONE);
		else if (key == KEY_ALPHA)
			r->criteria.alpha = options_decimal(o, 1);
		else if (key == KEY_EXACT)
			r->criteria.exact = true;
		else if (key == KEY_IGNORE)
			patterns_add(&r->ignore, "--ignore", o->value);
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

static struct profile
load(struct options *o)
{
	struct runs sides[COLUMNS];

	o->read.strict = true;
	for (size_t side = 0; side < COLUMNS; side++) {
		sides[side] = (struct runs){ .strict = true, .averaged = true };
		runs_add(&sides[side], o->files[side]);
	}
	const struct profile p = profile_load(&(const struct profile_source){
	    .base = &sides[BEFORE], .operands = &sides[AFTER], .read = &o->read });

	runs_free(&sides[BEFORE]);
	runs_free(&sides[AFTER]);
	for (const struct run *r = p.runs.at; r < p.runs.at + p.runs.len; r++)
		if (count_is_zero(r->total))
			die("%s: the run is empty: every count is 0",
			    intern_text(&p.run_names, r->name).ptr);
	return p;
}

static void
check_run_counts(const size_t *n, double alpha)
{
	size_t needed = 1;

	if (evidence_is_possible(n, alpha))
		return;
	while (!evidence_is_possible((const size_t[]){ needed, needed }, alpha))
		needed++;
	die("with %zu base and %zu new runs this gate could never fail: --alpha %g needs %zu runs a side, or give --exact if the counts are deterministic",
	    n[BEFORE], n[AFTER], alpha, needed);
}

int
main(int argc, char **argv)
{
	static void (*const renderers[])(
	    const struct ruling *) = { render_table, render_markdown, render_json };
	struct options o;
	struct request request = { .criteria = CRITERIA_DEFAULT, .failing = VERDICT_REGRESSION };
	struct comparison c = { 0 };
	struct grouping keys = { 0 };
	struct ruling r = { .comparison = &c, .keys = &keys.keys, .options = &o };

	options_init(&o, &tool, argc, argv);
	o.level = LEVEL_FUNCTION;
	read_options(&o, &request);
	keys.level = o.level;
	options_start(&o);
	struct profile p = load(&o);

	c = comparison_make(&p, false, o.level, &request.ignore);
	if (!request.criteria.exact)
		check_run_counts(p.n, count_real(request.criteria.alpha));
	grouping_add_profile(&keys, &p);
	r.changes = changes_find(&c, &keys, request.criteria);
	r.findings = r.changes.grown.len > 0 ? r.changes.grown : r.changes.suspected;
	r.verdict = r.changes.grown.len > 0                ? VERDICT_REGRESSION
	    : r.findings.len > 0 || r.changes.fixed_length ? VERDICT_INCONCLUSIVE
							   : VERDICT_OK;
	renderers[request.format](&r);
	changes_free(&r.changes);
	grouping_free(&keys);
	comparison_free(&c);
	profile_free(&p);
	patterns_free(&request.ignore);
	options_finish(&o);
	return r.verdict >= request.failing ? STATUS_NO : STATUS_OK;
}
