#include "common/convert/native.h"

#include "common/frame/package.h"
#include "common/frame/path.h"

#define UNKNOWN "[unknown]"

const char *const native_addresses_names[] = { "keep", "drop", NULL };

struct text
native_without_offset(struct text t)
{
	const struct text stem = text_slice(t, 0, t.len - text_span_back(t, is_hex));

	return text_ends(stem, TEXT("+0x")) ? text_slice(t, 0, stem.len - strlen("+0x")) : t;
}

struct native_frame
native_parse(struct text t)
{
	struct native_frame f = { TEXT(""), text_trim(t), TEXT("") };
	size_t open = frame_find_opening(f.symbol);

	/* A path may have parentheses that do not balance. */
	if (text_ends(f.symbol, TEXT(")")) &&
	    (open == NOT_FOUND || (open > 0 && f.symbol.ptr[open - 1] != ' ')) &&
	    text_has(f.symbol, TEXT(" (/")))
		open = text_find_last(f.symbol, TEXT(" (/")) + 1;
	if (open != NOT_FOUND && (open == 0 || f.symbol.ptr[open - 1] == ' ')) {
		f.module = text_slice(f.symbol, open + 1, f.symbol.len - 1);
		f.symbol = text_trim(text_slice(f.symbol, 0, open));
	}
	f.symbol = native_without_offset(f.symbol);
	f.module = native_without_offset(f.module);
	if (TEXT_IS(f.symbol, UNKNOWN))
		f.symbol = TEXT("");
	if (TEXT_IS(f.module, UNKNOWN))
		f.module = TEXT("");
	else if (text_starts(f.module, TEXT("[kernel.")) ||
	    text_starts(path_base(f.module), TEXT("vmlinux")))
		f.module = TEXT(PACKAGE_KERNEL);
	return f;
}

uint32_t
native_label(struct stacks *s, const struct native_frame *f, bool keep_addresses)
{
	struct frame frame = frame_named(f->symbol.len > 0 ? f->symbol : TEXT(FRAME_UNKNOWN));
	struct buf name = { 0 };

	frame.path = f->module;
	if (f->symbol.len == 0 && f->address.len > 0 && keep_addresses) {
		buf_add(&name, path_base(f->module));
		buf_add(&name, f->module.len > 0 ? TEXT("+0x") : TEXT("0x"));
		buf_add(&name, f->address);
		frame = frame_named(buf_text(&name));
	}
	const uint32_t label = stacks_label(s, &frame);

	free(name.at);
	return label;
}
