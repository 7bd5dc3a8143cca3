/* What converters say of their threads: the table of --list, and the header. */
#ifndef COMMON_CONVERT_DESCRIPTION_H
#define COMMON_CONVERT_DESCRIPTION_H

#include "common/convert/timeline.h"
#include "common/folded/header.h"

/* Empty when zeroed. */
struct description {
	struct buf rows;
	uint64_t samples, duration, interval, stated_interval, threads;
	struct count idle;
	struct gaps gaps;
};

/* Takes a timeline that is finished. */
void description_add(struct description *d, const struct timeline *t);
void description_write_list(const struct description *d);
/* The unit may be NULL. */
void description_write_header(
    const struct description *d, const char *unit, struct text kind, bool self_lines);
void description_free(struct description *d);

#endif
