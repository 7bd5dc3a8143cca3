#include "common/match/file_groups.h"

#include "common/frame/path.h"
#include "common/match/directory_moves.h"
#include "common/match/strip_versions.h"

/* The files of one side that have the same stable path are a list. */
struct versions {
	struct ids first;        /* By stable path. */
	uint32_t *next, *stable; /* By file. */
};

static void
list_versions(struct files *f, struct moves *m, struct versions *versions, size_t side)
{
	const uint32_t n = intern_count(&f->paths[side]);
	uint32_t *sorted = intern_sorted(&f->paths[side]);
	struct buf stable = { 0 };

	f->matches[side] = mem_resize(NULL, n, sizeof(struct file_match));
	versions->next = array_ids(n);
	versions->stable = array_ids(n);
	/* Going by sorted order makes the result independent of the order of lines. */
	for (uint32_t i = n; i-- > 0;) {
		const uint32_t file = sorted[i];
		const struct text raw = intern_text(&f->paths[side], file);

		stable.len = 0;
		strip_path(&stable, raw);
		const uint32_t id = intern_add(&m->builds[side].paths, buf_text(&stable));
		if (id >= versions->first.len) {
			VEC_PUSH(versions->first, NONE);
			VEC_PUSH(
			    m->builds[side].located, (struct located){ raw, NONE, NONE, false });
		}
		versions->next[file] = versions->first.at[id];
		versions->first.at[id] = file;
		versions->stable[file] = id;
		f->matches[side][file] =
		    (struct file_match){ NONE, intern_add(&f->spellings, raw) };
	}
	free(sorted);
	free(stable.at);
}

/* Returns how many components, from the end, hold all that differs among versions. */
static size_t
telling_components(const struct intern *paths, const struct versions *versions, uint32_t first)
{
	size_t most = 1;

	for (uint32_t file = versions->next[first]; file != NONE; file = versions->next[file]) {
		struct text a = intern_text(paths, first), b = intern_text(paths, file);
		size_t n = 1;

		while (a.len > 0 && text_equal(path_take(&a), path_take(&b)))
			continue;
		for (; a.len > 0; n++)
			(void)path_take(&a);
		most = MAX(most, n);
	}
	return most;
}

static struct text
ending_of(struct buf *key, struct text path, size_t components)
{
	buf_set(key, path_tail(path, components));
	for (size_t i = 0; i < key->len; i++)
		if (key->at[i] == '\\')
			key->at[i] = '/';
	return buf_text(key);
}

/* Pairs the files whose versions and hashes did not change. */
static void
pair_unchanged(struct files *f, const struct versions *versions, const uint32_t *first)
{
	const size_t a = telling_components(&f->paths[BEFORE], &versions[BEFORE], first[BEFORE]);
	const size_t b = telling_components(&f->paths[AFTER], &versions[AFTER], first[AFTER]);
	struct intern endings = { 0 };
	struct ids file_of = { 0 };
	struct buf key = { 0 };

	for (uint32_t file = first[AFTER]; file != NONE; file = versions[AFTER].next[file])
		if (intern_add(&endings,
			ending_of(&key, intern_text(&f->paths[AFTER], file), MAX(a, b))) ==
		    file_of.len)
			VEC_PUSH(file_of, file);
	for (uint32_t file = first[BEFORE]; file != NONE; file = versions[BEFORE].next[file]) {
		const uint32_t ending = intern_find(
		    &endings, ending_of(&key, intern_text(&f->paths[BEFORE], file), MAX(a, b)));

		if (ending >= file_of.len)
			continue;
		struct file_match *partner = &f->matches[AFTER][file_of.at[ending]];
		if (partner->group == NONE)
			partner->group = f->groups++;
		f->matches[BEFORE][file] = *partner;
	}
	intern_free(&endings);
	free(file_of.at);
	free(key.at);
}

static uint32_t
first_ungrouped(const struct file_match *matches, const struct versions *versions, uint32_t file)
{
	while (file != NONE && matches[file].group != NONE)
		file = versions->next[file];
	return file;
}

static void
group_the_rest(struct files *f, const struct versions *versions, const uint32_t *first)
{
	const uint32_t after = first_ungrouped(f->matches[AFTER], &versions[AFTER], first[AFTER]);

	if (after == NONE ||
	    first_ungrouped(f->matches[BEFORE], &versions[BEFORE], first[BEFORE]) == NONE)
		return;
	for (size_t side = 0; side < COLUMNS; side++) {
		for (uint32_t file = first[side]; file != NONE; file = versions[side].next[file]) {
			if (f->matches[side][file].group != NONE)
				continue;
			f->matches[side][file].group = f->groups;
			if (side == BEFORE)
				f->matches[side][file].spelling = f->matches[AFTER][after].spelling;
		}
	}
	f->groups++;
}

static void
follow_unpaired(
    struct files *f, const struct moves *m, const struct versions *versions, uint32_t stable)
{
	struct buf moved = { 0 };

	for (uint32_t file = versions->first.at[stable]; file != NONE;
	     file = versions->next[file]) {
		moved.len = 0;
		moves_follow(m, &moved, stable, intern_text(&f->paths[BEFORE], file));
		if (moved.len > 0)
			f->matches[BEFORE][file].spelling =
			    intern_add(&f->spellings, buf_text(&moved));
	}
	free(moved.at);
}

void
files_solve(struct files *f, const uint32_t *like)
{
	struct moves m = { 0 };
	struct versions versions[COLUMNS] = { 0 };

	for (size_t side = 0; side < COLUMNS; side++)
		list_versions(f, &m, &versions[side], side);
	for (uint32_t i = 0; i < versions[BEFORE].first.len; i++)
		if (like[versions[BEFORE].first.at[i]] != NONE)
			m.builds[BEFORE].located.at[i].like =
			    versions[AFTER].stable[like[versions[BEFORE].first.at[i]]];
	moves_solve(&m);
	for (uint32_t i = 0; i < versions[BEFORE].first.len; i++) {
		const uint32_t partner = m.builds[BEFORE].located.at[i].partner;

		if (partner >= versions[AFTER].first.len) {
			follow_unpaired(f, &m, &versions[BEFORE], i);
			continue;
		}
		const uint32_t first[] = { versions[BEFORE].first.at[i],
			versions[AFTER].first.at[partner] };
		pair_unchanged(f, versions, first);
		group_the_rest(f, versions, first);
	}
	for (size_t side = 0; side < COLUMNS; side++) {
		for (uint32_t file = 0; file < intern_count(&f->paths[side]); file++)
			if (f->matches[side][file].group == NONE)
				f->matches[side][file].group = f->groups++;
		free(versions[side].first.at);
		free(versions[side].next);
		free(versions[side].stable);
	}
	moves_free(&m);
}

void
files_free(struct files *f)
{
	for (size_t side = 0; side < COLUMNS; side++) {
		intern_free(&f->paths[side]);
		free(f->matches[side]);
	}
	intern_free(&f->spellings);
}
