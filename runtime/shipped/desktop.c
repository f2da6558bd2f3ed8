#include "runtime/shipped/desktop.h"

#include <signal.h>

#include "runtime/installation.h"
#include "runtime/report.h"
#include "runtime/shipped/shipped.h"

void shipped_show_fault(const options *asked, const char *title, const char *text,
                        const char *folder)
{
    char message[sizeof(diag) + FILE_PATH_SIZE];
    snprintf(message, sizeof message, "The game has stopped, because of a fault.\n\n%s%s%s", text,
             folder ? "\n\nIts makers can see what happened from log.txt and fault.replay, in\n"
                    : "",
             folder ? folder : "");
    const char *driver =
        !asked->headless && renderer_display_exists() ? SDL_GetCurrentVideoDriver() : NULL;
    if (driver && strcmp(driver, "dummy") != 0 && strcmp(driver, "offscreen") != 0) {
        desktop_show_message(title, message);
    }
}

static int play_own_pack(const options *asked)
{
    char path[FILE_PATH_SIZE];
    diag err;
    pack *packed = NULL;
    project *source =
        shipped_open(installation_find_program(path) ? path : asked->program, &packed, &err);
    int status = 0;
    if (!source) {
        status = report_fault(&err);
        shipped_show_fault(asked, "This game cannot start", err.message, NULL);
    } else if (asked->what == COMMAND_LICENSES) {
        fputs(packed->notices, stdout);
    } else {
        status = play_game(asked, source, shipped_host);
    }
    project_close(source);
    pack_close(packed);
    return status;
}

int desktop_run(int count, char *const *arguments)
{
    options asked;
    diag err;
    if (!options_parse_shipped(count, arguments, &asked, &err)) {
        return options_refuse(asked.program, &err);
    }
    if (asked.what == COMMAND_HELP) {
        options_print_shipped_help(asked.program, stdout);
        return 0;
    }
    if (asked.what == COMMAND_VERSION) {
        puts("A game on engine-run " ENGINE_VERSION);
        return 0;
    }
#ifdef SIGXFSZ
    signal(SIGXFSZ, SIG_IGN); // A write past a limit on file sizes then fails like any other.
#endif
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, asked.headless ? "1" : "0");
    int status = play_own_pack(&asked);
    SDL_Quit();
    return status;
}
