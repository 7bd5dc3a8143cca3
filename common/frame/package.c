#include "common/frame/package.h"

#include "common/frame/frame.h"
#include "common/frame/path.h"

/* Bundler names a checkout of a gem by this much of its revision. */
enum { REVISION_DIGITS = 12, COMMIT_DIGITS = 40 };

/* macOS's profilers give a framework by its name alone, which looks like that of a program. */
#define APPLE_LIBRARIES \
	"dyld|Accelerate|AppKit|AttributeGraph|AudioToolbox|AudioToolboxCore|AVFAudio|AVFCore|" \
	"AVFoundation|CarbonCore|CFNetwork|Combine|CoreAudio|CoreAutoLayout|CoreData|" \
	"CoreFoundation|CoreGraphics|CoreImage|CoreMedia|CoreML|CoreServices|CoreText|CoreUI|" \
	"CoreVideo|Foundation|FSEvents|GraphicsServices|HIServices|HIToolbox|ImageIO|IOKit|" \
	"IOSurface|JavaScriptCore|LaunchServices|Metal|MetalKit|Network|OpenGL|QuartzCore|" \
	"Security|SkyLight|SwiftData|SwiftUI|SwiftUICore|SystemConfiguration|UIFoundation|UIKit|" \
	"UIKitCore|VideoToolbox|WebCore|WebKit"

struct package {
	struct text scope, name;
};

/* Gives "rack" for "rack-3.0.8", and nothing for a name with no version. */
static struct text
before_version(struct text name)
{
	for (size_t i = 1; i < name.len; i++) {
		const struct text rest = text_from(name, i + 1);
		const size_t digits = text_span(rest, is_digit);

		if (name.ptr[i] != '-')
			continue;
		if (digits > 0 && (digits == rest.len || rest.ptr[digits] == '.'))
			return text_slice(name, 0, i);
		if (rest.len == REVISION_DIGITS && text_all(rest, is_hex))
			return text_slice(name, 0, i);
	}
	return TEXT("");
}

/* A module's file, such as "six.py", is its own package. */
static struct text
python_package(struct text name)
{
	const struct text egg = before_version(name);

	return egg.len > 0 ? egg : text_before(name, TEXT("."));
}

static bool
is_versioned(struct text name, struct text stem)
{
	return text_take(&name, stem) && name.len > 0 && is_digit(name.ptr[0]);
}

/* Whether a path is in Go's own library, as seen from the folder that holds that. */
static bool
is_go_library(struct text path)
{
	const struct text top = path_take(&path);

	return path.len > 0 && package_is_go_library(top);
}

bool
package_is_go_library(struct text top)
{
	return text_listed(
	    "archive|bufio|bytes|cmp|compress|container|context|crypto|database|debug|embed|encoding|errors|expvar|flag|fmt|go|hash|html|image|index|internal|io|iter|log|maps|math|mime|net|os|path|plugin|reflect|regexp|runtime|slices|sort|strconv|strings|structs|sync|syscall|testing|text|time|unicode|unique|vendor|weak",
	    top, text_equal);
}

/* Nothing marks the end of a vendored module's path, so it goes by what its host is known for. */
static struct text
vendored_module(struct text path)
{
	struct text rest = path_directory(path);
	const struct text host = path_take(&rest);

	if (!text_has(host, TEXT(".")))
		return TEXT("");
	if (text_listed("github.com|gitlab.com|bitbucket.org|golang.org", host, text_equal))
		(void)path_take(&rest);
	(void)path_take(&rest);
	return text_slice(path, 0, path_directory(path).len - rest.len - 1);
}

/* A module is "MODULE@vVERSION", in the module cache or, after -trimpath, at the start. */
static struct text
go_package(struct text path)
{
	const size_t cache = text_find_last(path, TEXT("pkg/mod/"));
	const struct text module =
	    text_from(path, cache != NOT_FOUND ? cache + strlen("pkg/mod/") : 0);
	const size_t at = text_find(module, TEXT("@v"));
	bool under_go = false;

	if (at != NOT_FOUND && !path_is_absolute(module))
		return text_starts(module, TEXT("golang.org/toolchain@"))
		    ? TEXT("go")
		    : text_slice(module, 0, at);
	if (is_go_library(path))
		return TEXT("go");
	for (struct text rest = path; rest.len > 0;) {
		const struct text directory = path_take(&rest);

		if (TEXT_IS(directory, "vendor"))
			return vendored_module(rest);
		if (under_go && TEXT_IS(directory, "src")) {
			if (is_go_library(rest))
				return TEXT("go");
			under_go = false;
		}
		under_go |= text_listed("go|Go|golang|goroot|$GOROOT", directory, text_equal) ||
		    is_versioned(directory, TEXT("go")) || is_versioned(directory, TEXT("go-"));
	}
	return TEXT("");
}

/* Returns the package that starts right after a directory, or one with no name. */
static struct package
package_under(struct text directory, struct text rest)
{
	struct package p = { TEXT(""), TEXT("") };

	if (TEXT_IS(directory, "node_modules")) {
		p.name = path_take(&rest);
		if (text_starts(p.name, TEXT("@")) && rest.len > 0) {
			p.scope = p.name;
			p.name = path_take(&rest);
		}
	} else if (TEXT_IS(directory, "site-packages") || TEXT_IS(directory, "dist-packages")) {
		p.name = python_package(path_take(&rest));
	} else if (TEXT_IS(directory, "gems")) {
		p.name = before_version(path_take(&rest));
	} else if (TEXT_IS(directory, "registry") && TEXT_IS(path_take(&rest), "src")) {
		(void)path_take(&rest);
		p.name = before_version(path_take(&rest));
	} else if (TEXT_IS(directory, "git") && text_take(&rest, TEXT("checkouts/"))) {
		/* Cargo adds a hash to the repository's name. */
		p.name = path_take(&rest);
		p.name.len = MIN(text_find_last(p.name, TEXT("-")), p.name.len);
	} else if (TEXT_IS(directory, "rustlib") ||
	    (TEXT_IS(directory, "rustc") && text_span(rest, is_hex) == COMMIT_DIGITS)) {
		p.name = TEXT("rust");
	} else if (TEXT_IS(directory, "lib") || TEXT_IS(directory, "lib64")) {
		const struct text next = path_take(&rest);

		if (is_versioned(next, TEXT("python")) || is_versioned(next, TEXT("pypy")))
			p.name = TEXT("python");
		else if (TEXT_IS(next, "ruby") && is_versioned(rest, TEXT("")))
			p.name = TEXT("ruby");
		else if (TEXT_IS(next, "dyld") && rest.len == 0)
			p.name = next;
	} else if (text_ends(directory, TEXT(".framework")) &&
	    !text_has(path_base(rest), TEXT("."))) {
		p.name = text_slice(directory, 0, directory.len - strlen(".framework"));
	} else if (is_versioned(directory, TEXT("Python")) && TEXT_IS(path_take(&rest), "Lib")) {
		p.name = TEXT("python");
	}
	return p;
}

/* The kernels of illumos, the BSDs, macOS and Windows, their loadable modules, and BPF programs. */
static bool
is_kernel(struct text module)
{
	if (!text_has(module, TEXT(".")))
		return text_starts(module, TEXT("bpf_prog_")) ||
		    text_listed(
			"unix|genunix|kernel|netbsd|mach_kernel|vmlinux", module, text_equal);
	if (text_has(module, TEXT(".ko")) &&
	    text_listed(".ko|.ko.xz|.ko.gz|.ko.zst", module, text_ends))
		return true;
	if (text_take(&module, TEXT("kernel.")))
		return text_listed("release.|development", module, text_starts);
	if (text_take(&module, TEXT("com.apple.")))
		return text_listed("driver.|iokit.|filesystems.", module, text_starts);
	return TEXT_IS(module, "ntoskrnl.exe");
}

static struct package
package_of_file(struct text path)
{
	struct package found = { TEXT(""), TEXT("") };

	path = path_without_deleted(path);
	if (is_kernel(path))
		found.name = TEXT(PACKAGE_KERNEL);
	else if (text_starts(path, TEXT("/rust/deps/")))
		found.name = TEXT("rust");
	else if (text_starts(path, TEXT("node:")))
		found.name = TEXT("node");
	else if (text_starts(path, TEXT("<frozen ")))
		found.name = TEXT("python");
	else if (text_starts(path, TEXT("<internal:")) || text_starts(path, TEXT("rubylib:")))
		found.name = TEXT("ruby");
	else if ((text_starts(path, TEXT("[")) && text_ends(path, TEXT("]"))) ||
	    (text_all(path, is_alnum) && text_listed(APPLE_LIBRARIES, path, text_equal)))
		found.name = path;
	else if (text_ends(path, TEXT(".go")) || text_ends(path, TEXT(".s")))
		found.name = go_package(path);
	if (found.name.len > 0)
		return found;
	/* Vernier writes "gem:rack-3.0.8:lib/rack.rb". */
	if (text_starts(path, TEXT("gem:")))
		found.name = before_version(text_from(path, strlen("gem:")));
	for (struct text rest = path; rest.len > 0;) {
		const struct text directory = path_take(&rest);
		const struct package p = package_under(directory, rest);

		if (p.name.len > 0)
			found = p;
	}
	if (found.name.len == 0 && path_is_library(path))
		found.name = path_base(path);
	return found;
}

/* The application's module may hold the code of packages, which its sources tell apart. */
static struct package
find_package(struct text path)
{
	const struct text module = frame_module(path);
	const struct package p = package_of_file(module.len > 0 ? module : path);

	return p.name.len == 0 && module.len > 0 ? package_of_file(frame_source(path)) : p;
}

void
package_of(struct buf *out, struct text path)
{
	const struct package p = find_package(path);

	buf_add(out, p.scope);
	if (p.scope.len > 0)
		buf_add_byte(out, '/');
	if (p.name.len == 0)
		buf_add(out, TEXT(PACKAGE_APP));
	/* Go's module cache writes "!s" for "S". */
	for (size_t i = 0; i < p.name.len; i++) {
		const bool capital = p.name.ptr[i] == '!' && i + 1 < p.name.len &&
		    is_lower(p.name.ptr[i + 1]) && text_has(p.name, TEXT("/"));

		buf_add_byte(out, (char)(capital ? p.name.ptr[++i] - 'a' + 'A' : p.name.ptr[i]));
	}
}

bool
package_is_app(struct text path)
{
	return find_package(path).name.len == 0;
}
