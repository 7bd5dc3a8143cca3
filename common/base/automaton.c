#include "common/base/automaton.h"

#include "common/base/array.h"

/*
 * The search backtracks, but never takes a fork twice at one position, so that its time is at most
 * the code's length times the subject's. Back-references, counted repeats and searching again after
 * each match can still be costly. So each step is paid from a credit, which each subject tops up in
 * proportion to its length. A full credit lasts about a second.
 */
enum { CREDIT_MAX = 200000000, CREDIT_PER_BYTE = 1000, STEPS_PER_SOURCE_BYTE = 4 };
enum { RETREATS_MAX = 1 << 24, VISITED_MAX = 1 << 27 };

/* Marks a retreat that undoes its instruction. */
#define UNDO 0x80000000U

struct search {
	struct automaton *a;
	struct text subject;
	size_t origin; /* The position of the first bits in the table of visits. */
	uint32_t saved[2 * AUTOMATON_GROUPS];
};

static inline bool
takes(const struct automaton *a, const struct instruction *in, uint32_t c)
{
	if (in->op == OP_CHARACTER)
		return c == (uint32_t)in->x || c == (uint32_t)in->y;
	const uint32_t other = automaton_other_case(a, c);
	for (int32_t i = in->x; i < in->x + in->y; i++) {
		const struct range r = a->ranges.at[i];

		if ((c >= r.low && c <= r.high) || (other >= r.low && other <= r.high))
			return in->op == OP_IN;
	}
	return in->op == OP_NOT_IN;
}

static bool
is_fork(const struct instruction *in)
{
	return in->op == OP_MAYBE || in->op == OP_RATHER;
}

static void
find_starts(struct automaton *a)
{
	bool *reached = mem_zeroed(a->code.len, sizeof(*reached));
	struct ids todo = { 0 };

	VEC_PUSH(todo, 0);
	while (todo.len > 0) {
		const uint32_t at = todo.at[--todo.len];
		const struct instruction *in = &a->code.at[at];

		if (reached[at])
			continue;
		reached[at] = true;
		if (in->op == OP_SUCCEED || in->op == OP_AGAIN)
			memset(a->starts, true, sizeof(a->starts));
		else if (in->op <= OP_NOT_IN)
			for (uint32_t c = 0; c < 0x80; c++)
				a->starts[c] |= takes(a, in, c);
		else if (in->op != OP_JUMP && (in->op != OP_ASSERT || in->x != '^'))
			VEC_PUSH(todo, at + 1);
		if (in->op == OP_JUMP || is_fork(in))
			VEC_PUSH(todo, at + (uint32_t)in->x);
	}
	/* These stop the scan for a start, which then steps over whole characters. */
	memset(a->starts + 0x80, true, 0x80);
	free(todo.at);
	free(reached);
}

void
automaton_prepare(struct automaton *a, size_t source_len)
{
	for (struct instruction *in = a->code.at; in < a->code.at + a->code.len; in++) {
		a->refers_back |= in->op == OP_AGAIN;
		if (is_fork(in))
			in->y = (int32_t)a->forks++;
	}
	find_starts(a);
	a->credit = CREDIT_MAX;
	a->credit_per_byte = CREDIT_PER_BYTE + STEPS_PER_SOURCE_BYTE * (int64_t)source_len;
}

static bool
is_word(struct text t, size_t i)
{
	return i < t.len && (is_alnum(t.ptr[i]) || t.ptr[i] == '_');
}

static bool
holds(int32_t assertion, struct text t, size_t i)
{
	if (assertion == '^' || assertion == '$')
		return i == (assertion == '^' ? 0 : t.len);
	const bool before = i > 0 && is_word(t, i - 1), after = is_word(t, i);
	if (before == after)
		return assertion == 'B';
	return assertion == 'b' || assertion == (after ? '<' : '>');
}

static struct text
group_text(const struct search *s, size_t group)
{
	const uint32_t start = s->saved[2 * group], end = s->saved[2 * group + 1];

	return end != NONE && start <= end ? text_slice(s->subject, start, end) : TEXT("");
}

static bool
take_again(const struct search *s, size_t group, struct text *rest)
{
	struct text wanted = group_text(s, group);

	for (; wanted.len > 0 && rest->len > 0; s->a->credit--) {
		const uint32_t c = automaton_take_character(&wanted),
			       found = automaton_take_character(rest);

		if (found != c && found != automaton_other_case(s->a, c))
			return false;
	}
	return wanted.len == 0 && s->saved[2 * group + 1] != NONE;
}

static inline uint64_t
visit_bit(const struct search *s, const struct instruction *fork, uint32_t position)
{
	return (uint64_t)(position - s->origin) * s->a->forks + (uint64_t)fork->y;
}

/* Returns whether this is the first visit. Running out of room empties the credit. */
static inline bool
visit(const struct search *s, const struct instruction *fork, uint32_t position)
{
	struct automaton *a = s->a;
	const uint64_t bit = visit_bit(s, fork, position);

	if (bit / 8 >= VISITED_MAX || a->retreats.len >= RETREATS_MAX) {
		a->credit = 0;
		return false;
	}
	if (bit / 8 >= a->visited.len)
		VEC_EXTEND(a->visited, (size_t)(bit / 8) + 32);
	const bool first = (a->visited.at[bit / 8] >> bit % 8 & 1) == 0;
	a->visited.at[bit / 8] |= (uint8_t)(1U << bit % 8);
	return first;
}

/* Whether a fork's first way plainly fails at once, as most in a list of words do. */
static inline bool
is_dead_end(const struct instruction *fork, struct text rest)
{
	const int32_t byte = rest.len > 0 ? (unsigned char)rest.ptr[0] : 0;

	return fork->op == OP_MAYBE && fork->x > 0 && fork[1].op == OP_CHARACTER && byte < 0x80 &&
	    byte != fork[1].x && byte != fork[1].y;
}

/* Follows one path, noting the other ways. Returns where it matched, or NONE. */
static inline uint32_t
follow(struct search *s, struct retreat from)
{
	struct automaton *a = s->a;
	struct text rest = text_from(s->subject, from.position);

	for (uint32_t at = from.instruction; --a->credit > 0; at++) {
		const struct instruction *in = &a->code.at[at];
		const uint32_t position = (uint32_t)(s->subject.len - rest.len);

		switch (in->op) {
		case OP_CHARACTER:
		case OP_IN:
		case OP_NOT_IN:
			a->credit -= in->op == OP_CHARACTER ? 0 : in->y / 4;
			if (rest.len == 0 || !takes(a, in, automaton_take_character(&rest)))
				return NONE;
			break;
		case OP_ASSERT:
			if (!holds(in->x, s->subject, position))
				return NONE;
			break;
		case OP_SAVE:
			VEC_PUSH(a->retreats, (struct retreat){ at | UNDO, s->saved[in->x] });
			s->saved[in->x] = position;
			break;
		case OP_AGAIN:
			if (!take_again(s, (size_t)in->x, &rest))
				return NONE;
			break;
		case OP_JUMP:
			at += (uint32_t)in->x - 1;
			break;
		case OP_MAYBE:
		case OP_RATHER:
			if (is_dead_end(in, rest)) {
				at += (uint32_t)in->x - 1;
				break;
			}
			if (!visit(s, in, position))
				return NONE;
			/* With other groups it may yet succeed, so the visit only stops a loop. */
			if (a->refers_back)
				VEC_PUSH(a->retreats, (struct retreat){ at | UNDO, position });
			VEC_PUSH(a->retreats,
			    (struct retreat){
				at + (in->op == OP_MAYBE ? (uint32_t)in->x : 1), position });
			at += in->op == OP_MAYBE ? 0 : (uint32_t)in->x - 1;
			break;
		case OP_SUCCEED:
			return position;
		}
	}
	return NONE;
}

static void
undo(struct search *s, const struct instruction *in, uint32_t position)
{
	if (in->op == OP_SAVE) {
		s->saved[in->x] = position;
	} else {
		const uint64_t bit = visit_bit(s, in, position);

		s->a->visited.at[bit / 8] &= (uint8_t)(0xffU ^ 1U << bit % 8);
	}
}

/* Of the paths to the longest match, the first that is tried gives the groups. */
static bool
match_at(struct search *s, uint32_t start, struct text *groups)
{
	struct automaton *a = s->a;
	uint32_t longest = NONE;

	VEC_PUSH(a->retreats, (struct retreat){ 0, start });
	while (a->retreats.len > 0 && a->credit > 0) {
		const struct retreat next = a->retreats.at[--a->retreats.len];

		if (next.instruction & UNDO) {
			undo(s, &a->code.at[next.instruction ^ UNDO], next.position);
			continue;
		}
		const uint32_t end = follow(s, next);
		if (end == NONE || (longest != NONE && end <= longest))
			continue;
		if (groups == NULL)
			return true;
		longest = end;
		groups[0] = text_slice(s->subject, start, end);
		for (size_t i = 1; i < AUTOMATON_GROUPS; i++)
			groups[i] = group_text(s, i);
		if (a->lazy || end == s->subject.len)
			break;
	}
	return longest != NONE;
}

enum outcome
automaton_search(struct automaton *a, struct text subject, size_t from, struct text *groups)
{
	struct search s = { a, subject, from, { 0 } };

	if (subject.len >= NONE)
		return OUTCOME_TOO_COSTLY;
	if (from == 0)
		a->credit =
		    MIN(a->credit + ((int64_t)subject.len + 1) * a->credit_per_byte, CREDIT_MAX);
	memset(s.saved, 0xff, sizeof(s.saved));
	a->retreats.len = a->visited.len = 0;
	for (struct text rest = text_from(subject, from);;) {
		const bool found = match_at(&s, (uint32_t)(subject.len - rest.len), groups);

		if (a->credit <= 0)
			return OUTCOME_TOO_COSTLY;
		if (found || rest.len == 0) {
			a->credit -= (int64_t)(a->visited.len / 16);
			return found ? OUTCOME_MATCH : OUTCOME_NO_MATCH;
		}
		(void)automaton_take_character(&rest);
		while (rest.len > 0 && !a->starts[(unsigned char)rest.ptr[0]])
			rest = text_from(rest, 1);
	}
}

void
automaton_free(struct automaton *a)
{
	free(a->code.at);
	free(a->ranges.at);
	free(a->retreats.at);
	free(a->visited.at);
}
