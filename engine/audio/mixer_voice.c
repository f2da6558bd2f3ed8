#include "engine/audio/mixer_voice.h"

enum {
    GLIDE_FRAMES = 512, // Most of a tick, so that a fade has no steps.
    SPAN_FRAMES = 512,  // The most that is read from a sound at a time.
};

// A locked voice that is further out than this jumps. Nearer, it bends its pitch by up to this.
#define JUMP_SECONDS 4e-3
#define MOST_BEND 0.02

// How one block goes through a sound.
typedef struct stride {
    double step; // In its frames, for each of ours.
    int length;  // In its frames.
    bool wraps;
    bool muted; // It is to be silent by the end of the block.
} stride;

void mixer_voice_change(mixer_voice *v, const mixer_order *order)
{
    if (order->action == MIXER_STOP) {
        v->now.action = MIXER_STOP;
        v->now.left = v->now.right = 0;
        v->glide = MIXER_BLOCK;
    } else {
        sound_feed *feed = v->now.feed;
        v->now = *order;
        v->now.feed = feed;
        v->glide = GLIDE_FRAMES;
    }
}

// Copies frames out in stereo. Whatever lies outside the sound is silence.
static void gather(sound_feed *feed, const stride *way, int first, int count, float (*out)[2])
{
    size_t width = (size_t)feed->sound.channels;
    for (int done = 0; done < count;) {
        int at = way->wraps && first + done >= 0 ? (first + done) % way->length : first + done;
        const int16_t *data = NULL;
        int run = at >= 0 && at < way->length ? sound_feed_read(feed, at, &data) : 0;
        if (run == 0) {
            out[done][0] = out[done][1] = 0;
            done++;
        }
        for (; run > 0 && done < count && at < way->length; run--, at++, done++, data += width) {
            out[done][0] = data[0];
            out[done][1] = data[width - 1];
        }
    }
}

// The Catmull-Rom curve from `b` to `c`. A straight line would dull the treble by an amount that
// changes as a locked voice drifts between samples.
static float interpolate(float a, float b, float c, float d, float t)
{
    return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

static void resample(sound_feed *feed, const stride *way, double position, int frames,
                     float (*out)[2])
{
    float span[SPAN_FRAMES][2] = { { 0 } };
    int most = (int)clamp((SPAN_FRAMES - 5) / way->step, 1, frames);
    for (int done = 0; done < frames; done += most) {
        int count = frames - done < most ? frames - done : most;
        double start = position + way->step * done;
        double first = floor(start);
        gather(feed, way, (int)first - 1, (int)(start - first + way->step * (count - 1)) + 4, span);
        for (int i = 0; i < count; i++) {
            double place = start - first + way->step * i;
            int index = (int)place;
            for (int side = 0; side < 2; side++) {
                out[done + i][side] =
                    interpolate(span[index][side], span[index + 1][side], span[index + 2][side],
                                span[index + 3][side], (float)(place - index));
            }
        }
    }
}

// A voice that is silent reads nothing, so a layer that is turned down costs no decoding.
static void add_block(mixer_voice *v, const stride *way, float *mix, int frames)
{
    float share = way->muted || v->glide <= frames ? 1 : (float)frames / (float)v->glide;
    float left = v->left * (1 - share) + (way->muted ? 0 : v->now.left) * share;
    float right = v->right * (1 - share) + (way->muted ? 0 : v->now.right) * share;
    if (v->left + v->right + left + right > 0) {
        float sound[MIXER_BLOCK][2] = { { 0 } };
        resample(v->now.feed, way, v->position, frames, sound);
        float to_left = (left - v->left) / (float)frames;
        float to_right = (right - v->right) / (float)frames;
        for (int i = 0; i < frames; i++, mix += 2) {
            mix[0] += sound[i][0] * (v->left + to_left * (float)i);
            mix[1] += sound[i][1] * (v->right + to_right * (float)i);
        }
    }
    v->left = left;
    v->right = right;
    v->glide = v->glide > frames ? v->glide - frames : 0;
    v->position += way->step * frames;
}

// From the start it is heard at once. From anywhere else it fades in, or it would click.
static void begin_at(mixer_voice *v, double position)
{
    v->position = position;
    v->left = position < 1 ? v->now.left : 0;
    v->right = position < 1 ? v->now.right : 0;
    v->glide = MIXER_BLOCK;
}

// Brings a locked voice that has begun to where it should be.
static void steer(mixer_voice *v, stride *way, double wanted, int frames, bool held)
{
    int rate = v->now.feed->sound.rate;
    double error = wanted - v->position;
    error = way->wraps ? remainder(error, v->now.length * rate) : error;
    bool astray = fabs(error) > JUMP_SECONDS * rate * v->now.pitch;
    if (held || (astray && v->left + v->right > 0)) {
        way->muted = true;
        v->glide = MIXER_BLOCK + frames;
    } else if (astray) {
        begin_at(v, wanted);
    } else {
        way->step += clamp(error / frames, -MOST_BEND * way->step, MOST_BEND * way->step);
    }
}

bool mixer_voice_render(mixer_voice *v, float *mix, int frames, mixer_time time)
{
    const mixer_order *now = &v->now;
    const samples *sound = &now->feed->sound;
    bool complete = sound->complete;
    int ready = sound->ready;
    bool stopped = now->action == MIXER_STOP;
    if (ready == 0) {
        return !complete && !stopped;
    }
    // A locked voice takes the simulation's word for its length, so that no loop puts it out.
    bool locked = now->timing == TIMING_LOCKED;
    bool held = now->timing != TIMING_LOOSE && time.first + time.step * frames > time.limit;
    double speed = now->pitch * sound->rate;
    stride way = { speed * (locked ? time.step : 1.0 / SOUND_RATE),
                   locked ? (int)clamp(now->length * sound->rate + 0.5, 1, INT32_MAX / 2) : ready,
                   now->loop && (locked || complete) && now->length > 0 };
    // One that is only cued, and late, is better heard whole than on time.
    double since = now->timing == TIMING_LOOSE ? 0 : time.first - now->at;
    double wanted = now->seconds * sound->rate + (locked ? since : min_of(since, 0)) * speed;
    if (v->position <= 0 && !held) {
        begin_at(v, wanted);
    } else if (v->position > 0 && locked) {
        steer(v, &way, wanted, frames, held);
    } else if (v->position <= 0) {
        return !stopped;
    }
    double end = v->position + way.step * frames;
    if (end <= 0 || (!locked && !complete && end + 2 >= ready)) {
        return !stopped; // For its time, or for the decoder.
    }
    // Frame 0 is played as the one after the last, so that it has its neighbour.
    if (way.wraps && v->position >= way.length + 1) {
        v->position = 1 + fmod(v->position - 1, way.length);
    }
    if (!way.wraps && v->position >= way.length) {
        return held && locked && !stopped;
    }
    add_block(v, &way, mix, frames);
    return !stopped || v->left + v->right > 0;
}
