/* Keeps a user's text from taking effect. All of these append valid UTF-8. */
#ifndef COMMON_REPORT_ESCAPE_H
#define COMMON_REPORT_ESCAPE_H

#include "common/base/text.h"

/* Writes controls as escapes. Past about max_bytes, the middle gives way to an ellipsis. */
void escape_visible(struct buf *out, struct text t, size_t max_bytes);
/* A Markdown code span, in which no tag, link or mention works. Shortened likewise. */
void escape_code(struct buf *out, struct text t, size_t max_bytes, bool in_table);
/* Whether escape_visible leaves a text as it is. A command can be copied only then. */
bool escape_is_needless(struct text t);
/* The length of a fence that no run of backticks in the text can close, at least 1. */
size_t escape_fence_length(struct text t);

#define ELLIPSIS "\xe2\x80\xa6"
#define ARROW "\xe2\x86\x92"

#endif
