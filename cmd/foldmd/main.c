/* foldmd: writes a Markdown report on a profile, or on a diff. */
#include "cmd/foldmd/contents.h"
#include "cmd/foldmd/lines.h"
#include "common/cli/app_option.h"
#include "common/cli/compare_options.h"
#include "common/cli/converter_option.h"
#include "common/cli/grouping_options.h"
#include "common/cli/level_option.h"
#include "common/cli/read_options.h"
#include "common/cli/values.h"

enum { DEFAULT_ROWS = 20, DEFAULT_BYTES = 16384, LEAST_BYTES = 1024 };
enum { KEY_TITLE = GROUPING_KEY_END, KEY_MAX_BYTES, KEY_FULL, KEY_LINK };

static const struct tool_option own_options[] = {
	{ KEY_TITLE, "title", "TEXT", "the report's heading", NULL },
	{ 'n', "rows", "ROWS", "rows in the main tables (default 20; 0: all)", NULL },
	{ KEY_MAX_BYTES, "max-bytes", "N", "never write more than this (default 16384)", NULL },
	{ KEY_FULL, "full", NULL, "list everything, at any length", NULL },
	{ KEY_LINK, "link", "TEMPLATE", "link locations to a URL with {path} and {line}", NULL },
	{ 0 },
};

static const struct tool tool = {
	.name = "foldmd",
	.operands = "[FILE]...",
	.summary = "Write a Markdown report that a reviewer or a language model can take in whole.",
	.example = "foldmd --base old.cpuprofile new.cpuprofile >report.md",
	.options = own_options,
	.family_options = grouping_options,
	.groups = { &level_option, &unit_option, &diff_options, &no_diff_option, &base_option,
	    &verdict_options, &strict_option, &converter_option, &app_option },
};

/* Returns the budget. */
static size_t
read_options(struct options *o, struct report *r)
{
	size_t max_bytes = 0;

	for (int key = options_next(o); key != 0; key = options_next(o)) {
		if (key == KEY_TITLE) {
			r->title = o->value;
		} else if (key == 'n') {
			const size_t rows = (size_t)options_number(o, 0, UINT32_MAX);

			r->rows = rows > 0 ? rows : SIZE_MAX;
		} else if (key == KEY_MAX_BYTES) {
			max_bytes = (size_t)options_number(o, LEAST_BYTES, UINT32_MAX);
		} else if (key == KEY_FULL) {
			r->full = true;
		} else if (key == KEY_LINK) {
			r->link = o->value;
		} else {
			grouping_option(&r->sums->grouping, o, key);
		}
	}
	r->sums->grouping.level = o->level;
	r->has_base = o->base != NULL;
	r->swapped = o->read.swap;
	r->all_rows_notable = r->rows > 0 || r->full;
	if (r->rows == 0)
		r->rows = r->full ? SIZE_MAX : DEFAULT_ROWS;
	return max_bytes > 0 ? max_bytes : r->full ? SIZE_MAX : DEFAULT_BYTES;
}

static void
analyse(struct report *r, struct comparison *c)
{
	sums_find(r->sums);
	struct heavy_tree heavy = heavy_tree_build(r->sums, r->full);

	if (r->diff) {
		r->changes = changes_find(c, &r->sums->grouping, options_criteria());
		r->sums->tallies[VIEW_FUNCTIONS] = r->changes.means;
	}
	r->branches = branches_find(r->sums, &heavy, r->diff && !r->full ? &r->changes : NULL);
	heavy_tree_free(&heavy);
}

int
main(int argc, char **argv)
{
	struct options o;
	struct comparison c = { 0 };
	struct profile p;
	struct sums sums = { .profile = &p };
	struct report r = { .sums = &sums, .comparison = &c, .header = &o.read.header };

	options_init(&o, &tool, argc, argv);
	o.level = LEVEL_FUNCTION;
	const size_t max_bytes = read_options(&o, &r);
	/* Lines shift between builds, so a comparison has no use for them. */
	o.read.hot_line_context = &r;
	if (o.base == NULL)
		o.read.on_hot_line = lines_add_comment;
	options_start(&o);
	r.diff = options_load(&o, &p, &c);
	converter_option_check();
	analyse(&r, &c);
	r.files = o.nfiles;
	contents_plan(&r);
	lines_suggest(&r, &o);
	report_write(&r, max_bytes);
	report_free(&r);
	sums_free(&sums);
	profile_free(&p);
	comparison_free(&c);
	options_finish(&o);
	return STATUS_OK;
}
