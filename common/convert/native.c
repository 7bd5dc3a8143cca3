#include "common/convert/native.h"

#include "common/frame/owner.h"
#include "common/frame/package.h"
#include "common/frame/path.h"

#define UNKNOWN "[unknown]"

const char *const native_addresses_names[] = { "keep", "drop", NULL };

bool
native_is_idle_task(struct text command, struct text id)
{
	return text_take(&command, TEXT("swapper")) &&
	    (command.len == 0 || command.ptr[0] == '/') &&
	    (id.len == 0 || text_listed("0|0/0", id, text_equal));
}

/* Parts of the names on x86, Arm and Xen. */
bool
native_is_interrupt(struct text symbol)
{
	return text_listed(
	    "softirq|_interrupt|sysvec_|do_IRQ|handle_irq|el1_irq|el1h_64_irq|do_upcall", symbol,
	    text_has);
}

bool
native_is_jit(struct text module)
{
	const struct text name = path_base(module);

	return (text_starts(name, TEXT("perf-")) && text_ends(name, TEXT(".map"))) ||
	    (text_starts(name, TEXT("jitted-")) && text_ends(name, TEXT(".so"))) ||
	    text_starts(module, TEXT("[JIT] tid "));
}

struct text
native_without_offset(struct text t)
{
	const struct text stem = text_slice(t, 0, t.len - text_span_back(t, is_hex));

	return text_ends(stem, TEXT("+0x")) ? text_slice(t, 0, stem.len - strlen("+0x")) : t;
}

/* A kernel with symbols is "vmlinux", or that and its release, as in "vmlinux-6.1.0-9-amd64". */
static bool
is_linux(struct text module)
{
	struct text file = path_base(module);

	if (!text_take(&file, TEXT("vmlinux")))
		return text_starts(module, TEXT("[kernel."));
	return text_listed(".debug|.bin|.elf", file, text_equal) || file.len == 0 ||
	    (file.len > 1 && !is_alnum(file.ptr[0]) && is_digit(file.ptr[1]));
}

struct native_frame
native_parse(struct text t)
{
	struct native_frame f = { TEXT(""), text_trim(t), TEXT(""), TEXT("") };
	size_t open = frame_find_opening(f.symbol);

	/* A path may have parentheses that do not balance. */
	if (text_ends(f.symbol, TEXT(")")) &&
	    (open == NOT_FOUND || (open > 0 && f.symbol.ptr[open - 1] != ' ')) &&
	    text_has(f.symbol, TEXT(" (/")))
		open = text_find_last(f.symbol, TEXT(" (/")) + 1;
	if (open != NOT_FOUND && (open == 0 || f.symbol.ptr[open - 1] == ' ') &&
	    !frame_is_suffix(text_from(f.symbol, open + 1))) {
		f.module = text_slice(f.symbol, open + 1, f.symbol.len - 1);
		f.symbol = text_trim(text_slice(f.symbol, 0, open));
	}
	f.symbol = native_without_offset(f.symbol);
	f.module = native_without_offset(f.module);
	if (TEXT_IS(f.symbol, UNKNOWN))
		f.symbol = TEXT("");
	if (TEXT_IS(f.module, UNKNOWN))
		f.module = TEXT("");
	else if (is_linux(f.module))
		f.module = TEXT(PACKAGE_KERNEL);
	return f;
}

/* Gives a frame its source in place of its module, or after it if the owner would change. */
static void
locate(struct frame *frame, struct text source, struct buf *path)
{
	const struct text module = frame->path;

	owner_of(path, frame);
	const size_t n = path->len;

	frame_parse_location(frame, source);
	frame->line = frame->line > 0 ? frame->line : NO_POSITION;
	frame->column = NO_POSITION;
	owner_of(path, frame);
	if (text_equal(text_slice(buf_text(path), 0, n), text_from(buf_text(path), n)))
		return;
	buf_set(path, module);
	buf_add_string(path, text_listed("/|.", source, text_starts) ? "!" : "!./");
	buf_add(path, frame->path);
	if (frame_module(buf_text(path)).len > 0)
		frame->path = buf_text(path);
}

uint32_t
native_label(struct stacks *s, const struct native_frame *f)
{
	struct frame frame = frame_named(f->symbol.len > 0 ? f->symbol : TEXT(FRAME_UNKNOWN));
	struct buf name = { 0 };

	frame.path = f->module;
	if (f->source.len > 0) {
		locate(&frame, f->source, &name);
	} else if (f->symbol.len == 0 && f->address.len > 0 && s->keep_addresses) {
		buf_add(&name, path_base(f->module));
		buf_add(&name, f->module.len > 0 ? TEXT("+0x") : TEXT("0x"));
		buf_add(&name, f->address);
		frame = frame_named(buf_text(&name));
	}
	const uint32_t label = stacks_label(s, &frame);

	free(name.at);
	return label;
}
