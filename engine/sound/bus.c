#include "engine/sound/bus.h"

#include "engine/core/array.h"
#include "engine/core/hash.h"

static const bus usual = {
    .volume = 1,
    .voices = VOICE_LIMIT,
    .duck = { .volume = 0.3, .attack = 0.05, .release = 0.4, .gain = 1, .floor = 1 },
};

void buses_start(bus_table *buses)
{
    *buses = (bus_table){ { usual, usual }, 2 };
    strcpy(buses->items[BUS_EFFECTS].name, "effects");
    strcpy(buses->items[BUS_MUSIC].name, "music");
}

bool sound_name_read(const value *name, const char *what, char out[SOUND_NAME_SIZE], diag *err)
{
    const char *text;
    if (!value_read_text(name, what, &text, err)) {
        return false;
    }
    size_t length = strlen(text);
    if (length == 0 || length >= SOUND_NAME_SIZE) {
        return diag_fail(err, name->at, "%s must have from 1 to %d bytes, got '%s'", what,
                         SOUND_NAME_SIZE - 1, text);
    }
    memcpy(out, text, length + 1);
    return true;
}

static int index_of(const bus_table *buses, const char *name)
{
    int index = buses->count - 1;
    while (index >= 0 && strcmp(buses->items[index].name, name) != 0) {
        index--;
    }
    return index;
}

bool buses_find(const bus_table *buses, const value *name, int *out, diag *err)
{
    const char *text;
    if (!value_read_text(name, "the name of a bus", &text, err)) {
        return false;
    }
    int index = index_of(buses, text);
    if (index >= 0) {
        *out = index;
        return true;
    }
    suggestion search = { text };
    for (int i = 0; i < buses->count; i++) {
        suggestion_offer(&search, buses->items[i].name);
    }
    diag_set(err, name->at, "there is no bus '%s'", text);
    return diag_suggest(err, &search);
}

// NULL on failure.
static bus *find_or_add(bus_table *buses, const value *name, diag *err)
{
    bus fresh = usual;
    if (!sound_name_read(name, "the name of a bus", fresh.name, err)) {
        return NULL;
    }
    int index = index_of(buses, fresh.name);
    if (index >= 0) {
        return &buses->items[index];
    }
    if (buses->count == BUS_LIMIT) {
        diag_set(err, name->at, "more buses than the limit of %d", BUS_LIMIT);
        return NULL;
    }
    buses->items[buses->count] = fresh;
    return &buses->items[buses->count++];
}

static bool read_duckers(const bus_table *buses, bus *target, const value *list, diag *err)
{
    if (!list || !value_expect_list(list, "duck.by", err)) {
        return !list;
    }
    target->duck.by = 0;
    for (int i = 0; i < list->count; i++) {
        int index = 0;
        if (!buses_find(buses, &list->items[i], &index, err)) {
            return false;
        }
        if (&buses->items[index] == target) {
            return diag_fail(err, list->items[i].at, "the bus '%s' cannot duck itself",
                             target->name);
        }
        target->duck.by |= 1u << index;
    }
    return true;
}

static bool read_options(const bus_table *buses, bus *target, const value *options, diag *err)
{
    static const char *const keys[] = { "volume", "voices", "duck", NULL };
    static const char *const duck_keys[] = { "by", "volume", "attack", "release", NULL };
    const value *duck = value_get(options, "duck");
    return value_expect_keys(options, "a bus", keys, err) &&
           value_option_number(options, "volume", 0, SOUND_LOUDEST, &target->volume, err) &&
           value_option_int(options, "voices", 1, VOICE_LIMIT, &target->voices, err) &&
           (!duck || value_expect_keys(duck, "duck", duck_keys, err)) &&
           read_duckers(buses, target, value_get(duck, "by"), err) &&
           value_option_number(duck, "volume", 0, 1, &target->duck.volume, err) &&
           value_option_number(duck, "attack", 0, 60, &target->duck.attack, err) &&
           value_option_number(duck, "release", 0, 60, &target->duck.release, err);
}

bool buses_define(bus_table *buses, const value *name, const value *options, diag *err)
{
    bus_table edited = *buses;
    bus *target = find_or_add(&edited, name, err);
    if (!target || !read_options(&edited, target, options, err)) {
        return false;
    }
    *buses = edited;
    return true;
}

bool buses_configure(bus_table *buses, const value *declared, diag *err)
{
    if (!declared || !value_expect_object(declared, "buses", err)) {
        return !declared;
    }
    // All are named first, since one may be ducked by a later one.
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < declared->count; i++) {
            const member *entry = &declared->members[i];
            value name = { VALUE_TEXT, .at = entry->at, .text = entry->key };
            bus *target = find_or_add(buses, &name, err);
            if (!target || (pass == 1 && !read_options(buses, target, &entry->value, err))) {
                return false;
            }
        }
    }
    return true;
}

void bus_duck(bus *target, double volume, double seconds)
{
    ducking *duck = &target->duck;
    duck->hold_volume = duck->hold > 0 ? min_of(duck->hold_volume, volume) : volume;
    duck->hold = max_of(duck->hold, seconds);
}

static void advance(ducking *duck, bus_mask heard, double seconds)
{
    double goal =
        min_of(heard & duck->by ? duck->volume : 1, duck->hold > 0 ? duck->hold_volume : 1);
    duck->hold = duck->hold - seconds > TIME_TOLERANCE ? duck->hold - seconds : 0;
    if (goal < duck->gain) {
        duck->gain = max_of(duck->gain - (1 - goal) * seconds / max_of(duck->attack, 1e-9), goal);
        duck->floor = duck->gain;
    } else {
        double rise = (1 - duck->floor) * seconds / max_of(duck->release, 1e-9);
        duck->gain = min_of(duck->gain + rise, goal);
    }
}

void buses_advance(bus_table *buses, bus_mask heard, double seconds)
{
    for (int i = 0; i < buses->count; i++) {
        advance(&buses->items[i].duck, heard, seconds);
    }
}

static uint64_t hash_bus(const bus *one)
{
    const ducking *duck = &one->duck;
    const double numbers[] = { one->volume,  one->voices,  duck->by,
                               duck->volume, duck->attack, duck->release,
                               duck->hold,   duck->gain,   duck->hold_volume };
    return hash_numbers(HASH_START, numbers, COUNT_OF(numbers));
}

uint64_t buses_hash(uint64_t hash, const bus_table *buses)
{
    uint64_t untouched = hash_bus(&usual);
    for (int i = 0; i < buses->count; i++) {
        uint64_t own = hash_bus(&buses->items[i]);
        if (own != untouched || i > BUS_EFFECTS) {
            hash = hash_integer(hash_text(hash, buses->items[i].name), own);
        }
    }
    return hash;
}
