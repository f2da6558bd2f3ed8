// `engine-run pack`: checks a game, packs it, and joins the pack to a runtime.
#include "runtime/commands.h"

#include <string.h>
#include <sys/stat.h>

#include "engine/core/hash.h"
#include "engine/media/loaders.h"
#include "runtime/checker.h"
#include "runtime/installation.h"
#include "runtime/packer.h"
#include "runtime/report.h"
#include "runtime/web_page.h"

// Address space, not memory.
#define SHIPPING_MEMORY (SIZE_MAX > UINT32_MAX ? (size_t)8 << 30 : (size_t)1 << 30)

typedef enum target { TARGET_LINUX, TARGET_WINDOWS, TARGET_WEB } target;

static const char *const target_names[] = { "linux", "windows", "web", NULL };

typedef struct shipment {
    const char *root, *output;
    target platform;
    char runtime[FILE_PATH_SIZE];
    arena *memory;
    project *source;
    packing_job packed;
    size_t size; // Of all that was written.
} shipment;

static bool read_part(const shipment *job, const char *name, file_data *out, diag *err)
{
    char full[FILE_PATH_SIZE + 64];
    snprintf(full, sizeof full, "%s/%s", job->runtime, name);
    return file_read(full, full, job->memory, out, err);
}

static bool find_runtime(shipment *job, diag *err)
{
    const char *name = target_names[job->platform];
    const char *way = job->platform == TARGET_LINUX ? "./dev build" : "./dev runtimes";
    file_data version;
    if (!installation_find_runtime(name, job->runtime) ||
        !read_part(job, "version", &version, err)) {
        return diag_fail(err, NOWHERE,
                         "there is no runtime for %s. In the engine's checkout, '%s' builds it, "
                         "and './dev install' "
                         "installs it. Or set ENGINE_RUN_RUNTIMES to a folder that has it",
                         name, way);
    }
    return strcmp(version.bytes, ENGINE_VERSION) == 0 ||
           diag_fail(err, NOWHERE,
                     "the runtime in '%s' is of version %.20s, and this is " ENGINE_VERSION
                     ": run '%s' again",
                     job->runtime, version.bytes, way);
}

// Nothing is replaced but what an earlier `pack` wrote.
static bool may_write(const shipment *job, diag *err)
{
    char page[FILE_PATH_SIZE], packed[FILE_PATH_SIZE];
    struct stat status;
    if (stat(job->output, &status) != 0) {
        return true;
    }
    if (job->platform != TARGET_WEB) {
        return (S_ISREG(status.st_mode) && (status.st_size == 0 || pack_is_at(job->output))) ||
               diag_fail(err, NOWHERE, "'%s' is %s: name another file with -o", job->output,
                         S_ISDIR(status.st_mode) ? "a folder"
                                                 : "there already, and is not a packed game");
    }
    snprintf(page, sizeof page, "%s/index.html", job->output);
    snprintf(packed, sizeof packed, "%s/game.pack", job->output);
    const char *flaw = !S_ISDIR(status.st_mode)                  ? "is not a folder"
                       : file_stamp_of(job->output, "game.json") ? "is a game's own folder"
                       : stat(page, &status) == 0 && !pack_is_at(packed)
                           ? "has a page that is not a packed game's"
                           : NULL;
    return !flaw ||
           diag_fail(err, NOWHERE, "'%s' %s: name another folder with -o", job->output, flaw);
}

static bool check_folder(shipment *job, diag *err)
{
    assets_desc desc = loaders_for(job->root);
    job->source = project_open_bare(&desc, err);
    if (!job->source ||
        (!assets_exists(job->source->cache, "game.json") && !project_read(job->source, err))) {
        return diag_fail(err, NOWHERE, "cannot open the game in '%s': %s", job->root, err->message);
    }
    checker_run(job->source);
    int faults = command_check_report(job->source->cache, true);
    if (faults == 0 && !job->source->id) {
        report_warning("game.json has no \"id\", so saves go by the name of the game's folder. "
                       "Give it one before players have any");
    }
    return faults == 0 ||
           diag_fail(err, NOWHERE, "nothing is packed, since the game has %d error%s", faults,
                     faults == 1 ? "" : "s");
}

static file_data pack_of(const shipment *job)
{
    return (file_data){ (const char *)job->packed.out.bytes, job->packed.out.size };
}

// For what the game names, and the pack leaves out.
static bool check_pack(const shipment *job, diag *err)
{
    assets_desc desc = loaders_for(job->root);
    pack *packed = pack_parse(pack_of(job), job->output, err);
    desc.packed = packed;
    project *source = packed ? project_open_bare(&desc, err) : NULL;
    bool ok =
        source && (checker_run(source),
                   command_check_report(source->cache, false) == 0 ||
                       diag_fail(err, NOWHERE,
                                 "nothing is packed, since the game needs files that are left out: "
                                 "those in tests/ or pack.exclude, and any that start with a dot"));
    project_close(source);
    pack_close(packed);
    return ok;
}

static bool write_program(shipment *job, diag *err)
{
    file_data runtime;
    if (!read_part(job, job->platform == TARGET_WINDOWS ? "game.exe" : "game", &runtime, err)) {
        return false;
    }
    byte_writer whole = { job->memory };
    bytes_put(&whole, runtime.bytes, runtime.size);
    bytes_put(&whole, job->packed.out.bytes, job->packed.out.size);
    job->size = whole.size;
    struct stat status;
    if (!file_replace(job->output, job->output,
                      (file_data){ (const char *)whole.bytes, whole.size }, false, err)) {
        return false;
    }
    // Whoever may read it may run it. Some disks cannot say so.
    if (stat(job->output, &status) == 0) {
        chmod(job->output, status.st_mode | (status.st_mode & 0444) >> 2);
    }
    return true;
}

static bool write_site_file(shipment *job, const char *name, file_data data, diag *err)
{
    char full[FILE_PATH_SIZE];
    snprintf(full, sizeof full, "%s/%s", job->output, name);
    job->size += data.size;
    return file_replace(full, full, data, false, err);
}

// The page goes last, since it names the versions of the rest.
static bool write_site(shipment *job, diag *err)
{
    static const char *const names[] = { "engine.wasm", "engine.js", "page.js", "page.css" };
    web_page page = { job->source, .packed = pack_of(job) };
    for (int i = 0; i < COUNT_OF(names); i++) {
        file_data part;
        if (!read_part(job, names[i], &part, err) || !write_site_file(job, names[i], part, err)) {
            return false;
        }
        page.wasm_size = i == 0 ? part.size : page.wasm_size;
        page.runtime_crc = hash_crc32(page.runtime_crc, part.bytes, part.size);
    }
    const char *notices = job->packed.notices;
    return read_part(job, "index.html", &page.form, err) &&
           write_site_file(job, "licenses.txt", (file_data){ notices, strlen(notices) }, err) &&
           write_site_file(job, "game.pack", page.packed, err) &&
           write_site_file(job, "index.html", web_page_fill(&page, job->memory), err);
}

static bool ship(shipment *job, diag *err)
{
    file_data notices;
    if (!check_folder(job, err) || !find_runtime(job, err) ||
        !read_part(job, "notices.txt", &notices, err)) {
        return false;
    }
    job->packed =
        (packing_job){ job->source, notices.bytes, job->platform != TARGET_LINUX, { job->memory } };
    return packer_run(&job->packed, err) && check_pack(job, err) &&
           (job->platform == TARGET_WEB ? write_site : write_program)(job, err);
}

int command_pack(const options *asked, const char *root)
{
    diag err;
    int platform = TARGET_LINUX;
    if (asked->target && !value_read_enum(&VALUE_OF_TEXT(asked->target), "--target", target_names,
                                          &platform, &err)) {
        return command_refuse(&err);
    }
    shipment job = { root, asked->output, (target)platform };
    if (!(job.output || diag_fail(&err, NOWHERE, "say where to write it: -o OUT")) ||
        !may_write(&job, &err)) {
        return command_refuse(&err);
    }
    job.memory = arena_create(SHIPPING_MEMORY);
    bool ok = job.memory
                  ? ship(&job, &err)
                  : diag_fail(&err, NOWHERE, "the system has no memory to spare for packing");
    if (ok) {
        printf("Packed %d files for %s in %s: %.1f MB\n", job.packed.files, target_names[platform],
               job.output, (double)job.size / 1e6);
    }
    project_close(job.source);
    arena_destroy(job.memory);
    return ok ? 0 : report_fault(&err);
}
