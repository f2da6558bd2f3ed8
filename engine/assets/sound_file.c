#include "engine/assets/sound_file.h"

#include "engine/assets/peek.h"

// Decoded, this is about 600 MB.
enum { LONGEST_SECONDS = 3600 };

// Each function whose name ends in _seconds gives a length, or -1 for a broken file.

static double wav_seconds(file_data in)
{
    uint64_t bytes_a_second = 0;
    for (uint64_t at = 12; at + 8 <= in.size;) {
        uint64_t size = peek_little(in, at + 4, 4);
        if (peek_is(in, at, "fmt ") && peek_little(in, at + 10, 2) && peek_little(in, at + 12, 4)) {
            bytes_a_second = peek_little(in, at + 16, 4);
        } else if (peek_is(in, at, "data") && bytes_a_second) {
            return min_of((double)size, (double)(in.size - at - 8)) / (double)bytes_a_second;
        }
        at += 8 + size + (size & 1);
    }
    return -1;
}

static double vorbis_seconds(file_data in, int rate)
{
    int64_t samples = 0;
    for (size_t at = 0; peek_is(in, at, "OggS");) {
        int64_t position =
            (int64_t)((uint64_t)peek_little(in, at + 10, 4) << 32 | peek_little(in, at + 6, 4));
        size_t segments = peek_byte(in, at + 26);
        size_t size = 27 + segments;
        for (size_t i = 0; i < segments; i++) {
            size += peek_byte(in, at + 27 + i);
        }
        at += size;
        samples = at <= in.size && position > samples ? position : samples;
    }
    return rate && samples ? (double)samples / (double)rate : -1;
}

static double flac_seconds(file_data in, int rate)
{
    uint64_t samples = (uint64_t)(peek_byte(in, 21) & 15) << 32 | peek_big(in, 22, 4);
    return rate && samples ? (double)samples / (double)rate : -1;
}

// The size of the layer 3 frame with this header, or 0 if it is none.
static size_t mp3_frame(uint32_t header, double *seconds)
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

static double mp3_seconds(file_data in, file_data *first_frame)
{
    size_t at = 0;
    if (peek_is(in, 0, "ID3")) {
        for (size_t i = 6; i < 10; i++) {
            at = at << 7 | (peek_byte(in, i) & 127);
        }
        for (at += 10; at < in.size && !in.bytes[at];) {
            at++;
        }
    }
    double seconds = 0;
    for (size_t size = 1; size; at += size) {
        size = mp3_frame(peek_big(in, at, 4), &seconds);
        if (size && !first_frame->size) {
            *first_frame = (file_data){ in.bytes + at, size };
        }
    }
    return seconds > 0 ? seconds : -1;
}

bool sound_file_probe(file_data file, sound_file *out, diag *err)
{
    if (peek_is(file, 0, "RIFF") && peek_is(file, 8, "WAVE")) {
        *out = (sound_file){ file, SOUND_WAV, wav_seconds(file) };
    } else if (peek_is(file, 0, "OggS")) {
        int rate = peek_is(file, 28, "\x01vorbis") && !peek_byte(file, 43)
                       ? (int)peek_little(file, 40, 3)
                       : 0;
        *out = (sound_file){ file, SOUND_VORBIS, vorbis_seconds(file, rate), rate };
    } else if (peek_is(file, 0, "fLaC")) {
        int rate = (int)(peek_big(file, 18, 3) >> 4);
        *out = (sound_file){ file, SOUND_FLAC, flac_seconds(file, rate), rate };
    } else {
        *out = (sound_file){ file, SOUND_MP3 };
        out->seconds = mp3_seconds(file, &out->mp3_frame);
    }
    if (out->seconds < 0) {
        return diag_fail(err, NOWHERE, "it is not a whole WAV, Ogg Vorbis, MP3 or FLAC file");
    }
    return out->seconds <= LONGEST_SECONDS ||
           diag_fail(err, NOWHERE, "it is longer than the limit of %d minutes for a sound",
                     LONGEST_SECONDS / 60);
}
