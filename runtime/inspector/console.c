// The log, and a line of Lua below it.
#include "runtime/inspector/panels.h"

#include "bindings/inspect.h"

static bool run(void *context, diag *err)
{
    inspector *in = context;
    game *g = in->p->g;
    scratch_mark mark = scratch_save(&g->space);
    bool ok = inspect_run(in->p->dog.scripts, in->chosen, in->lua.line, err);
    scratch_rewind(&g->space, mark);
    return ok;
}

static void enter(inspector *in)
{
    console *lua = &in->lua;
    diag err;
    journal_say(&in->p->said, VOICE_USER, gui_format(&in->ui, "> %s", lua->line));
    if (!inspector_alter(in, run, in, &err) && !in->failed) {
        err.detail[0] = '\0';
        journal_say_fault(&in->p->said, VOICE_FAULT, &err);
    }
    array_push(in->ui.memory, &lua->past, arena_copy_text(in->ui.memory, lua->line));
    lua->line[0] = '\0';
    lua->recalled = 0;
}

// NULL unless Up or Down has chosen another line.
static const char *recall(console *lua, SDL_Keycode key)
{
    int wanted = lua->recalled + (key == SDLK_UP) - (key == SDLK_DOWN);
    if (!lua->has_keys || wanted == lua->recalled || wanted < 0 || wanted > lua->past.count) {
        return NULL;
    }
    lua->recalled = wanted;
    return wanted ? lua->past.items[lua->past.count - wanted] : "";
}

static void show_log(inspector *in)
{
    const color inks[] = { [VOICE_NOTE] = FAINT_INK,
                           [VOICE_WARNING] = ACCENT,
                           [VOICE_FAULT] = ALARM,
                           [VOICE_GAME] = INK,
                           [VOICE_USER] = INHERITED_INK };
    const journal *said = &in->p->said;
    im_begin_scroller("log", -im_row_height() - 4 * in->ui.scale);
    for (int64_t i = journal_first(said); i < said->count; i++) {
        im_paragraph(inks[journal_at(said, i)->voice], journal_at(said, i)->text);
    }
    // It follows new lines, unless the pointer is there to read the old.
    if (in->lua.lines != said->count &&
        (in->lua.has_keys || !rect_holds(im_visible(), in->ui.input.pointer))) {
        im_scroll_to_end();
        in->lua.lines = said->count;
    }
    im_end_scroller();
}

void console_show(inspector *in)
{
    console *lua = &in->lua;
    show_log(in);
    if (lua->refocuses) {
        im_focus_next();
    }
    im_width(-1);
    lua->refocuses = im_line("console", lua->line, sizeof lua->line,
                             "Lua, in which self is the chosen entity", recall(lua, in->ui.key));
    lua->has_keys = im_is_active();
    if (lua->refocuses && lua->line[0]) {
        enter(in);
    }
}
