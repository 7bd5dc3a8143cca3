#include "common/frame/owner.h"

#include "common/frame/package.h"
#include "common/frame/path.h"
#include "common/frame/short_name.h"

/* The paths that runtimes give to what is built into them. */
static const struct {
	const char *prefixes, *owner;
} built_in[] = {
	{ "self-hosted|<cfunc>|[native code]", FRAME_NO_FILE },
	{ "resource:|chrome:|moz-src:", "(browser)" },
	{ "ext:|deno:", "deno" },
	{ "bun:|internal:", "bun" },
	{ "/usr/include/c++/", "c++" },
	{ "/usr/include/", "/usr/include" },
};

/* Their executables and libraries, without a version. */
static const struct {
	const char *files, *owner;
} runtimes[] = {
	{ "node|nodejs|node.exe|libnode.so", "node" },
	{ "python|Python|Python3|python.exe|libpython|~", "python" },
	{ "ruby|libruby|libruby.so", "ruby" },
	{ "java|java.exe|libjvm.so|libjvm.dylib|jvm.dll", "java" },
	{ "deno", "deno" },
	{ "bun", "bun" },
};

#define RUST_CORE_MODULES \
	"alloc|any|array|ascii|bool|borrow|boxed|cell|char|clone|cmp|collections|convert|" \
	"core_arch|core_simd|default|error|escape|f32|f64|ffi|fmt|future|hash|hint|intrinsics|io|" \
	"iter|marker|mem|net|num|ops|option|panic|panicking|pin|ptr|range|raw_vec|rc|result|" \
	"slice|str|string|sync|task|time|tuple|ub_checks|unicode|vec"

static bool
is_file_of_version(struct text file, struct text stem)
{
	if (!text_take(&file, stem))
		return false;
	(void)(text_take(&file, TEXT(".")) || text_take(&file, TEXT("-")));
	return file.len == 0 ||
	    (is_digit(file.ptr[0]) && (path_is_library(file) || is_digit(file.ptr[file.len - 1])));
}

static const char *
runtime_of_path(const struct frame *f)
{
	const struct text file = path_base(path_without_deleted(f->path));

	for (size_t i = 0; i < LENGTH(built_in); i++)
		if (text_listed(built_in[i].prefixes, f->path, text_starts))
			return built_in[i].owner;
	for (size_t i = 0; i < LENGTH(runtimes) && f->line == NO_POSITION; i++)
		if (text_listed(runtimes[i].files, file, is_file_of_version))
			return runtimes[i].owner;
	return NULL;
}

/* C++ has a "std" too, and a program may have a "core", so Rust's are told by their modules. */
static bool
is_rust_library(struct text name)
{
	if (text_take(&name, TEXT("<"))) {
		const size_t as = text_find(name, TEXT(" as "));

		/* A type with no path, such as "usize" or "&T", goes by any trait it has. */
		if (as == NOT_FOUND && text_has(name, TEXT(">::")) &&
		    text_find(name, TEXT("::")) > text_find(name, TEXT(">")))
			return true;
		if (as != NOT_FOUND && text_find(name, TEXT("::")) > as)
			name = text_from(name, as + strlen(" as "));
		(void)(text_take(&name, TEXT("&mut ")) || text_take(&name, TEXT("&")));
		return text_listed("std::|core::|alloc::|hashbrown::", name, text_starts);
	}
	if (text_take(&name, TEXT("core::")) || text_take(&name, TEXT("alloc::")))
		return text_listed(RUST_CORE_MODULES, text_before(name, TEXT("::")), text_equal);
	if (!text_take(&name, TEXT("std::")))
		return text_listed("hashbrown::|__rust", name, text_starts);
	if (text_take(&name, TEXT("thread::")) || text_take(&name, TEXT("hash::")))
		return !text_listed("_|~|thread|join|detach|hardware_|operator", name, text_starts);
	return text_listed(
	    "alloc::|backtrace::|backtrace_rs::|collections::|env::|f32::|f64::|ffi::|fs::|io::|net::|os::|panic::|panicking::|path::|process::|rt::|sync::|sys::|sys_common::|time::",
	    name, text_starts);
}

static bool
is_marked_java(const struct frame *f)
{
	return path_is_java(f->path) || text_has(f->name, TEXT(":.")) ||
	    text_listed("_[j]|_[i]|_[0]|_[1]", f->name, text_ends);
}

/* Go's "main.Cart.sum", "sort.Slice.func1" and "shop.Cart.Sum" look like Java's names. */
static bool
is_like_go(struct text package, struct text method)
{
	return TEXT_IS(package, "main") || package_is_go_library(package) || method.len == 0 ||
	    is_upper(method.ptr[0]) ||
	    (text_take(&method, TEXT("func")) && text_all(method, is_digit));
}

/*
 * Returns "io/netty/channel" for a method of a class there, or nothing. Go's "net/http.Header.Get"
 * differs by its mixed separators.
 */
static struct text
java_package(struct text name, const struct frame *f)
{
	/* A JVM's own spelling of a class starts with an L. */
	if (text_has(name, TEXT("/")) && text_has(name, TEXT("::")))
		(void)text_take(&name, TEXT("L"));
	const size_t first = text_span(name, is_in_identifier);
	size_t end = 0, parts = 0;

	if (first == name.len || (name.ptr[first] != '/' && name.ptr[first] != '.'))
		return TEXT("");
	for (size_t start = 0; start < name.len && is_lower(name.ptr[start]); parts++) {
		start += text_span(text_from(name, start), is_in_identifier);
		if (start == name.len || name.ptr[start] != name.ptr[first])
			break;
		end = start++;
	}
	const struct text class = text_from(name, end + 1);
	const size_t dot = text_find(class, TEXT("."));
	const bool has_class = class.len > 0 && (is_upper(class.ptr[0]) || class.ptr[0] == '$') &&
	    (name.ptr[first] == '/' ||
		(dot != NOT_FOUND &&
		    (parts > 1 ||
			(f->path.len == 0 &&
			    !is_like_go(text_slice(name, 0, end), text_from(class, dot + 1))))));

	return text_slice(name, 0, has_class || is_marked_java(f) ? end : 0);
}

static void
add_java_owner(struct buf *out, struct text package)
{
	const size_t start = out->len;

	for (size_t i = 0, dots = 0; i < package.len; i++) {
		const bool is_dot = !is_in_identifier(package.ptr[i]);

		if (is_dot && ++dots == 2)
			break;
		buf_add_byte(out, (char)(is_dot ? '.' : package.ptr[i]));
	}
	const struct text owner = text_from(buf_text(out), start);

	if (TEXT_IS(owner, "com.sun") ||
	    text_listed("java|javax|jdk|sun",
		text_slice(owner, 0, text_span(owner, is_in_identifier)), text_equal)) {
		out->len = start;
		buf_add_string(out, "java");
	}
}

bool
owner_java_package(struct buf *out, const struct frame *f)
{
	struct buf shortened = { 0 };

	if (path_is_java(f->path) || (f->path.len == 0 && text_listed(".|/", f->name, text_has)))
		short_name(&shortened, f);
	const struct text package = java_package(buf_text(&shortened), f);

	for (size_t i = 0; i < package.len; i++)
		buf_add_byte(out, (char)(package.ptr[i] == '/' ? '.' : package.ptr[i]));
	free(shortened.at);
	return package.len > 0;
}

/* Returns false if the name does not tell. */
static bool
add_by_name(struct buf *out, const struct frame *f)
{
	const size_t start = out->len;
	struct buf shortened = { 0 };

	if ((frame_is_script(f) && !path_is_java(f->path)) || !package_is_app(f->path))
		return false;
	short_name(&shortened, f);
	const struct text name = buf_text(&shortened);

	if (is_rust_library(name))
		buf_add_string(out, "rust");
	else if (text_listed("std::|__gnu_cxx::|__cxxabiv1::", name, text_starts))
		buf_add_string(out, "c++");
	/* perf gives no module for these aliases. */
	else if (f->path.len == 0 && text_listed("__GI_|__libc_start_main_impl", name, text_starts))
		buf_add_string(out, "libc.so.6");
	else
		add_java_owner(out, java_package(name, f));
	free(shortened.at);
	return out->len > start;
}

void
owner_of(struct buf *out, const struct frame *f)
{
	struct frame in_module = frame_named(f->name);

	in_module.path = frame_module(f->path);
	if (in_module.path.len > 0)
		f = &in_module;
	if (TEXT_IS(in_module.path, FRAME_NO_MODULE))
		in_module.path.len = 0;
	const char *runtime = runtime_of_path(f);

	if (text_ends(f->name, TEXT("_[k]")))
		buf_add_string(out, PACKAGE_KERNEL);
	else if (runtime != NULL)
		buf_add_string(out, runtime);
	else if (f->path.len == 0 && frame_is_marker(f->name))
		buf_add(out, f->name);
	else if (add_by_name(out, f))
		return;
	else if (f->path.len == 0)
		buf_add_string(out, FRAME_NO_FILE);
	else
		package_of(out, f->path);
}

bool (*owner_is_app)(struct text frame);

void
owner_as_chosen(struct buf *out, struct text frame, const struct frame *f)
{
	const size_t start = out->len;

	if (owner_is_app != NULL && owner_is_app(frame)) {
		buf_add_string(out, PACKAGE_APP);
		return;
	}
	owner_of(out, f);
	if (owner_is_app != NULL && TEXT_IS(text_from(buf_text(out), start), PACKAGE_APP)) {
		out->len = start;
		buf_add_string(out, OWNER_NOT_APP);
	}
}

/* Markers and compiled libraries have no builtins: what they call with no file is not theirs. */
bool
owner_is_callers(struct text owner, struct text callers_owner)
{
	if (!TEXT_IS(owner, FRAME_NO_FILE))
		return false;
	if (frame_is_marker(callers_owner))
		return text_listed(
		    PACKAGE_APP "|" OWNER_NOT_APP "|(browser)", callers_owner, text_equal);
	return !path_is_library(callers_owner) &&
	    !text_listed("c++|rust", callers_owner, text_equal);
}

enum owner_kind
owner_kind(struct text owner)
{
	if (TEXT_IS(owner, PACKAGE_APP))
		return OWNER_APP;
	if (TEXT_IS(owner, PACKAGE_KERNEL))
		return OWNER_KERNEL;
	if (text_listed("node|deno|bun|python|ruby|go|java|c++|rust|(browser)", owner, text_equal))
		return OWNER_RUNTIME;
	/* V8, Ruby's profilers and Hermes. */
	if (text_listed("(garbage collect|(marking)|(sweeping)|[GC", owner, text_starts))
		return OWNER_GC;
	return frame_is_marker(owner) ? OWNER_OTHER : OWNER_PACKAGE;
}
