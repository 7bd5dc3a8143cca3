#include "common/io/child.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/auxv.h>
#include <sys/prctl.h>
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

#include "common/base/diag.h"
#include "common/io/cleanup.h"
#include "common/io/input.h"
#include "common/io/scratch.h"
#include "common/io/sys.h"

enum { COPY_BYTES = 1 << 16, SOCKET_BYTES = 1 << 20, READ_END = 0, WRITE_END = 1 };

struct child {
	struct byte_stream stream;
	const char *program;
	bool is_ours;
	int fd;
};

/* Writes up to PATH_MAX bytes. Each system has its own way, and some have none. */
static bool
find_own_executable(char *path)
{
	char started_as[PATH_MAX] = "";

#ifdef __linux__
	/* NOLINTNEXTLINE(performance-no-int-to-ptr): the call is declared so. */
	(void)strncat(started_as, (const char *)getauxval(AT_EXECFN), PATH_MAX - 1);
#elif defined(__APPLE__)
	(void)_NSGetExecutablePath(started_as, &(uint32_t){ PATH_MAX });
#endif
	return realpath(started_as, path) != NULL;
}

/* Runs in the new process, and returns only if it fails. */
static void
exec_program(const struct child_command *c, int in, int out)
{
	char path[PATH_MAX + NAME_MAX], *const *arguments = NULL;
	const char *program = c->arguments[0];

	memcpy(&arguments, &c->arguments, sizeof(arguments));
#ifdef __linux__
	(void)prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
	if (dup2(in, STDIN_FILENO) < 0 || dup2(out, STDOUT_FILENO) < 0 ||
	    setenv(INPUT_STDIN_NAME, c->file, 1) < 0)
		return;
	if (c->is_ours && find_own_executable(path)) {
		memcpy(strrchr(path, '/') + 1, program, strlen(program) + 1);
		(void)execv(path, arguments);
	}
	(void)execvp(program, arguments);
}

static void
await_success(const struct child *c)
{
	int status = 0;

	while (waitpid(cleanup.child, &status, 0) < 0)
		if (errno != EINTR)
			die_errno(c->stream.name);
	cleanup.child = 0;
	if (WIFSIGNALED(status))
		die("%s: %s was killed: %s", c->stream.name, c->program,
		    strsignal(WTERMSIG(status)));
	status = WEXITSTATUS(status);
	if (status == STATUS_ERROR && c->is_ours)
		diag_give_up();
	if (status != 0)
		die("%s: %s failed with the status %d", c->stream.name, c->program, status);
}

static size_t
pull(struct byte_stream *self, char *out, size_t size)
{
	const struct child *c = (const struct child *)self;
	const size_t n = sys_read(c->fd, self->name, out, size);

	if (n == 0 && cleanup.child != 0)
		await_success(c);
	return n;
}

static void
release(struct byte_stream *self)
{
	sys_close(((const struct child *)self)->fd, self->name);
}

/* Cheaper than a pipe for much text: on Linux, a pipe's two ends spin on one lock. */
static int
open_sockets(int *ends)
{
	const int size = SOCKET_BYTES;

	if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) < 0)
		return -1;
	(void)setsockopt(ends[WRITE_END], SOL_SOCKET, SO_SNDBUF, &size, sizeof(size));
	return 0;
}

/* A scratch file is both ends. */
static void
open_channel(int *ends, int (*open_pair)(int *), bool spooled, const char *file, struct buf *name)
{
	if (spooled) {
		ends[READ_END] = scratch_open(NULL, name);
		ends[WRITE_END] = dup(ends[READ_END]);
	} else if (open_pair(ends) < 0) {
		die_errno(file);
	}
	if (fcntl(ends[READ_END], F_SETFD, FD_CLOEXEC) < 0 ||
	    fcntl(ends[WRITE_END], F_SETFD, FD_CLOEXEC) < 0)
		die_errno(file);
}

/* Any status could be the program's own, so a failure to start comes by a pipe that exec closes. */
static void
start(const struct child_command *c, int in, int out)
{
	int failure[2], error = 0;

	open_channel(failure, pipe, false, c->file, NULL);
	/* A status cannot be waited for while the signal is ignored. */
	(void)signal(SIGCHLD, SIG_DFL);
	const sigset_t signals = cleanup_hold();
	const pid_t pid = fork();

	cleanup.child = MAX(pid, 0);
	if (pid == 0)
		cleanup.file = NULL;
	cleanup_release(&signals);
	if (pid < 0)
		die("%s: cannot start %s: %s", c->file, c->arguments[0], strerror(errno));
	if (pid == 0) {
		exec_program(c, in, out);
		error = errno;
		_exit(write(failure[WRITE_END], &error, sizeof(error)) > 0 ? STATUS_ERROR
									   : STATUS_NO);
	}
	sys_close(failure[WRITE_END], c->file);
	if (sys_read(failure[READ_END], c->file, (char *)&error, sizeof(error)) > 0)
		die("%s: it is read by %s, which cannot be run: %s", c->file, c->arguments[0],
		    strerror(error));
	sys_close(failure[READ_END], c->file);
}

/* A child that stops reading has failed, and its status will tell. */
static void
feed(struct byte_stream *input, int fd, const char *name)
{
	void (*const handler)(int) = signal(SIGPIPE, SIG_IGN);
	const char *file = input->name;
	char bytes[COPY_BYTES];
	struct text rest = TEXT("");

	for (;;) {
		if (rest.len == 0)
			rest = (struct text){ bytes, bytes_read(input, bytes, sizeof(bytes)) };
		const ssize_t n = rest.len > 0 ? write(fd, rest.ptr, rest.len) : 0;

		if (n == 0 || (n < 0 && errno == EPIPE))
			break;
		if (n < 0 && errno != EINTR)
			die_errno(name);
		rest = text_from(rest, (size_t)MAX(n, 0));
	}
	(void)signal(SIGPIPE, handler);
	bytes_close(input);
	sys_close(fd, file);
}

struct byte_stream *
child_open(const struct child_command *command)
{
	struct child *c = mem_resize(NULL, 1, sizeof(*c));
	const char *file = command->file;
	int in[] = { STDIN_FILENO, -1 }, out[2];
	struct buf scratch = { 0 };

	if (command->input != NULL)
		open_channel(in, pipe, command->spool_input, file, &scratch);
	if (command->input != NULL && command->spool_input) {
		feed(command->input, in[WRITE_END], buf_string(&scratch));
		(void)lseek(in[READ_END], 0, SEEK_SET);
	}
	scratch.len = 0;
	open_channel(out, open_sockets, command->spool_output, file, &scratch);
	free(scratch.at);
	*c = (struct child){ { .name = file, .pull = pull, .release = release },
		command->arguments[0], command->is_ours, out[READ_END] };
	start(command, in[READ_END], out[WRITE_END]);
	sys_close(out[WRITE_END], file);
	if (command->input != NULL)
		sys_close(in[READ_END], file);
	if (command->input != NULL && !command->spool_input)
		feed(command->input, in[WRITE_END], file);
	if (command->spool_output) {
		await_success(c);
		(void)lseek(c->fd, 0, SEEK_SET);
	}
	return &c->stream;
}
