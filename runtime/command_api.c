// `engine-run api`: writes type stubs, JSON Schemas or the reference manual.
#include "runtime/commands.h"

#include <errno.h>
#include <string.h>

#include "runtime/api_files.h"
#include "runtime/report.h"

static bool read_format(const char *name, api_format *out, diag *err)
{
    static const char *const names[] = { "lua", "schema", "markdown", NULL };
    int index = 0;
    if (!name) {
        return diag_fail(err, NOWHERE, "say what to write: --format lua|schema|markdown");
    }
    bool ok = value_read_enum(&VALUE_OF_TEXT(name), "--format", names, &index, err);
    *out = (api_format)index;
    return ok;
}

static bool print(api_format format, catalog *known, diag *err)
{
    api_file_write(&(api_file){ .format = format }, known, stdout);
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           diag_fail(err, NOWHERE, "cannot write the output: %s", strerror(errno));
}

static bool save(const api_file *file, catalog *known, const char *folder, diag *err)
{
    char path[FILE_PATH_SIZE];
    if (snprintf(path, sizeof path, "%s/%s", folder, file->name) >= FILE_PATH_SIZE) {
        return diag_fail(err, NOWHERE, "the path '%.200s...' is too long", folder);
    }
    FILE *out = file_create(path, err);
    if (out) {
        api_file_write(file, known, out);
    }
    return out && file_finish(out, path, err);
}

static bool save_all(api_format format, catalog *known, const char *folder, diag *err)
{
    bool ok = true;
    for (const api_file *file = api_files; ok && file->name; file++) {
        ok = file->format != format || save(file, known, folder, err);
    }
    return ok;
}

int command_api(const options *asked, const project *source)
{
    api_format format;
    diag err;
    if (!read_format(asked->format, &format, &err)) {
        return command_refuse(&err);
    }
    catalog *known = catalog_create(source, &err);
    bool ok = known && (asked->output ? save_all(format, known, asked->output, &err)
                                      : print(format, known, &err));
    catalog_destroy(known);
    return ok ? 0 : report_fault(&err);
}
