// A game that plays in a window which nobody sees, on a clock that the test winds.
#pragma once

#include "tests/support/fixture.h"

#include "runtime/player.h"

typedef struct studio {
    fixture f;
    const char *settings; // More of game.json, as fixture_open takes it.
    options asked;
    player p;
    int64_t now;
} studio;

// Write the files into `f.folder` and set any options before opening it. It starts at s.json.
studio *studio_create(void);
void studio_open(studio *s);
void studio_destroy(studio *s);

// Each frame is as long as a tick.
void studio_play(studio *s, int frames);
// Saves a file by renaming, and plays for a third of a second.
void studio_save(studio *s, const char *name, const char *text);
// The same, with the first `old` in the file replaced.
void studio_edit(studio *s, const char *name, const char *old, const char *replacement);
void studio_key(studio *s, SDL_Scancode key, bool down);
// Takes one frame.
void studio_tap(studio *s, SDL_Scancode key);

// What a Lua expression gives, in which `a` and `b` are the entities with those names,
// as text: with spaces between its values, if it has several.
const char *studio_ask(studio *s, const char *expression);
#define assert_lua(s, expression, expected) assert_string_equal(studio_ask(s, expression), expected)
