/* gecko2folded: converts the formats of the Firefox Profiler. */
#include "cmd/gecko2folded/document.h"
#include "common/cli/level_option.h"

enum { KEY_JS = SINK_KEY_END, KEY_NATIVE, KEY_ADDRESSES, KEY_SYMBOLS, KEY_CATEGORIES };

static const char *const weight_names[] = { "samples", "time", "cpu", "js-alloc", "native-alloc",
	NULL };
static const char *const addresses_names[] = { "keep", "drop", NULL };

static const struct tool_option own_options[] = {
	{ 'w', "weight", "WEIGHT", "what to count (default samples)", weight_names },
	{ KEY_JS, "js", NULL, "keep only script frames, and those relevant to them", NULL },
	{ KEY_NATIVE, "native", NULL, "drop script frames", NULL },
	{ KEY_ADDRESSES, "addresses", "WHAT", "frames with no name (default: drop if raw)",
	    addresses_names },
	{ KEY_SYMBOLS, "symbols", "FILE", "name addresses from a .syms.json of samply", NULL },
	{ KEY_CATEGORIES, "categories", NULL, "start each stack with the [CATEGORY] of its leaf",
	    NULL },
	{ 0 },
};

static const struct tool tool = {
	.name = "gecko2folded",
	.operands = "[FILE]...",
	.summary = "Fold a Firefox Profiler file, from Firefox, samply, Vernier, Python or perf.",
	.example = "gecko2folded --js -t 'Web Content' profile.json.gz | foldagg -F table",
	.options = own_options,
	.family_options = sink_options,
	.groups = { &level_option },
};

int
main(int argc, char **argv)
{
	struct options o;
	struct sink sink = { 0 };
	struct fold_options fold = { .addresses = ADDRESSES_BY_FORMAT };
	struct symbols symbols = { 0 };
	const char *symbols_path = NULL;

	options_init(&o, &tool, argc, argv);
	for (int key = options_next(&o); key != 0; key = options_next(&o)) {
		fold.js |= key == KEY_JS;
		fold.native |= key == KEY_NATIVE;
		fold.categories |= key == KEY_CATEGORIES;
		if (key == 'w')
			fold.weight = (enum weight)o.choice;
		else if (key == KEY_ADDRESSES)
			fold.addresses = (enum addresses)o.choice;
		else if (key == KEY_SYMBOLS)
			symbols_path = o.value;
		else
			sink_option(&sink, &o, key);
	}
	if (fold.js && fold.native)
		options_misuse(&o, "give only one of --js and --native");
	sink.level = o.level;
	options_start(&o);
	if (symbols_path != NULL)
		symbols_load(&symbols, text_of(symbols_path));
	for (size_t i = 0; i < o.nfiles; i++)
		document_convert(o.files[i], &fold, &symbols, &sink);
	symbols_close(&symbols, !sink.list);
	sink_finish(&sink);
	options_finish(&o);
	return STATUS_OK;
}
