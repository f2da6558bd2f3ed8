// How widgets look and sound. Each takes the theme of the nearest entity at or above it with one.
#pragma once

#include "engine/assets/assets.h"
#include "engine/ecs/component.h"

typedef struct ui_theme {
    asset_id font;
    double font_size, scale, padding, gap, radius;
    color text_color, outline_color, accent_color, panel_color, control_color, border_color;
    asset_id panel_skin, control_skin, focus_skin;
    int skin_border;
    asset_id move_sound, press_sound;
} ui_theme;

extern const component_type ui_theme_type;
