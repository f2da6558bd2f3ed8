#include <fcntl.h>
#include <io.h>
#include <stdbool.h>
#include <stdio.h>
#include <windows.h>

#include <SDL.h>

#include "runtime/shipped/desktop.h"

void desktop_show_message(const char *title, const char *text)
{
    SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, title, text, NULL);
}

// It has no console of its own. Started from one, it writes there, unless it has been redirected.
static void join_console(FILE *stream, DWORD which)
{
    bool is_redirected = GetFileType(GetStdHandle(which)) != FILE_TYPE_UNKNOWN;
    if (is_redirected) {
        _setmode(_fileno(stream), _O_BINARY);
    } else if (AttachConsole(ATTACH_PARENT_PROCESS) || GetLastError() == ERROR_ACCESS_DENIED) {
        freopen("CONOUT$", "w", stream);
    }
}

// The manifest makes every path and argument UTF-8.
int main(int count, char **arguments)
{
    _fmode = _O_BINARY;
    join_console(stdout, STD_OUTPUT_HANDLE);
    join_console(stderr, STD_ERROR_HANDLE);
    SDL_SetMainReady();
    return desktop_run(count, arguments);
}
