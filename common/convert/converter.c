#include "common/convert/converter.h"

#include <inttypes.h>

#include "common/convert/timeline.h"
#include "common/io/output.h"

const struct tool_option sink_options[] = {
	{ SINK_KEY_IDLE, "idle", NULL, "keep idle time", NULL },
	{ SINK_KEY_BY_THREAD, "by-thread", NULL, "start each stack with [THREAD]", NULL },
	{ 't', "thread", "RE", "read only threads whose name matches", NULL },
	{ 'l', "list", NULL, "list the threads instead of stacks", NULL },
	{ 0 },
};

void
sink_option(struct sink *s, const struct options *o, int key)
{
	s->keep_idle |= key == SINK_KEY_IDLE;
	s->by_thread |= key == SINK_KEY_BY_THREAD;
	s->list |= key == 'l';
	if (key == 't')
		patterns_add(&s->wanted_threads, "--thread", o->value);
}

void
sink_begin_file(struct sink *s, const char *name)
{
	s->file = name;
	memset(&s->this_file, 0, sizeof(s->this_file));
	s->this_file.first_node = s->tree.nodes.len;
	s->this_file.first_weight = s->tree.weights.len;
}

bool
sink_begin_thread(struct sink *s, struct text name, const char *unit)
{
	s->scratch.len = 0;
	sanitize_text(&s->scratch, name);
	s->thread =
	    intern_add(&s->thread_names, s->scratch.len > 0 ? buf_text(&s->scratch) : TEXT("main"));
	name = intern_text(&s->thread_names, s->thread);
	s->this_file.threads = true;
	if (s->wanted_threads.len > 0 && !patterns_match(&s->wanted_threads, name.ptr))
		return false;
	s->any_wanted = s->this_file.wanted = true;
	s->thread_unit = unit;
	s->thread_total = s->thread_idle = count_of(0);
	s->root = s->by_thread ? sink_child(s, NONE, sink_bracketed(s, name)) : NONE;
	return true;
}

static void
check_unit(struct sink *s)
{
	if (s->unit == NULL) {
		s->unit = s->thread_unit;
		s->unit_file = s->file;
	}
	if (s->unit == s->thread_unit || strcmp(s->unit, s->thread_unit) == 0)
		return;
	if (s->unit_file == s->file)
		die("%s: threads that count %s and %s cannot be summed; choose with -t", s->file,
		    s->unit, s->thread_unit);
	die("%s: it counts %s, which cannot be summed with the %s of %s", s->file, s->thread_unit,
	    s->unit, s->unit_file);
}

bool
sink_weigh(struct sink *s, struct count weight, bool idle)
{
	const bool kept = !s->list && (s->keep_idle || !idle);

	if (!count_fits(weight) || !count_add(&s->thread_total, weight) ||
	    (kept && !count_add(&s->total, weight)))
		die("%s: " LINE_SUM_TOO_LARGE, s->file);
	if (idle)
		s->thread_idle = count_plus(s->thread_idle, weight);
	s->this_file.idle |= idle;
	if (!s->list)
		check_unit(s);
	return kept;
}

uint32_t
sink_label(struct sink *s, const struct frame *frame)
{
	return intern_add(&s->tree.labels, sanitize_frame(&s->sanitizer, frame, s->level));
}

uint32_t
sink_named(struct sink *s, struct text name)
{
	const struct frame frame = frame_named(name);

	return sink_label(s, &frame);
}

uint32_t
sink_bracketed(struct sink *s, struct text name)
{
	const bool has_brackets = text_starts(name, TEXT("[")) && text_ends(name, TEXT("]"));

	buf_set(&s->scratch, has_brackets ? TEXT("") : TEXT("["));
	buf_add(&s->scratch, name);
	buf_add(&s->scratch, has_brackets ? TEXT("") : TEXT("]"));
	return sink_named(s, buf_text(&s->scratch));
}

uint32_t
sink_child(struct sink *s, uint32_t parent, uint32_t label)
{
	if (level_merges(s->level) && parent != NONE && s->tree.nodes.at[parent].label == label)
		return parent;
	if (s->tree.nodes.len >= INT32_MAX)
		die("out of memory");
	VEC_PUSH(s->tree.nodes, (struct call){ parent, label });
	return (uint32_t)s->tree.nodes.len - 1;
}

void
sink_add(struct sink *s, uint32_t base, uint32_t node, struct count weight)
{
	if (node == base)
		node = sink_child(s, base, sink_named(s, TEXT(NO_STACK)));
	VEC_PUSH(s->tree.weights, (struct call_weight){ weight, node });
}

static void
add_cell(struct buf *row, struct count c, bool known)
{
	if (known)
		count_append(row, c);
	buf_add_string(row, known ? "\t" : "-\t");
}

void
sink_end_thread(struct sink *s, const struct thread_summary *summary)
{
	struct buf *row = &s->listing;

	if (!s->list)
		return;
	for (struct text name = text_of(s->file); name.len > 0;) {
		const uint32_t c = utf8_take(&name);

		utf8_add(row, utf8_is_control(c) ? ' ' : c);
	}
	buf_printf(row, "\t%s\t%" PRIu64 "\t", intern_text(&s->thread_names, s->thread).ptr,
	    summary->samples);
	add_cell(row, microseconds(summary->duration), summary->timed);
	add_cell(row, microseconds(summary->interval), summary->timed);
	add_cell(row, s->thread_total, true);
	add_cell(row, s->thread_idle, true);
	buf_printf(row, "%s\n", s->thread_unit);
}

void
sink_end_file(struct sink *s)
{
	calltree_check(&s->tree, s->this_file.first_node, s->file);
	if (s->list || s->tree.weights.len > s->this_file.first_weight ||
	    (s->this_file.threads && !s->this_file.wanted))
		return;
	diag_warn("%s: no stacks: %s", s->file,
	    s->this_file.idle ? "every sample is idle; --idle keeps them"
			      : "the profile has no samples");
}

static _Noreturn void
fail_to_match(struct sink *s)
{
	s->scratch.len = 0;
	for (uint32_t i = 0; i < intern_count(&s->thread_names); i++)
		buf_printf(
		    &s->scratch, "%s%s", i > 0 ? ", " : "", intern_text(&s->thread_names, i).ptr);
	die("%s: no thread matches %s; the threads are: %s", s->file,
	    QUOTE(text_of(s->wanted_threads.at[0].source)),
	    s->scratch.len > 0 ? buf_string(&s->scratch) : "none");
}

void
sink_finish(struct sink *s)
{
	if (s->wanted_threads.len > 0 && !s->any_wanted)
		fail_to_match(s);
	patterns_warn_unmatched(&s->wanted_threads);
	if (s->list) {
		output_string(
		    "file\tthread\tsamples\tduration_us\tinterval_us\ttotal\tidle\tunit\n");
		output_write(buf_text(&s->listing));
	} else {
		calltree_write(&s->tree);
	}
	calltree_free(&s->tree);
	patterns_free(&s->wanted_threads);
	sanitizer_free(&s->sanitizer);
	intern_free(&s->thread_names);
	free(s->listing.at);
	free(s->scratch.at);
}
