#include "cmd/foldgate/wording.h"

#include "common/report/numbers.h"

void
wording_cell(struct buf *out, const struct ruling *o, const struct finding *f, size_t cell)
{
	if (cell < COLUMNS)
		number_weight(out, f->mean[cell], o->options->read.header.unit);
	else if (cell == CELL_CHANGE)
		number_change(out, f->mean, o->options->read.header.unit);
	else if (cell == CELL_PERCENT)
		number_relative_change(out, f->mean);
	else if (cell == CELL_WEIGHT)
		buf_add_string(out, f->is_self ? "self" : "total");
	else if (o->changes.criteria.exact)
		buf_add_string(out, "exact");
	else
		buf_printf(out, "%.2g", f->result.p);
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

	buf_printf(out, "%s ", meanings[o->verdict]);
	count_append(out, o->changes.criteria.threshold);
	buf_printf(out, "%% of the base total or more%s.",
	    o->verdict != VERDICT_INCONCLUSIVE && !o->changes.criteria.exact
		? ", beyond the spread between runs"
		: "");
}

void
wording_totals(struct buf *out, const struct ruling *o)
{
	const struct comparison *c = o->comparison;
	const struct count *means = c->with_ignored;

	buf_printf(out, "Over %zu base and %zu new runs, the mean total went",
	    c->profile->n[BEFORE], c->profile->n[AFTER]);
	add_totals(out, o, means);
	if (count_compare(means[BEFORE], o->changes.whole[BEFORE]) != 0 ||
	    count_compare(means[AFTER], o->changes.whole[AFTER]) != 0) {
		buf_add_string(
		    out, "; without the ignored stacks, which all other figures leave out,");
		add_totals(out, o, o->changes.whole);
	}
	buf_add_byte(out, '.');
}

void
wording_advice(struct buf *out, const struct ruling *o)
{
	const struct changes *ch = &o->changes;

	if (ch->fixed_length)
		buf_add_string(out,
		    "What would help: runs that each do the same work, however long that takes.");
	else if (o->verdict == VERDICT_INCONCLUSIVE && ch->runs_needed > 0)
		buf_printf(out,
		    "What would help: about %zu runs a side, longer runs, or a quieter machine.",
		    ch->runs_needed);
	else if (o->verdict == VERDICT_INCONCLUSIVE)
		buf_add_string(
		    out, "What would help: many more runs, longer runs, or a quieter machine.");
	else if (o->verdict == VERDICT_OK && !ch->criteria.exact)
		changes_add_reach(out, ch);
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
	add_path(out, options->files[BEFORE]);
	buf_add_byte(out, ' ');
	add_path(out, options->files[AFTER]);
}
