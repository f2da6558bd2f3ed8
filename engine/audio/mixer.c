#include "engine/audio/mixer.h"

enum { BLOCK_FRAMES = 256 };
#define GAIN_STEP (1.0f / 256)     // The most that a gain moves in a frame.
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

static void obey(mixer *m, mixer_order order)
{
    if (order.action == MIXER_START) {
        *spare_voice(m) = (mixer_voice){ order, order.left, order.right };
        return;
    }
    mixer_voice *v = find_voice(m, order.id);
    if (v && order.action == MIXER_STOP) {
        v->now.action = MIXER_STOP;
        v->now.left = v->now.right = 0;
    } else if (v) {
        order.sound = v->now.sound;
        order.seconds = v->now.seconds;
        v->now = order;
    }
}

static float approach(float gain, float goal)
{
    return goal > gain + GAIN_STEP   ? gain + GAIN_STEP
           : goal < gain - GAIN_STEP ? gain - GAIN_STEP
                                     : goal;
}

// Returns false once the voice is over.
static bool add_voice(mixer_voice *v, float *mix, int frames)
{
    const samples *sound = v->now.sound;
    bool complete = sound->complete;
    int ready = sound->ready;
    if (ready == 0) {
        return !complete && v->now.action != MIXER_STOP;
    }
    v->position += v->now.seconds * sound->rate; // Which is known only now.
    v->now.seconds = 0;
    bool wraps = complete && v->now.loop;
    double step = (double)v->now.pitch * sound->rate / SOUND_RATE;
    size_t width = (size_t)sound->channels;
    for (float *out = mix; out < mix + 2 * (size_t)frames; out += 2) {
        v->position = wraps && v->position >= ready ? fmod(v->position, ready) : v->position;
        if (v->position >= ready) {
            return !complete && v->now.action != MIXER_STOP; // Else it waits for the decoder.
        }
        size_t index = (size_t)v->position;
        float between = (float)(v->position - (double)index);
        const int16_t *a = sound->data + index * width;
        const int16_t *b = (int)index + 1 < ready ? a + width : wraps ? sound->data : a;
        v->left = approach(v->left, v->now.left);
        v->right = approach(v->right, v->now.right);
        out[0] += v->left * ((float)a[0] + (float)(b[0] - a[0]) * between);
        out[1] += v->right * ((float)a[width - 1] + (float)(b[width - 1] - a[width - 1]) * between);
        v->position += step;
    }
    return v->now.action != MIXER_STOP || v->left > 0 || v->right > 0;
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
        out[i] = (int16_t)(mix[i] * (1 - m->squeeze));
        out[i + 1] = (int16_t)(mix[i + 1] * (1 - m->squeeze));
    }
}

void mixer_render(mixer *m, int16_t *out, int frames)
{
    for (unsigned sent = m->sent; m->received != sent; m->received++) {
        obey(m, m->queue[m->received % MIXER_QUEUE_SIZE]);
    }
    for (int done = 0; done < frames; done += BLOCK_FRAMES) {
        float mix[2 * BLOCK_FRAMES] = { 0 };
        int count = frames - done < BLOCK_FRAMES ? frames - done : BLOCK_FRAMES;
        for (mixer_voice *v = m->voices; v < m->voices + MIXER_VOICES; v++) {
            if (v->now.id && !add_voice(v, mix, count)) {
                *v = (mixer_voice){ 0 };
            }
        }
        limit(m, mix, out + 2 * (size_t)done, count);
    }
}
