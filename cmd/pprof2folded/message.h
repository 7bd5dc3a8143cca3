/*
 * A profile.proto, as it is read. Its fields come in any order, and the strings usually last, so
 * samples are summed by their locations, for every type, before anything has a name.
 */
#ifndef PPROF2FOLDED_MESSAGE_H
#define PPROF2FOLDED_MESSAGE_H

#include "common/codec/pprof.h"
#include "common/codec/protobuf.h"
#include "common/profile/call_tree.h"

enum { ENTRY_FIELDS = 6 };
/* Repetition compresses a thousandfold, so without limits a small file could fill the memory. */
enum { TYPES_MAX = 256, ENTRIES_MAX = 5000000, TEXT_BYTES_MAX = 256000000 };

/* A mapping, a location, a function, a line or a type: its numbers, by field. */
struct entry {
	uint64_t field[ENTRY_FIELDS];
	uint64_t offset; /* In the file: of its definition, or else of its first mention. */
	bool defined;
	size_t first_line, lines; /* Of a location. */
};

struct entries {
	struct entry *at;
	size_t len, cap;
};

/* Entries by id. Ids need not be dense. */
struct directory {
	struct pairs ids;
	struct entries entries;
};

/* Set the first two members, and zero the rest. */
struct message {
	const char *file;
	bool keep_labels;

	struct entries types, lines;
	struct directory mappings, locations, functions;
	struct buf strings;
	struct ids string_ends;
	struct entry period_type;
	uint64_t default_type, drop_frames, keep_frames, time, duration, period, size;

	struct call_tree tree;     /* Its labels are indexes of locations. */
	struct intern label_sets;  /* Each is a sample's labels, as arrays of their fields. */
	struct pairs samples;      /* A node, or NONE, and a set of labels. */
	size_t width;              /* How many values the first sample has, */
	uint64_t first_sample;     /* and its offset. */
	VEC(uint64_t) sums;        /* For each sample and type. They stop at 2^63. */
	VEC(uint64_t) negative_at; /* By type: the offset of a negative value, or 0. */
};

/* Exits unless every sample has one value for each type. It closes the stream. */
void message_read(struct message *p, struct byte_stream *input);
/* Exits if there are too many of something. */
void message_limit(const struct message *p, uint64_t n, unsigned limit, const char *what);
/* These exit if there is none. The offset is of what asks. */
struct text message_string(const struct message *p, uint64_t index, uint64_t offset);
const struct entry *message_find(const struct message *p, const struct directory *d,
    const char *what, uint64_t id, uint64_t offset);
void message_free(struct message *p);

#endif
