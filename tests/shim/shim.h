/*
 * Included first in every file of the test build, so that allocations and system calls can be made
 * to fail, and a tool can be run many times in one process.
 */
#ifndef SHIM_SHIM_H
#define SHIM_SHIM_H

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "tests/shim/calls.h"

#ifndef SHIM_IMPLEMENTATION
#define main tool_main
#define calloc shim_calloc
#define realloc shim_realloc
#define free shim_free
#define scandir shim_scandir
#define realpath shim_realpath
#define open shim_open
#define mkstemp shim_mkstemp
#define pipe shim_pipe
#define socketpair shim_socketpair
#define fork shim_fork
#define fsync shim_fsync
#define read shim_read
#define pread shim_pread
#define write shim_write
#define close shim_close
#define rename shim_rename
#define _exit shim_exit
#endif

#endif
