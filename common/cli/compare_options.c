#include "common/cli/compare_options.h"
#include "common/cli/shell_word.h"

#include "common/cli/values.h"
#include "common/profile/load.h"

/* A smaller alpha would take millions of permutations. */
#define ALPHA_MIN ((struct count){ 0, COUNT_ONE / 100000 })

enum { KEY_ALPHA = KEY_LONG, KEY_THRESHOLD, KEY_EXACT, KEY_IGNORE };

static struct {
	struct criteria criteria;
	struct patterns ignore;
	struct buf words;
} given = { .criteria = { .threshold = { 2, 0 }, .alpha = { 0, COUNT_ONE / 20 } } };

static const struct tool_option verdict_table[] = {
	{ KEY_THRESHOLD, "threshold", "PERCENT",
	    "least growth, in percent of the total (default 2)", NULL },
	{ KEY_ALPHA, "alpha", "P", "the chance of a false alarm (default 0.05)", NULL },
	{ KEY_EXACT, "exact", NULL, "counts are deterministic: one run a side will do", NULL },
	{ KEY_IGNORE, "ignore", "RE", "leave out stacks with a function that matches", NULL },
	{ 0 },
};

static void
set_criterion(struct options *o, int key)
{
	struct criteria *c = &given.criteria;

	c->exact |= key == KEY_EXACT;
	c->has_threshold |= key == KEY_THRESHOLD;
	if (key == KEY_THRESHOLD)
		c->threshold = options_percent(o, COUNT_ONE);
	else if (key == KEY_ALPHA)
		c->alpha = options_decimal(o, 1);
	else if (key == KEY_IGNORE)
		patterns_add(&given.ignore, "--ignore", o->value);
	if (count_compare(c->alpha, ALPHA_MIN) < 0 || c->alpha.whole > 0)
		options_misuse(o, "--alpha must be at least 0.00001, and less than 1");
	buf_printf(&given.words, " %s", o->spelling);
	if (key != KEY_EXACT)
		shell_word_add(&given.words, o->value);
}

const struct option_group verdict_options = { verdict_table, set_criterion, NULL, NULL };

struct criteria
options_criteria(void)
{
	return given.criteria;
}

struct text
options_criteria_words(void)
{
	return buf_text(&given.words);
}

static const struct tool_option base_table[] = {
	{ KEY_LONG, "base", "PATH", "compare with this profile, or directory of runs", NULL },
	{ 0 },
};

static void
set_base(struct options *o, int key)
{
	(void)key;
	if (o->base != NULL)
		options_misuse(o, "--base can be given only once: put several runs in a directory");
	if (o->value[0] == '\0')
		options_bad_value(o, "a file name");
	o->base = o->value;
}

static void
check_base(struct options *o)
{
	if (o->base == NULL)
		return;
	o->runs.averaged = true;
	if (o->read.columns == 2)
		options_misuse(o, "--base cannot be used with -d or --swap");
	for (size_t i = 0; i < o->nfiles; i++)
		if (strcmp(o->base, "-") == 0 && strcmp(o->files[i], "-") == 0)
			options_misuse(o, "standard input can be read only once");
}

const struct option_group base_option = { base_table, set_base, check_base, NULL };

bool
options_load(struct options *o, struct profile *p, struct comparison *c)
{
	struct runs base = { .strict = o->runs.strict, .averaged = true };

	if (o->base != NULL)
		runs_add(&base, o->base);
	*p = profile_load(&(const struct profile_source){
	    .operands = &o->runs, .base = o->base != NULL ? &base : NULL, .read = &o->read });
	runs_free(&base);
	if (p->columns == 1 && given.words.len > 0)
		options_misuse(
		    o, "--threshold, --alpha, --exact and --ignore need --base or a diff");
	if (o->base != NULL)
		sampling_check_rates(o->read.header.unit, p->runs.at, p->runs.len);
	if (p->columns == 2)
		*c = comparison_make(p, o->base == NULL, o->level, &given.ignore);
	patterns_free(&given.ignore);
	return p->columns == 2;
}
