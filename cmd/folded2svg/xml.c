#include "cmd/folded2svg/xml.h"

#include <stdarg.h>
#include <stdio.h>

#include "common/base/diag.h"
#include "common/base/utf8.h"
#include "common/io/output.h"

void
xml_markup(const char *format, ...)
{
	char markup[512];
	va_list args;

	va_start(args, format);
	/* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized) */
	const int len = vsnprintf(markup, sizeof(markup), format, args);
	va_end(args);
	if (len < 0 || (size_t)len >= sizeof(markup))
		die("a tag is too long");
	output_write((struct text){ markup, (size_t)len });
}

static bool
is_plain(char c)
{
	return (c >= ' ' && c <= '~' && c != '&' && c != '<' && c != '>') || c == '\t' || c == '\n';
}

static void
write_character(uint32_t c)
{
	const bool forbidden = c < ' ' || c == 0xfffe || c == 0xffff;
	char bytes[UTF8_MAX];

	if (c == '&' || c == '<' || c == '>')
		output_string(c == '&' ? "&amp;" : c == '<' ? "&lt;" : "&gt;");
	else
		output_write(
		    (struct text){ bytes, utf8_encode(bytes, forbidden ? UTF8_REPLACEMENT : c) });
}

void
xml_text(struct text t)
{
	while (t.len > 0) {
		const size_t plain = text_span(t, is_plain);

		output_write(text_slice(t, 0, plain));
		t = text_from(t, plain);
		if (t.len > 0)
			write_character(utf8_take(&t));
	}
}
