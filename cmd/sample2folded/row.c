#include "cmd/sample2folded/row.h"

/* Calls such as read and open are not here: their time is what a slow program is slow with. */
#define WAITING_CALLS \
	"__accept|__accept_nocancel|__psynch_cvwait|__psynch_mutexwait|__psynch_rw_rdlock|" \
	"__psynch_rw_wrlock|__pselect|__select|__select_nocancel|__semwait_signal|" \
	"__semwait_signal_nocancel|__sigsuspend|__sigsuspend_nocancel|__sigwait|__ulock_wait|" \
	"__ulock_wait2|__wait4|__wait4_nocancel|__workq_kernreturn|kevent|kevent64|kevent_id|" \
	"kevent_qos|mach_msg_trap|mach_msg2_trap|mach_msg_overwrite_trap|mach_wait_until|poll|" \
	"sem_wait|semaphore_timedwait_trap|semaphore_wait_signal_trap|semaphore_wait_trap|waitid"

static bool
is_mark(char c)
{
	return is_blank(c) || c == '+' || c == '!' || c == ':' || c == '|';
}

static bool
is_in_id(char c)
{
	return !is_blank(c) && c != ':';
}

/* Returns nothing if the start is not found. */
static struct text
after_last(struct text t, struct text start)
{
	const size_t found = text_find_last(t, start);

	return text_from(t, found != NOT_FOUND ? found + start.len : t.len);
}

bool
row_parse(struct text line, struct row *row)
{
	row->column = text_span(line, is_mark);
	line = text_from(line, row->column);
	const size_t digits = text_span(line, is_digit);

	row->rest = text_trim(text_from(line, digits));
	return row->rest.len > 0 && is_blank(line.ptr[digits]) &&
	    text_to_unsigned(text_slice(line, 0, digits), 10, &row->count);
}

/* "Thread_ID", perhaps with ": NAME", perhaps with "   DispatchQueue_N: LABEL  (serial)". */
bool
row_thread(const struct row *row, struct thread_info *info)
{
	struct text t = row->rest;

	if (!text_take(&t, TEXT("Thread_")))
		return false;
	info->id = text_slice(t, 0, text_span(t, is_in_id));
	t = text_from(t, info->id.len);
	const struct text own = text_before(t, TEXT(" DispatchQueue_"));
	const struct text queue = after_last(text_from(t, own.len), TEXT(": "));

	info->name = own;
	(void)text_take(&info->name, TEXT(":"));
	/* It goes by its queue, unless it has served several. */
	if (TEXT_IS(text_trim(info->name), "Main Thread"))
		info->name = TEXT("com.apple.main-thread");
	else if (text_trim(info->name).len == 0)
		info->name = queue.len > 0 ? text_before(queue, TEXT("  (")) : TEXT("thread");
	return true;
}

/*
 * "SYMBOL  (in MODULE) + 12  [0xADDRESS]", or with no symbol,
 * "???  (in MODULE)  load address 0xSTART + 0xOFFSET  [0xADDRESS]". "  FILE:LINE" may follow.
 */
struct native_frame
row_frame(const struct row *row, bool with_line)
{
	const struct text in = TEXT("  (in "), t = row->rest;
	const struct text place = text_before(after_last(t, in), TEXT("  ["));
	const size_t close = text_find_last(place, TEXT(")"));
	struct native_frame f = { after_last(place, TEXT(" + 0x")), text_before(t, TEXT("  [0x")),
		TEXT(""), TEXT("") };

	if (close != NOT_FOUND) {
		f.symbol = text_slice(t, 0, text_find_last(t, in));
		f.module = text_slice(place, 0, close);
	}
	const struct text end = after_last(after_last(t, TEXT("  [0x")), TEXT("]  "));
	struct frame source = frame_named(TEXT(""));

	frame_parse_location(&source, end);
	if (with_line && source.line > 0 && source.path.len > 0)
		f.source = end;
	if (f.address.len == 0)
		f.address = after_last(text_before(t, TEXT(",0x")), TEXT("[0x"));
	f.address.len = text_span(f.address, is_hex);
	if (TEXT_IS(f.symbol, "???"))
		f.symbol = TEXT("");
	if (TEXT_IS(f.module, "<unknown binary>"))
		f.module = TEXT("");
	return f;
}

bool
row_is_waiting(const struct native_frame *f)
{
	return TEXT_IS(f->module, "libsystem_kernel.dylib") &&
	    text_listed(WAITING_CALLS, f->symbol, text_equal);
}
