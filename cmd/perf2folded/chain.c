#include "cmd/perf2folded/chain.h"

#include "cmd/perf2folded/jit.h"
#include "common/folded/package.h"
#include "common/folded/path.h"

#define INLINED " (inlined)"
#define UNKNOWN "[unknown]"

/* Offsets make many lines of one function, so past this size the lines are forgotten. */
enum { TEXTS_BYTES_MAX = 8 << 20 };

struct parts {
	struct text address, symbol, module;
};

/* For a symbol and, under -F +dsoff, a module. */
static struct text
without_offset(struct text t)
{
	const struct text stem = text_slice(t, 0, t.len - text_span_back(t, is_hex));

	return text_ends(stem, TEXT("+0x")) ? text_slice(t, 0, stem.len - strlen("+0x")) : t;
}

static struct parts
split(const struct chain *c, struct text line)
{
	const size_t digits = c->keep_addresses ? text_span(line, is_hex) : 0;
	struct parts p = { text_slice(line, 0, digits), text_trim(text_from(line, digits)),
		TEXT("") };
	size_t open = frame_find_opening(p.symbol);

	/* A path may have parentheses that do not balance. */
	if (text_ends(p.symbol, TEXT(")")) &&
	    (open == NOT_FOUND || (open > 0 && p.symbol.ptr[open - 1] != ' ')) &&
	    text_has(p.symbol, TEXT(" (/")))
		open = text_find_last(p.symbol, TEXT(" (/")) + 1;
	if (open != NOT_FOUND && (open == 0 || p.symbol.ptr[open - 1] == ' ')) {
		p.module = text_slice(p.symbol, open + 1, p.symbol.len - 1);
		p.symbol = text_trim(text_slice(p.symbol, 0, open));
	}
	p.symbol = without_offset(p.symbol);
	p.module = without_offset(p.module);
	if (TEXT_IS(p.module, UNKNOWN) || jit_is_module(p.module))
		p.module = TEXT("");
	else if (text_starts(p.module, TEXT("[kernel.")) ||
	    text_starts(path_base(p.module), TEXT("vmlinux")))
		p.module = TEXT(PACKAGE_KERNEL);
	return p;
}

static uint32_t
add_text(struct chain *c, struct text t)
{
	const uint32_t id = intern_add(&c->texts, t);

	if (id == c->known.len)
		VEC_PUSH(c->known, (struct known_line){ NONE, text_ends(t, TEXT(INLINED)) });
	return id;
}

static void
forget_lines(struct chain *c)
{
	intern_free(&c->texts);
	VEC_FREE(c->known);
	intern_free(&c->contexts);
	VEC_FREE(c->label_in_context);
}

void
chain_clear(struct chain *c)
{
	c->links.len = 0;
	if (intern_memory(&c->texts) + intern_memory(&c->contexts) > TEXTS_BYTES_MAX)
		forget_lines(c);
}

bool
chain_add(struct chain *c, struct text line)
{
	line = text_trim(line);
	const size_t digits = text_span(line, is_hex);

	if (digits == 0 || (digits < line.len && !is_blank(line.ptr[digits])))
		return false;
	const struct link link = { add_text(c, text_from(line, c->keep_addresses ? 0 : digits)),
		NONE };

	VEC_PUSH(c->links, link);
	return true;
}

void
chain_add_source(struct chain *c, struct text line)
{
	VEC_LAST(c->links).source = add_text(c, text_trim(line));
}

/* Returns false for "??:0", and for a module with an address. */
static bool
parse_source(const struct chain *c, uint32_t source, struct frame *f)
{
	struct text t = source != NONE ? intern_text(&c->texts, source) : TEXT("");
	struct frame place = *f;

	t.len -= text_ends(t, TEXT(INLINED)) ? strlen(INLINED) : 0;
	t.len = MIN(t.len, text_find(t, TEXT(" (discriminator ")));
	frame_parse_location(&place, t);
	if (place.line <= 0 || place.path.len == 0 || TEXT_IS(place.path, "??"))
		return false;
	*f = place;
	return true;
}

/* The host is the line whose module this one has: its own, or the one that it was inlined into. */
static uint32_t
make_label(struct chain *c, struct link link, uint32_t host)
{
	const struct parts p = split(c, intern_text(&c->texts, link.line));
	const struct text module =
	    host != NONE ? split(c, intern_text(&c->texts, host)).module : TEXT("");
	const bool unknown = p.symbol.len == 0 || TEXT_IS(p.symbol, UNKNOWN);
	struct frame f = frame_named(unknown ? TEXT(FRAME_UNKNOWN) : p.symbol);

	if (module.len == 0)
		f = jit_parse(f.name, &c->scratch);
	if (f.path.len > 0 || parse_source(c, link.source, &f) || module.len == 0)
		return stacks_label(c->stacks, &f);
	if (!unknown || !c->keep_addresses) {
		f.path = module;
		return stacks_label(c->stacks, &f);
	}
	buf_set(&c->scratch, path_base(module));
	buf_add(&c->scratch, TEXT("+0x"));
	buf_add(&c->scratch, p.address);
	return stacks_named(c->stacks, buf_text(&c->scratch));
}

static uint32_t
label_in_context(struct chain *c, struct link link, uint32_t host)
{
	const uint32_t key[] = { link.line, link.source, host };
	const uint32_t id =
	    intern_add(&c->contexts, (struct text){ (const char *)key, sizeof(key) });

	if (id == c->label_in_context.len)
		VEC_PUSH(c->label_in_context, make_label(c, link, host));
	return c->label_in_context.at[id];
}

uint32_t
chain_node(struct chain *c)
{
	uint32_t node = NONE, host = NONE;

	for (size_t depth = 0; depth < c->links.len; depth++) {
		const struct link link = c->links.at[c->links.len - 1 - depth];
		struct known_line *known = &c->known.at[link.line];
		const bool inlined =
		    known->inlined || (link.source != NONE && c->known.at[link.source].inlined);

		host = inlined ? host : link.line;
		if (!inlined && link.source == NONE && known->label == NONE)
			known->label = make_label(c, link, host);
		const uint32_t label = !inlined && link.source == NONE
		    ? known->label
		    : label_in_context(c, link, host);

		/* Most stacks start as the one before did. */
		if (depth >= c->steps.len || c->steps.at[depth].label != label) {
			c->steps.len = depth;
			VEC_PUSH(
			    c->steps, (struct step){ label, stacks_child(c->stacks, node, label) });
		}
		node = c->steps.at[depth].node;
	}
	return node;
}

void
chain_free(struct chain *c)
{
	forget_lines(c);
	free(c->links.at);
	free(c->steps.at);
	free(c->scratch.at);
}
