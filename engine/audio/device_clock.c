#include "engine/audio/device_clock.h"

#include "engine/media/sound_decode.h"

enum { SURVEY_FRAMES = 4096 }; // Long enough to hold a request that is on time.

#define LOST_SECONDS 0.1    // No burst is this long, so the card must have run dry.
#define SMOOTH_SECONDS 3e-3 // An error up to this is worked off by a change of speed.
#define SLEW_GAIN 0.15
#define DRIFT_GAIN 0.008
#define WILDEST_DRIFT 0.1

static void correct(device_clock *clock)
{
    double error = clock->least_late;
    double share = clamp(error, -SMOOTH_SECONDS, SMOOTH_SECONDS) * SOUND_RATE /
                   max_of(clock->frames, SURVEY_FRAMES);
    bool smooth = fabs(error) <= SMOOTH_SECONDS;
    clock->next += smooth ? 0 : error;
    clock->slew = smooth ? SLEW_GAIN * share : 0;
    clock->drift = clamp(clock->drift + DRIFT_GAIN * share, -WILDEST_DRIFT, WILDEST_DRIFT);
    clock->least_late = INFINITY;
    clock->frames = 0;
}

frame_times device_clock_take(device_clock *clock, double now, int frames)
{
    double late = now - clock->next;
    if (!clock->running || fabs(late) > LOST_SECONDS) {
        *clock = (device_clock){ true, now, clock->drift };
    } else if (now - clock->asked > 0.5 * frames / SOUND_RATE) { // Or it is the rest of a burst.
        clock->least_late = min_of(clock->least_late, late);
        // An early request needs no second opinion.
        if (clock->frames >= SURVEY_FRAMES || late < -SMOOTH_SECONDS) {
            correct(clock);
        }
    }
    frame_times times = { clock->next, (1 + clock->drift + clock->slew) / SOUND_RATE };
    clock->next += times.step * frames;
    clock->frames += frames;
    clock->asked = now;
    return times;
}
