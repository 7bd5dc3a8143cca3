#include "common/cli/shell_word.h"

static bool
is_plain(char c)
{
	return is_alnum(c) || strchr("%+,-./:=@_", c) != NULL;
}

void
shell_word_add(struct buf *command, const char *word)
{
	const char *quote = text_all(text_of(word), is_plain) ? "" : "'";

	buf_printf(command, "%s%s", command->len > 0 ? " " : "", quote);
	for (; *word != '\0'; word++)
		buf_add(command, *word == '\'' ? TEXT("'\\''") : (struct text){ word, 1 });
	buf_add_string(command, quote);
}
