/* Gathers the lines of perf script into records, and makes a sample of each. */
#ifndef PERF2FOLDED_RECORDS_H
#define PERF2FOLDED_RECORDS_H

#include "cmd/perf2folded/events.h"
#include "common/convert/converter.h"

struct settings {
	struct events events;
	bool count_records;
};

void records_read(struct converter *c, struct byte_stream *input, struct settings *settings);

#endif
