// Runs the tests that a game has in Lua.
#pragma once

#include "bindings/vm.h"
#include "engine/game/timeline.h"

// What tests need of the program.
typedef struct test_services {
    void *context;
    // Draws the game, and compares the picture with the one that is kept under this name.
    bool (*compare_screenshot)(void *context, const char *name, diag *err);
    int (*count_draw_calls)(void *context);
    // Optional: starts a timeline that records the test, from the scene that it loads.
    timeline *(*record)(void *context, const char *scene, diag *err);
} test_services;

typedef struct test_file test_file;

// Runs a file of tests in a fresh game, so that it declares them. The VM must have its own `heap`.
// NULL on failure. The result lasts as long as the game. Call this and test_file_run inside
// game_guard.
test_file *test_file_load(vm *scripts, const char *path, const test_services *services, diag *err);
int test_file_count(const test_file *file);
const char *test_file_name(const test_file *file, int index);
// Runs one test, after which the game is no longer fresh.
bool test_file_run(test_file *file, int index, diag *err);
