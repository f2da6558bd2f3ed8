#include "engine/core/sort.h"

#include <stdbool.h>
#include <string.h>

enum { FEW = 24 };

static void insertion_sort(sort_item *items, int count)
{
    for (int i = 1; i < count; i++) {
        sort_item item = items[i];
        int j = i;
        for (; j > 0 && items[j - 1].key > item.key; j--) {
            items[j] = items[j - 1];
        }
        items[j] = item;
    }
}

static void scatter_by_byte(const sort_item *from, sort_item *to, int count, int shift)
{
    int starts[257] = { 0 };
    for (int i = 0; i < count; i++) {
        starts[((from[i].key >> shift) & 255) + 1]++;
    }
    for (int i = 1; i < 256; i++) {
        starts[i] += starts[i - 1];
    }
    for (int i = 0; i < count; i++) {
        to[starts[(from[i].key >> shift) & 255]++] = from[i];
    }
}

void sort_items(sort_item *items, sort_item *spare, int count)
{
    if (count <= FEW) {
        insertion_sort(items, count);
        return;
    }
    // A radix sort, which passes over the bytes in which all keys agree.
    uint64_t varying = 0;
    bool ordered = true;
    for (int i = 1; i < count; i++) {
        varying |= items[i].key ^ items[0].key;
        ordered &= items[i - 1].key <= items[i].key;
    }
    sort_item *from = items;
    for (int shift = 0; !ordered && shift < 64; shift += 8) {
        if ((varying >> shift) & 255) {
            sort_item *to = from == items ? spare : items;
            scatter_by_byte(from, to, count, shift);
            from = to;
        }
    }
    if (from != items) {
        memcpy(items, from, sizeof *items * (size_t)count);
    }
}

uint64_t sort_key_of(double number)
{
    uint64_t bits;
    number += 0.0; // Turns -0 into 0.
    memcpy(&bits, &number, sizeof bits);
    // Negating keeps the zeroes at the end of a round number, which a radix sort passes over.
    return bits >> 63 ? 0 - bits : bits | UINT64_C(1) << 63;
}

// The gaps of a Shell sort shrink by about 2.25 times, down to 1.
static int next_gap(int gap)
{
    return gap == 1 ? 0 : gap < 5 ? 1 : (int)(gap / 2.25) | 1;
}

void sort_integers(uint64_t *items, int count)
{
    int ordered = 1;
    while (ordered < count && items[ordered - 1] <= items[ordered]) {
        ordered++;
    }
    for (int gap = ordered < count ? next_gap(count) : 0; gap > 0; gap = next_gap(gap)) {
        for (int i = gap; i < count; i++) {
            uint64_t item = items[i];
            int j = i;
            for (; j >= gap && items[j - gap] > item; j -= gap) {
                items[j] = items[j - gap];
            }
            items[j] = item;
        }
    }
}

void text_sort(const char **texts, int count)
{
    for (int gap = next_gap(count); gap > 0; gap = next_gap(gap)) {
        for (int i = gap; i < count; i++) {
            const char *text = texts[i];
            int j = i;
            for (; j >= gap && strcmp(texts[j - gap], text) > 0; j -= gap) {
                texts[j] = texts[j - gap];
            }
            texts[j] = text;
        }
    }
}

typedef struct merger {
    uint32_t *spare;
    sort_precedes_fn *precedes;
    void *context;
} merger;

static void merge_sort(const merger *m, uint32_t *items, int count)
{
    int half = count / 2;
    if (half == 0) {
        return;
    }
    merge_sort(m, items, half);
    merge_sort(m, items + half, count - half);
    if (count > 4 && !m->precedes(m->context, items[half], items[half - 1])) {
        return;
    }
    memcpy(m->spare, items, sizeof *items * (size_t)half);
    for (int left = 0, right = half, out = 0; left < half; out++) {
        bool overtakes = right < count && m->precedes(m->context, items[right], m->spare[left]);
        items[out] = overtakes ? items[right++] : m->spare[left++];
    }
}

void sort_stably(uint32_t *order, uint32_t *spare, int count, sort_precedes_fn *precedes,
                 void *context)
{
    for (int i = 0; i < count; i++) {
        order[i] = (uint32_t)i;
    }
    merge_sort(&(merger){ spare, precedes, context }, order, count);
}
