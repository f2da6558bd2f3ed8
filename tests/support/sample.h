// A small game to edit. Its scene, scenes/level.json, lists a map, a hero and two crates.
#pragma once

#include "tests/support/fixture.h"

#include "runtime/editing/edits.h"

#define LEVEL "scenes/level.json"

extern const char sample_text[];

fixture sample_create(void);
// Its recovery copies go in .saves, in the game.
workspace *sample_open(const fixture *f);
// The first entity with that name.
spot sample_find(const workspace *ws, const char *name);
spot sample_select(workspace *ws, const char *name);
pose sample_pose(const workspace *ws, const char *name);
// A file as it is on the disk, or NULL. It lasts as long as the workspace.
const char *sample_read(const workspace *ws, const char *path);
// Lets this much time pass, for the workspace to look at the disk.
void sample_wait(workspace *ws, double seconds);

// In `part`, ' stands for ".
#define assert_shows(ws, part) \
    sample_check_text((ws)->shown->text.bytes, part, true, __FILE__, __LINE__)
#define assert_lacks(ws, part) \
    sample_check_text((ws)->shown->text.bytes, part, false, __FILE__, __LINE__)
#define assert_saved(ws, path, part) \
    sample_check_text(sample_read(ws, path), part, true, __FILE__, __LINE__)
void sample_check_text(const char *text, const char *part, bool wanted, const char *file, int line);
