#include "common/compare/comparison.h"

#include "common/compare/pace.h"
#include "common/frame/frame.h"
#include "common/match/pairing.h"

/* Sides that differ by this factor throughout are likelier a sum and a run than two builds. */
#define PACE_SUSPICIOUS 1.8

static void
pair_renames(struct comparison *c, struct lineage *lineage, const bool *minified)
{
	struct profile *p = c->profile;
	uint32_t *new_name = renames_find(
	    &c->renames, lineage, &p->frames, minified, sampling_least_telling(&c->sampling, p));

	if (new_name == NULL)
		return;
	c->names = p->frames;
	p->frames = (struct intern){ 0 };
	for (uint32_t i = 0; i < intern_count(&c->names); i++)
		new_name[i] = intern_add(&p->frames, intern_text(&c->names, new_name[i]));
	profile_relabel(p, new_name, intern_count(&c->names), NULL);
	free(new_name);
	lineage_update(lineage, intern_count(&p->frames));
}

/* A diff may have a frame for each executed line. */
static void
name_diff(struct profile *p, enum level level)
{
	struct intern frames = p->frames;
	uint32_t *name_of = array_ids(intern_count(&frames));
	struct buf name = { 0 };

	p->frames = (struct intern){ 0 };
	for (uint32_t frame = 0; frame < intern_count(&frames); frame++, name.len = 0) {
		frame_key(&name, intern_text(&frames, frame), MIN(level, LEVEL_FUNCTION));
		name_of[frame] = intern_add(&p->frames, buf_text(&name));
	}
	profile_relabel(p, name_of, intern_count(&frames), NULL);
	intern_free(&frames);
	free(name_of);
	free(name.at);
}

/* Returns, by node, whether its stack holds an ignored function, under either of its names. */
static bool *
find_ignored(const struct comparison *c, struct patterns *patterns)
{
	const struct profile *p = c->profile;
	bool *of_name = mem_zeroed(intern_count(&p->frames), sizeof(*of_name));
	bool *of_node = mem_zeroed(p->tree.nodes.len, sizeof(*of_node));

	for (uint32_t i = 0; i < intern_count(&p->frames); i++)
		of_name[i] = patterns_match(patterns, intern_text(&p->frames, i).ptr);
	for (const struct rename *r = c->renames.at; r < VEC_END(c->renames); r++)
		of_name[intern_find(&p->frames, intern_text(&c->names, r->name[AFTER]))] |=
		    patterns_match(patterns, intern_text(&c->names, r->name[BEFORE]).ptr);
	for (uint32_t node = 0; node < p->tree.nodes.len; node++) {
		const uint32_t parent = tree_parent(&p->tree, node);

		of_node[node] =
		    of_name[tree_label(&p->tree, node)] || (parent != NONE && of_node[parent]);
	}
	free(of_name);
	return of_node;
}

static void
drop_ignored(struct comparison *c, struct patterns *patterns)
{
	struct profile *p = c->profile;
	bool *ignored = find_ignored(c, patterns);

	for (size_t i = 0; i < p->tree.ends.len; i++)
		if (ignored[p->tree.ends.at[i].node])
			memset(p->tree.ends.at[i].self, 0, sizeof(p->tree.ends.at[i].self));
	for (struct run *r = p->runs.at; r < VEC_END(p->runs); r++) {
		for (struct run_line *line = r->at; line < VEC_END(*r); line++) {
			if (!ignored[line->node])
				continue;
			c->has_ignored = true;
			r->total = count_minus(r->total, line->weight);
			p->sums[r->side] = count_minus(p->sums[r->side], line->weight);
			line->weight = count_of(0);
		}
	}
	free(ignored);
	if (count_is_zero(p->sums[BEFORE]) && count_is_zero(p->sums[AFTER]))
		die("--ignore matches every stack, so there is nothing to compare");
	patterns_warn_unmatched(patterns);
}

struct ranked_run {
	struct run run;
	struct count round;
	double signature;
};

/* It differs between runs, unless their functions weigh the same. */
static double
signature_of(const struct profile *p, const struct run *r)
{
	double sum = 0;

	for (const struct run_line *line = r->at; line < VEC_END(*r); line++)
		sum += count_real(line->weight) *
		    intern_hash(intern_text(&p->frames, tree_label(&p->tree, line->node)));
	return sum;
}

static int
by_content(const void *left, const void *right)
{
	const struct ranked_run *a = left, *b = right;
	const int order = a->run.side != b->run.side ? ORDER(a->run.side, b->run.side)
						     : count_compare(a->round, b->round);

	return order != 0 ? order : ORDER(a->signature, b->signature);
}

/* So that nothing depends on what the runs are called. Returns whether they pair by round. */
static bool
sort_runs(struct profile *p)
{
	const size_t n = p->n[BEFORE];
	struct ranked_run *all = mem_zeroed(p->runs.len, sizeof(*all));
	bool paired = n == p->n[AFTER];

	for (size_t i = 0; i < p->runs.len; i++) {
		const struct run *r = &p->runs.at[i];

		all[i] = (struct ranked_run){ *r, r->header.figure[FIGURE_ROUND],
			p->n[r->side] > 1 ? signature_of(p, r) : 0 };
		paired &= r->header.has[FIGURE_ROUND];
	}
	array_sort(all, p->runs.len, sizeof(*all), by_content);
	for (size_t i = 0; i < p->runs.len; i++)
		p->runs.at[i] = all[i].run;
	for (size_t i = 0; i < n && paired; i++)
		paired = count_compare(all[i].round, all[n + i].round) == 0 &&
		    (i == 0 || count_compare(all[i].round, all[i - 1].round) != 0);
	free(all);
	return paired;
}

/* A function that only one side has does not count against a caller in its file that both have. */
static void
warn_of_little_in_common(const struct profile *p, const struct lineage *lineage, enum level level)
{
	const struct call_tree *tree = &p->tree;
	struct intern keys = { 0 }, files = { 0 };
	uint32_t *key_of = array_ids(lineage->labels), *file_of = array_ids(lineage->labels);
	uint8_t *presence = mem_zeroed(lineage->labels, 1);
	struct count paired[COLUMNS] = { { 0 } };
	struct buf key = { 0 };

	for (uint32_t i = 0; i < lineage->labels; i++, key.len = 0) {
		frame_key(&key, intern_text(&p->frames, i), level);
		key_of[i] = intern_add(&keys, buf_text(&key));
		file_of[i] = intern_add(&files, frame_parse(intern_text(&p->frames, i)).path);
		presence[key_of[i]] |= lineage->presence[i];
	}
	for (size_t i = 0; i < tree->ends.len; i++) {
		const uint32_t node = tree->ends.at[i].node, parent = tree_parent(tree, node);
		const uint32_t leaf = tree_label(tree, node);
		const uint32_t caller = parent != NONE ? tree_label(tree, parent) : leaf;

		if (presence[key_of[leaf]] == ON_BOTH ||
		    (lineage->presence[caller] == ON_BOTH && file_of[caller] == file_of[leaf]))
			counts_add(paired, tree->ends.at[i].self);
	}
	const double share = MIN(count_real(paired[BEFORE]) / count_real(p->sums[BEFORE]),
	    count_real(paired[AFTER]) / count_real(p->sums[AFTER]));

	if (share < 0.5)
		diag_warn("only %d%% of one side's weight is in functions that the other has too%s",
		    (int)(100 * share),
		    level < LEVEL_NAME ? "; if they are one program, try -g name" : "");
	intern_free(&keys);
	intern_free(&files);
	free(key_of);
	free(file_of);
	free(presence);
	free(key.at);
}

static void
warn_of_a_sum(const struct comparison *c)
{
	const struct profile *p = c->profile;
	const double drift = pace_drift(c);
	const struct run *heavier = drift > 1 ? &VEC_LAST(p->runs) : &p->runs.at[0];

	if (p->n[heavier->side] == 1 && MAX(drift, 1 / drift) >= PACE_SUSPICIOUS)
		diag_warn(
		    "%s: most of it weighs about %.1f times as much as the other side; if it is a sum of runs, make it with foldsort --mean",
		    intern_text(&p->run_names, heavier->name).ptr, MAX(drift, 1 / drift));
}

struct comparison
comparison_make(struct profile *p, bool is_diff, enum level level, struct patterns *ignore)
{
	struct comparison c = { .profile = p, .with_ignored = { p->sums[BEFORE], p->sums[AFTER] } };
	bool *minified = is_diff ? NULL : pairing_apply(p);

	profile_means(p, c.with_ignored);
	if (is_diff)
		name_diff(p, level);
	c.sampling = sampling_of(p);
	struct lineage lineage = lineage_of(&p->tree, intern_count(&p->frames));

	if (!is_diff || level > LEVEL_FRAME)
		pair_renames(&c, &lineage, minified);
	free(minified);
	if (ignore != NULL && ignore->len > 0) {
		drop_ignored(&c, ignore);
		lineage_update(&lineage, lineage.labels);
	}
	c.paired = sort_runs(p);
	pace_measure(&c, &lineage);
	if (!is_diff && !count_is_zero(p->sums[BEFORE]) && !count_is_zero(p->sums[AFTER])) {
		warn_of_little_in_common(p, &lineage, level);
		warn_of_a_sum(&c);
	}
	lineage_free(&lineage);
	return c;
}

void
comparison_free(struct comparison *c)
{
	free(c->renames.at);
	intern_free(&c->names);
	free(c->paces);
}
