#include "engine/audio/mixer.h"

#define CEILING 32000.0f           // The limiter keeps every sample within this.
#define RECOVERY (1 - 1.0f / 8192) // What is left of the squeeze after a frame.

bool mixer_send(mixer *m, const mixer_order *order)
{
    if (m->sent - m->received == MIXER_QUEUE_SIZE) {
        return false;
    }
    m->queue[m->sent % MIXER_QUEUE_SIZE] = *order;
    m->sent++;
    return true;
}

static mixer_voice *find_voice(mixer *m, voice_id id)
{
    for (mixer_voice *v = m->voices; v < m->voices + MIXER_VOICES; v++) {
        if (v->now.id == id && v->now.action != MIXER_STOP) {
            return v;
        }
    }
    return NULL;
}

// A free voice, or else one that is dying away, or else the oldest.
static mixer_voice *spare_voice(mixer *m)
{
    mixer_voice *best = m->voices;
    for (mixer_voice *v = m->voices; v < m->voices + MIXER_VOICES && best->now.id; v++) {
        int urge = (v->now.action == MIXER_STOP) - (best->now.action == MIXER_STOP);
        best = !v->now.id || urge > 0 || (urge == 0 && v->now.id < best->now.id) ? v : best;
    }
    return best;
}

static void free_voice(mixer_voice *v)
{
    if (v->now.id) {
        sound_feed_release(v->now.feed);
    }
    *v = (mixer_voice){ 0 };
}

static void obey(mixer *m, const mixer_order *order)
{
    mixer_voice *v = order->action == MIXER_START ? spare_voice(m) : find_voice(m, order->id);
    if (order->action == MIXER_START) {
        free_voice(v);
        v->now = *order;
    } else if (v) {
        mixer_voice_change(v, order);
    }
}

// Turns down at once for a peak, and comes back slowly.
static void limit(mixer *m, const float *mix, int16_t *out, int frames)
{
    for (int i = 0; i < 2 * frames; i += 2) {
        float peak = (float)max_of(fabsf(mix[i]), fabsf(mix[i + 1]));
        m->squeeze = m->squeeze < 1e-6f ? 0 : m->squeeze * RECOVERY;
        if (peak * (1 - m->squeeze) > CEILING) {
            m->squeeze = 1 - CEILING / peak;
        }
        out[i] = (int16_t)lrintf(mix[i] * (1 - m->squeeze));
        out[i + 1] = (int16_t)lrintf(mix[i + 1] * (1 - m->squeeze));
    }
}

void mixer_render(mixer *m, int16_t *out, int frames, mixer_time time)
{
    for (unsigned sent = m->sent; m->received != sent; m->received++) {
        obey(m, &m->queue[m->received % MIXER_QUEUE_SIZE]);
    }
    for (int done = 0; done < frames; done += MIXER_BLOCK) {
        float mix[2 * MIXER_BLOCK] = { 0 };
        int count = frames - done < MIXER_BLOCK ? frames - done : MIXER_BLOCK;
        for (mixer_voice *v = m->voices; v < m->voices + MIXER_VOICES; v++) {
            if (v->now.id && !mixer_voice_render(v, mix, count, time)) {
                free_voice(v);
            }
        }
        limit(m, mix, out + 2 * (size_t)done, count);
        time.first += time.step * count;
    }
}
