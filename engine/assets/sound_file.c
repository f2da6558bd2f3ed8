#include "engine/assets/sound_file.h"

#include <string.h>

// Decoded, this is about 600 MB.
enum { LONGEST_SECONDS = 3600 };

typedef struct bytes {
    const uint8_t *at;
    size_t size;
} bytes;

static bool holds(bytes in, size_t offset, const char *text)
{
    return offset + strlen(text) <= in.size && memcmp(in.at + offset, text, strlen(text)) == 0;
}

// Both read bytes past the end as zero.
static uint64_t little(bytes in, size_t offset, int count)
{
    uint64_t number = 0;
    while (count--) {
        number =
            number << 8 | (offset + (size_t)count < in.size ? in.at[offset + (size_t)count] : 0);
    }
    return number;
}

static uint64_t big(bytes in, size_t offset, int count)
{
    return __builtin_bswap64(little(in, offset, count)) >> (64 - 8 * count);
}

// Each of these gives a length in seconds, or -1 for a broken file.

static double wav_seconds(bytes in)
{
    uint64_t bytes_a_second = 0;
    for (uint64_t at = 12; at + 8 <= in.size;) {
        uint64_t size = little(in, at + 4, 4);
        if (holds(in, at, "fmt ") && little(in, at + 10, 2) && little(in, at + 12, 4)) {
            bytes_a_second = little(in, at + 16, 4);
        } else if (holds(in, at, "data") && bytes_a_second) {
            return min_of((double)size, (double)(in.size - at - 8)) / (double)bytes_a_second;
        }
        at += 8 + size + (size & 1);
    }
    return -1;
}

static double vorbis_seconds(bytes in, int rate)
{
    int64_t samples = 0;
    for (size_t at = 0; holds(in, at, "OggS");) {
        int64_t position = (int64_t)little(in, at + 6, 8);
        size_t segments = little(in, at + 26, 1);
        size_t size = 27 + segments;
        for (size_t i = 0; i < segments; i++) {
            size += little(in, at + 27 + i, 1);
        }
        at += size;
        samples = at <= in.size && position > samples ? position : samples;
    }
    return rate && samples ? (double)samples / (double)rate : -1;
}

static double flac_seconds(bytes in, int rate)
{
    uint64_t samples = big(in, 18, 8) & ((UINT64_C(1) << 36) - 1);
    return rate && samples ? (double)samples / (double)rate : -1;
}

// The size of the layer 3 frame with this header, or 0 if it is none.
static size_t mp3_frame(uint64_t header, double *seconds)
{
    static const int rates[] = { 44100, 48000, 32000, 0 };
    static const int kilobits[2][16] = {
        { 0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0 },
        { 0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0 },
    };
    int version = (int)(header >> 19) & 3; // 3 is MPEG 1, 2 is MPEG 2 and 0 is MPEG 2.5.
    int rate = rates[(header >> 10) & 3] >> (version == 3 ? 0 : version == 2 ? 1 : 2);
    int bits = kilobits[version == 3][(header >> 12) & 15] * 1000;
    if (header >> 21 != 0x7ff || version == 1 || ((header >> 17) & 3) != 1 || !rate || !bits) {
        return 0;
    }
    int samples = version == 3 ? 1152 : 576;
    *seconds += (double)samples / rate;
    return (size_t)(samples / 8 * bits / rate) + ((header >> 9) & 1);
}

static double mp3_seconds(bytes in, file_data *first_frame)
{
    size_t at = 0;
    if (holds(in, 0, "ID3")) {
        for (size_t i = 6; i < 10; i++) {
            at = at << 7 | (little(in, i, 1) & 127);
        }
        for (at += 10; at < in.size && !in.at[at];) {
            at++;
        }
    }
    double seconds = 0;
    for (size_t size = 1; size; at += size) {
        size = mp3_frame(big(in, at, 4), &seconds);
        if (size && !first_frame->size) {
            *first_frame = (file_data){ (const char *)in.at + at, size };
        }
    }
    return seconds > 0 ? seconds : -1;
}

bool sound_file_probe(file_data file, sound_file *out, diag *err)
{
    bytes in = { (const uint8_t *)file.bytes, file.size };
    if (holds(in, 0, "RIFF") && holds(in, 8, "WAVE")) {
        *out = (sound_file){ file, SOUND_WAV, wav_seconds(in) };
    } else if (holds(in, 0, "OggS")) {
        int rate = holds(in, 28, "\x01vorbis") && !little(in, 43, 1) ? (int)little(in, 40, 3) : 0;
        *out = (sound_file){ file, SOUND_VORBIS, vorbis_seconds(in, rate), rate };
    } else if (holds(in, 0, "fLaC")) {
        int rate = (int)(big(in, 18, 3) >> 4);
        *out = (sound_file){ file, SOUND_FLAC, flac_seconds(in, rate), rate };
    } else {
        *out = (sound_file){ file, SOUND_MP3 };
        out->seconds = mp3_seconds(in, &out->mp3_frame);
    }
    if (out->seconds < 0) {
        return diag_fail(err, NOWHERE, "it is not a whole WAV, Ogg Vorbis, MP3 or FLAC file");
    }
    return out->seconds <= LONGEST_SECONDS ||
           diag_fail(err, NOWHERE, "it is longer than the limit of %d minutes for a sound",
                     LONGEST_SECONDS / 60);
}
