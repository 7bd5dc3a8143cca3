#include "cmd/bpftrace2folded/frames.h"

#include "common/frame/package.h"

#define FRAME_INLINED "[inlined] "

/* Fewer letters than this are a function, such as "add", and no address. */
enum { ADDRESS_LETTERS_MIN = 8 };

struct text
frames_unquote(struct text name)
{
	if (name.len > strlen("b'") && text_starts(name, TEXT("b'")) && text_ends(name, TEXT("'")))
		return text_slice(name, strlen("b'"), name.len - 1);
	return name;
}

/* Moves an address, if there is one, off the front of a text. */
static bool
take_address(struct text *t, struct text *address)
{
	struct text rest = *t;
	const bool marked = text_take(&rest, TEXT("0x"));
	const size_t digits = text_span(rest, is_hex);

	if (digits == 0 || (digits < rest.len && !is_blank(rest.ptr[digits])) ||
	    (!marked && !is_digit(rest.ptr[0]) && digits < ADDRESS_LETTERS_MIN))
		return false;
	*address = text_slice(rest, 0, digits);
	*t = text_trim(text_from(rest, digits));
	return true;
}

/* Drops a final "+37". */
static struct text
without_decimal_offset(struct text symbol)
{
	const size_t stem = symbol.len - text_span_back(symbol, is_digit);

	return stem > 0 && stem < symbol.len && symbol.ptr[stem - 1] == '+'
	    ? text_slice(symbol, 0, stem - 1)
	    : symbol;
}

/* Moves "@FILE:LINE", or memleak's " FILE:LINE", off the end. Both sides may hold such marks. */
static struct text
take_source(struct text *t, bool inlined)
{
	const size_t digits = text_span_back(*t, is_digit);

	if (digits == 0 || !text_ends(text_slice(*t, 0, t->len - digits), TEXT(":")))
		return TEXT("");
	for (size_t i = 0; i < t->len; i++) {
		const struct text symbol = text_slice(*t, 0, i), source = text_from(*t, i + 1);

		if ((t->ptr[i] == '@' && (inlined || without_decimal_offset(symbol).len < i)) ||
		    (t->ptr[i] == ' ' && native_without_offset(symbol).len < i)) {
			*t = symbol;
			return source;
		}
	}
	return TEXT("");
}

size_t
frames_find_bcc_module(struct text line)
{
	const size_t open =
	    text_ends(line, TEXT("]")) ? text_find_last(line, TEXT(" [")) : NOT_FOUND;
	const struct text symbol = text_slice(line, 0, open != NOT_FOUND ? open : 0);

	/* A symbol may itself end in " [clone .cold]", but not after an offset. */
	return native_without_offset(symbol).len < symbol.len ||
		text_listed("[unknown]|>]", symbol, text_ends)
	    ? open + 1
	    : NOT_FOUND;
}

struct native_frame
frames_parse(struct text line)
{
	line = frames_unquote(line);
	const size_t bcc_module = frames_find_bcc_module(line);
	const struct text module =
	    bcc_module != NOT_FOUND ? text_slice(line, bcc_module + 1, line.len - 1) : TEXT("");

	line = text_trim(text_slice(line, 0, MIN(bcc_module, line.len)));
	struct text address = TEXT(""), numbered = line;
	const bool marked = text_take(&numbered, TEXT("#")),
		   has_number = text_span(numbered, is_digit) > 0;

	numbered = text_trim(text_from(numbered, text_span(numbered, is_digit)));
	if (has_number && text_take(&numbered, TEXT("[<")) && text_has(numbered, TEXT(">]"))) {
		address = text_before(numbered, TEXT(">]"));
		line = text_trim(text_from(numbered, address.len + strlen(">]")));
	} else if (has_number && marked) {
		line = numbered;
	}
	/* In the perf mode, a frame with no symbol has its address twice. */
	if (take_address(&line, &address))
		(void)take_address(&line, &address);
	const bool inlined = text_take(&line, TEXT(FRAME_INLINED));
	const struct text source = take_source(&line, inlined);
	struct native_frame f = native_parse(frames_unquote(line));

	f.symbol = TEXT_IS(f.symbol, "<null sym>") ? TEXT("") : without_decimal_offset(f.symbol);
	f.address = address;
	f.source = source;
	if (module.len > 0)
		f.module = TEXT_IS(module, "kernel") ? TEXT(PACKAGE_KERNEL) : module;
	if (native_is_jit(f.module))
		f.module = TEXT("");
	return f;
}

bool
frames_is_sure(struct text line)
{
	struct text address;
	const bool inlined = text_take(&line, TEXT(FRAME_INLINED));

	(void)take_source(&line, inlined);
	return inlined || without_decimal_offset(line).len < line.len ||
	    (take_address(&line, &address) && (line.len == 0 || address.len > strlen("ffff")));
}
