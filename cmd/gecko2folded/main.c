/* gecko2folded: converts the formats of the Firefox Profiler. */
#include "cmd/gecko2folded/document.h"
#include "common/convert/native.h"

enum { KEY_JS = CONVERTER_KEY_END, KEY_NATIVE, KEY_ADDRESSES, KEY_SYMBOLS, KEY_CATEGORIES };

static const char *const weight_names[] = { "samples", "time", "cpu", "js-alloc", "native-alloc",
	NULL };

static const struct tool_option own_options[] = {
	{ 'w', "weight", "WEIGHT", "what to count (default samples)", weight_names },
	{ KEY_JS, "js", NULL, "keep only script frames, and those relevant to them", NULL },
	{ KEY_NATIVE, "native", NULL, "drop script frames", NULL },
	{ KEY_ADDRESSES, "addresses", "WHAT", "frames with no name (default: drop if raw)",
	    native_addresses_names },
	{ KEY_SYMBOLS, "symbols", "FILE", "name addresses from a .syms.json of samply", NULL },
	{ KEY_CATEGORIES, "categories", NULL, "start each stack with the [CATEGORY] of its leaf",
	    NULL },
	CONVERTER_LINES_OPTION("give frames the line that was running"),
	{ 0 },
};

static const struct tool tool = {
	.name = "gecko2folded",
	.operands = "[FILE]...",
	.summary = "Fold a Firefox Profiler file, from Firefox, samply, Vernier, Python or perf.",
	.example = "gecko2folded --js -t 'Web Content' profile.json.gz | foldagg -F table",
	.options = own_options,
	CONVERTER_OPTIONS,
};

static void
apply_option(void *settings, const struct options *o, int key)
{
	struct settings *s = settings;

	s->js |= key == KEY_JS;
	s->native |= key == KEY_NATIVE;
	s->categories |= key == KEY_CATEGORIES;
	if (key == 'w')
		s->weight = (enum weight)o->choice;
	else if (key == KEY_ADDRESSES)
		s->addresses = (enum addresses)o->choice;
	else if (key == KEY_SYMBOLS)
		s->symbols_path = o->value;
	else if (s->js && s->native)
		options_misuse(o, "give only one of --js and --native");
}

static void
finish(struct converter *c, void *settings)
{
	symbols_close(&((struct settings *)settings)->symbols, !c->lists);
}

int
main(int argc, char **argv)
{
	static const struct converter_type type = { &tool, apply_option, document_read, finish };
	struct settings settings = { .addresses = ADDRESSES_BY_FORMAT };

	return converter_main(&type, &settings, argc, argv);
}
