#include "cmd/foldmd/stack_log.h"

#include <errno.h>
#include <unistd.h>

#include "common/io/scratch.h"
#include "common/io/sys.h"

enum { BLOCK_WORDS = 1 << 21 };

/* The frames that were not kept follow it. */
struct record {
	uint64_t whole[COLUMNS];
	uint32_t nanos[COLUMNS];
	uint32_t kept, added;
};

enum { RECORD_WORDS = sizeof(struct record) / sizeof(uint32_t) };

static void
spill(struct stack_log *log)
{
	log->in_memory = log->file_name.len == 0 && access(scratch_directory(), W_OK | X_OK) < 0;
	if (log->in_memory)
		return;
	if (log->file_name.len == 0)
		log->fd = scratch_open(NULL, &log->file_name);
	sys_write(log->fd, log->file_name.at,
	    (struct text){ (const char *)log->block.at, log->block.len * sizeof(uint32_t) });
	VEC_PUSH(log->spilled, log->block.len);
	log->block.len = 0;
}

void
stack_log_add(struct stack_log *log, const struct splitter *stack, const struct count *counts)
{
	const struct record record = { { counts[BEFORE].whole, counts[AFTER].whole },
		{ counts[BEFORE].nanos, counts[AFTER].nanos }, (uint32_t)stack->kept,
		(uint32_t)(stack->stack.len - stack->kept) };
	const size_t words = RECORD_WORDS + (size_t)record.added;

	if (log->block.len + words > BLOCK_WORDS && !log->in_memory)
		spill(log);
	VEC_RESERVE(log->block, log->block.len + words);
	uint32_t *end = log->block.at + log->block.len;

	memcpy(end, &record, sizeof(record));
	memcpy(end + RECORD_WORDS, stack->stack.at + record.kept, record.added * sizeof(*end));
	log->block.len += words;
	log->deepest = MAX(log->deepest, stack->stack.len);
}

struct replay
replay_start(struct stack_log *log)
{
	if (log->spilled.len > 0) {
		if (log->block.len > 0)
			spill(log);
		if (lseek(log->fd, 0, SEEK_SET) < 0)
			die("%s: %s", log->file_name.at, strerror(errno));
	}
	return (struct replay){ .log = log };
}

static void
read_block(struct stack_log *log, size_t words)
{
	const size_t size = words * sizeof(uint32_t);

	for (size_t done = 0, n; done < size; done += n) {
		n = sys_read(log->fd, log->file_name.at, (char *)log->block.at + done, size - done);
		if (n == 0)
			die("%s: it was cut short", log->file_name.at);
	}
	log->block.len = words;
}

bool
replay_next(struct replay *r)
{
	struct stack_log *log = r->log;
	struct record record;

	counts_add(r->running, r->counts);
	if (r->next_word == log->block.len) {
		if (r->next_block == log->spilled.len) {
			/* What came from the file is not to be spilled again. */
			if (log->spilled.len > 0)
				log->block.len = 0;
			VEC_FREE(r->frames);
			return false;
		}
		read_block(log, log->spilled.at[r->next_block++]);
		r->next_word = 0;
	}
	const uint32_t *words = log->block.at + r->next_word;

	memcpy(&record, words, sizeof(record));
	for (size_t i = 0; i < COLUMNS; i++)
		r->counts[i] = (struct count){ record.whole[i], record.nanos[i] };
	r->kept = record.kept;
	r->frames.len = r->kept + record.added;
	VEC_RESERVE(r->frames, r->frames.len);
	memcpy(r->frames.at + r->kept, words + RECORD_WORDS, record.added * sizeof(*words));
	r->next_word += RECORD_WORDS + (size_t)record.added;
	return true;
}

void
stack_log_free(struct stack_log *log)
{
	if (log->file_name.len > 0)
		sys_close(log->fd, log->file_name.at);
	free(log->block.at);
	free(log->spilled.at);
	free(log->file_name.at);
}
