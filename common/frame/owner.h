/* Whose code a frame is: what -g owner sums by, reports list and graphs colour. */
#ifndef COMMON_FRAME_OWNER_H
#define COMMON_FRAME_OWNER_H

#include "common/frame/frame.h"

/* What would be the application's, had the user not said that something else is. */
#define OWNER_NOT_APP "(other)"

enum owner_kind {
	OWNER_APP,
	OWNER_RUNTIME, /* A language's own library or executable. */
	OWNER_KERNEL,
	OWNER_GC,
	OWNER_OTHER, /* Any other marker, and code with no file. */
	OWNER_PACKAGE
};

/* Appends the owner that the frame has by itself. In a stack, owner_is_callers may overrule it. */
void owner_of(struct buf *out, const struct frame *f);
/* Unless NULL, the user's word on which frames are the application's. */
extern bool (*owner_is_app)(struct text frame);
/* Like owner_of, but it heeds that. The text is the one that was parsed. */
void owner_as_chosen(struct buf *out, struct text frame, const struct frame *f);
/* Appends the package of a Java method, or returns false for any other frame. */
bool owner_java_package(struct buf *out, const struct frame *f);
/* Whether a frame of this owner counts as its caller's, as a script's builtin does. */
bool owner_is_callers(struct text owner, struct text callers_owner);
enum owner_kind owner_kind(struct text owner);

#endif
