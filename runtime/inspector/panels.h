// What the inspector's own files share.
#pragma once

#include "runtime/gui/entity_tree.h"
#include "runtime/gui/picking.h"
#include "runtime/inspector/inspector.h"

enum { GRAPH_LENGTH = 240, CONSOLE_LINE_SIZE = 1024 };

typedef struct time_graph {
    float ms[GRAPH_LENGTH]; // A ring.
    int count;
    uint64_t seen; // The histogram's count, at the last sample.
} time_graph;

typedef struct console {
    char line[CONSOLE_LINE_SIZE];
    ARRAY(const char *) past;
    int recalled;  // How far back in that.
    int64_t lines; // Of the journal, at the last frame.
    bool refocuses, has_keys;
} console;

typedef struct inspector {
    player *p;
    gui ui;
    rect stage; // The part of the window that the game is in.
    entity chosen;
    entity_tree tree;
    bool picks; // Clicks on the game choose entities, and do not reach it.
    bool over_panels;
    bool shows_colliders, shows_contacts, shows_cells, shows_paths;
    time_graph graphs[MEASURE_COUNT];
    console lua;
    char refusal[sizeof(diag)]; // Why the last edit was not made.
    bool failed;                // The game cannot go on, for `fault`.
    diag fault;
} inspector;

static inline stage *inspected_stage(const inspector *in)
{
    return game_top(in->p->g);
}

// Changes the game between ticks. If that fails it is undone, and `err` says why.
bool inspector_alter(inspector *in, bool (*change)(void *context, diag *err), void *context,
                     diag *err);

void entity_panel_show(inspector *in);
void console_show(inspector *in);
void graphs_sample(inspector *in);
void graphs_show(inspector *in);
void atlas_panel_show(inspector *in);
// The way that each agent is going.
void paths_draw(inspector *in, const sight *seen, draw_list *list);
