// Reads the measurements in a TrueType or OpenType file. Scripts can see them, so they come from
// the file's own whole numbers and not from a rasteriser, whose hinting differs between versions.
#pragma once

#include "engine/core/files.h"

// Kerning in further subtables is left out.
enum { FONT_PAIR_TABLE_LIMIT = 64 };

// Lengths are in the font's units, and places are offsets in its file, where 0 is none.
typedef struct font_metrics {
    file_data file;
    int units_per_em;
    int ascent, descent, line_gap; // None is negative.
    size_t characters;             // A subtable of cmap, in format 4 or 12.
    size_t advances;
    int advance_count;
    struct {
        size_t table, lookup;
    } pair_tables[FONT_PAIR_TABLE_LIMIT]; // From GPOS. Those of one lookup stand together.
    int pair_table_count;
    size_t kern; // The older form, for a font without those.
} font_metrics;

// Borrows `file`. Of a collection it takes the first font. The fault has no place.
bool font_metrics_read(file_data file, font_metrics *out, diag *err);

// These are safe on any file, however damaged. Glyph 0 stands for what the font lacks.
int font_metrics_glyph(const font_metrics *m, uint32_t codepoint);
int font_metrics_advance(const font_metrics *m, int glyph);
// What is added to the advance of `left` when `right` follows it.
int font_metrics_kerning(const font_metrics *m, int left, int right);
