#include "engine/core/random.h"

static uint64_t rotate(uint64_t bits, int places)
{
    return bits << places | bits >> (64 - places);
}

uint64_t random_bits(random_stream *stream)
{
    uint64_t *s = stream->state;
    uint64_t result = rotate(s[1] * 5, 7) * 9;
    uint64_t shifted = s[1] << 17;
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= shifted;
    s[3] = rotate(s[3], 45);
    return result;
}

random_stream random_seeded(uint64_t seed, uint64_t more)
{
    random_stream stream = { { seed, 0xff, more } }; // A state of all zeroes would stay so.
    for (int i = 0; i < 16; i++) {
        random_bits(&stream); // Seeds that are alike start alike.
    }
    return stream;
}

double random_fraction(random_stream *stream)
{
    return (double)(random_bits(stream) >> 11) * 0x1p-53;
}

uint64_t random_up_to(random_stream *stream, uint64_t most)
{
    uint64_t mask = most ? UINT64_MAX >> __builtin_clzll(most) : 0;
    for (;;) {
        uint64_t drawn = random_bits(stream) & mask;
        if (drawn <= most) {
            return drawn;
        }
    }
}
