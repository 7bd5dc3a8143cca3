#include "cmd/foldmd/contents.h"

#include "cmd/foldmd/causes.h"
#include "cmd/foldmd/cells.h"
#include "cmd/foldmd/hints.h"
#include "cmd/foldmd/hot_spots.h"
#include "cmd/foldmd/lines.h"
#include "cmd/foldmd/neighbours.h"
#include "cmd/foldmd/outline.h"
#include "cmd/foldmd/recording.h"
#include "cmd/foldmd/tables.h"

static const struct section_kind of_profile[] = {
	{ NULL, NULL, NULL, 0, 10, VIEW_FUNCTIONS, recording_plan },
	{ NULL, NULL, NULL, 1, 10, VIEW_FUNCTIONS, hints_plan },
	{ NULL, NULL, NULL, 0, 15, VIEW_FUNCTIONS, hot_spots_plan },
	{ NULL, NULL, NULL, 3, 10, VIEW_OWNERS, tables_plan_owner_line },
	{ "Hot functions by self", "row by self", "rows by self", 2, 10, VIEW_FUNCTIONS,
	    tables_plan_self },
	{ "Hot lines", "line", "lines", 6, 4, VIEW_FUNCTIONS, lines_plan },
	{ "Call tree", "branch", "branches", 5, 5, VIEW_FUNCTIONS, outline_plan },
	{ "Hot functions by total", "row by total", "rows by total", 7, 6, VIEW_FUNCTIONS,
	    tables_plan_totals },
	{ "Callers and callees", "list of callers", "lists of callers", 9, 4, VIEW_FUNCTIONS,
	    neighbours_plan },
	{ "Owners", "owner", "owners", 8, 5, VIEW_OWNERS, tables_plan_owners },
	{ "Files", "file", "files", 10, 4, VIEW_FILES, tables_plan_owners },
};

static const struct section_kind of_diff[] = {
	{ NULL, NULL, NULL, 0, 10, VIEW_FUNCTIONS, causes_plan },
	{ NULL, NULL, NULL, 0, 10, VIEW_FUNCTIONS, causes_plan_caveats },
	{ NULL, NULL, NULL, 1, 10, VIEW_FUNCTIONS, hints_plan },
	{ NULL, NULL, NULL, 4, 10, VIEW_FUNCTIONS, recording_plan },
	{ "Largest changes by self", "change by self", "changes by self", 1, 10, VIEW_FUNCTIONS,
	    tables_plan_self },
	{ "Call paths that carry the change", "branch", "branches", 4, 5, VIEW_FUNCTIONS,
	    outline_plan },
	{ "Largest changes by total", "change by total", "changes by total", 5, 6, VIEW_FUNCTIONS,
	    tables_plan_totals },
	{ "Renamed or moved", "rename", "renames", 3, 5, VIEW_FUNCTIONS, causes_plan_renames },
	{ "Owners", "owner", "owners", 7, 5, VIEW_OWNERS, tables_plan_owners },
	{ "Files", "file", "files", 9, 4, VIEW_FILES, tables_plan_owners },
};

_Static_assert(MAX(LENGTH(of_profile), LENGTH(of_diff)) <= SECTIONS_MAX, "too many sections");

void
contents_plan(struct report *r)
{
	const struct section_kind *kinds = r->diff ? of_diff : of_profile;

	r->names = names_find(r->sums, cells_name_limit(r));
	if (r->sums->tallies[VIEW_FUNCTIONS].len == 0)
		return;
	r->hottest = report_rank(r, VIEW_FUNCTIONS, false);
	for (size_t i = 0; i < (r->diff ? LENGTH(of_diff) : LENGTH(of_profile)); i++)
		kinds[i].plan(r, (struct section){ .kind = &kinds[i] });
}
