// A game in a temporary folder. Write its files, start it, and stop it at the end of the test.
#pragma once

#include "tests/support/test.h"

#include "bindings/vm.h"

typedef struct fixture {
    test_folder folder;
    project *source;
    game *g;
    world *w; // Of the top scene, as of the last load.
    diag err;
} fixture;

fixture fixture_create(void);
void fixture_destroy(fixture *f);
// Writes a PNG file.
void fixture_write_image(const fixture *f, const char *name, int width, int height,
                         const color *pixels);
// Copies a file from a folder of the project.
void fixture_copy(const fixture *f, const char *folder, const char *name);
// Copies a file from the assets of tests/games/engine.
void fixture_borrow(const fixture *f, const char *name);

// `settings` is the members of game.json besides "start", each with a comma after it. In these,
// ' stands for ". Those that return false leave the fault in `f->err`.
bool fixture_open(fixture *f, const char *settings);
// Opens it too, unless that has been done. The scene is the file test.json.
bool fixture_try_load(fixture *f, const char *scene);
void fixture_load(fixture *f, const char *scene);
void fixture_step(fixture *f, int ticks);
