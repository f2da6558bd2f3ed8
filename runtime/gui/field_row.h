// One row of a property panel, for any field: its name, and the widget that suits its kind.
#pragma once

#include "engine/ecs/world.h"
#include "engine/game/project.h"
#include "runtime/gui/gui.h"

typedef struct field_row {
    const project *source;
    const world *w;
    const char *section; // With the field's name, it is the widget's id.
    const field *f;
    value shown;
    color ink; // Of the name.
    bool locked;
    double margin;  // Left free at the end of the line.
    bool is_shared; // It stands for others too, so entering the value that it shows is a change.
} field_row;

typedef enum row_result { ROW_SAME, ROW_CHANGED, ROW_REFUSED } row_result;

// A new value is in `ui->space`, as a file would have it. `err` says why one was refused.
row_result field_row_show(gui *ui, const field_row *row, value *out, diag *err);
// A field for something that has no table, such as a script's property, going by its value.
field field_row_guess(const char *name, const value *item);
// Starts a row with a name, and leaves the cursor where its widget goes.
im_area field_row_name(gui *ui, const char *id, const char *name, color ink);
