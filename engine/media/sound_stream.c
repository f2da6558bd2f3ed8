#include "engine/media/sound_stream.h"

#ifdef ENGINE_HAS_VORBISFILE
#include <SDL.h>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

enum {
    WINDOW_FRAMES = 2048,
    KEPT_FRAMES = 8,     // Of the last window, for a reader that interpolates.
    LONGEST_SKIP = 8192, // Decoding this many frames costs about as much as a seek.
    HIGHEST_RATE = 192000,
};

struct sound_stream {
    SDL_RWops *bytes;
    OggVorbis_File file;
    stream_format format;
    int first, count; // The frames that the window holds.
    int end;          // Of those that can be decoded, as far as is known.
    bool damaged;
    int16_t window[2 * WINDOW_FRAMES];
};

static size_t read_bytes(void *out, size_t size, size_t count, void *bytes)
{
    return SDL_RWread(bytes, out, size, count);
}

static int seek_bytes(void *bytes, ogg_int64_t offset, int whence)
{
    return SDL_RWseek(bytes, offset, whence) < 0 ? -1 : 0;
}

static long tell_bytes(void *bytes)
{
    return (long)SDL_RWtell(bytes);
}

sound_stream *sound_stream_open(const sound_file *source, stream_format *format)
{
    sound_stream *stream = source->format == SOUND_VORBIS ? SDL_calloc(1, sizeof *stream) : NULL;
    if (!stream) {
        return NULL;
    }
    stream->bytes = SDL_RWFromConstMem(source->file.bytes, (int)source->file.size);
    ov_callbacks callbacks = { read_bytes, seek_bytes, NULL, tell_bytes };
    bool opened =
        stream->bytes && ov_open_callbacks(stream->bytes, &stream->file, NULL, 0, callbacks) == 0;
    const vorbis_info *info = opened ? ov_info(&stream->file, 0) : NULL;
    if (!info || info->channels > 2 || info->rate > HIGHEST_RATE) {
        sound_stream_close(stream);
        return NULL;
    }
    stream->end = (int)(source->seconds * (double)info->rate + 0.5);
    *format = stream->format = (stream_format){ info->channels, (int)info->rate, stream->end };
    return stream;
}

void sound_stream_close(sound_stream *stream)
{
    ov_clear(&stream->file);
    SDL_FreeRW(stream->bytes);
    SDL_free(stream);
}

static void decode_more(sound_stream *stream)
{
    int width = stream->format.channels;
    int kept = SDL_min(stream->count, KEPT_FRAMES);
    memmove(stream->window, stream->window + (stream->count - kept) * width,
            sizeof(int16_t) * (size_t)(kept * width));
    stream->first += stream->count - kept;
    int link = 0;
    long size =
        ov_read(&stream->file, (char *)(stream->window + kept * width),
                (WINDOW_FRAMES - kept) * 2 * width, SDL_BYTEORDER == SDL_BIG_ENDIAN, 2, 1, &link);
    // Files can be chained, and a later one may have other channels.
    bool usable = size > 0 && ov_info(&stream->file, link)->channels == width;
    stream->count = kept + (usable ? (int)size / (2 * width) : 0);
    if (!usable) {
        stream->end = stream->first + kept;
        stream->damaged |= size != 0;
    }
}

int sound_stream_read(sound_stream *stream, int first, const int16_t **data)
{
    bool near = first >= stream->first && first <= stream->first + stream->count + LONGEST_SKIP;
    if (first < stream->end && !near) {
        stream->first = first;
        stream->count = 0;
        if (ov_pcm_seek(&stream->file, first) != 0) {
            stream->end = first;
            stream->damaged |= first <= ov_pcm_total(&stream->file, -1);
        }
    }
    while (first < stream->end && first >= stream->first + stream->count) {
        decode_more(stream);
    }
    if (first >= stream->end) {
        return 0;
    }
    *data = stream->window + (first - stream->first) * stream->format.channels;
    return SDL_min(stream->first + stream->count, stream->end) - first;
}

bool sound_stream_is_damaged(const sound_stream *stream)
{
    return stream->damaged;
}
#else
sound_stream *sound_stream_open(const sound_file *source UNUSED, stream_format *format UNUSED)
{
    return NULL;
}

void sound_stream_close(sound_stream *stream UNUSED)
{
}

int sound_stream_read(sound_stream *stream UNUSED, int first UNUSED, const int16_t **data UNUSED)
{
    return 0;
}

bool sound_stream_is_damaged(const sound_stream *stream UNUSED)
{
    return false;
}
#endif
