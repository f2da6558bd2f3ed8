// The save folder, when the disk or the process fails it. The linker sends each of the calls that
// change the disk through here.
#include "tests/support/test.h"

#include <errno.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/core/envelope.h"
#include "engine/core/hash.h"
#include "engine/game/save_folder.h"

static int calls_left = -1; // Until the trouble.
static bool dies;           // Or else that call fails.
static int flushes;

static bool troubled(void)
{
    if (calls_left-- == 0 && dies) {
        raise(SIGKILL);
    }
    errno = calls_left == -1 ? ENOSPC : errno;
    return calls_left == -1;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names.
ssize_t __real_pwrite(int file, const void *bytes, size_t size, off_t offset);
ssize_t __wrap_pwrite(int file, const void *bytes, size_t size, off_t offset);
int __real_fsync(int file);
int __wrap_fsync(int file);
int __real_renameat(int folder, const char *from, int other, const char *to);
int __wrap_renameat(int folder, const char *from, int other, const char *to);
int __real_unlinkat(int folder, const char *name, int flags);
int __wrap_unlinkat(int folder, const char *name, int flags);

ssize_t __wrap_pwrite(int file, const void *bytes, size_t size, off_t offset)
{
    return troubled() ? -1 : __real_pwrite(file, bytes, size < 5 ? size : 5, offset);
}

int __wrap_fsync(int file)
{
    flushes++;
    return troubled() ? -1 : __real_fsync(file);
}

int __wrap_renameat(int folder, const char *from, int other, const char *to)
{
    return troubled() ? -1 : __real_renameat(folder, from, other, to);
}

int __wrap_unlinkat(int folder, const char *name, int flags)
{
    return troubled() ? -1 : __real_unlinkat(folder, name, flags);
}
// NOLINTEND(bugprone-reserved-identifier)

typedef struct disk {
    test_folder folder;
    arena *memory;
    diag err;
    bool untroubled; // The last read.
} disk;

static bool put(disk *d, const char *text)
{
    return save_folder_write(d->folder.path, "s", (file_data){ text, strlen(text) }, d->memory,
                             &d->err);
}

static const char *get(disk *d)
{
    byte_writer out = { d->memory };
    d->untroubled = save_folder_read(d->folder.path, "s", &out, &d->err);
    bytes_put(&out, "", 1);
    return (const char *)out.bytes;
}

static disk disk_with_two_saves(void)
{
    disk d = { test_folder_create(), arena_create(1 << 24) };
    assert_ok(put(&d, "first") && put(&d, "second"), &d.err);
    return d;
}

static void disk_destroy(disk *d)
{
    test_folder_destroy(&d->folder);
    arena_destroy(d->memory);
}

// Returns whether it got to the end.
static bool put_and_die(disk *d, const char *text, int point)
{
    int status;
    pid_t child = fork();
    if (child == 0) {
        dies = true;
        calls_left = point;
        _exit(!put(d, text));
    }
    assert_int_equal(waitpid(child, &status, 0), child);
    return status == 0;
}

TEST(a_kill_at_any_point_leaves_the_old_save_or_the_new)
{
    const char *const texts[] = { "the third", "" }; // The second deletes.
    for (int i = 0; i < COUNT_OF(texts); i++) {
        int point = 0;
        for (bool finished = false; !finished; point++) {
            disk d = disk_with_two_saves();
            finished = put_and_die(&d, texts[i], point);
            const char *found = get(&d);
            assert_true(d.untroubled);
            assert_true(strcmp(found, texts[i]) == 0 ||
                        (!finished && strcmp(found, "second") == 0));
            byte_writer names = { d.memory };
            save_folder_list(d.folder.path, &names);
            assert_int_equal(names.size, found[0] ? sizeof "s" : 0);
            assert_ok(put(&d, "the fourth"), &d.err);
            assert_string_equal(get(&d), "the fourth");
            disk_destroy(&d);
        }
        assert_true(point > (i == 0 ? 10 : 3));
    }
}

TEST(a_write_that_fails_says_so_and_loses_nothing)
{
    for (int point = 0; point < 11; point++) {
        disk d = disk_with_two_saves();
        calls_left = point;
        assert_false(put(&d, "the third"));
        assert_contains(d.err.message, "cannot write the save 's': No space");
        assert_string_equal(get(&d), "second");
        flushes = 0;
        assert_ok(put(&d, "the third"), &d.err);
        assert_int_equal(flushes, 2); // The file and its folder.
        disk_destroy(&d);
    }
}

TEST(any_cut_or_changed_byte_gives_the_save_before_and_a_reason)
{
    disk d = disk_with_two_saves();
    char full[FILE_PATH_SIZE];
    file_data file = { "" };
    assert_ok(file_locate(d.folder.path, "s.save", full, &d.err) &&
                  file_read(full, "", d.memory, &file, &d.err),
              &d.err);
    for (size_t i = 0; i < 2 * file.size; i++) {
        char bytes[64];
        memcpy(bytes, file.bytes, file.size);
        bytes[i / 2] ^= 2;
        test_folder_write_bytes(&d.folder, "s.save", bytes, i % 2 ? file.size : i / 2);
        assert_string_equal(get(&d), "first");
        assert_false(d.untroubled);
        assert_contains(d.err.message, "is damaged, so this is the one before it");
    }
    assert_ok(put(&d, "third"), &d.err);
    test_folder_write(&d.folder, "s.save", "rubbish");
    assert_string_equal(get(&d), "first"); // The damaged one did not take its place.
    disk_destroy(&d);
}

TEST(a_newer_format_is_neither_read_nor_replaced)
{
    disk d = disk_with_two_saves();
    uint8_t newer[ENVELOPE_SIZE + 1] = { [ENVELOPE_SIZE] = 'x' };
    envelope_seal(&(envelope_kind){ "ERUNSAVE", 2 }, 1, hash_crc32(0, "x", 1), newer);
    test_folder_write_bytes(&d.folder, "s.save", newer, sizeof newer);
    file_stamp stamp = file_stamp_of(d.folder.path, "s.save");
    assert_string_equal(get(&d), "");
    assert_contains(d.err.message, "from a newer engine");
    assert_false(put(&d, "third") || put(&d, ""));
    assert_true(stamp == file_stamp_of(d.folder.path, "s.save"));
    disk_destroy(&d);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_kill_at_any_point_leaves_the_old_save_or_the_new),
        cmocka_unit_test(a_write_that_fails_says_so_and_loses_nothing),
        cmocka_unit_test(any_cut_or_changed_byte_gives_the_save_before_and_a_reason),
        cmocka_unit_test(a_newer_format_is_neither_read_nor_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
