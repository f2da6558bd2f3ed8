#include "engine/game/replay.h"

#include <string.h>

static void put_start(replay *r)
{
    bytes_put_fixed(&r->notes, 1, RECORD_START);
    bytes_put_fixed(&r->notes, 8, (uint64_t)r->start.seed);
    bytes_put_fixed(&r->notes, 8, (uint64_t)r->start.date);
    bytes_put_text(&r->notes, r->start.scene);
    bytes_put_count(&r->notes, (uint64_t)r->part_count);
    for (int i = 0; i < r->part_count; i++) {
        bytes_put_text(&r->notes, r->part_names[i]);
    }
}

// Its text is borrowed from the reader.
static void take_start(byte_reader *in, replay *r)
{
    in->failed |= bytes_take_fixed(in, 1) != RECORD_START;
    r->start.seed = (int64_t)bytes_take_fixed(in, 8);
    r->start.date = (int64_t)bytes_take_fixed(in, 8);
    r->start.scene = bytes_take_text(in);
    uint64_t count = bytes_take_count(in);
    in->failed |= count > DIGEST_PART_LIMIT || fabs((double)r->start.date) > 1e15;
    r->part_count = in->failed ? 0 : (int)count;
    for (int i = 0; i < r->part_count; i++) {
        r->part_names[i] = bytes_take_text(in);
    }
}

// Copies the start and the names of `draft`.
static replay *create_like(arena *memory, const replay *draft)
{
    replay *r = arena_new(memory, replay);
    r->memory = r->notes.memory = r->steps.memory = memory;
    r->start = draft->start;
    r->start.scene = arena_copy_text(memory, draft->start.scene);
    for (; r->part_count < draft->part_count; r->part_count++) {
        r->part_names[r->part_count] = arena_copy_text(memory, draft->part_names[r->part_count]);
    }
    put_start(r);
    return r;
}

replay *replay_create(arena *memory, const replay_start *start, const world_context *context)
{
    replay draft = { .start = *start, .part_count = digest_part_count(context) };
    for (int i = 0; i < draft.part_count; i++) {
        draft.part_names[i] = digest_part_name(context, i);
    }
    return create_like(memory, &draft);
}

void replay_note(replay *r, const char *key, file_data data)
{
    const file_data *known = replay_find_note(r, key);
    if (known && known->size == data.size &&
        (data.size == 0 || memcmp(known->bytes, data.bytes, data.size) == 0)) {
        return;
    }
    char *copy = arena_alloc(r->memory, data.size + 1);
    file_data *kept = arena_new(r->memory, file_data);
    *kept = (file_data){ data.size ? memcpy(copy, data.bytes, data.size) : copy, data.size };
    map_put(r->memory, &r->noted, arena_copy_text(r->memory, key), kept);
    bytes_put_fixed(&r->notes, 1, RECORD_NOTE);
    bytes_put_text(&r->notes, key);
    bytes_put_block(&r->notes, data.bytes, data.size);
}

const file_data *replay_find_note(const replay *r, const char *key)
{
    return map_get(&r->noted, key);
}

const char *replay_next_key(const replay *r, size_t *offset)
{
    byte_reader in = { r->notes.bytes, r->notes.size, *offset };
    if (in.offset == 0) {
        take_start(&in, &(replay){ 0 });
    }
    bytes_take_fixed(&in, 1);
    const char *key = bytes_take_text(&in);
    bytes_take_block(&in);
    *offset = in.offset;
    return in.failed ? NULL : key;
}

static uint32_t bits_of(float number)
{
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static float take_float(byte_reader *in)
{
    uint32_t bits = (uint32_t)bytes_take_fixed(in, 4);
    float number;
    memcpy(&number, &bits, sizeof number);
    in->failed |= !isfinite(number);
    return number;
}

void replay_put_input(replay *r, const replay_cursor *at, const input_frame *before,
                      const input_frame *frame)
{
    r->cuts += replay_has_step(r, at);
    r->steps.size = at->offset;
    r->step_count = at->steps + 1;
    bool moved = before->mouse_x != frame->mouse_x || before->mouse_y != frame->mouse_y;
    bool alike = memcmp(before->levels, frame->levels, sizeof frame->levels) == 0;
    uint64_t changes = 0;
    for (int i = 0; !alike && i < CONTROL_COUNT; i++) {
        changes += before->levels[i] != frame->levels[i];
    }
    bytes_put_fixed(&r->steps, 1, RECORD_INPUT);
    bytes_put_count(&r->steps, changes << 1 | moved);
    for (int i = 0; !alike && i < CONTROL_COUNT; i++) {
        if (before->levels[i] != frame->levels[i]) {
            bytes_put_count(&r->steps, (uint64_t)i);
            bytes_put_fixed(&r->steps, 2, (uint16_t)frame->levels[i]);
        }
    }
    if (moved) {
        bytes_put_fixed(&r->steps, 4, bits_of(frame->mouse_x));
        bytes_put_fixed(&r->steps, 4, bits_of(frame->mouse_y));
    }
    if (frame->typed[0]) {
        bytes_put_fixed(&r->steps, 1, RECORD_TYPED);
        bytes_put_text(&r->steps, frame->typed);
    }
}

static void take_input(byte_reader *in, input_frame *frame)
{
    uint64_t changes = bytes_take_count(in);
    for (uint64_t left = changes >> 1; left > 0 && !in->failed; left--) {
        uint64_t control = bytes_take_count(in);
        in->failed |= control >= CONTROL_COUNT;
        frame->levels[in->failed ? 0 : control] = (int16_t)bytes_take_fixed(in, 2);
    }
    if (changes & 1) {
        frame->mouse_x = take_float(in);
        frame->mouse_y = take_float(in);
    }
    memset(frame->typed, 0, sizeof frame->typed);
    if (bytes_remain(in) && in->bytes[in->offset] == RECORD_TYPED) {
        in->offset++;
        const char *text = bytes_take_text(in);
        in->failed |= strlen(text) >= sizeof frame->typed;
        memcpy(frame->typed, text, in->failed ? 0 : strlen(text));
    }
}

void replay_take_input(const replay *r, replay_cursor *at, input_frame *frame)
{
    byte_reader in = { r->steps.bytes, r->steps.size, at->offset + 1 };
    take_input(&in, frame);
    at->offset = in.offset;
    at->steps++;
}

// The parts go in groups of 8: a byte with a bit for each whose mark has changed, and those marks.
void replay_put_digest(replay *r, const replay_cursor *at, const digest *state)
{
    bytes_put_fixed(&r->steps, 1, RECORD_DIGEST);
    bytes_put_fixed(&r->steps, 4, state->sums.plain);
    bytes_put_fixed(&r->steps, 4, state->sums.weighted);
    size_t group = 0;
    for (int i = 0; i < r->part_count; i++) {
        if (i % 8 == 0) {
            group = r->steps.size;
            bytes_put_fixed(&r->steps, 1, 0);
        }
        if (replay_mark(state->parts[i]) != at->marks[i]) {
            r->steps.bytes[group] |= 1 << i % 8;
            bytes_put_fixed(&r->steps, 2, replay_mark(state->parts[i]));
        }
    }
}

static void take_digest(byte_reader *in, int part_count, replay_cursor *at)
{
    at->sums.plain = (uint32_t)bytes_take_fixed(in, 4);
    at->sums.weighted = (uint32_t)bytes_take_fixed(in, 4);
    uint64_t changed = 0;
    for (int i = 0; i < part_count; i++) {
        changed = i % 8 == 0 ? bytes_take_fixed(in, 1) : changed >> 1;
        at->marks[i] = changed & 1 ? (uint16_t)bytes_take_fixed(in, 2) : at->marks[i];
    }
}

bool replay_take_digest(const replay *r, replay_cursor *at)
{
    byte_reader in = { r->steps.bytes, r->steps.size, at->offset };
    if (bytes_take_fixed(&in, 1) != RECORD_DIGEST) {
        return false;
    }
    take_digest(&in, r->part_count, at);
    at->offset = in.offset;
    return true;
}

replay *replay_parse(arena *memory, file_data records)
{
    byte_reader in = bytes_reader(records);
    replay draft = { 0 };
    take_start(&in, &draft);
    replay *r = create_like(memory, &draft);
    input_frame frame;
    replay_cursor at = { 0 };
    for (uint64_t last_of_step = 0; bytes_remain(&in);) {
        size_t start = in.offset;
        uint64_t kind = bytes_take_fixed(&in, 1);
        if (kind == RECORD_NOTE) {
            const char *key = bytes_take_text(&in);
            replay_note(r, key, bytes_take_block(&in));
            continue;
        }
        if (kind == RECORD_INPUT) {
            take_input(&in, &frame);
            r->step_count++;
        } else {
            in.failed |= kind != RECORD_DIGEST || last_of_step != RECORD_INPUT;
            take_digest(&in, r->part_count, &at);
        }
        bytes_put(&r->steps, in.bytes + start, in.offset - start);
        last_of_step = kind;
    }
    return in.failed || r->steps.size == 0 ? NULL : r;
}
