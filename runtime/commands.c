#include "runtime/commands.h"

#include <SDL.h>
#include <signal.h>

#include "engine/media/loaders.h"
#include "runtime/report.h"

int command_refuse(const diag *err)
{
    diag_print(err, stderr);
    fputs("Run 'engine-run --help' to see how it is used.\n", stderr);
    return EXIT_WRONG_CALL;
}

// A game may be named by its folder or by its game.json.
static bool find_root(const char *named, char root[FILE_PATH_SIZE], diag *err)
{
    const char *slash = strrchr(named, '/');
    if (strcmp(slash ? slash + 1 : named, "game.json") == 0 && !file_is_folder(named)) {
        snprintf(root, FILE_PATH_SIZE, "%.*s.", slash ? (int)(slash - named) + 1 : 0, named);
    } else {
        snprintf(root, FILE_PATH_SIZE, "%s", named);
    }
    return file_is_folder(root) ||
           diag_fail(err, NOWHERE,
                     "'%s' is not a folder; a game is a folder that holds a game.json", named);
}

static int run_on_game(const options *asked)
{
    char root[FILE_PATH_SIZE];
    diag err;
    if (!find_root(asked->game, root, &err)) {
        return command_refuse(&err);
    }
    if (asked->what == COMMAND_CHECK || asked->what == COMMAND_EDIT) {
        return (asked->what == COMMAND_EDIT ? command_edit : command_check)(asked, root);
    }
    assets_desc desc = loaders_for(root);
    project *source = project_open(&desc, &err);
    if (!source) {
        return report_unopened(root, &err);
    }
    int status = asked->what == COMMAND_TEST  ? command_test(asked, source)
                 : asked->what == COMMAND_API ? command_api(asked, source)
                                              : command_play(asked, source);
    project_close(source);
    return status;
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
