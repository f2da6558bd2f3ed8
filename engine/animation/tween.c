#include "engine/animation/tween.h"

#include <float.h>

#include "engine/core/maths.h"

typedef enum curve { QUAD, CUBIC, SINE, EXPO, BACK, ELASTIC, BOUNCE } curve;

#define THREE_WAYS(name) "in_" name, "out_" name, "in_out_" name
const char *const ease_names[] = {
    "linear",
    THREE_WAYS("quad"),
    THREE_WAYS("cubic"),
    THREE_WAYS("sine"),
    THREE_WAYS("expo"),
    THREE_WAYS("back"),
    THREE_WAYS("elastic"),
    THREE_WAYS("bounce"),
    NULL,
};

// A ball dropped from 0 onto a floor at 1, each bounce half as long as the last.
static double drop(double t)
{
    double x = t * 2.75;
    double middle = x < 1 ? 0 : x < 2 ? 1.5 : x < 2.5 ? 2.25 : 2.625;
    double reach = x < 1 ? 1 : x < 2 ? 0.5 : x < 2.5 ? 0.25 : 0.125;
    return 1 - reach * reach + (x - middle) * (x - middle);
}

static double ease_in(curve shape, double t)
{
    switch (shape) {
    case QUAD:
        return t * t;
    case CUBIC:
        return t * t * t;
    case SINE:
        return 1 - maths_cos(t * MATHS_PI / 2);
    case EXPO:
        return (maths_exp2(10 * t) - 1) / 1023;
    case BACK:
        return t * t * (2.70158 * t - 1.70158); // Overshoots by a tenth.
    case ELASTIC:
        return (maths_exp2(10 * t) - 1) / 1023 * maths_cos((1 - t) * MATHS_PI * 20 / 3);
    case BOUNCE:
        break;
    }
    return 1 - drop(1 - t);
}

double ease_apply(int ease, double t)
{
    if (ease == 0 || t <= 0 || t >= 1) {
        return clamp(t, 0, 1);
    }
    curve shape = (curve)((ease - 1) / 3);
    switch ((ease - 1) % 3) {
    case 0:
        return ease_in(shape, t);
    case 1:
        return 1 - ease_in(shape, 1 - t);
    default:
        return t < 0.5 ? ease_in(shape, 2 * t) / 2 : 1 - ease_in(shape, 2 - 2 * t) / 2;
    }
}

double tween_progress(const tween_timing *timing, double elapsed, bool *done)
{
    *done = timing->seconds <= 0 ||
            (timing->passes > 0 && elapsed >= timing->seconds * timing->passes - TIME_TOLERANCE);
    if (*done) {
        return timing->yoyo && timing->passes % 2 == 0 ? 0 : 1;
    }
    double t = fmod(elapsed, timing->seconds * (timing->yoyo ? 2 : 1)) / timing->seconds;
    return ease_apply(timing->ease, t > 1 ? 2 - t : t);
}

static bool read_end(bool is_color, const value *item, const char *what, double out[4], diag *err)
{
    color shade;
    if (!is_color) {
        return value_read_angle(item, what, out, err) ||
               value_mismatch(item, what, "a number", err);
    }
    if (!value_read_color(item, what, &shade, err)) {
        return false;
    }
    out[0] = shade.r;
    out[1] = shade.g;
    out[2] = shade.b;
    out[3] = shade.a;
    return true;
}

bool tween_track_end(tween_track *track, const value *item, const char *what, diag *err)
{
    track->is_color = item->kind == VALUE_TEXT && item->text[0] == '#';
    return read_end(track->is_color, item, what, track->to, err);
}

bool tween_track_start(tween_track *track, const value *item, const char *what, diag *err)
{
    return read_end(track->is_color, item, what, track->from, err);
}

static uint8_t channel_at(const tween_track *track, int channel, double progress)
{
    return (uint8_t)(clamp(lerp(track->from[channel], track->to[channel], progress), 0, 255) + 0.5);
}

value tween_track_at(const tween_track *track, double progress, char buffer[COLOR_TEXT_SIZE])
{
    if (!track->is_color) {
        double between = clamp(lerp(track->from[0], track->to[0], progress), -DBL_MAX, DBL_MAX);
        return VALUE_OF_NUMBER(progress == 1 ? track->to[0] : between);
    }
    color_format((color){ channel_at(track, 0, progress), channel_at(track, 1, progress),
                          channel_at(track, 2, progress), channel_at(track, 3, progress) },
                 buffer);
    return VALUE_OF_TEXT(buffer);
}
