#include "common/cli/converter_option.h"

#include "common/cli/shell_word.h"
#include "common/input/read.h"

static const struct tool_option table[] = {
	{ 'X', "converter-option", "WORD", "give WORD to the converter; may be repeated", NULL },
	{ 0 },
};

void
converter_option_check(void)
{
	if (read_words.len > 0 && !read_words.used)
		die("-X %s: no input needed a converter, so it would have no effect",
		    QUOTE(text_of(read_words.at[0])));
}

static void
add_word(struct options *o, int key)
{
	(void)key;
	if (read_words.len == READ_WORDS_MAX)
		die("%s can be given at most %d times", o->spelling, READ_WORDS_MAX);
	read_words.at[read_words.len++] = o->value;
}

const struct option_group converter_option = { table, add_word, NULL, converter_option_check };

void
converter_option_add_words(struct buf *command)
{
	for (size_t i = 0; i < read_words.len; i++) {
		shell_word_add(command, "-X");
		shell_word_add(command, read_words.at[i]);
	}
}
