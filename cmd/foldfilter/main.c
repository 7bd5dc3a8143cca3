/* foldfilter: selects stacks and frames, and sums what is left. */
#include "cmd/foldfilter/filter.h"
#include "common/cli/converter_option.h"
#include "common/cli/options.h"
#include "common/cli/read_options.h"
#include "common/cli/values.h"
#include "common/cli/write_options.h"
#include "common/input/read.h"

enum {
	KEY_RULE = KEY_LONG,
	KEY_NO_RECURSION = KEY_RULE + RULES,
	KEY_FOLD_CYCLES,
	KEY_DEPTH,
	KEY_LEAF_FIRST,
	KEY_MIN,
	KEY_PREFIX,
	KEY_SCALE
};

static const struct tool_option own_options[] = {
	{ KEY_RULE + RULE_FOCUS, "focus", "RE", "keep only stacks with a matching frame", NULL },
	{ KEY_RULE + RULE_IGNORE, "ignore", "RE", "drop stacks with a matching frame", NULL },
	{ KEY_RULE + RULE_SHOW_FROM, "show-from", "RE",
	    "start at the outermost match; drop other stacks", NULL },
	{ KEY_RULE + RULE_PRUNE_FROM, "prune-from", "RE", "end at the innermost match", NULL },
	{ KEY_RULE + RULE_HIDE, "hide", "RE", "remove matching frames", NULL },
	{ KEY_RULE + RULE_SHOW, "show", "RE", "keep only matching frames", NULL },
	{ KEY_NO_RECURSION, "no-recursion", NULL, "merge equal neighbours", NULL },
	{ KEY_FOLD_CYCLES, "fold-cycles", NULL, "cut back to a function's first place if it recurs",
	    NULL },
	{ KEY_DEPTH, "depth", "N", "keep the N outermost frames", NULL },
	{ KEY_LEAF_FIRST, "leaf-first", NULL, "turn each stack round", NULL },
	{ KEY_MIN, "min", "PERCENT", "charge smaller subtrees to their parents", NULL },
	{ KEY_PREFIX, "prefix", "FRAME", "start each stack with FRAME", NULL },
	{ KEY_SCALE, "scale", "N", "multiply each count by N", NULL },
	{ 0 },
};

static const struct tool tool = {
	.name = "foldfilter",
	.operands = "[FILE]...",
	.summary = "Select among folded stacks and their frames. Steps apply in the order below.",
	.example = "foldfilter --focus '^render ' --hide node_modules --min 1 app.folded",
	.options = own_options,
	.groups = { &diff_options, &strict_option, &spill_options, &header_options,
	    &converter_option },
};

static void
apply_option(struct filter *f, const struct options *o, int key)
{
	static const char *const rule_options[] = { "--focus", "--ignore", "--show-from",
		"--prune-from", "--hide", "--show" };

	if (key == KEY_RULE + RULE_FOCUS)
		finder_add(&f->selector.focus, rule_options[RULE_FOCUS], o->value);
	else if (key < KEY_NO_RECURSION)
		patterns_add(
		    &f->selector.rules[key - KEY_RULE], rule_options[key - KEY_RULE], o->value);
	else if (key == KEY_NO_RECURSION)
		f->selector.no_recursion = true;
	else if (key == KEY_FOLD_CYCLES)
		f->selector.fold_cycles = true;
	else if (key == KEY_DEPTH)
		f->selector.depth = (size_t)options_number(o, 1, UINT32_MAX);
	else if (key == KEY_LEAF_FIRST)
		f->selector.leaf_first = true;
	else if (key == KEY_MIN)
		f->min = options_percent(o, 100);
	else if (key == KEY_SCALE)
		f->scale = options_number(o, 1, INT64_MAX);
	else if (text_trim(text_of(o->value)).len > 0 && strpbrk(o->value, ";\r\n") == NULL)
		VEC_PUSH(f->prefixes, o->value);
	else
		die("--prefix: %s is not one frame; repeat the option for several",
		    QUOTE(text_of(o->value)));
}

static void
forget_unit(struct header *h)
{
	h->unit = UNIT_NONE;
	for (size_t i = 0; i < COLUMNS; i++) {
		h->sides[i].kind[0] = '\0';
		h->sides[i].has[FIGURE_IDLE] = false;
	}
}

int
main(int argc, char **argv)
{
	struct options o;
	struct filter f = { .scale = 1 };

	options_init(&o, &tool, argc, argv);
	for (int key = options_next(&o); key != 0; key = options_next(&o))
		apply_option(&f, &o, key);
	options_start(&o);
	f.sorter = sorter_open(&o.spill);
	f.spill = o.spill;
	read_files(o.files, o.nfiles, &o.read, filter_add, &f);
	filter_finish(&f, o.read.columns);
	struct stream *lines = sorter_finish(f.sorter);

	if (f.scale != 1)
		forget_unit(&o.read.header);
	for (size_t i = 0; i < COLUMNS && (f.has_dropped || f.scale != 1); i++)
		header_forget_times(&o.read.header.sides[i]);
	options_write_header(&o, o.read.columns);
	sorter_write(lines, o.read.columns);
	options_finish(&o);
	return STATUS_OK;
}
