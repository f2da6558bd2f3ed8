// bench [--publish] [NAME...] runs the named benchmarks, or all of them.
#include <dirent.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "benchmarks/bench.h"
#include "benchmarks/process.h"
#include "benchmarks/publish.h"

typedef struct benchmark {
    const char *name;
    void (*run)(results *out);
} benchmark;

static const benchmark benchmarks[] = {
    { "ecs", bench_ecs },
    { "frames", bench_frames },
    { "sprites", bench_sprites },
    { "crowd", bench_crowd },
    { "particles", bench_particles },
    { "swarm", bench_swarm },
    { "pile", bench_pile },
    { "pyramid", bench_pyramid },
    { "launch", bench_launch },
    { "scripts", bench_scripts },
    { "pairs", bench_pairs },
    { "spawn", bench_spawn },
    { "idle", bench_idle },
    { "worst", bench_worst },
    { "growth", bench_growth },
    { "giant", bench_giant },
    { "sleepers", bench_sleepers },
    { "scaling", bench_scaling },
    { "threads", bench_threads },
    { "maps", bench_maps },
    { "light", bench_light },
    { "nav", bench_nav },
    { "widgets", bench_widgets },
    { "music", bench_music },
    { "replay", bench_replay },
    { "draw_calls", bench_draw_calls },
    { "editor", bench_editor },
};

static int find_benchmark(const char *name)
{
    suggestion search = { .wrong = name };
    for (int i = 0; i < COUNT_OF(benchmarks); i++) {
        if (strcmp(name, benchmarks[i].name) == 0) {
            return i;
        }
        suggestion_offer(&search, benchmarks[i].name);
    }
    diag err;
    diag_set(&err, NOWHERE, "there is no benchmark '%s'", name);
    diag_suggest(&err, &search);
    diag_print(&err, stderr);
    exit(2);
}

// In a process of its own, it inherits no heap or driver from another, and fails alone.
static bool run_apart(const benchmark *one, results *out)
{
    snprintf(out->running, sizeof out->running, "%s", one->name);
    double start = bench_clock_ms();
    pid_t child = process_fork();
    if (child == 0) {
        one->run(out);
        exit(0);
    }
    int status;
    bool ok = waitpid(child, &status, 0) == child && status == 0;
    printf("[%s %s %.0f s]\n\n", one->name, ok ? "took" : "FAILED after",
           (bench_clock_ms() - start) / 1000);
    return ok;
}

static void remove_folder(const char *path)
{
    DIR *folder = opendir(path);
    if (!folder) {
        return;
    }
    for (const struct dirent *entry; (entry = readdir(folder));) {
        char inner[FILE_PATH_SIZE];
        snprintf(inner, sizeof inner, "%s/%s", path, entry->d_name);
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0 &&
            remove(inner) != 0) {
            remove_folder(inner);
        }
    }
    closedir(folder);
    rmdir(path);
}

static void print_summary(const results *all, int failed)
{
    int met = 0, missed = 0, skipped = 0;
    for (const result_row *r = all->rows; r < all->rows + all->count; r++) {
        met += r->goal > 0 && !row_is_missed(r);
        missed += row_is_missed(r);
        skipped += r->kind == ROW_SKIPPED;
    }
    printf("%d met, %d missed, %d skipped, %d failed\n", met, missed, skipped, failed);
}

int main(int count, char **arguments)
{
    bool chosen[COUNT_OF(benchmarks)] = { 0 }, everything = true, publishing = false;
    for (int i = 1; i < count; i++) {
        if (strcmp(arguments[i], "--publish") == 0) {
            publishing = true;
            publish_check_page();
        } else {
            chosen[find_benchmark(arguments[i])] = true;
            everything = false;
        }
    }
    unsetenv("SDL_VIDEODRIVER"); // Each benchmark chooses its own.
    setvbuf(stdout, NULL, _IOLBF, 0);
    results *all =
        mmap(NULL, sizeof *all, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    bench_expect(all != MAP_FAILED, "there is no memory for the results");
    snprintf(all->folder, sizeof all->folder, "/tmp/engine-bench-XXXXXX");
    bench_expect(mkdtemp(all->folder), "cannot make the folder %s", all->folder);
    int failed = 0;
    for (int i = 0; i < COUNT_OF(benchmarks); i++) {
        failed += (everything || chosen[i]) && !run_apart(&benchmarks[i], all);
    }
    remove_folder(all->folder);
    print_summary(all, failed);
    if (publishing) {
        bench_expect(failed == 0, "nothing is published, since a benchmark failed");
        publish(all);
    }
    return failed > 0;
}
