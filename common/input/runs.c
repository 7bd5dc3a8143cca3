#include "common/input/runs.h"

#include <unistd.h>

#include "common/folded/header.h"
#include "common/frame/path.h"
#include "common/input/detect.h"
#include "common/io/input.h"

enum { PEEK_BYTES = 16384 };
/* A flat file has only lines of one frame, which "real 12" could be too. */
enum content { CONTENT_OTHER, CONTENT_FLAT, CONTENT_STACKS };

static void
leave_out(const struct runs *r, const char *path, const char *reason)
{
	if (r->strict)
		die("%s: %s, so it is no run; move it elsewhere", path, reason);
	diag_warn("%s: %s, so it was left out", path, reason);
}

/*
 * Notes can pass for folded text, as "Recorded with node 22" does. So the start must have a header,
 * or a stack of two frames, or mostly lines that are one frame and a count.
 */
static enum content
content_of_text(struct text start)
{
	const bool is_all = start.len < PEEK_BYTES;
	size_t lines = 0, frames = 0;

	while (start.len > 0) {
		const size_t left = start.len;
		const struct text raw = text_take_line(&start), line = line_trim(raw);
		const size_t count = line.len - text_span_back(line, is_not_blank);
		const bool counted = count < line.len && is_digit(line.ptr[count]);

		if (text_starts(line, TEXT("#!")) && lines == 0)
			return CONTENT_OTHER;
		if (text_starts(line, TEXT(HEADER_START)) ||
		    (raw.len == left && !is_all && lines == 0) ||
		    (counted && text_has(line, TEXT(";"))))
			return CONTENT_STACKS;
		if (line.len == 0 || line_is_comment(line))
			continue;
		const struct text rest = text_trim(text_from(line, text_span(line, is_not_blank)));

		lines++;
		frames += counted &&
		    (text_has(line, TEXT("(")) || (rest.len > 0 && is_digit(rest.ptr[0])));
	}
	return frames > lines / 2 ? CONTENT_FLAT : CONTENT_OTHER;
}

static enum content
content_of(const char *path)
{
	struct byte_stream *input = input_open(path);
	const enum content content =
	    detect_format(input, false) != NULL || detect_json(bytes_peek(input, 1))
	    ? CONTENT_STACKS
	    : content_of_text(bytes_peek(input, PEEK_BYTES));

	bytes_close(input);
	return content;
}

/* Returns the main file of a folder that perf record --threads wrote, or else NULL. */
static char *
perf_recording(const char *directory)
{
	struct buf path = { 0 };
	bool is_recording = false;

	buf_printf(&path, "%s/data", directory);
	if (paths_is_regular(path.at)) {
		struct byte_stream *input = input_open(path.at);

		is_recording = bytes_starts(input, TEXT(DETECT_PERF_DATA_MAGIC));
		bytes_close(input);
	}
	buf_add_string(&path, ".0");
	is_recording &= paths_is_regular(buf_string(&path));
	char *found = is_recording ? text_copy(text_slice(buf_text(&path), 0, path.len - 2)) : NULL;

	free(path.at);
	return found;
}

/* samply leaves symbols beside a profile; perf and editors leave the file that they replaced. */
static bool
is_companion(const char *path)
{
	const struct text name = text_of(path);
	const size_t suffix =
	    text_ends(name, TEXT(".old")) ? strlen(".old") : text_ends(name, TEXT("~"));

	if (suffix == 0)
		return text_ends(name, TEXT(".syms.json"));
	char *current = text_copy(text_slice(name, 0, name.len - suffix));
	const bool replaced = access(current, F_OK) == 0;

	free(current);
	return replaced;
}

/* A link such as "latest" would make a run beside it count twice. */
static bool
is_second_name(const char *path, const char *directory)
{
	char *target = realpath(path, NULL), *home = realpath(directory, NULL);
	struct text name = text_of(target != NULL ? target : "");
	const bool is_second = target != NULL && home != NULL && text_take(&name, text_of(home)) &&
	    text_take(&name, TEXT("/")) && !text_has(name, TEXT("/")) && name.ptr[0] != '.' &&
	    !text_equal(name, path_base(text_of(path))) && !is_companion(target);

	free(target);
	free(home);
	return is_second;
}

/* Appends a directory's profiles and its subdirectories, each to their list. */
static void
sort_out(struct runs *r, const char *directory, struct paths *below, bool files_are_runs)
{
	struct paths entries = { 0 };
	size_t found[CONTENT_STACKS + 1] = { 0 };

	paths_list(directory, false, &entries);
	enum content *content = mem_zeroed(entries.len, sizeof(*content));

	for (size_t i = 0; i < entries.len; i++) {
		if (!is_companion(entries.at[i]) && paths_is_regular(entries.at[i]))
			content[i] = r->any_format ? CONTENT_STACKS : content_of(entries.at[i]);
		found[content[i]]++;
	}
	const bool flat_is_odd =
	    r->averaged && files_are_runs && found[CONTENT_STACKS] > found[CONTENT_FLAT];

	for (size_t i = 0; i < entries.len; i++) {
		const char *path = entries.at[i];

		if (is_companion(path) || is_second_name(path, directory))
			continue;
		char *recording = perf_recording(path);

		if (recording != NULL)
			VEC_PUSH(r->files, recording);
		else if (paths_is_directory(path))
			VEC_PUSH(*below, text_copy(text_of(path)));
		else if (!paths_is_regular(path))
			leave_out(r, path, "it is no file, nor a link to one");
		else if (content[i] == CONTENT_OTHER || (content[i] == CONTENT_FLAT && flat_is_odd))
			leave_out(r, path, "it holds no stacks");
		else
			VEC_PUSH(r->files, text_copy(text_of(path)));
	}
	free(content);
	paths_free(&entries);
}

static void
leave_out_directories(struct paths *directories, const char *reason)
{
	for (size_t i = 0; i < directories->len; i++)
		diag_warn("%s: %s, so it was left out", directories->at[i], reason);
	paths_free(directories);
}

static void
add_subdirectory(struct runs *r, const char *directory)
{
	const size_t first = r->files.len;
	struct paths deeper = { 0 };

	sort_out(r, directory, &deeper, false);
	if (r->files.len > first)
		VEC_PUSH(r->list, (struct run_files){ r->files.len, true });
	else
		leave_out(r, directory, "the directory has no files");
	leave_out_directories(&deeper, "it is a directory inside a run");
}

void
runs_add(struct runs *r, const char *operand)
{
	const size_t first = r->files.len;
	const bool is_directory = strcmp(operand, "-") != 0 && paths_is_directory(operand);
	char *single = is_directory ? perf_recording(operand) : text_copy(text_of(operand));
	struct paths below = { 0 };

	if (single != NULL)
		VEC_PUSH(r->files, single);
	else
		sort_out(r, operand, &below, true);
	for (size_t i = first; i < r->files.len; i++)
		VEC_PUSH(r->list, (struct run_files){ i + 1, single == NULL });
	r->has_mixed |= r->files.len > first && below.len > 0;
	if (r->files.len > first && !r->take_mixed)
		leave_out_directories(&below, "it is a directory among files");
	for (size_t i = 0; i < below.len; i++)
		add_subdirectory(r, below.at[i]);
	paths_free(&below);
	if (r->files.len == first)
		die("%s: the directory has no files to read", operand);
}

void
runs_free(struct runs *r)
{
	paths_free(&r->files);
	VEC_FREE(r->list);
}
