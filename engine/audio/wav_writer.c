#include "engine/audio/wav_writer.h"

#include "engine/media/sound_decode.h"

enum { FRAME_SIZE = 4, HEADER_REST = 36 };

static void put(FILE *out, uint32_t number, int size)
{
    for (int i = 0; i < size; i++) {
        putc_unlocked((int)(number >> (8 * i) & 255), out);
    }
}

static void write_header(FILE *out, uint64_t frames)
{
    // Readers take the largest size to mean "until the file ends".
    uint32_t size = (uint32_t)min_of((double)frames * FRAME_SIZE, UINT32_MAX - HEADER_REST);
    fputs("RIFF", out);
    put(out, size + HEADER_REST, 4);
    fputs("WAVEfmt ", out);
    put(out, 16, 4); // The size of what follows.
    put(out, 1, 2);  // Plain PCM.
    put(out, 2, 2);  // Channels.
    put(out, SOUND_RATE, 4);
    put(out, SOUND_RATE * FRAME_SIZE, 4);
    put(out, FRAME_SIZE, 2);
    put(out, 16, 2); // Bits in a sample.
    fputs("data", out);
    put(out, size, 4);
}

bool wav_writer_open(wav_writer *writer, const char *path, diag *err)
{
    *writer = (wav_writer){ file_create(path, err), path };
    if (writer->out) {
        write_header(writer->out, UINT32_MAX);
    }
    return writer->out != NULL;
}

void wav_writer_add(wav_writer *writer, const int16_t *frames, int count)
{
    for (int i = 0; i < 2 * count; i++) {
        put(writer->out, (uint16_t)frames[i], 2);
    }
    writer->frames += (uint64_t)count;
}

bool wav_writer_close(wav_writer *writer, diag *err)
{
    if (fseek(writer->out, 0, SEEK_SET) == 0) {
        write_header(writer->out, writer->frames);
    }
    return file_finish(writer->out, writer->path, err);
}
