#include "benchmarks/publish.h"

#include <lua.h>
#include <unistd.h>

#include "benchmarks/bench.h"
#include "benchmarks/box2d.h"
#include "benchmarks/chart.h"
#include "benchmarks/entt.h"

#define PAGE "docs/performance.md"
#define CHART "docs/performance.svg"
#define OPENING "<!-- figures -->"
#define CLOSING "<!-- end of figures -->"

#ifdef __clang__
#define COMPILER __VERSION__
#else
#define COMPILER "gcc " __VERSION__
#endif

// What is between `figures` and `rest` is replaced.
typedef struct page {
    const char *text, *figures, *rest;
} page;

static page read_page(arena *memory)
{
    file_data file = bench_read_file(SOURCE_ROOT "/" PAGE, memory);
    const char *opening = strstr(file.bytes, "\n" OPENING "\n");
    const char *closing = opening ? strstr(opening, "\n" CLOSING) : NULL;
    bench_expect(closing, PAGE " needs the line " OPENING ", and after it the line " CLOSING);
    return (page){ file.bytes, opening + strlen("\n" OPENING "\n"), closing };
}

void publish_check_page(void)
{
    arena *memory = arena_create(1 << 24);
    read_page(memory);
    arena_destroy(memory);
}

static void write_processor(FILE *out)
{
    char line[256], model[128] = "an unknown processor";
    FILE *info = fopen("/proc/cpuinfo", "r");
    if (info) {
        while (fgets(line, sizeof line, info) &&
               sscanf(line, "model name : %127[^\n]", model) != 1) {
        }
        fclose(info);
    }
    fprintf(out, "%ld cores of %s", sysconf(_SC_NPROCESSORS_ONLN), model);
}

static void write_versions(const results *all, FILE *out)
{
    const box2d_peer *box2d = box2d_find();
    const entt_peer *entt = entt_find();
    fputs("\nMeasured on ", out);
    write_processor(out);
    fputs(", with " COMPILER ".\nThe peers are " LUA_RELEASE, out);
    if (box2d) {
        fprintf(out, ", Box2D %d.%d", box2d->major, box2d->minor);
    }
    if (entt) {
        fprintf(out, ", %s", entt->version);
    }
    fprintf(out, "%s%s.\n", all->love_version[0] ? ", " : "", all->love_version);
}

static void write_table(const results *all, FILE *out)
{
    fputs("\n| Name | Work | Engine | Against | Ratio | Spread | Goal | Verdict |\n"
          "|---|---|---|---|---|---|---|---|\n",
          out);
    for (const result_row *r = all->rows; r < all->rows + all->count; r++) {
        row_text text = row_describe(r);
        fprintf(out, "| `%s` | %s | %s | %s%s%s | %s | %s | %s | %s |\n", r->name, r->work,
                text.ours, r->peer, text.theirs[0] ? ", " : "", text.theirs, text.ratio,
                text.spread, text.goal, row_is_missed(r) ? "**missed**" : text.verdict);
    }
}

void publish(const results *all)
{
    arena *memory = arena_create(1 << 24);
    page old = read_page(memory);
    bench_file file = bench_create_file(SOURCE_ROOT, PAGE);
    fwrite(old.text, 1, (size_t)(old.figures - old.text), file.out);
    write_table(all, file.out);
    write_versions(all, file.out);
    fputs(old.rest, file.out);
    bench_finish_file(&file);
    arena_destroy(memory);

    bench_file chart = bench_create_file(SOURCE_ROOT, CHART);
    chart_write(all, chart.out);
    bench_finish_file(&chart);
    puts("Wrote " PAGE " and " CHART);
}
