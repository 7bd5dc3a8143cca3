#include "cmd/foldgate/runs.h"

#include "common/base/ratio.h"
#include "common/folded/frame.h"
#include "common/io/input.h"

/* One run's self weights, by its side's frames. */
struct profile {
	struct pairing_side *side;
	VEC(struct count) by_frame;
	struct count total[COLUMNS];
};

struct leaf {
	struct count weight;
	uint32_t frame;
};

struct leaves {
	struct leaf *at;
	size_t len, cap;
};

static void
list_runs(struct runs *r, size_t side, const char *operand)
{
	const size_t first = r->paths.len;

	if (strcmp(operand, "-") != 0 && paths_is_directory(operand))
		paths_list(operand, false, &r->paths);
	else
		VEC_PUSH(r->paths, text_copy(text_of(operand)));
	r->n[side] = r->paths.len - first;
	if (r->n[side] == 0)
		die("%s: the directory has no runs", operand);
}

static void
add_line(void *context, const struct line *line)
{
	struct profile *p = context;

	line_add_to(p->total, line);
	pairing_add(p->side, line);
	const uint32_t leaf = VEC_LAST(p->side->splitter.stack);
	VEC_EXTEND(p->by_frame, (size_t)leaf + 1);
	p->by_frame.at[leaf] = count_plus(p->by_frame.at[leaf], line->count[0]);
}

static struct leaves
read_run(struct pairing_side *side, char *const *path, struct reader_options *options)
{
	struct profile p = { .side = side };
	struct leaves leaves = { 0 };

	reader_each(path, 1, options, add_line, &p);
	if (count_is_zero(p.total[0]))
		die("%s: the run is empty: every count is 0", input_name(*path));
	for (uint32_t frame = 0; frame < p.by_frame.len; frame++)
		if (!count_is_zero(p.by_frame.at[frame]))
			VEC_PUSH(leaves, (struct leaf){ p.by_frame.at[frame], frame });
	free(p.by_frame.at);
	return leaves;
}

/* Sums exactly before converting, so that the order of lines cannot matter. */
static void
tabulate(struct runs *r, size_t run, const struct leaves *leaves)
{
	const size_t side = run >= r->n[BEFORE], rows = r->functions + 1;
	struct count *column = mem_zeroed(rows, sizeof(*column));

	for (size_t i = 0; i < leaves->len; i++) {
		const uint32_t function = r->pairing.sides[side].spelling_of[leaves->at[i].frame];

		column[function] = count_plus(column[function], leaves->at[i].weight);
		column[r->functions] = count_plus(column[r->functions], leaves->at[i].weight);
	}
	for (size_t row = 0; row < rows; row++) {
		r->weights[row * r->paths.len + run] = (double)count_real(column[row]);
		if (!count_add(&r->sums[row][side], column[row]))
			die("%s: " LINE_SUM_TOO_LARGE, input_name(r->paths.at[run]));
	}
	free(column);
}

void
runs_read(struct runs *r, char *const *operands, struct reader_options *options)
{
	for (size_t side = 0; side < COLUMNS; side++)
		list_runs(r, side, operands[side]);
	const size_t n = r->paths.len;
	struct leaves *leaves = mem_zeroed(n, sizeof(*leaves));

	options->strict = true;
	for (size_t run = 0; run < n; run++)
		leaves[run] =
		    read_run(&r->pairing.sides[run >= r->n[BEFORE]], &r->paths.at[run], options);
	pairing_solve(&r->pairing);
	r->functions = intern_count(&r->pairing.spellings);
	r->weights = mem_zeroed(r->functions + 1, n * sizeof(*r->weights));
	r->sums = mem_zeroed(r->functions + 1, sizeof(*r->sums));
	for (size_t run = 0; run < n; run++) {
		tabulate(r, run, &leaves[run]);
		free(leaves[run].at);
	}
	free(leaves);
}

struct count
runs_mean(const struct runs *r, size_t row, size_t side)
{
	return count_divide(r->sums[row][side], (uint32_t)r->n[side]);
}

void
runs_tree(struct runs *r, const bool *marked, struct call_tree *tree)
{
	for (size_t side = 0; side < COLUMNS; side++) {
		struct pairing_side *s = &r->pairing.sides[side];
		struct stream *in = pairing_replay(&r->pairing, side);
		size_t shared = 0;

		while (in->next(in)) {
			struct count counts[COLUMNS] = { { 0 } };

			shared = MIN(shared, in->line.shared);
			if (!marked[s->spelling_of[intern_find(
				&s->splitter.frames, frame_leaf(in->line.stack))]])
				continue;
			splitter_split(&s->splitter,
			    &(const struct line){ .stack = in->line.stack, .shared = shared });
			shared = SIZE_MAX;
			for (tree->path.len = s->splitter.kept;
			     tree->path.len < s->splitter.stack.len;)
				tree_push(
				    tree, s->spelling_of[s->splitter.stack.at[tree->path.len]]);
			counts[side] = in->line.count[0];
			tree_add(tree, counts);
		}
		in->close(in);
	}
}

void
runs_free(struct runs *r)
{
	paths_free(&r->paths);
	pairing_free(&r->pairing);
	free(r->weights);
	free(r->sums);
}
