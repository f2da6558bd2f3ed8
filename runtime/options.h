// The command line.
#pragma once

#include <stdint.h>

#include "engine/core/diag.h"
#include "engine/graphics/view.h"

enum { EXIT_FAULT = 1, EXIT_WRONG_CALL = 2 };

typedef enum command {
    COMMAND_PLAY,
    COMMAND_TEST,
    COMMAND_CHECK,
    COMMAND_NEW,
    COMMAND_EDIT,
    COMMAND_RENDER,
    COMMAND_PACK,
    COMMAND_API,
    COMMAND_HELP,
    COMMAND_VERSION,
    COMMAND_LICENSES, // Of a shipped game.
} command;

// Its text is borrowed from the arguments. What was not given is NULL.
typedef struct options {
    command what;
    const char *program, *filter;
    const char *game; // For `new` the folder to make, and for `render` the file.
    const char *output, *format, *template, *target;
    const char *scene, *screenshot, *dump, *stats, *trace, *audio_out, *save_dir, *record, *replay;
    int64_t ticks; // Negative for no end.
    int64_t seed;
    int64_t threads; // 0 leaves it to the engine.
    bool shipped;    // The program is a game of its own.
    bool has_seed, headless, uncapped, profile, json, no_verify;
    renderer_kind renderer; // RENDERER_AUTOMATIC leaves it to game.json.
} options;

bool options_parse(int count, char *const *arguments, options *out, diag *err);
void options_print_help(FILE *out);
// The same for a shipped game, which takes the options for playing and nothing else.
bool options_parse_shipped(int count, char *const *arguments, options *out, diag *err);
void options_print_shipped_help(const char *program, FILE *out);
// Reports a wrong call, and returns its status.
int options_refuse(const char *program, const diag *err);
// Prints `text` so that a shell would read it as one word.
void options_print_word(const char *text, FILE *out);
