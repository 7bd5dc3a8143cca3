/* Tells the formats that have no magic number by the look of a file's start. */
#ifndef COMMON_INPUT_LOOKS_H
#define COMMON_INPUT_LOOKS_H

#include "common/base/text.h"

/* Whether a line's last field is a number, as in folded text. */
bool looks_counted(struct text line);
/* Whether a line is a command after a shell's prompt, as in a pasted session. */
bool looks_typed(struct text line);

bool looks_like_bpftrace(struct text start);
bool looks_like_callgrind(struct text start);
bool looks_like_cprofile(struct text start);
bool looks_like_dtrace(struct text start);
bool looks_like_gperftools(struct text start);
bool looks_like_jfr(struct text start);
bool looks_like_perf(struct text start);
bool looks_like_pprof(struct text start);
bool looks_like_sample(struct text start);
bool looks_like_spindump(struct text start);
bool looks_like_xctrace(struct text start);

#endif
