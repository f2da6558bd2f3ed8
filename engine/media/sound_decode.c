#include "engine/media/sound_decode.h"

#include <SDL_mixer.h>

#ifdef ENGINE_HAS_VORBISFILE
#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

static size_t read_stream(void *bytes, size_t size, size_t count, void *stream)
{
    return SDL_RWread(stream, bytes, size, count);
}

// SDL2_mixer holds up the audio thread for as long as it decodes, and hands over nothing until the
// end. This does neither, so music starts at once and what is playing does not stutter.
static bool decode_vorbis(const sound_file *source, samples *out, const _Atomic bool *cancel)
{
    SDL_RWops *stream = SDL_RWFromConstMem(source->file.bytes, (int)source->file.size);
    OggVorbis_File file;
    if (stream && ov_open_callbacks(stream, &file, NULL, 0, (ov_callbacks){ read_stream }) == 0) {
        out->channels = ov_info(&file, -1)->channels;
        out->rate = (int)ov_info(&file, -1)->rate;
        int frame_size = 2 * out->channels;
        int total = out->channels <= 2 && out->rate <= 192000 ? (int)(source->seconds * out->rate + 0.5) : 0;
        out->data = total ? SDL_malloc((size_t)total * (size_t)frame_size) : NULL;
        for (long got = 1; out->data && got > 0 && out->ready < total && !*cancel;) {
            char *next = (char *)out->data + (size_t)out->ready * (size_t)frame_size;
            int room = SDL_min(total - out->ready, 4096) * frame_size;
            got = ov_read(&file, next, room, SDL_BYTEORDER == SDL_BIG_ENDIAN, 2, 1, NULL);
            out->ready += got > 0 ? (int)got / frame_size : 0;
        }
        ov_clear(&file);
    }
    SDL_FreeRW(stream);
    return out->data != NULL;
}
#else
static bool decode_vorbis(const sound_file *source UNUSED, samples *out UNUSED, const _Atomic bool *cancel UNUSED)
{
    return false;
}
#endif

bool sound_decode(const sound_file *source, samples *out, const _Atomic bool *cancel)
{
    if (source->format != SOUND_VORBIS || !decode_vorbis(source, out, cancel)) {
        Mix_Chunk *chunk = Mix_LoadWAV_RW(SDL_RWFromConstMem(source->file.bytes, (int)source->file.size), 1);
        out->owner = chunk;
        out->data = chunk ? (int16_t *)(void *)chunk->abuf : NULL;
        out->channels = 2;
        out->rate = SOUND_RATE;
        out->ready = chunk ? (int)(chunk->alen / 4) : 0;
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
