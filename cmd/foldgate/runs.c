#include "cmd/foldgate/runs.h"

#include "common/base/arithmetic.h"
#include "common/io/input.h"

static void
read_run(struct runs *r, size_t side, const char *path, struct reader_options *options)
{
	struct paths files = { 0 };

	paths_expand(path, &files);
	r->nested[side] |= strcmp(files.at[0], path) != 0;
	comparison_read(&r->comparison, side, files.at, files.len, options);
	if (count_is_zero(VEC_LAST(r->comparison.runs).total))
		die("%s: the run is empty: every count is 0", input_name(path));
	paths_free(&files);
}

static void
read_side(struct runs *r, size_t side, const char *operand, struct reader_options *options)
{
	struct paths entries = { 0 };

	if (strcmp(operand, "-") != 0 && paths_is_directory(operand))
		paths_list(operand, false, &entries);
	else
		read_run(r, side, operand, options);
	for (size_t i = 0; i < entries.len; i++)
		if (!paths_is_symbol_file(entries.at[i]))
			read_run(r, side, entries.at[i], options);
	if (r->comparison.n[side] == 0)
		die("%s: the directory has no runs", operand);
	paths_free(&entries);
}

/* Returns, by node, whether its stack holds an ignored function, under either of its names. */
static bool *
find_ignored(struct runs *r)
{
	const struct comparison *c = &r->comparison;
	bool *of_name = mem_zeroed(intern_count(&c->names), sizeof(*of_name));
	bool *of_node = mem_zeroed(c->tree.nodes.len, sizeof(*of_node));

	for (uint32_t i = 0; i < intern_count(&c->names); i++)
		of_name[i] = patterns_match(&r->ignore, intern_text(&c->names, i).ptr);
	for (size_t i = 0; i < c->renames.len; i++)
		of_name[c->renames.at[i].name[AFTER]] |= of_name[c->renames.at[i].name[BEFORE]];
	for (uint32_t node = 0; node < c->tree.nodes.len; node++) {
		const uint32_t parent = tree_parent(&c->tree, node);

		of_node[node] =
		    of_name[tree_label(&c->tree, node)] || (parent != NONE && of_node[parent]);
	}
	free(of_name);
	return of_node;
}

static void
leave_out_ignored(struct runs *r)
{
	struct comparison *c = &r->comparison;
	bool *ignored = find_ignored(r), any_left = false;

	for (size_t i = 0; i < c->tree.ends.len; i++)
		if (ignored[c->tree.ends.at[i].node])
			memset(c->tree.ends.at[i].self, 0, sizeof(c->tree.ends.at[i].self));
	for (size_t run = 0; run < r->count; run++) {
		for (size_t i = 0; i < c->runs.at[run].len; i++) {
			struct run_line *line = &c->runs.at[run].at[i];

			if (!ignored[line->node])
				continue;
			r->totals[run] = count_minus(r->totals[run], line->weight);
			line->weight = count_of(0);
		}
		any_left |= !count_is_zero(r->totals[run]);
	}
	free(ignored);
	if (!any_left)
		die("--ignore matches every stack, so this gate could never fail");
	patterns_warn_unmatched(&r->ignore);
}

void
runs_read(struct runs *r, struct options *o)
{
	struct comparison *c = &r->comparison;
	struct ids key_of = { 0 };

	o->read.strict = true;
	c->pair_renames = true;
	for (size_t side = 0; side < COLUMNS; side++)
		read_side(r, side, o->files[side], &o->read);
	comparison_pair(c);
	r->count = c->runs.len;
	r->totals = mem_zeroed(r->count, sizeof(*r->totals));
	for (size_t run = 0; run < r->count; run++)
		r->totals[run] = c->runs.at[run].total;
	runs_means(r, r->totals, r->whole);
	if (r->ignore.len > 0)
		leave_out_ignored(r);
	if (o->level > LEVEL_FUNCTION && comparison_keys(c, o->level, &key_of))
		comparison_relabel(c, key_of.at, level_merges(o->level));
	free(key_of.at);
	r->lineage = lineage_of(&c->tree, intern_count(&c->names));
	r->weights = run_weights_of(c, NULL, intern_count(&c->names));
}

void
runs_means(const struct runs *r, const struct count *weights, struct count *means)
{
	struct count sums[COLUMNS] = { { 0 } };

	for (size_t run = 0; run < r->count; run++)
		sums[runs_side(r, run)] = count_plus(sums[runs_side(r, run)], weights[run]);
	for (size_t side = 0; side < COLUMNS; side++)
		means[side] = count_divide(sums[side], (uint32_t)r->comparison.n[side]);
}

void
runs_free(struct runs *r)
{
	patterns_free(&r->ignore);
	comparison_free(&r->comparison);
	lineage_free(&r->lineage);
	run_weights_free(&r->weights);
	free(r->totals);
}
