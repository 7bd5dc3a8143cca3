#include "common/io/scratch.h"

#include <errno.h>
#include <unistd.h>

#include "common/base/diag.h"
#include "common/io/cleanup.h"

const char *
scratch_directory(void)
{
	const char *directory = getenv("TMPDIR");

	return directory != NULL && directory[0] != '\0' ? directory : "/tmp";
}

int
scratch_open(const char *directory, struct buf *name)
{
	if (directory == NULL)
		directory = scratch_directory();
	buf_printf(name, "%s/foldtools.XXXXXX", directory);
	const sigset_t signals = cleanup_hold();
	const int fd = mkstemp(name->at);

	if (fd < 0 || unlink(name->at) < 0)
		die("cannot make a temporary file in %s: %s", directory, strerror(errno));
	cleanup_release(&signals);
	name->len = 0;
	buf_printf(name, "a temporary file in %s", directory);
	return fd;
}
