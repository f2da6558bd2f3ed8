#include "engine/media/sound_decode.h"

#include <SDL_mixer.h>

#include "engine/core/bytes.h"
#include "engine/media/sound_stream.h"

// SDL2_mixer holds up the audio thread for as long as it decodes, and hands over nothing until the
// end. This does neither, so the sound starts at once and what is playing does not stutter.
static bool decode_vorbis(const sound_file *source, samples *out, const _Atomic bool *cancel)
{
    stream_format format;
    sound_stream *stream = sound_stream_open(source, &format);
    if (!stream) {
        return false;
    }
    size_t width = (size_t)format.channels;
    out->channels = format.channels;
    out->rate = format.rate;
    out->data = SDL_malloc(sizeof(int16_t) * width * (size_t)format.frames);
    const int16_t *part;
    for (int count;
         out->data && !*cancel && (count = sound_stream_read(stream, out->ready, &part)) > 0;) {
        memcpy(out->data + width * (size_t)out->ready, part, sizeof *part * width * (size_t)count);
        out->ready += count;
    }
    sound_stream_close(stream);
    return out->data != NULL;
}

// The first page of an Ogg Vorbis file always has this layout.
static void relabel_vorbis(uint8_t *page)
{
    enum { CHECKSUM_AT = 22, RATE_AT = 40, PAGE_SIZE = 58 };
    uint32_t checksum = 0;
    bytes_store(page + RATE_AT, 4, SOUND_RATE);
    bytes_store(page + CHECKSUM_AT, 4, 0);
    for (int bit = 0; bit < 8 * PAGE_SIZE; bit++) {
        checksum ^= bit % 8 ? 0 : (uint32_t)page[bit / 8] << 24;
        checksum = checksum << 1 ^ (checksum >> 31 ? 0x04c11db7 : 0);
    }
    bytes_store(page + CHECKSUM_AT, 4, checksum);
}

static void relabel_flac(uint8_t *file)
{
    file[18] = SOUND_RATE >> 12;
    file[19] = SOUND_RATE >> 4 & 255;
    file[20] = (uint8_t)((SOUND_RATE & 15) << 4 | (file[20] & 15));
}

// SDL2_mixer drops the end of a compressed sound that it has to resample. So it is given a copy
// that claims the device's rate, and our own mixer, which knows the true one, resamples. An MP3
// states its rate in every frame, and gets a frame of silence to lose instead.
static void decode_through_sdl(const sound_file *source, samples *out)
{
    size_t size = source->file.size;
    uint8_t *copy = source->format != SOUND_WAV && size > 64
                        ? SDL_calloc(1, size + source->mp3_frame.size)
                        : NULL;
    if (copy) {
        memcpy(copy, source->file.bytes, size);
        if (source->format == SOUND_MP3) {
            memcpy(copy + size, source->mp3_frame.bytes, 4);
            size += source->mp3_frame.size;
        } else {
            (source->format == SOUND_FLAC ? relabel_flac : relabel_vorbis)(copy);
        }
    }
    Mix_Chunk *chunk =
        Mix_LoadWAV_RW(SDL_RWFromConstMem(copy ? (void *)copy : source->file.bytes, (int)size), 1);
    out->owner = chunk;
    out->data = chunk ? (int16_t *)(void *)chunk->abuf : NULL;
    out->channels = 2;
    out->rate = copy && source->rate ? source->rate : SOUND_RATE;
    out->ready = chunk ? (int)(chunk->alen / 4) : 0;
    SDL_free(copy);
}

bool sound_decode(const sound_file *source, samples *out, const _Atomic bool *cancel)
{
    if (!decode_vorbis(source, out, cancel)) {
        decode_through_sdl(source, out);
    }
    out->complete = true;
    return out->ready > 0 || source->seconds == 0 || *cancel;
}

void samples_free(samples *decoded)
{
    if (decoded->owner) {
        Mix_FreeChunk(decoded->owner);
    } else {
        SDL_free(decoded->data);
    }
}
