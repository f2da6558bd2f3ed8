#include "runtime/installation.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#if defined(_WIN32)
#include <windows.h>
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

bool installation_find_program(char out[FILE_PATH_SIZE])
{
#if defined(_WIN32)
    DWORD length = GetModuleFileNameA(NULL, out, FILE_PATH_SIZE);
    return length > 0 && length < FILE_PATH_SIZE;
#elif defined(__APPLE__)
    char link[FILE_PATH_SIZE];
    return _NSGetExecutablePath(link, &(uint32_t){ sizeof link }) == 0 && realpath(link, out);
#else
    return realpath("/proc/self/exe", out) != NULL;
#endif
}

// From the program's folder, so that an installation can be moved.
static bool find_folder(const char *way, const char *name, char out[FILE_PATH_SIZE])
{
    char program[FILE_PATH_SIZE];
    const char *slash = installation_find_program(program) ? strrchr(program, '/') : NULL;
    return slash &&
           snprintf(out, FILE_PATH_SIZE, "%.*s/%s/%s", (int)(slash - program), program, way, name) <
               FILE_PATH_SIZE &&
           file_is_folder(out);
}

bool installation_find_example(const char *name, char out[FILE_PATH_SIZE])
{
    name += strncmp(name, "games/", 6) == 0 ? 6 : 0;
    return name[0] && name[0] != '.' && name[0] != '/' &&
           find_folder("../share/engine-run/games", name, out);
}

bool installation_find_runtime(const char *target, char out[FILE_PATH_SIZE])
{
    const char *given = getenv("ENGINE_RUN_RUNTIMES");
    return (given && snprintf(out, FILE_PATH_SIZE, "%s/%s", given, target) < FILE_PATH_SIZE &&
            file_is_folder(out)) ||
           find_folder("runtimes", target, out) ||
           find_folder("../lib/engine-run/runtimes", target, out);
}
