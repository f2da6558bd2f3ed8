#include "runtime/shipped/shipped.h"

#include "engine/media/loaders.h"

project *shipped_open(const char *path, pack **packed, diag *err)
{
    assets_desc desc = loaders_for(path);
    desc.packed = *packed = pack_open(path, err);
    return *packed ? project_open(&desc, err) : NULL;
}

// A game that has said nothing leaves the last log as it is.
static bool write_log(const player *p)
{
    char path[FILE_PATH_SIZE + 16];
    diag ignored;
    snprintf(path, sizeof path, "%s/log.txt", p->save_folder);
    FILE *out = p->said.count > 0 && p->save_folder[0] ? file_create(path, &ignored) : NULL;
    if (!out) {
        return false;
    }
    fprintf(out, "%s, on engine-run " ENGINE_VERSION " for %s\n", p->source->window.title,
            SDL_GetPlatform());
    for (int64_t i = journal_first(&p->said); i < p->said.count; i++) {
        fprintf(out, "%s\n", journal_at(&p->said, i)->text);
    }
    return file_finish(out, path, &ignored);
}

static void fail(player *p, const diag *fault)
{
    char text[DIAG_TEXT_SIZE];
    black_box_write(&p->bench.box);
    bool has_log = write_log(p);
    diag_format(fault, text);
    if (p->sound) {
        audio_hush(p->sound);
    }
    if (p->held.fullscreen && p->screen.output) { // Or it could hide the message.
        renderer_toggle_fullscreen(p->screen.output);
    }
    shipped_show_fault(p->asked, p->source->window.title, text, has_log ? p->save_folder : NULL);
}

static void finish_log(player *p)
{
    write_log(p);
}

const player_host shipped_host = { .close = finish_log, .fail = fail };
