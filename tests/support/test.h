// cmocka with the headers that it needs, and what most tests share.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>
#include <string.h>

#include "engine/core/value.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_near(actual, expected, tolerance) \
    test_check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
#define assert_contains(text, part) test_check_contains(text, part, __FILE__, __LINE__)
// Fails with the fault's own words unless `succeeded`.
#define assert_ok(succeeded, err) test_check_ok((succeeded) != 0, err, __FILE__, __LINE__)
// `place` is "file:line:col".
#define assert_fault(err, place, part) test_check_fault(err, place, part, __FILE__, __LINE__)

void test_check_near(double actual, double expected, double tolerance, const char *what,
                     const char *file, int line);
void test_check_contains(const char *text, const char *part, const char *file, int line);
void test_check_ok(bool succeeded, const diag *err, const char *file, int line);
void test_check_fault(const diag *err, const char *place, const char *part, const char *file,
                      int line);

// Parses JSON in which ' stands for ", as the file "test.json".
const value *test_json(scratch *space, const char *text);

// A seeded generator, for property tests. Gives a number from `low` up to `high`.
double test_random(uint64_t *seed, double low, double high);

// A temporary folder, to hold a game.
typedef struct test_folder {
    char path[256];
} test_folder;

test_folder test_folder_create(void);
void test_folder_destroy(const test_folder *folder);
// Both create any folders on the way. In a .json file written as text, ' stands for ".
void test_folder_write(const test_folder *folder, const char *name, const char *text);
void test_folder_write_bytes(const test_folder *folder, const char *name, const void *bytes,
                             size_t size);
