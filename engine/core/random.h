// Seeded random numbers: Blackman and Vigna's xoshiro256**.
#pragma once

#include <stdint.h>

typedef struct random_stream {
    uint64_t state[4];
} random_stream;

random_stream random_seeded(uint64_t seed, uint64_t more);
uint64_t random_bits(random_stream *stream);
// From 0 up to 1, which it never reaches.
double random_fraction(random_stream *stream);
// From 0 to `most`, each as likely as the next.
uint64_t random_up_to(random_stream *stream, uint64_t most);
