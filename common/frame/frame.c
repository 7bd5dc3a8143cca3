#include "common/frame/frame.h"

#include "common/base/count.h"
#include "common/frame/owner.h"
#include "common/frame/package.h"
#include "common/frame/path.h"

const char *const level_names[] = { "frame", "function", "symbol", "name", "file", "package",
	"owner", NULL };

/* Moves a final ":NUMBER" out of the text. */
static int64_t
take_position(struct text *t)
{
	const size_t digits = text_span_back(*t, is_digit);
	uint64_t n = 0;

	if (digits == t->len || t->ptr[t->len - digits - 1] != ':' ||
	    !text_to_unsigned(text_from(*t, t->len - digits), 10, &n) || n > UINT32_MAX)
		return NO_POSITION;
	t->len -= digits + 1;
	return (int64_t)n;
}

void
frame_parse_location(struct frame *f, struct text location)
{
	const int64_t last = take_position(&location);
	const int64_t first = last != NO_POSITION ? take_position(&location) : NO_POSITION;

	f->path = location;
	f->line = first != NO_POSITION ? first : last;
	f->column = first != NO_POSITION ? last : NO_POSITION;
}

size_t
frame_find_opening(struct text t)
{
	size_t depth = 0;

	if (!text_ends(t, TEXT(")")))
		return NOT_FOUND;
	for (size_t i = t.len; i-- > 0;) {
		depth += t.ptr[i] == ')';
		if (t.ptr[i] == '(' && --depth == 0)
			return i;
	}
	return NOT_FOUND;
}

bool
frame_is_suffix(struct text t)
{
	return text_starts(t, TEXT(".")) &&
	    text_listed(".cold|.llvm.|.part.|.isra.|.constprop.|.__uniq.|.lto_priv.|.localalias", t,
		text_starts);
}

/* Tells "a.js" from the numbers in "thread (71)" and "thread (0x7F3A10)". */
bool
frame_is_path(struct text path)
{
	return text_trim(path).len > 0 && !frame_is_suffix(path) &&
	    !(text_take(&path, TEXT("0x")) ? text_all(path, is_hex) : text_all(path, is_digit));
}

/* py-spy's "thread (71): Thread-1 (rx)" and "process 7:\"app - /etc/app\"" end in names. */
static bool
names_a_thread(struct text t)
{
	if (text_take(&t, TEXT("process ")))
		return text_span(t, is_digit) > 0 &&
		    text_starts(text_from(t, text_span(t, is_digit)), TEXT(":\"")) &&
		    text_ends(t, TEXT("\""));
	const size_t end = text_find(t, TEXT("): "));

	return end != NOT_FOUND && text_starts(t, TEXT("thread (")) &&
	    !frame_is_path(text_slice(t, strlen("thread ("), end));
}

/* With no line after it, only its look tells a path from the second half of a label. */
static bool
is_ruby_path(struct text path)
{
	return !text_has(path, TEXT("://")) &&
	    (text_listed("/|./|../|bin/|exe/|<internal:", path, text_starts) ||
		text_listed(
		    ".rb|.ru|.rake|.erb|.haml|.slim|.builder|.jbuilder|.gemspec|Rakefile|Gemfile",
		    path, text_ends) ||
		TEXT_IS(path, "-e"));
}

static bool
parse_parenthesised(struct text t, struct frame *f)
{
	const size_t open = frame_find_opening(t);

	if (open == NOT_FOUND || open < 2 || t.ptr[open - 1] != ' ')
		return false;
	f->name = text_slice(t, 0, open - 1);
	frame_parse_location(f, text_slice(t, open + 1, t.len - 1));
	return frame_is_path(f->path);
}

static bool
parse_rbspy(struct text t, struct frame *f)
{
	f->line = take_position(&t);
	f->column = NO_POSITION;
	const size_t dash = text_find(t, TEXT(" - "));

	if (dash == NOT_FOUND || dash == 0)
		return false;
	f->name = text_slice(t, 0, dash);
	f->path = text_from(t, dash + strlen(" - "));
	return f->line != NO_POSITION ? frame_is_path(f->path) : is_ruby_path(f->path);
}

/* rbspy's frames for C functions have no place. Some versions give them a line of 0. */
static bool
parse_placeless(struct text t, struct frame *f)
{
	const struct text suffix = TEXT(" - " FRAME_UNKNOWN);

	(void)take_position(&t);
	if (t.len <= suffix.len || !text_ends(t, suffix))
		return false;
	*f = frame_named(text_slice(t, 0, t.len - suffix.len));
	return true;
}

struct frame
frame_parse(struct text t)
{
	struct frame f = frame_named(t);

	if ((parse_placeless(t, &f) || parse_parenthesised(t, &f) || parse_rbspy(t, &f)) &&
	    (f.line != NO_POSITION || !names_a_thread(t)))
		return f;
	f = frame_named(t);
	const struct text stem = text_slice(t, 0, t.len - text_span_back(t, is_hex));
	f.address = stem.len < t.len && stem.len > strlen("+0x") && text_ends(stem, TEXT("+0x"));
	if (f.address)
		f.path = text_slice(t, 0, stem.len - strlen("+0x"));
	return f;
}

void
frame_format(struct buf *out, const struct frame *f)
{
	const int64_t positions[] = { f->line, f->column };

	buf_add(out, f->name);
	if (!frame_has_location(f))
		return;
	buf_add(out, TEXT(" ("));
	buf_add(out, f->path);
	for (size_t i = 0; i < LENGTH(positions) && positions[i] != NO_POSITION; i++) {
		buf_add_byte(out, ':');
		count_append(out, count_of((uint64_t)positions[i]));
	}
	buf_add_byte(out, ')');
}

bool
frame_is_marker(struct text name)
{
	if (text_starts(name, TEXT("[")))
		return text_ends(name, TEXT("]"));
	return frame_find_opening(name) == 0 && !TEXT_IS(name, FRAME_ANONYMOUS);
}

/* perf gives the kernel, a library or a program in place of a source. */
static bool
is_in_module(const struct frame *f)
{
	const struct text path = path_without_deleted(f->path), file = path_base(path);

	return path_is_library(path) || text_starts(path, TEXT("[")) ||
	    (f->line == NO_POSITION && text_listed(".exe|.out|.bin|.ko", file, text_ends)) ||
	    (f->line == NO_POSITION && text_starts(path, TEXT("/")) &&
		(!text_has(file, TEXT(".")) || text_span_back(file, is_digit) > 0));
}

struct text
frame_module(struct text path)
{
	struct frame f = frame_named(TEXT(""));

	f.path = text_before(path, TEXT("!"));
	return f.path.len < path.len &&
		text_listed("!/|!.", text_from(path, f.path.len), text_starts) && is_in_module(&f)
	    ? f.path
	    : TEXT("");
}

struct text
frame_source(struct text path)
{
	const size_t n = frame_module(path).len;

	return text_from(path, n + (n > 0));
}

bool
frame_is_script(const struct frame *f)
{
	struct text file = f->path;

	/* The file of "git:HOST/REPO:PATH:REV" is its PATH. */
	if (text_starts(file, TEXT("git:")) && text_count(file, ':') >= 3)
		file.len = text_find_last(file, TEXT(":"));
	return frame_has_location(f) && !is_in_module(f) && frame_module(file).len == 0 &&
	    !text_listed(".c|.h|.cc|.hh|.cpp|.hpp|.cxx|.hxx|.c++|.h++|.C|.tcc|.inl|.ipp|.rs", file,
		text_ends);
}

void
frame_key(struct buf *out, struct text frame, enum level level)
{
	struct frame f = level == LEVEL_FRAME ? frame_named(frame) : frame_parse(frame);

	if (level <= LEVEL_SYMBOL) {
		if (level == LEVEL_SYMBOL || f.column == NO_POSITION)
			f.line = NO_POSITION;
		frame_format(out, &f);
	} else if (level == LEVEL_NAME) {
		buf_add(out, f.name);
	} else if (level == LEVEL_OWNER) {
		owner_as_chosen(out, frame, &f);
	} else if (level == LEVEL_PACKAGE && owner_java_package(out, &f)) {
		return;
	} else if (f.path.len == 0) {
		buf_add(out, frame_is_marker(f.name) ? f.name : TEXT(FRAME_NO_FILE));
	} else if (level == LEVEL_FILE) {
		buf_add(out, f.path);
	} else {
		package_of(out, f.path);
	}
}

bool
frame_key_merges(enum level level, struct text key, struct text caller)
{
	return level_merges(level) &&
	    (text_equal(key, caller) || (level == LEVEL_OWNER && owner_is_callers(key, caller)));
}

struct text
frame_leaf(struct text stack)
{
	stack = frame_stack_proper(stack);
	size_t start = stack.len;

	while (start > 0 && stack.ptr[start - 1] != ';')
		start--;
	return text_from(stack, start);
}
