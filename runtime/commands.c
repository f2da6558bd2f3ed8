#include "runtime/commands.h"

#include <SDL.h>
#include <signal.h>
#include <unistd.h>

#include "engine/assets/pack.h"
#include "engine/media/loaders.h"
#include "runtime/inspector/inspector.h"
#include "runtime/installation.h"
#include "runtime/play.h"
#include "runtime/report.h"

int command_refuse(const diag *err)
{
    return options_refuse("engine-run", err);
}

// A game may be named by its folder or by its game.json; and an installed example by its name.
static bool find_root(const char *named, char root[FILE_PATH_SIZE], diag *err)
{
    const char *slash = strrchr(named, '/');
    if (strcmp(slash ? slash + 1 : named, "game.json") == 0 && !file_is_folder(named)) {
        snprintf(root, FILE_PATH_SIZE, "%.*s.", slash ? (int)(slash - named) + 1 : 0, named);
    } else if (access(named, F_OK) == 0 || !installation_find_example(named, root)) {
        snprintf(root, FILE_PATH_SIZE, "%s", named);
    }
    return file_is_folder(root) ||
           diag_fail(err, NOWHERE,
                     "'%s' is not a folder; a game is a folder that holds a game.json", named);
}

static int run_on_files(const options *asked, const assets_desc *desc)
{
    if (asked->what == COMMAND_CHECK) {
        return command_check(asked, desc);
    }
    diag err;
    project *source = project_open(desc, &err);
    if (!source) {
        return report_unopened(desc->root, &err);
    }
    int status = asked->what == COMMAND_TEST  ? command_test(asked, source)
                 : asked->what == COMMAND_API ? command_api(asked, source)
                                              : play_game(asked, source, inspector_host);
    project_close(source);
    return status;
}

static int run_on_pack(const options *asked)
{
    diag err;
    if (asked->what != COMMAND_PLAY && asked->what != COMMAND_CHECK) {
        diag_set(&err, NOWHERE,
                 "'%s' is a pack, which can only be played or checked: name the game's folder",
                 asked->game);
        return command_refuse(&err);
    }
    assets_desc desc = loaders_for(asked->game);
    pack *packed = pack_open(asked->game, &err);
    desc.packed = packed;
    int status = packed ? run_on_files(asked, &desc) : report_fault(&err);
    pack_close(packed);
    return status;
}

static int run_on_game(const options *asked)
{
    char root[FILE_PATH_SIZE];
    diag err;
    if (pack_is_at(asked->game)) {
        return run_on_pack(asked);
    }
    if (!find_root(asked->game, root, &err)) {
        return command_refuse(&err);
    }
    assets_desc desc = loaders_for(root);
    return asked->what == COMMAND_EDIT   ? command_edit(asked, root)
           : asked->what == COMMAND_PACK ? command_pack(asked, root)
                                         : run_on_files(asked, &desc);
}

int command_run(int count, char *const *arguments)
{
    options asked;
    diag err;
    if (!options_parse(count, arguments, &asked, &err)) {
        return command_refuse(&err);
    }
    signal(SIGXFSZ, SIG_IGN); // A write past a limit on file sizes then fails like any other.
    if (asked.what == COMMAND_HELP) {
        options_print_help(stdout);
    } else if (asked.what == COMMAND_VERSION) {
        puts("engine-run " ENGINE_VERSION);
    } else if (asked.what == COMMAND_NEW) {
        return command_new(&asked);
    } else if (asked.what == COMMAND_API && !asked.game) {
        return command_api(&asked, NULL);
    } else {
        // SDL would turn these into events, which nothing reads when there is no window.
        if (asked.headless || (asked.what != COMMAND_PLAY && asked.what != COMMAND_EDIT)) {
            SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        }
        int status = asked.what == COMMAND_RENDER ? command_render(&asked) : run_on_game(&asked);
        SDL_Quit();
        return status;
    }
    return 0;
}
