#include "runtime/black_box.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

static const int crashes[] = {
#ifdef SIGBUS
    SIGBUS,
#endif
    SIGSEGV, SIGILL, SIGFPE, SIGABRT
};

// A signal handler has no other way to its context, and the stack that it is given may be full.
static const black_box *volatile armed;
static struct sigaction earlier[COUNT_OF(crashes)];
static char spare_stack[128 << 10];

static void disarm(void)
{
    armed = NULL;
    for (int i = 0; i < COUNT_OF(crashes); i++) {
        sigaction(crashes[i], &earlier[i], NULL);
    }
}

static void on_crash(int number)
{
    const black_box *box = armed;
    disarm();
    if (box) {
        black_box_write(box); // NOLINT(bugprone-signal-handler): it takes no lock and no memory.
    }
    raise(number);
}

void black_box_open(black_box *box, const timeline *past, const char *folder)
{
    box->past = past;
    snprintf(box->path, sizeof box->path, "%s/fault.replay", folder);
    armed = box;
    sigaltstack(&(stack_t){ .ss_sp = spare_stack, .ss_size = sizeof spare_stack }, NULL);
    struct sigaction action = { .sa_handler = on_crash, .sa_flags = SA_ONSTACK };
    for (int i = 0; i < COUNT_OF(crashes); i++) {
        sigaction(crashes[i], &action, &earlier[i]);
    }
}

static bool say(const char *text)
{
    return write(STDERR_FILENO, text, strlen(text)) >= 0;
}

void black_box_write(const black_box *box)
{
    replay_file file;
    diag ignored;
    if (box->past && !box->past->altered && replay_file_create(&file, box->path, &ignored) &&
        replay_file_close(&file, box->past->history, &ignored)) {
        (void)(say("To see this again, use --replay with ") && say(box->path) && say("\n"));
    }
}

void black_box_close(black_box *box)
{
    if (box->past) {
        disarm();
    }
    box->past = NULL;
}
