#include "common/compare/total.h"

#include <math.h>

/* CPU time stands for a profile's total if, in some base run, each is this much of the other. */
#define CPU_SHARE_MIN (2.0 / 3)

/* The chance that Student's t lies within this distance of 0, by the finite series in its angle. */
static double
chance_within(double t, size_t freedom)
{
	const double angle = atan(t / sqrt((double)freedom)), cosine = cos(angle);
	double sum = 0, term = freedom % 2 == 1 ? cosine : 1;

	for (size_t power = freedom % 2; power + 2 <= freedom; power += 2) {
		sum += term;
		term *= cosine * cosine * (double)(power + 1) / (double)(power + 2);
	}
	return freedom % 2 == 1 ? (angle + sin(angle) * sum) * 2 / M_PI : sin(angle) * sum;
}

static double
distance_for(double chance, size_t freedom)
{
	double low = 0, high = M_PI / 2;

	for (int step = 0; step < 50; step++) {
		const double middle = (low + high) / 2;

		*(chance_within(tan(middle), freedom) < chance ? &low : &high) = middle;
	}
	return tan(high);
}

/* Not for a program that waits, nor for a part of one: then the two measure different things. */
static bool
has_cpu_time(const struct comparison *c)
{
	const struct profile *p = c->profile;
	bool alike = false;

	if (p->header->unit > UNIT_S || c->has_ignored)
		return false;
	for (const struct run *r = p->runs.at; r < VEC_END(p->runs); r++) {
		const double cpu = count_real(r->header.figure[FIGURE_CPU_US]),
			     total = count_real(r->total) * unit_microseconds(p->header->unit);

		if (!r->header.has[FIGURE_CPU_US] || !header_is_clock(r->header.kind))
			return false;
		alike |= r->side == BEFORE && MIN(cpu, total) > CPU_SHARE_MIN * MAX(cpu, total);
	}
	return alike;
}

static double
value_of(const struct total *t, const struct run *r)
{
	return count_real(t->is_cpu_time ? r->header.figure[FIGURE_CPU_US] : r->total);
}

/* The standard error of the ratio of the means. A run counts by how far it is from its side's. */
static double
find_error(const struct total *t, const struct comparison *c, size_t freedom)
{
	const struct profile *p = c->profile;
	const size_t *n = p->n;
	double squares = 0;

	for (const struct run *r = p->runs.at;
	     r < p->runs.at + (c->paired ? n[BEFORE] : p->runs.len); r++) {
		const double expected =
		    c->paired ? value_of(t, r + n[BEFORE]) / t->means.of[AFTER] : 1;

		squares += pow(value_of(t, r) / t->means.of[r->side] - expected, 2);
	}
	return (1 + t->change) *
	    sqrt(squares / (double)freedom *
		(1 / (double)n[BEFORE] + (c->paired ? 0 : 1 / (double)n[AFTER])));
}

struct total
total_judge(const struct comparison *c, double margin, double alpha)
{
	const struct profile *p = c->profile;
	const size_t freedom = c->paired ? p->n[BEFORE] - 1 : p->runs.len - COLUMNS;
	struct total t = { .is_cpu_time = has_cpu_time(c),
		.low = -HUGE_VAL,
		.high = HUGE_VAL,
		.heavier = { { 1, 0 }, { 1, 0 } },
		.detectable = HUGE_VAL };

	for (const struct run *r = p->runs.at; r < VEC_END(p->runs); r++)
		t.means.of[r->side] += value_of(&t, r) / (double)p->n[r->side];
	if (freedom == 0 || t.means.of[BEFORE] == 0 || t.means.of[AFTER] == 0)
		return t;
	t.change = t.means.of[AFTER] / t.means.of[BEFORE] - 1;
	const double error = find_error(&t, c, freedom), bar = distance_for(1 - alpha, freedom);
	const double needed = (bar + POWER_MARGIN) * error / (1 + t.change);

	t.low = MAX(t.change - bar * error, -1);
	t.high = t.change + bar * error;
	for (size_t side = 0; side < COLUMNS; side++) {
		const double excess = (side == AFTER ? t.change : -t.change) - margin;
		const double score = error > 0 ? excess / error : HUGE_VAL;

		if (excess > 0)
			t.heavier[side] =
			    (struct result){ MAX(1 - chance_within(score, freedom), 0),
				    score * sqrt(2 / (double)MIN(p->n[BEFORE], p->n[AFTER])) };
	}
	/* An even slowdown multiplies the error too. */
	if (needed < 1)
		t.detectable = (margin + needed) / (1 - needed);
	return t;
}
