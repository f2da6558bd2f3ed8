#include "tests/support/test.h"

#include <dirent.h>
#include <stdlib.h>

#include "engine/core/files.h"
#include "engine/core/hash.h"
#include "engine/core/json.h"

void test_check_near(double actual, double expected, double tolerance, const char *what,
                     const char *file, int line)
{
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%s is %.17g, not %.17g give or take %g\n", what, actual, expected, tolerance);
        _fail(file, line);
    }
}

void test_check_contains(const char *text, const char *part, const char *file, int line)
{
    if (!text || !strstr(text, part)) {
        print_error("\"%s\" does not hold \"%s\"\n", text ? text : "(null)", part);
        _fail(file, line);
    }
}

void test_check_ok(bool succeeded, const diag *err, const char *file, int line)
{
    if (!succeeded) {
        diag_print(err, stderr);
        _fail(file, line);
    }
}

void test_check_fault(const diag *err, const char *place, const char *part, const char *file,
                      int line)
{
    char actual[600];
    snprintf(actual, sizeof actual, "%s:%d:%d", err->file, err->line, err->col);
    test_check_contains(err->message, part, file, line);
    _assert_string_equal(actual, place, file, line);
}

static void double_the_quotes(char *text)
{
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
}

const value *test_json(scratch *space, const char *text)
{
    char *copy = scratch_copy_text(space, text, strlen(text));
    double_the_quotes(copy);
    diag err;
    const value *parsed = json_parse(copy, strlen(copy), "test.json", space, &err);
    assert_ok(parsed != NULL, &err);
    return parsed;
}

double test_random(uint64_t *seed, double low, double high)
{
    *seed += HASH_START;
    return lerp(low, high, (double)(hash_integer(hash_integer(0, *seed), 0) >> 11) * 0x1p-53);
}

test_folder test_folder_create(void)
{
    test_folder folder;
    const char *base = getenv("TMPDIR");
    snprintf(folder.path, sizeof folder.path, "%s/engine-test-XXXXXX", base ? base : "/tmp");
    assert_non_null(mkdtemp(folder.path));
    setenv("XDG_DATA_HOME", folder.path, true); // No test may touch the user's own saves.
    return folder;
}

static void remove_tree(const char *path)
{
    // Trying first removes a link itself, and so never what it leads to.
    DIR *listing = remove(path) == 0 ? NULL : opendir(path);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        char inner[FILE_PATH_SIZE];
        snprintf(inner, sizeof inner, "%s/%s", path, entry->d_name);
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            remove_tree(inner);
        }
    }
    if (listing) {
        closedir(listing);
        remove(path);
    }
}

void test_folder_destroy(const test_folder *folder)
{
    remove_tree(folder->path);
}

void test_folder_write_bytes(const test_folder *folder, const char *name, const void *bytes,
                             size_t size)
{
    char full[FILE_PATH_SIZE];
    diag err;
    snprintf(full, sizeof full, "%s/%s", folder->path, name);
    FILE *out = file_create(full, &err);
    assert_ok(out != NULL, &err);
    fwrite(bytes, 1, size, out);
    assert_ok(file_finish(out, full, &err), &err);
}

void test_folder_write(const test_folder *folder, const char *name, const char *text)
{
    char *copy = strdup(text);
    if (strstr(name, ".json")) {
        double_the_quotes(copy);
    }
    test_folder_write_bytes(folder, name, copy, strlen(copy));
    free(copy);
}
