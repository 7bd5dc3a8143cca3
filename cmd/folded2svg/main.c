/* folded2svg: draws a flame graph. */
#include "cmd/folded2svg/moves.h"
#include "cmd/folded2svg/owners.h"
#include "cmd/folded2svg/picture.h"
#include "cmd/folded2svg/verdicts.h"
#include "common/cli/app_option.h"
#include "common/cli/compare_options.h"
#include "common/cli/converter_option.h"
#include "common/cli/level_option.h"
#include "common/cli/read_options.h"
#include "common/cli/values.h"

enum { WIDTH_MIN = 100, WIDTH_DEFAULT = 1200, WIDTH_MAX = 30000 };
enum { KEY_TITLE = KEY_LONG, KEY_WIDTH, KEY_MIN_WIDTH, KEY_ORDER, KEY_INVERTED, KEY_NO_SCRIPT };

static const char *const order_names[] = { "name", "weight", NULL };

static const struct tool_option own_options[] = {
	{ KEY_TITLE, "title", "TEXT", "the graph's heading", NULL },
	{ KEY_ORDER, "order", "ORDER", "how siblings are sorted (default name)", order_names },
	{ KEY_INVERTED, "inverted", NULL, "put the roots at the top", NULL },
	{ KEY_WIDTH, "width", "PIXELS", "the picture's width (default 1200)", NULL },
	{ KEY_MIN_WIDTH, "min-width", "PIXELS", "its narrowest frame (default 1)", NULL },
	{ KEY_NO_SCRIPT, "no-script", NULL, "write the picture alone: no zoom or search", NULL },
	{ 0 },
};

static const struct tool tool = {
	.name = "folded2svg",
	.operands = "[FILE]...",
	.summary = "Draw a profile, or the change between two, as a flame graph in one SVG file.",
	.example = "folded2svg -o app.svg app.cpuprofile",
	.options = own_options,
	.groups = { &level_option, &unit_option, &base_option, &verdict_options, &diff_options,
	    &no_diff_option, &strict_option, &converter_option, &app_option },
};

struct request {
	const char *title;
	enum order order;
	struct picture_options picture;
};

static void
read_options(struct options *o, struct request *r)
{
	for (int key = options_next(o); key != 0; key = options_next(o)) {
		if (key == KEY_TITLE)
			r->title = o->value;
		else if (key == KEY_ORDER)
			r->order = (enum order)o->choice;
		else if (key == KEY_INVERTED)
			r->picture.inverted = true;
		else if (key == KEY_WIDTH)
			r->picture.width = (unsigned)options_number(o, WIDTH_MIN, WIDTH_MAX);
		else if (key == KEY_MIN_WIDTH)
			r->picture.min_width = options_decimal(o, WIDTH_MAX);
		else
			r->picture.script = false;
	}
}

/* The comparison is NULL for one profile. */
static void
draw(struct profile *p, struct comparison *c, enum level level, const struct request *r)
{
	struct grouping keys = { .level = level };
	struct changes changes = { 0 };
	struct flame f = {
		.profile = p, .grouping = &keys, .changes = c != NULL ? &changes : NULL
	};
	struct heading h = { 0 };

	grouping_add_profile(&keys, p);
	if (c != NULL)
		changes = changes_find(c, &keys, options_criteria());
	else
		grouping_relabel(&keys, p);
	tree_sum(&p->tree, p->columns);
	flame_build(&f, r->order);
	heading_make(&h, &f, r->title);
	owners_find(&f);
	if (c == NULL) {
		owners_colour(&f, &h);
	} else if (f.nodes.len > 1) {
		moves_find(&f);
		verdicts_colour(&f, &h);
	}
	picture_write(&f, &h, &r->picture);
	heading_free(&h);
	flame_free(&f);
	changes_free(&changes);
	grouping_free(&keys);
}

int
main(int argc, char **argv)
{
	struct options o;
	struct profile p;
	struct comparison c = { 0 };
	struct request r = {
		.picture = { .width = WIDTH_DEFAULT, .min_width = count_of(1), .script = true },
	};

	options_init(&o, &tool, argc, argv);
	o.level = LEVEL_FUNCTION;
	read_options(&o, &r);
	options_start(&o);
	draw(&p, options_load(&o, &p, &c) ? &c : NULL, o.level, &r);
	comparison_free(&c);
	profile_free(&p);
	options_finish(&o);
	return STATUS_OK;
}
