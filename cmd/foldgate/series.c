#include "cmd/foldgate/series.h"

#include <math.h>

struct amounts
series_means(const double *values, const size_t *n)
{
	struct amounts means = { { 0 } };

	for (size_t run = 0; run < n[BEFORE] + n[AFTER]; run++)
		means.of[run >= n[BEFORE]] += values[run];
	for (size_t side = 0; side < COLUMNS; side++)
		means.of[side] /= (double)n[side];
	return means;
}

double
series_spread(const double *values, const size_t *n)
{
	const struct amounts means = series_means(values, n);
	const size_t runs = n[BEFORE] + n[AFTER];
	double squares = 0;

	for (size_t run = 0; run < runs; run++)
		squares += pow(values[run] - means.of[run >= n[BEFORE]], 2);
	return sqrt(squares / (double)MAX(runs - COLUMNS, 1));
}

double
series_error(const double *values, const size_t *n)
{
	return series_spread(values, n) * sqrt(1 / (double)n[BEFORE] + 1 / (double)n[AFTER]);
}
