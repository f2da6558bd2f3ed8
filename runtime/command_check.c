#include "runtime/commands.h"

#include <string.h>

#include "engine/core/json.h"
#include "engine/core/sort.h"
#include "runtime/checker.h"
#include "runtime/report.h"

static bool comes_before(void *context, uint32_t a, uint32_t b)
{
    source_pos first = ((const asset_note *)context)[a].at,
               second = ((const asset_note *)context)[b].at;
    int order = strcmp(first.file ? first.file : "", second.file ? second.file : "");
    return order                       ? order < 0
           : first.line != second.line ? first.line < second.line
                                       : first.col < second.col;
}

static value describe(const asset_note *said, scratch *space)
{
    value object = value_object(space, 5);
    value_put(&object, "file", VALUE_OF_TEXT(said->at.file ? said->at.file : "game.json"));
    value_put(&object, "line", VALUE_OF_NUMBER(max_of(said->at.line, 1)));
    value_put(&object, "column", VALUE_OF_NUMBER(max_of(said->at.col, 1)));
    value_put(&object, "severity", VALUE_OF_TEXT(said->is_fault ? "error" : "warning"));
    value_put(&object, "message", VALUE_OF_TEXT(said->text));
    return object;
}

static const uint32_t *order_notes(assets *cache)
{
    int count;
    const asset_note *notes = assets_notes(cache, &count);
    uint32_t *order = scratch_new(assets_space(cache), uint32_t, 2 * count + 1);
    sort_stably(order, order + count, count, comes_before, (void *)notes);
    return order;
}

int command_check_report(assets *cache, bool warnings_too)
{
    int count, faults = 0;
    const asset_note *notes = assets_notes(cache, &count);
    const uint32_t *order = order_notes(cache);
    for (int i = 0; i < count; i++) {
        faults += notes[order[i]].is_fault;
        if (warnings_too || notes[order[i]].is_fault) {
            report_asset_note(&notes[order[i]]);
        }
    }
    return faults;
}

static int write_json(assets *cache)
{
    int count, faults = 0;
    const asset_note *notes = assets_notes(cache, &count);
    const uint32_t *order = order_notes(cache);
    value list = value_list(assets_space(cache), count);
    for (int i = 0; i < count; i++) {
        faults += notes[order[i]].is_fault;
        list.items[i] = describe(&notes[order[i]], assets_space(cache));
    }
    json_write(&list, stdout);
    return faults;
}

static int report(const options *asked, assets *cache, int files)
{
    int count, faults = asked->json ? write_json(cache) : command_check_report(cache, true);
    assets_notes(cache, &count);
    if (!asked->json) {
        printf("%d files: %d error%s, %d warning%s\n", files, faults, faults == 1 ? "" : "s",
               count - faults, count - faults == 1 ? "" : "s");
    }
    return faults > 0 ? EXIT_FAULT : 0;
}

int command_check(const options *asked, const assets_desc *desc)
{
    diag err;
    project *source = project_open_bare(desc, &err);
    if (!source) {
        return report_fault(&err);
    }
    // A folder that is no game may be a whole disk.
    bool is_game = assets_exists(source->cache, "game.json") || project_read(source, &err);
    int status = is_game ? report(asked, source->cache, checker_run(source))
                         : report_unopened(desc->root, &err);
    project_close(source);
    return status;
}
