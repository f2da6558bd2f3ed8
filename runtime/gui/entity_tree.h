// A world's entities as a tree that can be searched. Only the rows in view cost more than a glance.
#pragma once

#include "engine/ecs/world.h"
#include "runtime/entity_label.h"
#include "runtime/gui/gui.h"

// A zeroed one has every branch closed.
typedef struct entity_tree {
    char search[64];
    ARRAY(uint64_t) open; // Ids.
    entity reveal;        // Set it to have that entity's row shown.
    uint64_t pressed;     // The id of the row that the button is down on.
    bool dragging;
} entity_tree;

typedef struct tree_source {
    void *context;
    const world *w;
    // Fills in its label, and returns the ink for that.
    color (*describe)(void *context, entity e, char label[ENTITY_LABEL_SIZE]);
    bool (*is_chosen)(void *context, entity e);
    bool drags;
} tree_source;

typedef enum tree_action {
    TREE_NOTHING,
    TREE_PRESSED,
    TREE_CLICKED, // Let go without a drag.
    TREE_OPENED,  // A double click.
    TREE_ASKED,   // A right click.
    TREE_DROPPED,
} tree_action;

typedef struct tree_event {
    tree_action action;
    entity e;           // ENTITY_NONE for the space below the rows.
    int side;           // Of a drop: -1 above the row, 0 on it, 1 below it.
    const entity *rows; // All that are listed, in `ui->space`.
    int row_count;
} tree_event;

// Fills the rest of the container.
tree_event entity_tree_show(entity_tree *tree, gui *ui, const tree_source *source);
