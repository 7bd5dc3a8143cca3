#include "cmd/bpftrace2folded/bcc.h"

#include "cmd/bpftrace2folded/frames.h"

#define MEMLEAK_STACK " allocations from stack"

enum { STACKCOUNT_FRAME_INDENT = 2, STACKCOUNT_COUNT_INDENT = 4 };

/* A module that the kernel has called is a loadable one, and no program: it keeps its brackets. */
static void
give_to_kernel(struct bcc *b)
{
	struct aggregate *a = b->aggregate;
	struct buf bracketed = { 0 };

	a->frames.len -= b->lines.len;
	for (size_t i = 0; i < b->lines.len; i++) {
		const struct text line = intern_text(&a->lines, b->lines.at[i]);
		const size_t module = MIN(frames_find_bcc_module(line), line.len);

		buf_set(&bracketed, text_slice(line, 0, module));
		if (module < line.len)
			buf_printf(&bracketed, "[%s]", line.ptr + module);
		(void)aggregate_add_frame(a, buf_text(&bracketed));
	}
	b->lines.len = 0;
	free(bracketed.at);
}

static void
add_frame(struct bcc *b, struct text line)
{
	const bool in_kernel = text_ends(line, TEXT(" [kernel]"));

	if (in_kernel)
		give_to_kernel(b);
	const uint32_t id = aggregate_add_frame(b->aggregate, line);

	if (!in_kernel)
		VEC_PUSH(b->lines, id);
}

static void
end_record(struct bcc *b, struct text count)
{
	aggregate_end_record(b->aggregate, count);
	b->lines.len = 0;
	b->found = true;
}

static void
drop_record(struct bcc *b)
{
	struct aggregate *a = b->aggregate;

	if (b->found && (a->frames.len > 0 || a->id.len > 0))
		die_at(a->place, "the stack that ends here has no count: the text is cut off");
	b->lines.len = 0;
	aggregate_drop_record(a);
}

/* Reads "-   COMMAND (PID)", or stackcount's "COMMAND [PID]", if that is what the line is. */
static bool
read_thread(struct aggregate *a, struct text t)
{
	size_t open = NOT_FOUND;

	if (text_take(&t, TEXT("- ")))
		open = frame_find_opening(t);
	else if (text_ends(t, TEXT("]")) && text_has(t, TEXT("[")))
		open = text_find_last(t, TEXT("["));
	if (open == NOT_FOUND ||
	    (t.ptr[open] == '[' &&
		(!text_all(text_slice(t, open + 1, t.len - 1), is_digit) ||
		    (open > 0 && t.ptr[open - 1] != ' '))))
		return false;
	buf_set(&a->name, frames_unquote(text_trim(text_slice(t, 0, open))));
	buf_set(&a->id, text_slice(t, open + 1, t.len - 1));
	return true;
}

static void
read_banner(struct aggregate *a, struct text t)
{
	uint64_t hertz = 0;

	if (text_starts(t, TEXT("Tracing off-CPU time (us)"))) {
		a->unit = UNIT_US;
	} else if (text_take(&t, TEXT("Sampling at "))) {
		a->unit = UNIT_SAMPLES;
		if (text_to_unsigned(text_before(t, TEXT(" Hertz")), 10, &hertz) && hertz > 0)
			a->interval = COUNT_ONE / hertz;
	}
}

/* "N bytes in M allocations from stack" comes before its frames. */
static void
read_leak(void *bcc, struct text t)
{
	struct bcc *b = bcc;

	if (!text_ends(t, TEXT(MEMLEAK_STACK))) {
		if (b->bytes.len > 0)
			add_frame(b, t);
		return;
	}
	if (b->bytes.len > 0)
		end_record(b, buf_text(&b->bytes));
	buf_set(&b->bytes, text_before(t, TEXT(" ")));
}

/* Each of memleak's reports has all that is outstanding by then, so only the last one counts. */
static void
hold_leak(struct bcc *b, struct text t, size_t indent)
{
	if (text_ends(t, TEXT(" with outstanding allocations:")))
		aggregate_forget_held(b->aggregate);
	else if (text_ends(t, TEXT(MEMLEAK_STACK)) ||
	    (indent > 0 && t.len > 0 && !text_starts(t, TEXT("addr = "))))
		aggregate_hold(b->aggregate, t);
}

/*
 * A record is its frames, with "--" after the kernel's; its thread, unless there is only one; its
 * count.
 */
void
bcc_read_line(struct bcc *b, struct text t, size_t indent)
{
	struct aggregate *a = b->aggregate;

	b->is_memleak |= text_ends(t, TEXT(MEMLEAK_STACK)) ||
	    text_ends(t, TEXT(" with outstanding allocations:"));
	if (b->is_memleak) {
		b->found = true;
		hold_leak(b, t, indent);
	} else if (t.len == 0) {
		drop_record(b);
	} else if (indent == 0 && !(a->id.len > 0 && text_all(t, is_digit))) {
		read_banner(a, t);
		if (b->found && a->frames.len > 0)
			aggregate_skip_message(a, t);
	} else if (a->id.len > 0 ||
	    (text_all(t, is_digit) && indent == STACKCOUNT_COUNT_INDENT &&
		(b->found || b->indent == STACKCOUNT_FRAME_INDENT))) {
		end_record(b, t);
	} else if (text_starts(t, TEXT("waker: ")) || text_starts(t, TEXT("target: "))) {
		die_at(a->place,
		    "the stacks of offwaketime and wakeuptime are not read; give it -f to fold them");
	} else if (read_thread(a, t)) {
		b->found = true;
	} else if (!TEXT_IS(t, "--")) {
		add_frame(b, t);
		b->indent = indent;
	}
}

void
bcc_finish(struct bcc *b)
{
	struct aggregate *a = b->aggregate;

	if (b->is_memleak) {
		a->unit = UNIT_BYTES;
		a->kind = TEXT("inuse_space");
		b->lines.len = 0;
		aggregate_drop_record(a);
		aggregate_replay(a, read_leak, b);
		read_leak(b, TEXT(MEMLEAK_STACK));
	}
	drop_record(b);
	free(b->lines.at);
	free(b->bytes.at);
}
