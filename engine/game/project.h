// A game's folder, opened: its settings from game.json, its components, and its assets. Nothing in
// it changes but the cache, so any number of games may be played from one.
#pragma once

#include "engine/assets/assets.h"
#include "engine/ecs/component.h"
#include "engine/ecs/layers.h"
#include "engine/graphics/view.h"
#include "engine/input/input.h"

enum { PROJECT_FORMAT = 1 };

typedef struct project {
    assets *cache;
    const value *settings; // game.json itself.
    const char *id;
    const value *start;
    view_desc view;
    window_desc window;
    renderer_kind renderer;
    int tick_rate;
    vec2 gravity;
    layer_table layers;
    const component_type *const *types; // The engine's, and then the game's own. Ends with NULL.
    double script_seconds;
    int memory_mb;
    int rewind_mb;
    const value *unpacked; // The patterns of pack.exclude, or NULL.
} project;

// NULL on failure.
project *project_open(const assets_desc *desc, diag *err);
// The two halves of that. The first has every default, and no start.
project *project_open_bare(const assets_desc *desc, diag *err);
bool project_read(project *opened, diag *err);
void project_close(project *source);

// Reads the "gravity" of game.json or of a scene, if it has one.
bool project_read_gravity(const value *object, vec2 *out, diag *err);
// As input_read_actions, but a tolerant cache notes the fault of each.
bool project_read_actions(assets *cache, input_state *input, const value *source, action_set *set,
                          diag *err);
