#include "cmd/cpuprof2folded/trace.h"

#include "cmd/cpuprof2folded/nodes.h"
#include "common/base/array.h"

enum event_kind { EVENT_OTHER, EVENT_THREAD_NAME, EVENT_PROFILE, EVENT_CHUNK, EVENT_WHOLE_PROFILE };

/* Chromium sorts keys, so an event's arguments are read before it is known what they are for. */
struct event {
	enum event_kind kind;
	struct buf pid, tid, id, name, category;
	double time, start;
	bool has_start;
	struct cpuprofile profile;
	struct times beside; /* The deltas that stand beside the profile, as in most chunks. */
};

static enum event_kind
kind_of(struct text name)
{
	if (TEXT_IS(name, "ProfileChunk"))
		return EVENT_CHUNK;
	if (TEXT_IS(name, "Profile"))
		return EVENT_PROFILE;
	if (TEXT_IS(name, "CpuProfile"))
		return EVENT_WHOLE_PROFILE;
	return TEXT_IS(name, "thread_name") ? EVENT_THREAD_NAME : EVENT_OTHER;
}

/* A program chooses the names of its own marks and timers, so they may be any of those. */
static bool
is_users_category(struct text category)
{
	return text_has(category, TEXT("user_timing")) || text_has(category, TEXT("usertiming")) ||
	    text_has(category, TEXT(".console"));
}

/* Other events put anything under these keys, so a value of another type is no error. */
static bool
read_time(struct json *j, double *time)
{
	struct count unused;

	if (json_peek(j) == JSON_NUMBER ||
	    (json_peek(j) == JSON_STRING && count_parse(json_peeked(j), 0, &unused) == COUNT_OK)) {
		*time = json_real(j);
		return true;
	}
	json_skip(j);
	return false;
}

static void
read_data(struct json *j, struct event *e, struct callframes *frames)
{
	enum { CPU_PROFILE, DELTAS, START };
	static const struct text keys[] = { JSON_NAME("cpuProfile"), JSON_NAME("timeDeltas"),
		JSON_NAME("startTime") };

	JSON_EACH_MEMBER (key, j, keys) {
		if (key == CPU_PROFILE)
			nodes_read_profile(j, &e->profile, frames);
		else if (key == DELTAS)
			nodes_read_deltas(j, &e->beside, false);
		else
			e->has_start = read_time(j, &e->start);
	}
}

static void
read_arguments(struct json *j, struct event *e, struct callframes *frames)
{
	enum { DATA, NAME };
	static const struct text keys[] = { JSON_NAME("data"), JSON_NAME("name") };

	JSON_EACH_MEMBER (key, j, keys) {
		if (key == NAME)
			json_scalar_or_skip(j, &e->name);
		else if (json_is_or_skip(j, JSON_OBJECT))
			read_data(j, e, frames);
	}
}

static void
read_event(struct json *j, struct event *e, struct callframes *frames)
{
	enum { ARGS, NAME, TIME, CATEGORY, PID, TID, ID };
	static const struct text keys[] = { JSON_NAME("args"), JSON_NAME("name"), JSON_NAME("ts"),
		JSON_NAME("cat"), JSON_NAME("pid"), JSON_NAME("tid"), JSON_NAME("id") };

	JSON_EACH_MEMBER (key, j, keys) {
		if (key >= PID) {
			json_scalar_or_skip(j,
			    key == PID       ? &e->pid
				: key == TID ? &e->tid
					     : &e->id);
		} else if (key == TIME) {
			(void)read_time(j, &e->time);
		} else if (key == ARGS && json_is_or_skip(j, JSON_OBJECT)) {
			read_arguments(j, e, frames);
		} else if (key == NAME && json_is_or_skip(j, JSON_STRING)) {
			e->kind = kind_of(json_string(j));
		} else if (key == CATEGORY) {
			json_scalar_or_skip(j, &e->category);
		}
	}
}

/* Rspack puts deltas both inside the profile and beside it. Those beside it come first. */
static void
choose_deltas(struct event *e)
{
	const struct times inner = e->profile.deltas;

	if (e->beside.len == 0)
		return;
	e->profile.deltas = e->beside;
	e->profile.has_deltas = true;
	e->beside = inner;
}

static void
add_chunk(struct recording *r, const struct json *j, const struct event *e, enum weight weight)
{
	const struct cpuprofile *more = &e->profile;

	if (more->samples.len != more->deltas.len && weight != WEIGHT_SAMPLES)
		json_fail(j,
		    "a chunk has %zu samples but %zu time deltas; -w samples needs no times",
		    more->samples.len, more->deltas.len);
	if (more->nested)
		json_fail(j, "a chunk has a \"head\" in place of \"nodes\"");
	r->profile.lacks_times |= more->samples.len != more->deltas.len;
	if (more->samples.len > 0)
		VEC_PUSH(r->chunks,
		    (struct chunk){ e->time, r->profile.samples.len, more->samples.len });
	cpuprofile_append(&r->profile, j, more);
}

static void
apply_event(struct trace *t, const struct json *j, struct event *e, enum weight weight)
{
	const uint32_t pid = intern_add(&t->words, buf_text(&e->pid));
	const uint32_t thread =
	    pairs_add(&t->threads, pid, intern_add(&t->words, buf_text(&e->tid)));

	if (e->kind == EVENT_THREAD_NAME) {
		(void)id_map_set(&t->name_of, thread, intern_add(&t->words, buf_text(&e->name)));
		return;
	}
	/* Ids start again in each process. A whole profile has none, so it gets a new number. */
	const uint32_t index = e->kind == EVENT_WHOLE_PROFILE
	    ? pairs_add(&t->profiles, NONE, (uint32_t)t->recordings.len)
	    : pairs_add(&t->profiles, pid, intern_add(&t->words, buf_text(&e->id)));

	if (index == t->recordings.len)
		VEC_PUSH(t->recordings,
		    (struct recording){
			.profile.has_samples = true, .thread = thread, .start = e->time });
	struct recording *r = &t->recordings.at[index];

	if (e->kind == EVENT_WHOLE_PROFILE) {
		r->profile = e->profile;
		r->start = e->profile.start;
		e->profile = (struct cpuprofile){ 0 };
		return;
	}
	/* Chunks carry the sampler's thread, not the one that was sampled. */
	if (e->kind == EVENT_PROFILE) {
		r->thread = thread;
		r->start = e->has_start ? e->start : e->time;
	}
	add_chunk(r, j, e, weight);
}

void
trace_read(struct trace *t, struct json *j, struct fold_state *f, bool whole_file)
{
	struct event e = { 0 };

	t->present = true;
	JSON_EACH_ITEM (j) {
		t->unterminated = whole_file && json_peek(j) == JSON_CUT_OFF;
		if (t->unterminated)
			break;
		e.kind = EVENT_OTHER;
		e.pid.len = e.tid.len = e.id.len = e.name.len = e.category.len = e.beside.len = 0;
		e.time = 0;
		e.has_start = false;
		e.profile.keep_ticks = f->settings->by_line || f->settings->hot_lines;
		read_event(j, &e, &f->frames);
		choose_deltas(&e);
		if (e.kind != EVENT_OTHER && !is_users_category(buf_text(&e.category)))
			apply_event(t, j, &e, f->settings->weight);
		cpuprofile_clear(&e.profile);
	}
	cpuprofile_free(&e.profile);
	free(e.beside.at);
	free(e.pid.at);
	free(e.tid.at);
	free(e.id.at);
	free(e.name.at);
	free(e.category.at);
}

static struct text
word_at(const struct trace *t, uint32_t word)
{
	return word != NONE ? intern_text(&t->words, word) : TEXT("");
}

struct text
trace_thread_name(const struct trace *t, uint32_t thread)
{
	return word_at(t, id_map_get(&t->name_of, thread));
}

struct text
trace_thread_id(struct trace *t, uint32_t thread)
{
	const struct text pid = word_at(t, t->threads.at[thread].first),
			  tid = word_at(t, t->threads.at[thread].second);

	buf_set(&t->id, pid);
	buf_repeat(&t->id, '/', pid.len > 0 && tid.len > 0);
	buf_add(&t->id, tid);
	return buf_text(&t->id);
}

void
trace_free(struct trace *t)
{
	intern_free(&t->words);
	pairs_free(&t->threads);
	pairs_free(&t->profiles);
	free(t->name_of.at);
	free(t->id.at);
	free(t->recordings.at);
}
