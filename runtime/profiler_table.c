#include "runtime/profiler_table.h"

#include <ctype.h>
#include <inttypes.h>

enum { FUNCTION_ROWS = 40 };

static void print_systems(const profiler *pr, round_kind kind, FILE *out)
{
    int64_t rounds = pr->rounds[kind][PERIOD_RUN], all = 0;
    if (rounds == 0) {
        return;
    }
    for (int i = 0; i < SYSTEM_COUNT; i++) {
        all += system_round(i) == kind ? pr->systems[i].spent[PERIOD_RUN] : 0;
    }
    fprintf(out, "\n%" PRId64 " %s%s, of %.3f ms each\n", rounds, round_names[kind],
            rounds == 1 ? "" : "s", profiler_mean(pr, all, kind, PERIOD_RUN) / 1e6);
    fprintf(out, "%10s %10s %7s  %s\n", "mean ms", "worst ms", "share", "system");
    for (int i = 0; i < SYSTEM_COUNT; i++) {
        const system_cost *cost = &pr->systems[i];
        if (system_round(i) == kind && system_names[i]) {
            fprintf(out, "%10.3f %10.3f %6.1f%%  %s\n",
                    profiler_mean(pr, cost->spent[PERIOD_RUN], kind, PERIOD_RUN) / 1e6,
                    (double)cost->worst / 1e6,
                    100 * (double)cost->spent[PERIOD_RUN] / max_of((double)all, 1),
                    system_names[i]);
        }
    }
}

// A script can give its code any name, and none of it may steer the terminal.
static void print_place(source_pos at, FILE *out)
{
    for (const char *c = at.file; *c; c++) {
        fputc(iscntrl((unsigned char)*c) ? '?' : *c, out);
    }
    if (at.line > 0) {
        fprintf(out, ":%d", at.line);
    }
}

static void print_functions(const profiler *pr, FILE *out)
{
    const script_function *best[FUNCTION_ROWS];
    int count = script_profile_rank(&pr->scripts, PERIOD_RUN, best, FUNCTION_ROWS);
    if (count == 0) {
        return;
    }
    int width = (int)strlen("function");
    for (int i = 0; i < count; i++) {
        width = (int)max_of(width, (double)strlen(best[i]->name));
    }
    fprintf(out, "\nScript functions, over the whole run\n%10s %10s %10s  %-*s  %s\n", "own ms",
            "total ms", "calls", width, "function", "place");
    for (int i = 0; i < count; i++) {
        const function_cost *cost = &best[i]->costs[PERIOD_RUN];
        fprintf(out, "%10.3f %10.3f %10" PRId64 "  %-*s  ", (double)cost->own / 1e6,
                (double)cost->total / 1e6, cost->calls, width, best[i]->name);
        print_place(best[i]->defined, out);
        fputc('\n', out);
    }
    if (pr->scripts.functions.count > count) {
        fprintf(out, "and %d more\n", pr->scripts.functions.count - count);
    }
}

void profiler_print(const profiler *pr, FILE *out)
{
    print_systems(pr, ROUND_TICK, out);
    print_systems(pr, ROUND_FRAME, out);
    print_functions(pr, out);
}
