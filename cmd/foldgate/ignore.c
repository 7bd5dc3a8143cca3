#include "cmd/foldgate/ignore.h"

/* Returns, by node, whether its stack holds an ignored function, under either of its names. */
static bool *
find_ignored(const struct comparison *c, struct patterns *patterns)
{
	bool *of_name = mem_zeroed(intern_count(&c->names), sizeof(*of_name));
	bool *of_node = mem_zeroed(c->tree.nodes.len, sizeof(*of_node));

	for (uint32_t i = 0; i < intern_count(&c->names); i++)
		of_name[i] = patterns_match(patterns, intern_text(&c->names, i).ptr);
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

void
ignore_apply(struct comparison *c, struct patterns *patterns)
{
	bool *ignored = find_ignored(c, patterns), any_left = false;

	for (size_t i = 0; i < c->tree.ends.len; i++)
		if (ignored[c->tree.ends.at[i].node])
			memset(c->tree.ends.at[i].self, 0, sizeof(c->tree.ends.at[i].self));
	for (struct run *run = c->runs.at; run < c->runs.at + c->runs.len; run++) {
		run->total = 0;
		for (struct run_line *line = run->at; line < run->at + run->len; line++) {
			line->weight = ignored[line->node] ? 0 : line->weight;
			run->total += line->weight;
		}
		any_left |= run->total > 0;
	}
	free(ignored);
	if (!any_left)
		die("--ignore matches every stack, so this gate could never fail");
	patterns_warn_unmatched(patterns);
}
