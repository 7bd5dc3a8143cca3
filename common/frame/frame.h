/* The grammar of a frame. See folded(5). */
#ifndef COMMON_FRAME_FRAME_H
#define COMMON_FRAME_FRAME_H

#include "common/base/text.h"
#include "common/frame/level.h"

#define FRAME_ANONYMOUS "(anonymous)"
#define FRAME_IDLE "(idle)"
#define FRAME_NO_FILE "(no file)"
#define FRAME_NO_MODULE "[unknown]"
#define FRAME_TRUNCATED "(truncated)"
#define FRAME_UNKNOWN "(unknown)"
#define NO_POSITION (-1)

/* The texts are borrowed from whatever was parsed. */
struct frame {
	struct text name;
	struct text path; /* Empty for none. */
	int64_t line, column;
	bool address; /* The name is all of "libz.so+0x1104", and the path its start. */
};

static inline struct frame
frame_named(struct text name)
{
	return (struct frame){ name, TEXT(""), NO_POSITION, NO_POSITION, false };
}

/* Whether the frame has a path apart from its name, as an address does not. */
static inline bool
frame_has_location(const struct frame *f)
{
	return f->path.len > 0 && !f->address;
}

/* What stands for a user's byte in a frame, which must stay one frame on one line. */
static inline char
frame_safe_byte(char c)
{
	if (c == ';')
		return ':';
	if (!is_in_line(c))
		return ' ';
	return c;
}

/* A semicolon at the very end of a stack, as heaptrack writes, starts no frame. */
static inline struct text
frame_stack_proper(struct text stack)
{
	return text_slice(stack, 0, stack.len - text_ends(stack, TEXT(";")));
}

struct frame frame_parse(struct text t);
/* Reads "path", "path:line" or "path:line:column" into a frame. */
void frame_parse_location(struct frame *f, struct text location);
/* Whether the text, in a frame's parentheses, is read as a path. */
bool frame_is_path(struct text path);
/* Whether it starts as the ".cold" does that LLVM's demangler writes in parentheses. */
bool frame_is_suffix(struct text t);
/* Returns the offset of the parenthesis that the text's last byte closes, or NOT_FOUND. */
size_t frame_find_opening(struct text t);
/* Appends the frame's parts as they are. */
void frame_format(struct buf *out, const struct frame *f);
/* Whether a name stands for a state or a thread, as "(garbage collector)" and "[main]" do. */
bool frame_is_marker(struct text name);
/*
 * A path is "MODULE!SOURCE" where the source alone would give machine code another owner.
 * These return the module, or nothing if the path has none; and the path without its module.
 */
struct text frame_module(struct text path);
struct text frame_source(struct text path);
/* Whether the frame has a source file, in a language that is not compiled to machine code. */
bool frame_is_script(const struct frame *f);
/* Appends what identifies the frame at a level. */
void frame_key(struct buf *out, struct text frame, enum level level);
/* Whether a key and its caller's are one frame, the caller's, in a stack at that level. */
bool frame_key_merges(enum level level, struct text key, struct text caller);
/* Returns a stack's last frame. */
struct text frame_leaf(struct text stack);

#endif
