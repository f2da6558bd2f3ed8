#include "tests/support/shell.h"

#include <stdlib.h>
#include <sys/wait.h>

typedef struct outcome {
    int status;
    char text[4096]; // Both stdout and stderr.
} outcome;

static outcome shell(const fixture *f, const char *line)
{
    char command[1024];
    setenv("GAME", f->folder.path, true);
    setenv("PROGRAM", ENGINE_RUN, true);
    snprintf(command, sizeof command,
             "unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER CI; run() { \"$PROGRAM\" \"$@\"; }; cd "
             "\"$GAME\"; { %s; } 2>&1",
             line);
    FILE *output = popen(command, "r");
    outcome result = { 0 };
    size_t size = fread(result.text, 1, sizeof result.text - 1, output);
    result.text[size] = '\0';
    // The rest is read too, or the command would die of a closed pipe.
    while (size == sizeof result.text - 1 && fgetc(output) != EOF) {
    }
    int status = pclose(output);
    result.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    return result;
}

void shell_expect(const fixture *f, const char *line, int status, const char *part)
{
    outcome result = shell(f, line);
    assert_contains(result.text, part);
    assert_int_equal(result.status, status);
}

fixture shell_game(const char *update)
{
    fixture f = fixture_create();
    char script[1024];
    snprintf(script, sizeof script, "local S = {}\nfunction S:update()\n%s\nend\nreturn S", update);
    test_folder_write(&f.folder, "game.json", "{'start':'s.json','limits':{'script_seconds':0.5}}");
    test_folder_write(&f.folder, "s.json",
                      "{'entities':[{'name':'hero','scripts':['s.lua'],'sprite':{}}]}");
    test_folder_write(&f.folder, "s.lua", script);
    return f;
}
