#include "benchmarks/process.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "benchmarks/bench.h"

pid_t process_fork(void)
{
    fflush(stdout);
    pid_t id = fork();
    bench_expect(id >= 0, "cannot start a process");
#ifdef __linux__
    if (id == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
    }
#endif
    return id;
}

static void open_pipe(int ends[2])
{
    bench_expect(pipe(ends) == 0, "cannot make a pipe");
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
}

process process_start(const char *const *arguments)
{
    int input[2], output[2];
    open_pipe(input);
    open_pipe(output);
    pid_t id = process_fork();
    if (id == 0) {
        dup2(input[0], STDIN_FILENO);
        dup2(output[1], STDOUT_FILENO);
        // Neither side waits for a sound card.
        setenv("SDL_AUDIODRIVER", "dummy", true);
        setenv("ALSOFT_DRIVERS", "null", true);
        execvp(arguments[0], (char *const *)arguments);
        _exit(127);
    }
    close(input[0]);
    close(output[1]);
    return (process){ id, arguments[0], fdopen(input[1], "w"), fdopen(output[0], "r") };
}

bool process_read_line(process *child)
{
    bool ok = fgets(child->line, sizeof child->line, child->output) != NULL;
    child->line[ok ? strcspn(child->line, "\n") : 0] = '\0';
    return ok;
}

double process_finish(process *child)
{
    fclose(child->input);
    while (process_read_line(child)) {
    }
    fclose(child->output);
    int status;
    struct rusage usage;
    bench_expect(wait4(child->id, &status, 0, &usage) == child->id && status == 0, "%s failed",
                 child->name);
#ifdef __APPLE__
    return (double)usage.ru_maxrss / MEGABYTE;
#else
    return (double)usage.ru_maxrss / 1024;
#endif
}

void process_stop(process *child)
{
    kill(child->id, SIGTERM);
    fclose(child->input);
    fclose(child->output);
    waitpid(child->id, NULL, 0);
}

bool process_start_display(process *server)
{
    *server =
        process_start((const char *[]){ "Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24",
                                        "-nolisten", "tcp", "-noreset", NULL });
    if (!process_read_line(server)) {
        process_stop(server);
        return false;
    }
    char display[16];
    snprintf(display, sizeof display, ":%.8s", server->line);
    setenv("DISPLAY", display, true);
    setenv("SDL_VIDEODRIVER", "x11", true);
    return true;
}
