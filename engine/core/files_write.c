// The writing half of files.h. A file that exists is written as a draft beside it and then renamed,
// so that a failure costs nothing of what it held.
#include "engine/core/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/core/hash.h"

bool file_make_folders(const char *full)
{
    char folder[FILE_PATH_SIZE];
    int reason = 0; // Why the first that is still missing could not be made.
    for (const char *slash = strpbrk(full, FILE_SEPARATORS); slash;
         slash = strpbrk(slash + 1, FILE_SEPARATORS)) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - full), full);
        int failure = !folder[0] || mkdir(folder, 0777) == 0 || errno == EEXIST ? 0 : errno;
        reason = !failure || access(folder, F_OK) == 0 ? 0 : reason ? reason : failure;
    }
    errno = reason;
    return reason == 0;
}

static void name_draft(const char *target, char draft[FILE_PATH_SIZE])
{
    const char *slash = strrchr(target, '/');
    snprintf(draft, FILE_PATH_SIZE, "%.*s.saving-%ld-%x", slash ? (int)(slash - target) + 1 : 0,
             target, (long)getpid(), (unsigned)hash_text(HASH_START, target));
}

// Sets errno on failure, and gives -1.
static int open_draft(const char *draft, const char *target)
{
    struct stat status;
    bool exists = stat(target, &status) == 0;
    // Renaming would get round a file that was made read-only.
    if (exists && (access(target, W_OK) != 0 || !(status.st_mode & 0222))) {
        errno = errno == EROFS ? EROFS : EACCES;
        return -1;
    }
    unlink(draft);
    int descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor >= 0 && exists) {
        fchmod(descriptor, status.st_mode & 07777); // Some file systems have no permissions.
    }
    return descriptor;
}

// A device, a pipe or a link such as /dev/stdout must be written in place. So must any file on
// Windows, whose `rename` replaces none.
static bool can_be_replaced(const char *full UNUSED)
{
#ifdef _WIN32
    return false;
#else
    struct stat status;
    return lstat(full, &status) == 0 && S_ISREG(status.st_mode);
#endif
}

FILE *file_create(const char *full, diag *err)
{
    char draft[FILE_PATH_SIZE];
    name_draft(full, draft);
    FILE *out = NULL;
    if (can_be_replaced(full)) {
        int descriptor = open_draft(draft, full);
        // A folder that takes no new file may still hold one that can be written.
        out = descriptor >= 0   ? fdopen(descriptor, "wb")
              : errno == EACCES ? fopen(full, "wb")
                                : NULL;
    } else if (file_make_folders(full)) {
        out = fopen(full, "wb");
    }
    if (!out) {
        diag_set(err, NOWHERE, "cannot write '%s': %s", full, strerror(errno));
    }
    return out;
}

bool file_finish(FILE *out, const char *full, diag *err)
{
    char draft[FILE_PATH_SIZE];
    name_draft(full, draft);
    int earlier = errno;
    bool drafted = access(draft, F_OK) == 0, written = !ferror(out);
    errno = earlier;
    if (fclose(out) == 0 && written && (!drafted || rename(draft, full) == 0)) {
        return true;
    }
    diag_set(err, NOWHERE, "cannot write '%s': %s", full, strerror(errno));
    if (drafted || can_be_replaced(full)) {
        unlink(drafted ? draft : full); // Part of a file is worse than none.
    }
    return false;
}

bool file_write_at(int descriptor, uint64_t offset, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t written =
            pwrite(descriptor, (const char *)bytes + done, size - done, (off_t)(offset + done));
        if (written < 0 && errno != EINTR) {
            return false;
        }
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

// Sets errno on failure.
static bool write_draft(const char *draft, const char *target, file_data data, bool durable)
{
    int descriptor = open_draft(draft, target);
    if (descriptor < 0) {
        return false;
    }
    bool written =
        file_write_at(descriptor, 0, data.bytes, data.size) && (!durable || fsync(descriptor) == 0);
    return close(descriptor) == 0 && written;
}

bool file_replace(const char *full, const char *name, file_data data, bool durable, diag *err)
{
    char *real = realpath(full, NULL), draft[FILE_PATH_SIZE];
    const char *target = real ? real : full;
    name_draft(target, draft);
    bool ok = file_make_folders(target) && write_draft(draft, target, data, durable) &&
              rename(draft, target) == 0;
    if (!ok) {
        diag_set(err, NOWHERE, "cannot write '%s': %s", name, strerror(errno));
        unlink(draft);
    }
    free(real);
    return ok;
}
