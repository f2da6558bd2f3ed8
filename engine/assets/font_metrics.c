// The offsets here are those of the OpenType specification.
#include "engine/assets/font_metrics.h"

#include <stdlib.h>
#include <string.h>

enum { LOOKUP_PAIR = 2, LOOKUP_EXTENSION = 9, X_ADVANCE_BIT = 4 };
// A damaged file could otherwise make the search for kerning last for minutes.
enum { MOST_LOOKUPS = 1024 };

// Whatever lies past the end of the file reads as 0.
static size_t u16(const font_metrics *m, size_t at)
{
    const uint8_t *bytes = (const uint8_t *)m->file.bytes;
    return at < m->file.size - 1 ? (size_t)bytes[at] << 8 | bytes[at + 1] : 0;
}

static int i16(const font_metrics *m, size_t at)
{
    return (int16_t)u16(m, at);
}

static size_t u32(const font_metrics *m, size_t at)
{
    return u16(m, at) << 16 | u16(m, at + 2);
}

static bool has_tag(const font_metrics *m, size_t at, const char tag[4])
{
    return at <= m->file.size - 4 && memcmp(m->file.bytes + at, tag, 4) == 0;
}

static size_t find_table(const font_metrics *m, const char *tag)
{
    size_t start = has_tag(m, 0, "ttcf") ? u32(m, 12) : 0;
    for (size_t i = 0; i < u16(m, start + 4); i++) {
        size_t entry = start + 12 + 16 * i;
        if (has_tag(m, entry, tag) && u32(m, entry + 8) < m->file.size &&
            u32(m, entry + 12) <= m->file.size - u32(m, entry + 8)) {
            return u32(m, entry + 8);
        }
    }
    return 0;
}

// Sorted records, each with a key of 2 or 4 bytes at `first + stride * index`.
typedef struct records {
    size_t first, count, stride, key_size;
} records;

// The index of the first record whose key is at least `key`, or the count.
static size_t search(const font_metrics *m, records list, size_t key)
{
    size_t low = 0, high = list.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        size_t at = list.first + middle * list.stride;
        if ((list.key_size == 2 ? u16(m, at) : u32(m, at)) < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Where the record with this very key is, or 0.
static size_t find_record(const font_metrics *m, records list, size_t key)
{
    size_t index = search(m, list, key);
    size_t at = list.first + index * list.stride;
    return index < list.count && (list.key_size == 2 ? u16(m, at) : u32(m, at)) == key ? at : 0;
}

// Where the range of glyphs that holds this one is, or 0. Coverages and classes both have these.
static size_t find_range(const font_metrics *m, size_t table, size_t glyph)
{
    size_t index = search(m, (records){ table + 6, u16(m, table + 2), 6, 2 }, glyph);
    size_t at = table + 4 + 6 * index;
    return index < u16(m, table + 2) && u16(m, at) <= glyph ? at : 0;
}

static size_t find_characters(const font_metrics *m, size_t cmap)
{
    size_t best = 0;
    for (size_t i = 0; cmap && i < u16(m, cmap + 2); i++) {
        size_t entry = cmap + 4 + 8 * i;
        size_t table = cmap + u32(m, entry + 4);
        bool unicode = u16(m, entry) == 0 || u16(m, entry) == 3;
        if (unicode && (u16(m, table) == 12 || (u16(m, table) == 4 && !best))) {
            best = table;
        }
    }
    return best;
}

static void add_pair_table(font_metrics *m, size_t lookup, size_t table)
{
    for (int i = 0; i < m->pair_table_count; i++) {
        if (m->pair_tables[i].table == table) {
            return;
        }
    }
    if (m->pair_table_count < FONT_PAIR_TABLE_LIMIT) {
        m->pair_tables[m->pair_table_count].lookup = lookup;
        m->pair_tables[m->pair_table_count++].table = table;
    }
}

static void add_lookup(font_metrics *m, size_t lookup)
{
    for (size_t i = 0; i < u16(m, lookup + 4) && i < FONT_PAIR_TABLE_LIMIT; i++) {
        size_t table = lookup + u16(m, lookup + 6 + 2 * i);
        if (u16(m, lookup) == LOOKUP_PAIR) {
            add_pair_table(m, lookup, table);
        } else if (u16(m, lookup) == LOOKUP_EXTENSION && u16(m, table + 2) == LOOKUP_PAIR) {
            add_pair_table(m, lookup, table + u32(m, table + 4));
        }
    }
}

static void find_pair_tables(font_metrics *m, size_t gpos)
{
    size_t features = gpos + u16(m, gpos + 6);
    size_t lookups = gpos + u16(m, gpos + 8);
    int seen = 0;
    for (size_t i = 0; gpos && i < u16(m, features); i++) {
        size_t entry = features + 2 + 6 * i;
        size_t feature = features + u16(m, entry + 4);
        size_t count = has_tag(m, entry, "kern") ? u16(m, feature + 2) : 0;
        for (size_t j = 0; j < count && seen < MOST_LOOKUPS; j++, seen++) {
            add_lookup(m, lookups + u16(m, lookups + 2 + 2 * u16(m, feature + 4 + 2 * j)));
        }
    }
}

bool font_metrics_read(file_data file, font_metrics *out, diag *err)
{
    font_metrics m = { file };
    if (file.size < 12 || !(has_tag(&m, 0, "\0\1\0\0") || has_tag(&m, 0, "OTTO") ||
                            has_tag(&m, 0, "true") || has_tag(&m, 0, "ttcf"))) {
        return diag_fail(err, NOWHERE, "it is not a TrueType or OpenType font");
    }
    size_t head = find_table(&m, "head"), hhea = find_table(&m, "hhea");
    size_t kern = find_table(&m, "kern");
    m.units_per_em = (int)u16(&m, head + 18);
    m.ascent = abs(i16(&m, hhea + 4));
    m.descent = abs(i16(&m, hhea + 6));
    m.line_gap = i16(&m, hhea + 8) > 0 ? i16(&m, hhea + 8) : 0;
    m.advances = find_table(&m, "hmtx");
    m.advance_count = (int)u16(&m, hhea + 34);
    m.characters = find_characters(&m, find_table(&m, "cmap"));
    if (!head || !hhea || !m.advances || m.units_per_em < 16 || m.advance_count == 0) {
        return diag_fail(err, NOWHERE, "this font is cut short or damaged");
    }
    if (!m.characters) {
        return diag_fail(err, NOWHERE, "this font has no table of Unicode characters");
    }
    find_pair_tables(&m, find_table(&m, "GPOS"));
    bool plain_pairs = kern && u16(&m, kern) == 0 && u16(&m, kern + 8) == 1;
    m.kern = plain_pairs && m.pair_table_count == 0 ? kern : 0;
    *out = m;
    return true;
}

int font_metrics_glyph(const font_metrics *m, uint32_t codepoint)
{
    size_t table = m->characters;
    if (u16(m, table) == 12) {
        size_t index = search(m, (records){ table + 20, u32(m, table + 12), 12, 4 }, codepoint);
        size_t group = table + 16 + 12 * index;
        bool found = index < u32(m, table + 12) && u32(m, group) <= codepoint;
        return found ? (uint16_t)(u32(m, group + 8) + codepoint - u32(m, group)) : 0;
    }
    size_t count = u16(m, table + 6) / 2;
    size_t index = search(m, (records){ table + 14, count, 2, 2 }, codepoint);
    size_t start = table + 16 + 2 * (count + index);
    size_t delta = start + 2 * count, range = delta + 2 * count;
    if (index == count || u16(m, start) > codepoint) {
        return 0;
    }
    size_t base =
        u16(m, range) ? u16(m, range + u16(m, range) + 2 * (codepoint - u16(m, start))) : codepoint;
    return base ? (uint16_t)(base + u16(m, delta)) : 0;
}

int font_metrics_advance(const font_metrics *m, int glyph)
{
    int entry = glyph < m->advance_count ? glyph : m->advance_count - 1;
    return (int)u16(m, m->advances + 4 * (size_t)entry);
}

// The glyph's number among those that a subtable covers, or -1.
static long coverage_of(const font_metrics *m, size_t table, size_t glyph)
{
    if (u16(m, table) == 1) {
        size_t at = find_record(m, (records){ table + 4, u16(m, table + 2), 2, 2 }, glyph);
        return at ? (long)(at - table - 4) / 2 : -1;
    }
    size_t range = find_range(m, table, glyph);
    return range ? (long)(u16(m, range + 4) + glyph - u16(m, range)) : -1;
}

static size_t class_of(const font_metrics *m, size_t table, size_t glyph)
{
    if (u16(m, table) == 1) {
        size_t index = glyph - u16(m, table + 2);
        return index < u16(m, table + 4) ? u16(m, table + 6 + 2 * index) : 0;
    }
    size_t range = find_range(m, table, glyph);
    return range ? u16(m, range + 4) : 0;
}

// The size of the values whose bits are set.
static size_t size_of_values(size_t format)
{
    return 2 * (size_t)__builtin_popcount((unsigned)format & 0xff);
}

// Where a subtable has the values for this pair, or 0.
static size_t find_pair(const font_metrics *m, size_t table, size_t left, size_t right)
{
    long covered = coverage_of(m, table + u16(m, table + 2), left);
    size_t size = size_of_values(u16(m, table + 4)) + size_of_values(u16(m, table + 6));
    if (covered < 0) {
        return 0;
    }
    if (u16(m, table) == 1) {
        size_t set = table + u16(m, table + 10 + 2 * (size_t)covered);
        size_t at = find_record(m, (records){ set + 2, u16(m, set), 2 + size, 2 }, right);
        return at ? at + 2 : 0;
    }
    size_t row = class_of(m, table + u16(m, table + 8), left);
    size_t column = class_of(m, table + u16(m, table + 10), right);
    return table + 16 + (row * u16(m, table + 14) + column) * size;
}

int font_metrics_kerning(const font_metrics *m, int left, int right)
{
    int sum = 0;
    size_t answered = 0; // In each lookup, only the first subtable to have the pair counts.
    for (int i = 0; i < m->pair_table_count; i++) {
        size_t table = m->pair_tables[i].table, lookup = m->pair_tables[i].lookup;
        size_t values = lookup == answered ? 0 : find_pair(m, table, (size_t)left, (size_t)right);
        size_t format = u16(m, table + 4);
        answered = values ? lookup : answered;
        if (values && format & X_ADVANCE_BIT) {
            sum += i16(m, values + size_of_values(format & (X_ADVANCE_BIT - 1)));
        }
    }
    records pairs = { m->kern + 18, m->kern ? u16(m, m->kern + 10) : 0, 6, 4 };
    size_t at = find_record(m, pairs, (size_t)left << 16 | (size_t)right);
    return at ? i16(m, at + 4) : sum;
}
