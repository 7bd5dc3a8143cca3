/* The floor for the converters: parses standard input with yajl, and does nothing. */
#include <stdlib.h>
#include <unistd.h>
#include <yajl/yajl_parse.h>

static int
on_event(void *context)
{
	(void)context;
	return 1;
}

static int
on_boolean(void *context, int value)
{
	(void)value;
	return on_event(context);
}

static int
on_number(void *context, const char *text, size_t len)
{
	(void)text;
	(void)len;
	return on_event(context);
}

static int
on_string(void *context, const unsigned char *text, size_t len)
{
	return on_number(context, (const char *)text, len);
}

int
main(void)
{
	static const yajl_callbacks callbacks = { on_event, on_boolean, NULL, NULL, on_number,
		on_string, on_event, on_string, on_event, on_event, on_event };
	static unsigned char chunk[1 << 16];
	yajl_handle parser = yajl_alloc(&callbacks, NULL, NULL);
	ssize_t n = 0;

	(void)yajl_config(parser, yajl_dont_validate_strings, 1);
	while ((n = read(STDIN_FILENO, chunk, sizeof(chunk))) > 0)
		if (yajl_parse(parser, chunk, (size_t)n) != yajl_status_ok)
			return EXIT_FAILURE;
	return n == 0 && yajl_complete_parse(parser) == yajl_status_ok ? EXIT_SUCCESS
								       : EXIT_FAILURE;
}
