// `engine-run new`: makes a game from a template, with all that an editor needs for completion.
// It writes every file or none, and never over anything.
#include "runtime/commands.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "engine/core/array.h"
#include "engine/media/loaders.h"
#include "runtime/api_files.h"
#include "runtime/report.h"
#include "runtime/template.h"

enum { PLAN_MEMORY = 1 << 28 };

typedef struct new_file {
    const char *path; // In the game.
    const char *full;
    file_data original;
    const api_file *generated; // In place of an original.
} new_file;

typedef struct plan {
    const char *folder;
    scratch space;
    ARRAY(new_file) files; // The generated ones come last, since they describe the rest.
    int created;           // How many of them exist by now.
} plan;

static char *join(scratch *space, const char *folder, const char *name)
{
    size_t length = strlen(folder);
    size_t size = length + strlen(name) + 2;
    char *path = scratch_alloc(space, size);
    snprintf(path, size, "%s%s%s", folder, folder[length - 1] == '/' ? "" : "/", name);
    return path;
}

static void add_file(plan *job, new_file file)
{
    file.full = join(&job->space, job->folder, file.path);
    array_push(job->space.memory, &job->files, file);
}

static bool list_files(plan *job, const char *template, diag *err)
{
    int index;
    if (!job->folder[0]) {
        return diag_fail(err, NOWHERE, "the folder's name is empty");
    }
    if (!value_read_enum(&VALUE_OF_TEXT(template), "--template", template_names(&job->space),
                         &index, err)) {
        return false;
    }
    for (const built_in_file *file = built_in_files; file->path; file++) {
        const char *path = template_path_of(file, template);
        if (path) {
            add_file(job, (new_file){ path, .original = file->data });
        }
    }
    add_file(job, (new_file){ ".luarc.json", .original = built_in_read("data/luarc.json") });
    for (const api_file *file = api_files; file->name; file++) {
        if (file->format != API_MARKDOWN) {
            const char *path = join(&job->space, TEMPLATE_API_FOLDER, file->name);
            add_file(job, (new_file){ path, .generated = file });
        }
    }
    return true;
}

// In its way is anything at its own path, even a broken link, and whatever is no folder above it.
static bool check_free(scratch *space, const char *full, diag *err)
{
    for (size_t length = 1; full[length - 1]; length++) {
        if (full[length] && full[length] != '/') {
            continue;
        }
        struct stat status;
        const char *part = scratch_copy_text(space, full, length);
        if (lstat(part, &status) == 0 && (!full[length] || !file_is_folder(part))) {
            return diag_fail(err, NOWHERE, "'%s' already exists, so nothing was written", part);
        }
    }
    return true;
}

// The folder must exist, so that "." has a name too.
static const char *find_title(plan *job)
{
    char *real = realpath(job->folder, NULL);
    const char *name = real ? strrchr(real, '/') + 1 : job->folder;
    const char *title = scratch_copy_text(&job->space, name, strlen(name));
    free(real);
    return title;
}

// Writes the next file. `known` is needed for a generated one.
static bool write_next(plan *job, catalog *known, diag *err)
{
    const new_file *file = &job->files.items[job->created];
    FILE *out = file_make_folders(file->full) ? fopen(file->full, "wbx") : NULL;
    if (!out) {
        return diag_fail(err, NOWHERE, "cannot write '%s': %s", file->full, strerror(errno));
    }
    job->created++;
    if (file->generated) {
        api_file_write(file->generated, known, out);
    } else {
        template_write(file->path, file->original, find_title(job), &job->space, out);
    }
    return file_finish(out, file->full, err);
}

static bool write_files(plan *job, diag *err)
{
    bool ok = true;
    while (ok && !job->files.items[job->created].generated) {
        ok = write_next(job, NULL, err);
    }
    assets_desc desc = loaders_for(job->folder);
    project *source = ok ? project_open(&desc, err) : NULL;
    catalog *known = source ? catalog_create(source, err) : NULL;
    ok = known != NULL;
    while (ok && job->created < job->files.count) {
        ok = write_next(job, known, err);
    }
    catalog_destroy(known);
    project_close(source);
    return ok;
}

static bool make_game(plan *job, diag *err)
{
    for (int i = 0; i < job->files.count; i++) {
        if (!check_free(&job->space, job->files.items[i].full, err)) {
            return false;
        }
    }
    bool ok = write_files(job, err);
    for (int i = 0; !ok && i < job->created; i++) {
        remove(job->files.items[i].full); // Or it would be in the way of a second try.
    }
    return ok;
}

static void print_step(const options *asked, const char *what, const char *folder)
{
    fputs("  ", stdout);
    options_print_word(asked->program, stdout);
    fputs(what, stdout);
    options_print_word(folder, stdout);
    fputc('\n', stdout);
}

static void print_next_steps(const options *asked, scratch *space)
{
    // A folder called "test" would be taken for the command.
    options read;
    diag err;
    char *const words[] = { (char *)asked->program, (char *)asked->game };
    bool plays = options_parse(COUNT_OF(words), words, &read, &err) && read.what == COMMAND_PLAY;
    const char *folder = plays ? asked->game : join(space, ".", asked->game);
    puts("Made a game. Play it, and save a change to any file to see it at once:");
    print_step(asked, " ", folder);
    puts("Run its tests:");
    print_step(asked, " test ", folder);
}

int command_new(const options *asked)
{
    plan job = { asked->game, { arena_create(PLAN_MEMORY) } };
    diag err;
    int status = 0;
    if (!job.space.memory) {
        diag_set(&err, NOWHERE, "the system has no memory to spare");
        return report_fault(&err);
    }
    if (!list_files(&job, asked->template ? asked->template : "empty", &err)) {
        status = command_refuse(&err);
    } else if (!make_game(&job, &err)) {
        status = report_fault(&err);
    } else {
        print_next_steps(asked, &job.space);
    }
    arena_destroy(job.space.memory);
    return status;
}
