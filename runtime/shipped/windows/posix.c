#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <windows.h>

#include "engine/core/files.h"

// Sets errno from the system's last error.
static int fail(void)
{
    DWORD reason = GetLastError();
    errno = reason == ERROR_FILE_NOT_FOUND || reason == ERROR_PATH_NOT_FOUND ? ENOENT
            : reason == ERROR_DISK_FULL                                      ? ENOSPC
                                                                             : EACCES;
    return -1;
}

static HANDLE handle_of(int descriptor)
{
    return (HANDLE)_get_osfhandle(descriptor);
}

char *stpcpy(char *to, const char *from)
{
    size_t length = strlen(from);
    return (char *)memcpy(to, from, length + 1) + length;
}

char *realpath(const char *path, char *out)
{
    return _fullpath(out, path, FILE_PATH_SIZE);
}

long sysconf(int name UNUSED)
{
    SYSTEM_INFO about;
    GetSystemInfo(&about);
    return (long)about.dwNumberOfProcessors;
}

ssize_t pwrite(int descriptor, const void *bytes, size_t size, off_t offset)
{
    return _lseeki64(descriptor, offset, SEEK_SET) < 0 ? -1
                                                       : _write(descriptor, bytes, (unsigned)size);
}

int fsync(int descriptor)
{
    return FlushFileBuffers(handle_of(descriptor)) ? 0 : fail();
}

// Files have no such permissions here, and folders no locks. Callers carry on without both.
int fchmod(int descriptor UNUSED, mode_t mode UNUSED)
{
    errno = ENOSYS;
    return -1;
}

int flock(int descriptor UNUSED, int how UNUSED)
{
    errno = ENOSYS;
    return -1;
}

int __wrap_open(const char *path, int flags, int mode);

int __wrap_open(const char *path, int flags, int mode UNUSED)
{
    if (!(flags & O_DIRECTORY)) {
        return _open(path, flags | _O_BINARY, _S_IREAD | _S_IWRITE);
    }
    HANDLE folder =
        CreateFileA(path, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return folder == INVALID_HANDLE_VALUE ? fail() : _open_osfhandle((intptr_t)folder, _O_RDONLY);
}

// Empty on failure, which names no file. The C library cannot take the prefix of a long path.
static const char *path_at(int folder, const char *name, char out[FILE_PATH_SIZE])
{
    DWORD length = GetFinalPathNameByHandleA(handle_of(folder), out, FILE_PATH_SIZE, 0);
    if (length < 7 || length + strlen(name) + 2 > FILE_PATH_SIZE) {
        return "";
    }
    snprintf(out + length, FILE_PATH_SIZE - length, "\\%s", name);
    bool is_shared = strncmp(out, "\\\\?\\UNC\\", 8) == 0;
    out[6] = is_shared ? '\\' : out[6];
    return out + (is_shared ? 6 : 4);
}

int openat(int folder, const char *name, int flags, int mode)
{
    char path[FILE_PATH_SIZE];
    return __wrap_open(path_at(folder, name, path), flags, mode);
}

int fstatat(int folder, const char *name, struct stat *out, int flags UNUSED)
{
    char path[FILE_PATH_SIZE];
    return stat(path_at(folder, name, path), out);
}

int unlinkat(int folder, const char *name, int flags UNUSED)
{
    char path[FILE_PATH_SIZE];
    return DeleteFileA(path_at(folder, name, path)) ? 0 : fail();
}

int renameat(int from_folder, const char *from, int to_folder, const char *to)
{
    char old_path[FILE_PATH_SIZE], new_path[FILE_PATH_SIZE];
    return MoveFileExA(path_at(from_folder, from, old_path), path_at(to_folder, to, new_path),
                       MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)
               ? 0
               : fail();
}

int sigaction(int number, const struct sigaction *action, struct sigaction *earlier)
{
    void (*handler)(int) = signal(number, action ? action->sa_handler : SIG_DFL);
    if (!action) {
        signal(number, handler);
    }
    if (earlier) {
        *earlier = (struct sigaction){ handler };
    }
    return 0;
}

int sigaltstack(const stack_t *stack UNUSED, stack_t *earlier UNUSED)
{
    errno = ENOSYS;
    return -1;
}
