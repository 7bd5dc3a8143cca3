#include "common/input/runs.h"

#include <unistd.h>

#include "common/folded/header.h"
#include "common/input/detect.h"
#include "common/io/input.h"
#include "common/io/output.h"

enum { PEEK_BYTES = 16384 };

/* What an entry of a directory is. */
enum kind {
	KIND_IGNORED,    /* It is left out without a message. */
	KIND_NO_FILE,    /* A link that leads nowhere, or a device. */
	KIND_NO_STACKS,  /* Notes or a script. */
	KIND_FLAT,       /* Lines of one frame and a count, which "real 12" could be too. */
	KIND_PROFILE,    /* Folded text, or a format that has a converter. */
	KIND_PERF_PARTS, /* The directory that perf record --threads writes: one profile. */
	KIND_DIRECTORY,
	KINDS
};

/* Is it "name count", or "several words (file) count"? Prose that ends in a number is neither. */
static bool
is_one_frame(struct text line)
{
	const struct text rest = text_trim(text_from(line, text_span(line, is_not_blank)));

	return text_has(line, TEXT("(")) || (rest.len > 0 && is_digit(rest.ptr[0]));
}

static bool
ends_in_count(struct text line)
{
	const size_t last_word = text_span_back(line, is_not_blank);

	return last_word > 0 && is_digit(line.ptr[line.len - last_word]);
}

/*
 * Notes can pass for folded text, as "Recorded with node 22" does. So the start must have a header,
 * or a stack of two frames, or mostly lines that are one frame and a count.
 */
static enum kind
kind_of_text(struct text start)
{
	const bool is_whole_file = start.len < PEEK_BYTES;
	size_t lines = 0, flat_lines = 0;

	while (start.len > 0) {
		const size_t left = start.len;
		const struct text raw = text_take_line(&start), line = line_trim(raw);
		const bool is_cut_short = raw.len == left && !is_whole_file;

		if (lines == 0 && text_starts(line, TEXT("#!")))
			return KIND_NO_STACKS;
		/* Only a deep stack makes a first line so long. */
		if (lines == 0 && is_cut_short)
			return KIND_PROFILE;
		if (text_starts(line, TEXT(HEADER_START)) ||
		    (ends_in_count(line) && text_has(line, TEXT(";"))))
			return KIND_PROFILE;
		if (line.len > 0 && !line_is_comment(line)) {
			lines++;
			flat_lines += ends_in_count(line) && is_one_frame(line);
		}
	}
	return flat_lines > lines / 2 ? KIND_FLAT : KIND_NO_STACKS;
}

static enum kind
kind_of_file(const char *path)
{
	struct byte_stream *input = input_open(path);
	const bool has_format =
	    detect_format(input, false) != NULL || detect_json(bytes_peek(input, 1));
	const enum kind kind =
	    has_format ? KIND_PROFILE : kind_of_text(bytes_peek(input, PEEK_BYTES));

	bytes_close(input);
	return kind;
}

/* The file by which perf is told to read a recording in parts. The caller frees the name. */
static char *
perf_main_file(const char *directory)
{
	struct buf path = { 0 };

	buf_printf(&path, "%s/data", directory);
	return path.at;
}

static bool
has_perf_parts(const char *directory)
{
	char *main_file = perf_main_file(directory);
	struct buf first_part = { 0 };
	bool found = false;

	buf_printf(&first_part, "%s.0", main_file);
	if (paths_is_regular(main_file) && paths_is_regular(first_part.at)) {
		struct byte_stream *input = input_open(main_file);

		found = bytes_starts(input, TEXT(DETECT_PERF_DATA_MAGIC));
		bytes_close(input);
	}
	free(first_part.at);
	free(main_file);
	return found;
}

/*
 * samply leaves symbols beside a profile, and tsc a legend and the types of each trace. perf and
 * editors leave the file that they replaced.
 */
static bool
is_companion(const char *path)
{
	const char *base = strrchr(path, '/') + 1;
	struct text name = text_of(base);
	struct buf principal = { 0 };

	if (text_ends(name, TEXT(".syms.json")) || TEXT_IS(name, "legend.json"))
		return true;
	if (text_ends(name, TEXT(".old")) || text_ends(name, TEXT("~")))
		buf_printf(&principal, "%.*s",
		    (int)(strlen(path) - (text_ends(name, TEXT("~")) ? 1 : strlen(".old"))), path);
	else if (text_ends(name, TEXT(".json")) && text_take(&name, TEXT("types.")))
		buf_printf(&principal, "%.*strace.%s", (int)(base - path), path, name.ptr);
	const bool has_principal = principal.len > 0 && access(principal.at, F_OK) == 0;

	free(principal.at);
	return has_principal;
}

/* A link such as "latest" would make a run beside it count twice. */
static bool
is_second_name(const char *path, const char *directory)
{
	char *target = realpath(path, NULL), *home = realpath(directory, NULL);
	struct text name = text_of(target != NULL ? target : "");
	const bool is_beside = target != NULL && home != NULL && text_take(&name, text_of(home)) &&
	    text_take(&name, TEXT("/")) && !text_has(name, TEXT("/"));
	const bool is_second = is_beside && strcmp(name.ptr, strrchr(path, '/') + 1) != 0 &&
	    name.ptr[0] != '.' && !is_companion(target);

	free(target);
	free(home);
	return is_second;
}

static enum kind
kind_of_entry(const struct runs *r, const char *path, const char *directory)
{
	if (output_replaces(path) || is_companion(path) || is_second_name(path, directory))
		return KIND_IGNORED;
	if (paths_is_directory(path))
		return has_perf_parts(path) ? KIND_PERF_PARTS : KIND_DIRECTORY;
	if (!paths_is_regular(path))
		return KIND_NO_FILE;
	return r->any_format ? KIND_PROFILE : kind_of_file(path);
}

static void
leave_out(const struct runs *r, const char *path, const char *reason)
{
	if (r->strict)
		die("%s: %s, so it is no run; move it elsewhere", path, reason);
	diag_warn("%s: %s, so it was left out", path, reason);
}

/*
 * Appends a directory's profiles to the files, and its subdirectories to a list. Where each file
 * counts toward a mean, flat ones are strays if more have stacks: they are a timer's figures.
 */
static void
add_files(struct runs *r, const char *directory, bool averaged, struct paths *subdirectories)
{
	struct paths entries = { 0 };
	size_t found[KINDS] = { 0 };

	paths_list(directory, false, &entries);
	enum kind *kinds = mem_zeroed(entries.len, sizeof(*kinds));

	for (size_t i = 0; i < entries.len; i++) {
		kinds[i] = kind_of_entry(r, entries.at[i], directory);
		found[kinds[i]]++;
	}
	const bool flat_is_stray = averaged && found[KIND_PROFILE] > found[KIND_FLAT];

	for (size_t i = 0; i < entries.len; i++) {
		const char *path = entries.at[i];

		if (kinds[i] == KIND_NO_FILE)
			leave_out(r, path, "it is no file, nor a link to one");
		else if (kinds[i] == KIND_NO_STACKS || (kinds[i] == KIND_FLAT && flat_is_stray))
			leave_out(r, path, "it holds no stacks");
		else if (kinds[i] == KIND_DIRECTORY)
			VEC_PUSH(*subdirectories, text_copy(text_of(path)));
		else if (kinds[i] == KIND_PERF_PARTS)
			VEC_PUSH(r->files, perf_main_file(path));
		else if (kinds[i] != KIND_IGNORED)
			VEC_PUSH(r->files, text_copy(text_of(path)));
	}
	free(kinds);
	paths_free(&entries);
}

/* All the files of a subdirectory are one run. */
static void
add_subdirectory(struct runs *r, const char *directory)
{
	const size_t first = r->files.len;
	struct paths deeper = { 0 };

	add_files(r, directory, false, &deeper);
	if (r->files.len > first)
		VEC_PUSH(r->list, (struct run_files){ r->files.len, true });
	else
		leave_out(r, directory, "the directory has no files");
	for (size_t i = 0; i < deeper.len; i++)
		leave_out(r, deeper.at[i], "it is a directory inside a run");
	paths_free(&deeper);
}

/* The runs are the directory's files, or, if it has none, its subdirectories. */
static void
add_directory(struct runs *r, const char *directory)
{
	const size_t first = r->files.len;
	struct paths subdirectories = { 0 };

	add_files(r, directory, r->averaged, &subdirectories);
	const bool runs_are_files = r->files.len > first;

	for (size_t i = first; i < r->files.len; i++)
		VEC_PUSH(r->list, (struct run_files){ i + 1, true });
	for (size_t i = 0; i < subdirectories.len; i++) {
		if (runs_are_files)
			leave_out(r, subdirectories.at[i], "it is a directory among files");
		else
			add_subdirectory(r, subdirectories.at[i]);
	}
	paths_free(&subdirectories);
	if (r->files.len == first)
		die("%s: the directory has no files to read", directory);
}

void
runs_add(struct runs *r, const char *operand)
{
	const bool is_directory = strcmp(operand, "-") != 0 && paths_is_directory(operand);

	if (is_directory && !has_perf_parts(operand)) {
		add_directory(r, operand);
		return;
	}
	VEC_PUSH(r->files, is_directory ? perf_main_file(operand) : text_copy(text_of(operand)));
	VEC_PUSH(r->list, (struct run_files){ r->files.len, false });
}

void
runs_free(struct runs *r)
{
	paths_free(&r->files);
	VEC_FREE(r->list);
}
