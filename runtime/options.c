#include "runtime/options.h"

#include <errno.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "engine/core/array.h"
#include "engine/core/jobs.h"
#include "engine/core/value.h"

typedef enum option_kind {
    OPTION_FLAG,
    OPTION_TEXT,
    OPTION_TICKS,
    OPTION_SEED,
    OPTION_THREADS,
    OPTION_RENDERER
} option_kind;

typedef struct option {
    const char *name, *argument;
    option_kind kind;
    unsigned offset;
    const char *help;
    unsigned commands; // A bit for each that takes it; 0 is playing alone.
} option;

#define AT(member) offsetof(options, member)
#define FOR(what) (1U << COMMAND_##what)

// By command.
static const struct {
    const char *name, *missing;
} commands[] = {
    { "play", "name a game's folder, as in: engine-run games/platformer" },
    { "test", "name a game's folder, as in: engine-run test games/platformer" },
    { "check", "name a game's folder, as in: engine-run check games/platformer" },
    { "new", "name a folder to make, as in: engine-run new my-game" },
    { "edit", "name a game's folder, as in: engine-run edit games/platformer" },
    { "render", "name a scene or a map, as in: engine-run render level.tmx -o level.png" },
    { "pack", "name a game's folder, as in: engine-run pack games/platformer -o fletch" },
    { "api", NULL },
};

static const option known[] = {
    { "--scene", "PATH", OPTION_TEXT, AT(scene),
      "start in this scene, named from the game's folder" },
    { "--seed", "N", OPTION_SEED, 0, "seed math.random (default: fresh in a window, 0 headless)" },
    { "--headless", NULL, OPTION_FLAG, AT(headless), "no window or sound, and as fast as possible",
      FOR(PLAY) | FOR(TEST) | FOR(RENDER) },
    { "--ticks", "N", OPTION_TICKS, 0, "stop after N ticks" },
    { "--uncapped", NULL, OPTION_FLAG, AT(uncapped),
      "in a window: one tick to a frame, with no waiting" },
    { "--record", "FILE", OPTION_TEXT, AT(record), "write a replay", FOR(PLAY) | FOR(TEST) },
    { "--replay", "FILE", OPTION_TEXT, AT(replay), "play a replay, and verify it" },
    { "--no-verify", NULL, OPTION_FLAG, AT(no_verify),
      "play that to its end, even if it diverges" },
    { "--screenshot", "FILE.png", OPTION_TEXT, AT(screenshot),
      "save the last frame, at the view's size" },
    { "--dump", "FILE.json", OPTION_TEXT, AT(dump), "save the world at the end, as a scene" },
    { "--stats", "FILE.json", OPTION_TEXT, AT(stats),
      "save counts, the state's hash and median times" },
    { "--profile", NULL, OPTION_FLAG, AT(profile),
      "at the end, print the time of each system and script function" },
    { "--trace", "FILE.json", OPTION_TEXT, AT(trace),
      "save those times tick by tick, in Chrome's trace format" },
    { "--audio-out", "FILE.wav", OPTION_TEXT, AT(audio_out), "save the mixed sound" },
    { "--renderer", "gl|cpu", OPTION_RENDERER, 0,
      "default: game.json's; else GL on a GPU; else the CPU",
      FOR(PLAY) | FOR(TEST) | FOR(RENDER) | FOR(EDIT) },
    { "--threads", "N", OPTION_THREADS, 0,
      "for physics and the CPU's drawing (default: the cores, up to 4)",
      FOR(PLAY) | FOR(TEST) | FOR(EDIT) },
    { "--save-dir", "DIR", OPTION_TEXT, AT(save_dir), "the folder for the game's saved data",
      FOR(PLAY) | FOR(EDIT) },
    { "--json", NULL, OPTION_FLAG, AT(json), NULL, FOR(CHECK) },
    { "--template", "NAME", OPTION_TEXT, AT(template), NULL, FOR(NEW) },
    { "--format", "lua|schema|markdown", OPTION_TEXT, AT(format), NULL, FOR(API) },
    { "--target", "linux|windows|web", OPTION_TEXT, AT(target), NULL, FOR(PACK) },
    { "-o", "PATH", OPTION_TEXT, AT(output), NULL, FOR(RENDER) | FOR(PACK) | FOR(API) },
};

static void print_play_options(FILE *out)
{
    for (int i = 0; known[i].help; i++) {
        int width =
            fprintf(out, "  %s %s", known[i].name, known[i].argument ? known[i].argument : "");
        fprintf(out, "%*s%s\n", 25 - width, "", known[i].help);
    }
}

void options_print_shipped_help(const char *program, FILE *out)
{
    fprintf(out, "Usage: %s [options]\n\n", program);
    print_play_options(out);
    fputs("  --licenses             print the notices of the libraries in this program\n"
          "  --help, --version\n\nF11 or Alt+Enter fills the screen.\n",
          out);
}

int options_refuse(const char *program, const diag *err)
{
    diag_print(err, stderr);
    fprintf(stderr, "Run '%s --help' to see how it is used.\n", program);
    return EXIT_WRONG_CALL;
}

void options_print_help(FILE *out)
{
    fputs("Usage:\n"
          "  engine-run GAME [options]        play the game in the folder, or the pack, GAME\n"
          "  engine-run test GAME [FILTER]    run GAME/tests/*_test.lua, or those tests whose\n"
          "                                   file or name holds FILTER; it takes --renderer,\n"
          "                                   --threads, and for one test --record\n"
          "  engine-run check GAME [--json]   report every fault without playing\n"
          "  engine-run new DIR [--template empty|platformer|topdown]\n"
          "                                   make a small game to start from\n"
          "  engine-run edit GAME [SCENE]     edit its levels; it takes --renderer, --threads\n"
          "                                   and --save-dir\n"
          "  engine-run render FILE -o OUT.png\n"
          "                                   draw a whole scene, Tiled map or LDtk level "
          "(FILE#Level)\n"
          "  engine-run pack GAME [--target linux|windows|web] -o OUT\n"
          "                                   make a program or a web page that plays it\n"
          "  engine-run api [GAME] --format lua|schema|markdown [-o DIR]\n"
          "                                   write type stubs, JSON Schemas or the reference\n"
          "  engine-run --help | --version\n\nOptions:\n",
          out);
    print_play_options(out);
    fputs("\nIn a window, F1 shows colliders, F2 the profiler and F12 the inspector.\n"
          "F11 or Alt+Enter fills the screen.\n"
          "F5 pauses and plays on, F6 and F7 go back and forward, and F8 plays the same input "
          "again.\n"
          "Exit status: 0; 1 for a fault in the game, a failed test or a replay that diverges;\n"
          "2 for a wrong call.\n",
          out);
}

void options_print_word(const char *text, FILE *out)
{
    const char *plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./";
    if (text[0] && !text[strspn(text, plain)]) {
        fputs(text, out);
        return;
    }
    fputc('\'', out);
    for (; *text; text++) {
        if (*text == '\'') {
            fputs("'\\'", out);
        }
        fputc(*text, out);
    }
    fputc('\'', out);
}

static bool read_integer(const option *which, const char *text, int64_t min, int64_t *out,
                         diag *err)
{
    char *end;
    errno = 0;
    *out = strtoll(text, &end, 10);
    return (end != text && !*end && errno == 0 && *out >= min) ||
           diag_fail(err, NOWHERE, "%s needs a whole number%s, got '%s'", which->name,
                     min == 0 ? " from 0" : "", text);
}

static bool apply(const option *which, const char *text, options *out, diag *err)
{
    int index = 0;
    switch (which->kind) {
    case OPTION_FLAG:
        *((bool *)out + which->offset) = true;
        return true;
    case OPTION_TEXT:
        memcpy((char *)out + which->offset, &text, sizeof text);
        return true;
    case OPTION_TICKS:
        return read_integer(which, text, 0, &out->ticks, err);
    case OPTION_SEED:
        out->has_seed = true;
        return read_integer(which, text, INT64_MIN, &out->seed, err);
    case OPTION_THREADS:
        return (read_integer(which, text, 1, &out->threads, err) &&
                out->threads <= JOBS_THREAD_LIMIT) ||
               diag_fail(err, NOWHERE, "--threads needs a whole number from 1 to %d, got '%s'",
                         JOBS_THREAD_LIMIT, text);
    case OPTION_RENDERER:
        break;
    }
    bool ok = value_read_enum(&VALUE_OF_TEXT(text), which->name,
                              (const char *const[]){ "gl", "cpu", NULL }, &index, err);
    out->renderer = index == 0 ? RENDERER_GL : RENDERER_CPU;
    return ok;
}

static const option *find_option(const char *word, size_t length, diag *err)
{
    suggestion search = { .wrong = word };
    for (int i = 0; i < COUNT_OF(known); i++) {
        if (strlen(known[i].name) == length && strncmp(known[i].name, word, length) == 0) {
            return &known[i];
        }
        suggestion_offer(&search, known[i].name);
    }
    diag_set(err, NOWHERE, "there is no option '%s'", word);
    if (search.best) {
        diag_suggest(err, &search);
    }
    return NULL;
}

// Reads "--name", "--name value" or "--name=value", and moves `next` past what it took.
static bool read_option(char *const **next, char *const *end, options *out, diag *err)
{
    const char *word = *(*next)++;
    const char *equals = strchr(word, '=');
    const option *which = find_option(word, equals ? (size_t)(equals - word) : strlen(word), err);
    if (!which) {
        return false;
    }
    unsigned takers = which->commands ? which->commands : FOR(PLAY);
    if (!(takers & 1U << out->what)) {
        return takers & FOR(PLAY)
                   ? diag_fail(err, NOWHERE, "%s is for playing a game, not for '%s'", which->name,
                               commands[out->what].name)
                   : diag_fail(err, NOWHERE, "%s is for the command '%s'", which->name,
                               commands[__builtin_ctz(takers)].name);
    }
    if (!which->argument) {
        return equals ? diag_fail(err, NOWHERE, "%s takes no value", which->name)
                      : apply(which, "", out, err);
    }
    const char *text = equals                                         ? equals + 1
                       : *next < end && strncmp(**next, "--", 2) != 0 ? *(*next)++
                                                                      : "";
    return text[0] ? apply(which, text, out, err)
                   : diag_fail(err, NOWHERE, "%s needs a value: %s %s", which->name, which->name,
                               which->argument);
}

static bool read_word(const char *word, options *out, diag *err)
{
    if (out->shipped) {
        return diag_fail(err, NOWHERE, "'%s' is not an option", word);
    }
    if (!out->game) {
        out->game = word;
    } else if (out->what == COMMAND_TEST && !out->filter) {
        out->filter = word;
    } else if (out->what == COMMAND_EDIT && !out->scene) {
        out->scene = word;
    } else if (out->what == COMMAND_PLAY) {
        return diag_fail(err, NOWHERE,
                         "'%s' is not a command, and only one game can be played at a time, so "
                         "'%s' is one argument too many",
                         out->game, word);
    } else {
        return diag_fail(err, NOWHERE, "'%s' is one argument too many", word);
    }
    return true;
}

static const char *file_of(const option *which, const options *asked)
{
    const char *path = NULL;
    if (which->kind == OPTION_TEXT && strncmp(which->argument, "FILE", 4) == 0) {
        memcpy(&path, (const char *)asked + which->offset, sizeof path);
    }
    return path;
}

// A device, such as /dev/stdout, can take any number of outputs.
static bool is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    if (stat(a, &first) != 0 || stat(b, &second) != 0 || first.st_ino == 0) { // Windows gives 0.
        return strcmp(a, b) == 0;
    }
    return S_ISREG(first.st_mode) && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static bool check_files(const options *asked, diag *err)
{
    for (const option *a = known; a < known + COUNT_OF(known); a++) {
        bool writes = file_of(a, asked) && a->offset != AT(replay);
        for (const option *b = known; writes && b < known + COUNT_OF(known); b++) {
            if (b != a && file_of(b, asked) && is_same_file(file_of(a, asked), file_of(b, asked))) {
                return diag_fail(err, NOWHERE, "%s would overwrite the %s file '%s': name another",
                                 a->name, b->name + 2, file_of(b, asked));
            }
        }
    }
    return true;
}

// These end the reading.
static bool read_question(const char *word, options *out)
{
    command asked = strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 ? COMMAND_HELP
                    : strcmp(word, "--version") == 0                       ? COMMAND_VERSION
                    : out->shipped && strcmp(word, "--licenses") == 0      ? COMMAND_LICENSES
                                                                           : COMMAND_PLAY;
    out->what = asked == COMMAND_PLAY ? out->what : asked;
    return asked != COMMAND_PLAY;
}

static bool read_words(char *const *next, char *const *end, options *out, diag *err)
{
    while (next < end) {
        if (read_question(*next, out)) {
            return true;
        }
        if (!(**next == '-' ? read_option(&next, end, out, err) : read_word(*next++, out, err))) {
            return false;
        }
    }
    if (out->replay && (out->scene || out->has_seed)) {
        return diag_fail(err, NOWHERE,
                         "a replay has its own scene and seed, so --replay takes no %s",
                         out->scene ? "--scene" : "--seed");
    }
    const char *missing = out->game || out->shipped ? NULL : commands[out->what].missing;
    return missing ? diag_fail(err, NOWHERE, "%s", missing) : check_files(out, err);
}

bool options_parse(int count, char *const *arguments, options *out, diag *err)
{
    *out = (options){ .program = count > 0 ? arguments[0] : "engine-run", .ticks = -1 };
    for (int i = COMMAND_TEST; i < COUNT_OF(commands) && count > 1; i++) {
        out->what = strcmp(arguments[1], commands[i].name) == 0 ? (command)i : out->what;
    }
    return read_words(arguments + (count > 0) + (out->what != COMMAND_PLAY), arguments + count, out,
                      err);
}

bool options_parse_shipped(int count, char *const *arguments, options *out, diag *err)
{
    *out = (options){ .program = count > 0 ? arguments[0] : "game", .ticks = -1, .shipped = true };
    return read_words(arguments + (count > 0), arguments + count, out, err);
}
