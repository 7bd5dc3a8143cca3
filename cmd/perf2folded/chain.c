#include "cmd/perf2folded/chain.h"

#include "cmd/perf2folded/jit.h"
#include "common/convert/native.h"
#include "common/frame/package.h"

#define INLINED " (inlined)"
#define THREAD_STARTS \
	"_start|_dl_start_user|start_thread|thread_start|clone|clone3|__clone|__clone3|__GI___clone|" \
	"__GI___clone3|runtime.goexit|runtime.goexit.abi0"

/* Offsets make many lines of one function, so past this size the lines are forgotten. */
enum { TEXTS_BYTES_MAX = 8 << 20 };

static struct native_frame
split(const struct chain *c, uint32_t id)
{
	const struct text line = text_trim(intern_text(&c->texts, id));
	const size_t digits = text_span(line, is_hex);
	struct native_frame f = native_parse(text_from(line, digits));

	f.address = text_slice(line, 0, digits);
	if (native_is_jit(f.module))
		f.module = TEXT("");
	return f;
}

static uint32_t
add_text(struct chain *c, struct text t)
{
	const uint32_t id = intern_add(&c->texts, t);

	if (id < c->known.len)
		return id;
	t = text_trim(t);
	struct known_line known = {
		.label = NONE, .next = NONE, .inlined = text_ends(t, TEXT(INLINED))
	};

	(void)text_to_unsigned(text_slice(t, 0, text_span(t, is_hex)), 16, &known.address);
	VEC_PUSH(c->known, known);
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
	const struct text t = text_trim(line);
	const size_t digits = text_span(t, is_hex);

	if (digits == 0 || (digits < t.len && !is_blank(t.ptr[digits])))
		return false;
	const uint32_t id = add_text(c, line);

	/* Without its tab, the same line could be a head another time. */
	if (c->links.len > 0 && line.ptr[0] == '\t')
		c->known.at[VEC_LAST(c->links).line].next = id;
	VEC_PUSH(c->links, (struct link){ id, NONE });
	return true;
}

size_t
chain_add_expected(struct chain *c, struct text lines)
{
	struct text rest = lines;

	for (uint32_t id = VEC_LAST(c->links).line; (id = c->known.at[id].next) != NONE;) {
		const struct text line = intern_text(&c->texts, id);

		if (rest.len <= line.len || rest.ptr[line.len] != '\n' || !text_starts(rest, line))
			break;
		VEC_PUSH(c->links, (struct link){ id, NONE });
		rest = text_from(rest, line.len + 1);
	}
	return lines.len - rest.len;
}

void
chain_add_source(struct chain *c, struct text line)
{
	VEC_LAST(c->links).source = add_text(c, text_trim(line));
}

bool
chain_in_interrupt(struct chain *c)
{
	for (size_t i = 0; i < c->links.len; i++) {
		const uint32_t id = c->links.at[i].line;
		struct known_line *known = &c->known.at[id];

		if (!known->searched)
			known->is_interrupt = native_is_interrupt(split(c, id).symbol);
		known->searched = true;
		if (known->is_interrupt)
			return true;
	}
	return false;
}

/* Returns nothing for "??:0", and for a module with an address. */
static struct text
source_of(const struct chain *c, uint32_t source)
{
	struct text t = source != NONE ? intern_text(&c->texts, source) : TEXT("");
	struct frame place = frame_named(TEXT(""));

	t.len -= text_ends(t, TEXT(INLINED)) ? strlen(INLINED) : 0;
	t = text_before(t, TEXT(" (discriminator "));
	frame_parse_location(&place, t);
	return place.line > 0 && place.path.len > 0 && !TEXT_IS(place.path, "??") ? t : TEXT("");
}

/* Where perf's unwinder gives up, it ends the chain with an address of -1. */
static bool
is_given_up(const struct chain *c, struct link link)
{
	return c->known.at[link.line].address == UINT64_MAX;
}

/* The host is the line whose module this one has: its own, or the one that it was inlined into. */
static uint32_t
make_label(struct chain *c, struct link link, uint32_t host)
{
	struct native_frame native = split(c, link.line);
	struct frame f = frame_named(native.symbol.len > 0 ? native.symbol : TEXT(FRAME_UNKNOWN));

	if (is_given_up(c, link))
		return stacks_named(c->stacks, TEXT(FRAME_TRUNCATED));
	if (host == NONE)
		native.module =
		    c->known.at[link.line].address > INT64_MAX ? TEXT(PACKAGE_KERNEL) : TEXT("");
	else if (host != link.line)
		native.module = split(c, host).module;
	native.source = source_of(c, link.source);
	if (native.module.len == 0)
		f = jit_parse(f.name, &c->scratch);
	if (native.module.len == 0 && (f.path.len > 0 || native.source.len == 0))
		return stacks_label(c->stacks, &f);
	/* Distributions build their libraries with relative paths, which tell of no owner. */
	if (native.module.len == 0 && text_starts(native.source, TEXT(".")))
		native.module = TEXT(FRAME_NO_MODULE);
	return native_label(c->stacks, &native);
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

static bool
is_inlined(const struct chain *c, struct link link)
{
	return c->known.at[link.line].inlined ||
	    (link.source != NONE && c->known.at[link.source].inlined);
}

/*
 * Among the frames at one address, perf gives the module only to the one that has the symbol's
 * name. That need not be the outermost, and an alias such as __GI___libc_malloc leaves none.
 */
static uint32_t
find_host(const struct chain *c, size_t outermost)
{
	const uint64_t address = c->known.at[c->links.at[outermost].line].address;

	for (size_t i = outermost + 1;
	     i-- > 0 && c->known.at[c->links.at[i].line].address == address;)
		if (!is_inlined(c, c->links.at[i]))
			return c->links.at[i].line;
	return NONE;
}

/* The unwinder also gives up after some functions that have no caller. */
static void
check_root(struct chain *c)
{
	const size_t n = c->links.len;

	if (n == 0 || !is_given_up(c, c->links.at[n - 1]))
		return;
	if (n > 1 &&
	    text_listed(THREAD_STARTS, split(c, c->links.at[n - 2].line).symbol, text_equal))
		c->links.len--;
	else
		c->truncated++;
}

uint32_t
chain_node(struct chain *c)
{
	uint32_t node = NONE, host = NONE;
	uint64_t address = 0;

	check_root(c);
	for (size_t depth = 0; depth < c->links.len; depth++) {
		const size_t i = c->links.len - 1 - depth;
		const struct link link = c->links.at[i];
		struct known_line *known = &c->known.at[link.line];
		const bool inlined = is_inlined(c, link), plain = !inlined && link.source == NONE;

		if (!inlined)
			host = link.line;
		else if (depth == 0 || known->address != address)
			host = find_host(c, i);
		address = known->address;
		if (plain && known->label == NONE)
			known->label = make_label(c, link, host);
		const uint32_t label = plain ? known->label : label_in_context(c, link, host);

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
