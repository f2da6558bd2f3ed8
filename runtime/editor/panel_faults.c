#include "runtime/editor/editor.h"

// With a stale place, a click could select the wrong entity.
static void show_fault(editor *ed, const asset_note *note, bool is_current)
{
    gui *ui = &ed->ui;
    char place[DIAG_TEXT_SIZE];
    diag_format_at(note->at, "", place);
    im_area row = im_blank(note->text, (vec2){ im_room().width, 15 * ui->scale });
    im_tip(gui_format(ui, "%s%s", place, note->text));
    if (row.hovered) {
        im_draw_box(row.place, HOVERED_FILL, true);
    }
    vec2 at = { row.place.x + 2, row.place.y + ui->scale };
    im_draw_text(at, row.place.width,
                 !is_current      ? FAINT_INK
                 : note->is_fault ? ALARM
                                  : ACCENT,
                 place);
    at.x += im_measure(place).x;
    im_draw_text(at, row.place.width, is_current ? INK : FAINT_INK, note->text);
    if (row.pressed && is_current) {
        fault_finder_select(ed->ws, note->at);
        ed->reveals = true;
    }
}

void fault_panel_show(editor *ed)
{
    enum { MOST_SHOWN = 500 };
    int count;
    const asset_note *notes = fault_finder_notes(&ed->faults, &count);
    bool is_current = fault_finder_is_current(&ed->faults, ed->ws);
    if (count == 0) {
        im_text(FAINT_INK, is_current ? "'check' finds no fault in this game." : "Checking...");
        return;
    }
    im_begin_scroller("faults", 0);
    for (int i = 0; i < count && i < MOST_SHOWN; i++) {
        im_push_number(i);
        show_fault(ed, &notes[i], is_current);
        im_pop_id();
    }
    if (count > MOST_SHOWN) {
        im_text(FAINT_INK,
                gui_format(&ed->ui, "'engine-run check' lists %d more.", count - MOST_SHOWN));
    }
    im_end_scroller();
}
