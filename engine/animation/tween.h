// The timing of a tween, and its blend between two values. What it writes to is the caller's
// affair.
#pragma once

#include "engine/core/value.h"

// "linear", and then "in_", "out_" and "in_out_" of each curve. Ends with NULL.
extern const char *const ease_names[];

// How far along a tween is at `t`, from 0 to 1. Both ends are exact; some curves overshoot between.
double ease_apply(int ease, double t);

typedef struct tween_timing {
    double seconds, delay;
    int ease;   // An index into ease_names.
    int passes; // 0 goes on for ever.
    bool yoyo;  // Every second pass runs backwards.
} tween_timing;

// The blend at `elapsed` seconds after the delay. Sets `done` at the end of the last pass.
double tween_progress(const tween_timing *timing, double elapsed, bool *done);

// A number or a colour on its way.
typedef struct tween_track {
    bool is_color;
    double from[4], to[4];
} tween_track;

// Reads where the track ends, and then where it starts, which must be of the same kind.
bool tween_track_end(tween_track *track, const value *item, const char *what, diag *err);
bool tween_track_start(tween_track *track, const value *item, const char *what, diag *err);
// A colour's text is put in `buffer`.
value tween_track_at(const tween_track *track, double progress, char buffer[COLOR_TEXT_SIZE]);
