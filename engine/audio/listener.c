#include "engine/audio/listener.h"

#include <string.h>

static voice_timing timing_for(const listener *to, const voice *v)
{
    return to->timing == LISTENER_UNPACED                              ? TIMING_LOOSE
           : to->timing == LISTENER_EXACT && v->timing == TIMING_LOOSE ? TIMING_CUED
                                                                       : v->timing;
}

static mixer_order order_for(const listener *to, const sound_state *state, const voice *v,
                             const voice_output *heard)
{
    return (mixer_order){ MIXER_CHANGE,
                          v->sound,
                          v->id,
                          .timing = timing_for(to, v),
                          .seconds = v->position,
                          .at = state->now + heard->delay,
                          .length = v->length,
                          .pitch = heard->pitch,
                          .left = (float)heard->left,
                          .right = (float)heard->right,
                          .loop = heard->loop };
}

// The mixer can work out where a voice has got to, so only a start that has moved is news.
static bool differ(const mixer_order *a, const mixer_order *b, bool waits)
{
    return a->left != b->left || a->right != b->right || a->pitch != b->pitch ||
           a->loop != b->loop || a->timing != b->timing || (waits && fabs(a->at - b->at) > 1e-7);
}

static void stop(listener *to, voice_id id)
{
    mixer_send(&to->mix, &(mixer_order){ MIXER_STOP, .id = id });
}

void listener_tell(listener *to, const sound_state *state, sound_bank *bank, bool at_once)
{
    // With no room for all of it, none is sent, and the next tick's difference covers this one's.
    // There is always room left to hush.
    if (MIXER_QUEUE_SIZE - (to->mix.sent - to->mix.received) < 3 * VOICE_LIMIT) {
        return;
    }
    mixer_order told[VOICE_LIMIT];
    int count = 0;
    int old = 0;
    for (int i = 0; i < state->count; i++) {
        const voice *v = &state->voices[i];
        voice_output heard = sound_output(state, v);
        if (heard.rests || (heard.delay > 0 && to->timing == LISTENER_UNPACED)) {
            continue;
        }
        for (; old < to->count && to->told[old].id < v->id; old++) {
            stop(to, to->told[old].id);
        }
        const mixer_order *before =
            old < to->count && to->told[old].id == v->id ? &to->told[old++] : NULL;
        if (v->finished) {
            continue; // The mixer may be a little behind, and is left to reach the end by itself.
        }
        mixer_order now = told[count++] = order_for(to, state, v, &heard);
        if (before && before->source != now.source) { // Its file was reloaded.
            stop(to, v->id);
            before = NULL;
        }
        if (!before) {
            now.action = MIXER_START;
            now.feed = sound_bank_get(bank, v->sound, at_once);
        }
        if (!before || differ(before, &now, heard.delay > 0)) {
            mixer_send(&to->mix, &now);
        }
    }
    for (; old < to->count; old++) {
        stop(to, to->told[old].id);
    }
    memcpy(to->told, told, sizeof(mixer_order) * (size_t)count);
    to->count = count;
}

void listener_hush(listener *to)
{
    for (int i = 0; i < to->count; i++) {
        stop(to, to->told[i].id);
    }
    to->count = 0;
}
