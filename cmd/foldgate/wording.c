#include "cmd/foldgate/wording.h"

#include <math.h>

#include "common/report/numbers.h"

static void
round_means(struct count *rounded, const struct count *means)
{
	for (size_t i = 0; i < COLUMNS; i++)
		rounded[i] = number_round_mean(means[i]);
}

void
wording_cell(struct buf *out, const struct ruling *o, const struct finding *f, size_t cell)
{
	struct count means[COLUMNS];

	round_means(means, f->mean);
	if (cell < COLUMNS)
		number_weight(out, means[cell], o->options->read.header.unit);
	else if (cell == CELL_CHANGE)
		number_change(out, means, o->options->read.header.unit);
	else if (cell == CELL_PERCENT)
		number_relative_change(out, f->mean);
	else if (cell == CELL_WEIGHT)
		buf_add_string(out, f->is_self ? "self" : "total");
	else if (o->criteria->exact)
		buf_add_string(out, "exact");
	else
		buf_printf(out, "%.2g", f->p);
}

static void
add_totals(struct buf *out, const struct ruling *o, const struct count *means)
{
	const struct finding whole = { .mean = { means[BEFORE], means[AFTER] } };

	buf_add_string(out, " from ");
	wording_cell(out, o, &whole, BEFORE);
	buf_add_string(out, " to ");
	wording_cell(out, o, &whole, AFTER);
	buf_add_string(out, " (");
	wording_cell(out, o, &whole, CELL_PERCENT);
	buf_add_string(out, ")");
}

void
wording_summary(struct buf *out, const struct ruling *o)
{
	static const char *const meanings[] = { "Nothing grew by",
		"The runs suggest, but cannot confirm, a growth of", "Something grew by" };
	const struct judgement *j = o->judgement;
	const struct runs *r = o->runs;

	buf_printf(out, "%s ", meanings[j->verdict]);
	count_append(out, o->criteria->threshold);
	buf_add_string(out, "% of the base total or more");
	if (j->verdict != VERDICT_INCONCLUSIVE && !o->criteria->exact)
		buf_add_string(out, ", beyond the spread between runs");
	buf_printf(out, ". Over %zu base and %zu new runs, the mean total went",
	    r->comparison.n[BEFORE], r->comparison.n[AFTER]);
	add_totals(out, o, r->whole);
	if (r->ignore.len > 0) {
		struct count means[COLUMNS];

		runs_means(r, r->totals, means);
		buf_add_string(
		    out, "; without the ignored stacks, which all other figures leave out,");
		add_totals(out, o, means);
	}
	if (isinf(j->detectable))
		buf_add_string(
		    out, ". These runs could not have shown an even slowdown of any size.");
	else
		buf_printf(out,
		    ". The smallest even slowdown that these runs could have shown is %s%.*f%%.",
		    o->criteria->exact ? "" : "about ", j->detectable < 10, j->detectable);
}

void
wording_notes(struct buf *out, const struct ruling *o)
{
	const struct judgement *j = o->judgement;

	buf_add_string(out, "The figures are means over the runs; a total includes callees.");
	if (!o->criteria->exact) {
		buf_add_string(out,
		    " p is the chance that noise alone makes anything grow so clearly; at most ");
		count_append(out, o->criteria->alpha);
		buf_add_string(out, " confirms it.");
	}
	if (j->verdict != VERDICT_INCONCLUSIVE)
		return;
	if (j->runs_needed > 0)
		buf_printf(out, " What would help: about %zu runs a side,", j->runs_needed);
	else
		buf_add_string(out, " What would help: many more runs,");
	buf_add_string(out, " longer runs, or a quieter machine.");
}

static bool
needs_no_quotes(char c)
{
	return is_alnum(c) || strchr("%+,-./:@_", c) != NULL;
}

/* Appends a path as one word for the shell, which no tool takes for an option. */
static void
add_path(struct buf *out, const char *path)
{
	const char *quote = text_all(text_of(path), needs_no_quotes) ? "" : "'";

	buf_printf(out, "%s%s", path[0] == '-' ? "./" : "", quote);
	for (; *path != '\0'; path++)
		buf_add(out, *path == '\'' ? TEXT("'\\''") : (struct text){ path, 1 });
	buf_add_string(out, quote);
}

/* To foldmd each file is a run, so runs that are directories are averaged for it. */
static void
add_side(struct buf *out, const struct ruling *o, size_t side)
{
	const char *path = o->options->files[side];

	if (!o->runs->nested[side]) {
		add_path(out, path);
		return;
	}
	buf_add_string(out, "<(foldsort --no-header ");
	add_path(out, path);
	buf_printf(
	    out, "/* | awk -v CONVFMT=%%.9f '{ $NF /= %zu; print }')", o->runs->comparison.n[side]);
}

void
wording_command(struct buf *out, const struct ruling *o)
{
	const struct options *options = o->options;

	for (size_t side = 0; side < COLUMNS; side++)
		if (strcmp(options->files[side], "-") == 0 ||
		    !(paths_is_regular(options->files[side]) ||
			paths_is_directory(options->files[side])))
			return;
	buf_add_string(out, "foldmd");
	if (options->read.header.unit != UNIT_NONE)
		buf_printf(out, " -u %s", unit_names[options->read.header.unit]);
	if (options->level > LEVEL_FUNCTION)
		buf_printf(out, " -g %s", level_names[options->level]);
	if (options->read.no_diff)
		buf_add_string(out, " --no-diff");
	buf_add_string(out, " --base ");
	add_side(out, o, BEFORE);
	buf_add_byte(out, ' ');
	add_side(out, o, AFTER);
}
