// Buses: groups of voices with one volume, a limit on their number, and ducking, which turns one
// bus down while another is heard.
#pragma once

#include "engine/core/value.h"

enum { BUS_LIMIT = 16, SOUND_NAME_SIZE = 32, VOICE_LIMIT = 64 };
enum { BUS_MUSIC, BUS_EFFECTS }; // These always exist.

#define SOUND_LOUDEST 16
#define SOUND_LONGEST_FADE 1e6

typedef uint32_t bus_mask; // A bit for each bus.

typedef struct ducking {
    bus_mask by;
    double volume;            // What a sound on one of those turns it down to.
    double attack, release;   // The seconds that it takes to go down, and to come back.
    double hold, hold_volume; // From bus_duck: the seconds left, and how far down.
    double gain, floor;       // Now, and at the bottom of the latest dip.
} ducking;

typedef struct bus {
    char name[SOUND_NAME_SIZE];
    double volume;
    int voices; // The most at once, besides music.
    ducking duck;
} bus;

typedef struct bus_table {
    bus items[BUS_LIMIT];
    int count;
} bus_table;

void buses_start(bus_table *buses);
// Reads "buses" of game.json, which may be NULL.
bool buses_configure(bus_table *buses, const value *declared, diag *err);
// Makes the bus unless it exists, and sets what `options` gives. A failure changes nothing.
bool buses_define(bus_table *buses, const value *name, const value *options, diag *err);
// The index of the bus that `name` names.
bool buses_find(const bus_table *buses, const value *name, int *out, diag *err);
// `heard` is the buses on which something is playing.
void buses_advance(bus_table *buses, bus_mask heard, double seconds);
// Buses that are as they start add nothing.
uint64_t buses_hash(uint64_t hash, const bus_table *buses);

// Turns it down for a while, at its own attack and release.
void bus_duck(bus *target, double volume, double seconds);

// Copies the name of a bus or a layer, if it fits.
bool sound_name_read(const value *name, const char *what, char out[SOUND_NAME_SIZE], diag *err);
