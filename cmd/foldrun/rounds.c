#include "cmd/foldrun/rounds.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "cmd/foldrun/fold.h"
#include "cmd/foldrun/run.h"
#include "common/io/cleanup.h"
#include "common/io/output.h"

struct round {
	bool kept;       /* Otherwise it is a warm-up. */
	uint64_t number; /* Among those of its kind, from 1. */
	char name[32];
};

/* The output of a run is shown if nothing else competes for the terminal. */
static bool
is_attended(const struct plan *p, const struct store *store, const struct round *round)
{
	return round->kept && (store == NULL || (p->warmups + p->rounds) * p->sides == 1);
}

static struct run
describe_run(
    const struct plan *p, const struct store *store, const struct round *round, size_t side)
{
	struct run r = { .profiler = p->profiler,
		.command = p->command,
		.directory = p->directories[side],
		.draft = store != NULL ? store->drafts[side].at : cleanup.file,
		.attended = is_attended(p, store, round),
		.may_be_interrupted = round->kept && store == NULL };

	r.reads_input = r.attended && p->warmups == 0;
	(void)snprintf(r.file_name, sizeof(r.file_name), "%s-%" PRIu64,
	    !round->kept       ? "warm-up"
		: p->sides > 1 ? side_names[side]
			       : "run",
	    round->number);
	if (p->sides > 1)
		(void)snprintf(r.name, sizeof(r.name), "%s, %s", side_names[side], round->name);
	else if (store != NULL || !round->kept)
		(void)snprintf(r.name, sizeof(r.name), "%s", round->name);
	return r;
}

/* A warm-up's profile is read too, so that a fault in it shows before the long work. */
static void
save(
    const struct plan *p, const struct store *store, const struct round *round, const struct run *r)
{
	const struct folded_run f = fold_read(r, p->sides > 1 ? round->number : 0);

	if (!round->kept) {
		f.lines->close(f.lines);
	} else if (store == NULL) {
		fold_write(&f);
	} else {
		output_open(r->draft);
		fold_write(&f);
		output_close();
	}
}

/* The sides take turns to go first. Nothing is converted until both have run. */
static void
record_round(const struct plan *p, struct store *store, const struct round *round)
{
	const int cpu = p->together ? supervisor_cpu() : -1;
	struct run runs[RUNS_AT_ONCE];

	for (size_t i = 0; i < p->sides; i++) {
		runs[i] =
		    describe_run(p, store, round, (round->number + round->kept + i) % p->sides);
		runs[i].cpu = cpu;
		run_start(&runs[i]);
		if (!p->together)
			run_await(&runs[i], 1);
	}
	if (p->together)
		run_await(runs, p->sides);
	for (size_t i = 0; i < p->sides; i++)
		save(p, store, round, &runs[i]);
	if (round->kept && store != NULL)
		store_add_round(store);
	for (size_t i = 0; i < p->sides; i++)
		run_close(&runs[i]);
}

static void
show_progress(const struct round *round, uint64_t done, uint64_t all, uint64_t elapsed_us)
{
	const uint64_t left = done > 0 ? elapsed_us / done * (all - done) / 1000000 + 1 : 0;
	char line[80];

	if (done > 0)
		(void)snprintf(line, sizeof(line), "%s, %" PRIu64 ":%02" PRIu64 " left",
		    round->name, left / 60, left % 60);
	diag_progress(done > 0 ? line : round->name, (unsigned)(100 * done / all));
}

void
rounds_record(const struct plan *p, struct store *store)
{
	const uint64_t start = supervisor_now_us(), all = p->warmups + p->rounds;
	const uint64_t earlier = store != NULL ? store->last_round : 0;

	for (uint64_t done = 0; done < all; done++) {
		struct round round = { .kept = done >= p->warmups };

		round.number = 1 + (round.kept ? earlier + done - p->warmups : done);
		(void)snprintf(round.name, sizeof(round.name), "%s %" PRIu64 " of %" PRIu64,
		    round.kept ? "round" : "warm-up", round.number,
		    round.kept ? earlier + p->rounds : p->warmups);
		if (is_attended(p, store, &round))
			diag_progress_erase();
		else if (isatty(STDERR_FILENO))
			show_progress(&round, done, all, supervisor_now_us() - start);
		record_round(p, store, &round);
	}
	diag_progress_erase();
}
