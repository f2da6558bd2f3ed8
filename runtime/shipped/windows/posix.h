// The few parts of POSIX that the engine uses and MinGW lacks. Every file is compiled with this
// first.
#pragma once

#include <direct.h>
#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/types.h>

#define O_CLOEXEC _O_NOINHERIT
#define O_DIRECTORY 0x40000000 // posix.c wraps `open`.
#define AT_SYMLINK_NOFOLLOW 0
#define LOCK_EX 2
#define _SC_NPROCESSORS_ONLN 1
#define mkdir(path, mode) _mkdir(path)
#define lstat stat
#define putc_unlocked putc

char *stpcpy(char *to, const char *from);
char *realpath(const char *path, char *out);
long sysconf(int name);
ssize_t pwrite(int descriptor, const void *bytes, size_t size, off_t offset);
int fsync(int descriptor);
int fchmod(int descriptor, mode_t mode);
int flock(int descriptor, int how);
int openat(int folder, const char *name, int flags, int mode);
int fstatat(int folder, const char *name, struct stat *out, int flags);
int unlinkat(int folder, const char *name, int flags);
int renameat(int from_folder, const char *from, int to_folder, const char *to);

// A handler is called once, on the stack that it finds.
enum { SA_ONSTACK = 1, SA_RESETHAND = 2, SA_RESTART = 4 };

struct sigaction {
    void (*sa_handler)(int number);
    int sa_flags;
};

typedef struct stack_t {
    void *ss_sp;
    size_t ss_size;
} stack_t;

int sigaction(int number, const struct sigaction *action, struct sigaction *earlier);
int sigaltstack(const stack_t *stack, stack_t *earlier);
