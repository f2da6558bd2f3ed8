#include "engine/core/pages.h"

#ifdef HAS_PAGES

#include <stdint.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "engine/core/attributes.h"

enum { SMALL_PAGES_SIZE = 4 << 20, PIECE_SIZE = 2 << 20, FAR_PLACES = 64 };

// Between the program and the libraries, where the system puts nothing of its own accord.
#define FIRST_FAR_PLACE (UINT64_C(1) << 45)
#define FAR_PLACE_SIZE (UINT64_C(1) << 39)

// At exactly `place`, unless that is NULL. It never replaces what is there.
static char *map_at(char *place, size_t size)
{
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    char *mapped = mmap(place, size, PROT_READ | PROT_WRITE, flags, -1, 0);
    if (mapped == MAP_FAILED) { // NOLINT(performance-no-int-to-ptr): the system's own constant.
        return NULL;
    }
    if (place && mapped != place) {
        munmap(mapped, size);
        return NULL;
    }
    return mapped;
}

static bool is_capped(int resource)
{
    struct rlimit cap;
    return getrlimit(resource, &cap) == 0 && cap.rlim_cur != RLIM_INFINITY;
}

// A large game touches more small pages in a tick than the processor can keep track of.
static void choose_page_size(const pages *span UNUSED)
{
#ifdef MADV_HUGEPAGE
    if (span->small) {
        madvise(span->start, span->size, MADV_NOHUGEPAGE);
    } else if (span->size > SMALL_PAGES_SIZE) {
        madvise(span->start + SMALL_PAGES_SIZE, span->size - SMALL_PAGES_SIZE, MADV_HUGEPAGE);
    }
#endif
}

static pages start_far_away(void)
{
    char *start = NULL;
    for (uint64_t i = 0; !start && SIZE_MAX > UINT32_MAX && i < FAR_PLACES; i++) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): it is a place, and no object.
        start = map_at((char *)(uintptr_t)(FIRST_FAR_PLACE + i * FAR_PLACE_SIZE), PIECE_SIZE);
    }
    return (pages){ start, PIECE_SIZE };
}

pages pages_reserve(size_t most)
{
    pages span = is_capped(RLIMIT_AS) || is_capped(RLIMIT_DATA) ? start_far_away() : (pages){ 0 };
    if (!span.start) {
        span = (pages){ map_at(NULL, most), most };
    }
    if (!span.start) {
        return start_far_away();
    }
    choose_page_size(&span);
    return span;
}

bool pages_extend(pages *span, size_t size)
{
    if (size <= span->size) {
        return true;
    }
    size_t more = (size - span->size + PIECE_SIZE - 1) / PIECE_SIZE * PIECE_SIZE;
    if (!map_at(span->start + span->size, more)) {
        return false;
    }
    span->size += more;
    choose_page_size(span);
    return true;
}

void pages_keep_small(pages *span)
{
    span->small = true;
    choose_page_size(span);
}

void pages_release(pages span)
{
    munmap(span.start, span.size);
}

#endif
