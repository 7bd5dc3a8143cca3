#include "common/folded/package.h"

#include "common/folded/path.h"

/* Bundler names a checkout of a gem by this much of its revision. */
enum { REVISION_DIGITS = 12 };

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

	return egg.len > 0 ? egg : text_slice(name, 0, MIN(text_find(name, TEXT(".")), name.len));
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
	}
	return p;
}

static struct package
find_package(struct text path)
{
	struct package found = { TEXT(""), TEXT("") };

	if (text_starts(path, TEXT("node:")))
		return (struct package){ TEXT(""), TEXT("node") };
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

void
package_of(struct buf *out, struct text path)
{
	const struct package p = find_package(path);

	buf_add(out, p.scope);
	if (p.scope.len > 0)
		buf_add_byte(out, '/');
	buf_add(out, p.name.len > 0 ? p.name : TEXT(PACKAGE_APP));
}

bool
package_is_app(struct text path)
{
	return find_package(path).name.len == 0;
}
