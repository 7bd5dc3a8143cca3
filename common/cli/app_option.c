#include "common/cli/app_option.h"

#include "common/base/pattern.h"
#include "common/cli/shell_word.h"
#include "common/frame/owner.h"

static const struct tool_option table[] = {
	{ KEY_LONG, "app", "RE", "the frames that match are the application's", NULL },
	{ 0 },
};

static struct patterns app;
static bool was_asked;

static bool
is_app(struct text frame)
{
	char *subject = text_copy(frame);
	const bool found = patterns_match(&app, subject);

	free(subject);
	was_asked = true;
	return found;
}

static void
check(void)
{
	if (was_asked)
		patterns_warn_unmatched(&app);
	patterns_free(&app);
}

static void
add_pattern(struct options *o, int key)
{
	(void)key;
	patterns_add(&app, "--app", o->value);
	owner_is_app = is_app;
}

static void
check_level(struct options *o)
{
	if (app.len > 0 && o->level != LEVEL_OWNER)
		options_misuse(o, "--app goes only with -g owner");
}

const struct option_group app_option = { table, add_pattern, NULL, check };
const struct option_group app_level_option = { table, add_pattern, check_level, check };

void
app_option_add_words(struct buf *command)
{
	for (size_t i = 0; i < app.len; i++) {
		shell_word_add(command, "--app");
		shell_word_add(command, app.at[i].source);
	}
}
