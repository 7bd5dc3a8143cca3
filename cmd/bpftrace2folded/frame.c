#include "cmd/bpftrace2folded/frame.h"

/* Fewer letters than this are a function, such as "add", and no address. */
enum { ADDRESS_LETTERS_MIN = 8 };

struct text
frame_unquote(struct text name)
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

struct native_frame
frame_of_line(struct text line)
{
	struct text address = TEXT(""), numbered = line;

	if (text_take(&numbered, TEXT("#")) && text_span(numbered, is_digit) > 0)
		line = text_trim(text_from(numbered, text_span(numbered, is_digit)));
	/* In the perf mode, a frame with no symbol has its address twice. */
	if (take_address(&line, &address))
		(void)take_address(&line, &address);
	struct native_frame f = native_parse(frame_unquote(line));
	const size_t stem = f.symbol.len - text_span_back(f.symbol, is_digit);

	if (stem > 0 && stem < f.symbol.len && f.symbol.ptr[stem - 1] == '+')
		f.symbol.len = stem - 1;
	f.address = address;
	return f;
}
