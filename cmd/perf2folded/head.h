/*
 * The line that starts a record: COMMAND PID/TID [CPU] SECONDS: PERIOD EVENT: PAYLOAD. Any field
 * may be missing. Where there are no call chains, a frame ends the line.
 */
#ifndef PERF2FOLDED_HEAD_H
#define PERF2FOLDED_HEAD_H

#include "common/base/text.h"

/* What is missing is empty. */
struct head {
	struct text command, id, seconds, period, event;
	struct text frame;
	bool side_band; /* It tells of a fork or a mapping, and is no sample. */
};

struct head head_parse(struct text line);

#endif
