#include "engine/render/atlas.h"

#include "engine/core/sort.h"

// Samples are held inside each quad's source, so this gap guards only against rounding in a GPU.
enum { PADDING = 1 };

static size_t size_of(const atlas_image *placed)
{
    return sizeof(color) * (size_t)(placed->width * (placed->height + 1) + 2 * ATLAS_MARGIN);
}

static atlas_shelf *add_shelf(atlas *pages, int height)
{
    int page = 0;
    while (page < pages->pages.count &&
           pages->pages.items[page].used_height + height > ATLAS_PAGE_SIZE) {
        page++;
    }
    if (page == pages->pages.count) {
        array_push(pages->memory, &pages->pages, (atlas_page){ ATLAS_PAGE_SIZE, 1 });
    }
    atlas_shelf *shelf = array_add(pages->memory, &pages->shelves);
    atlas_page *chosen = &pages->pages.items[page];
    *shelf = (atlas_shelf){ page, chosen->used_height, height };
    chosen->used_height += height + PADDING;
    while (chosen->height < shelf->y + height) {
        chosen->height *= 2;
    }
    return shelf;
}

static void find_place(atlas *pages, atlas_image *placed)
{
    if (placed->width > ATLAS_PAGE_SIZE || placed->height > ATLAS_PAGE_SIZE) {
        placed->page = pages->pages.count;
        array_push(pages->memory, &pages->pages,
                   (atlas_page){ placed->width, placed->height, IMAGE_MAX_SIDE });
        return;
    }
    atlas_shelf *best = NULL;
    for (int i = 0; i < pages->shelves.count; i++) {
        atlas_shelf *shelf = &pages->shelves.items[i];
        bool fits =
            shelf->height >= placed->height && shelf->used_width + placed->width <= ATLAS_PAGE_SIZE;
        best = fits && (!best || shelf->height < best->height) ? shelf : best;
    }
    best = best ? best : add_shelf(pages, placed->height);
    placed->page = best->page;
    placed->x = best->used_width;
    placed->y = best->y;
    best->used_width += placed->width + PADDING;
}

static void pack(atlas *pages, const image *source, atlas_image *placed)
{
    *placed = (atlas_image){ .width = source->width, .height = source->height };
    placed->pixels = (color *)arena_alloc(pages->memory, size_of(placed)) + ATLAS_MARGIN;
    for (int i = 0; i < source->width * source->height; i++) {
        placed->pixels[i] = premultiply(source->pixels[i]);
    }
    find_place(pages, placed);
}

void atlas_update(atlas *pages, const assets *cache)
{
    int first = pages->images.count > 0 ? pages->images.count : 1;
    int end = (int)assets_count(cache) + 1;
    if (first == end) {
        return;
    }
    array_resize(pages->memory, &pages->images, end);
    size_t size = 2 * sizeof(sort_item) * (size_t)(end - first);
    sort_item *tallest_first = arena_alloc(pages->memory, size);
    int count = 0;
    for (asset_id id = (asset_id)first; id < (asset_id)end; id++) {
        if (assets_kind(cache, id) == ASSET_IMAGE) {
            tallest_first[count++] =
                (sort_item){ (uint64_t)(IMAGE_MAX_SIDE - assets_image(cache, id)->height), id };
        }
    }
    sort_items(tallest_first, tallest_first + count, count);
    for (int i = 0; i < count; i++) {
        asset_id id = tallest_first[i].index;
        pack(pages, assets_image(cache, id), &pages->images.items[id]);
    }
    arena_free(pages->memory, tallest_first, size);
}

void atlas_split(atlas *pages, const draw_list *list)
{
    batch *open = NULL;
    bool page_chosen = false; // Plain colour goes with any page.
    pages->batches.count = 0;
    int pass = 0;
    for (int i = 0; i < list->quads.count; i++) {
        const paint *fill = &list->quads.items[i].paint;
        int page = pages->images.items[fill->image].page;
        bool multiply = fill->blend == BLEND_MULTIPLY;
        for (; pass < list->passes.count && list->passes.items[pass].before <= i; pass++) {
            open = NULL;
        }
        if (!open || open->multiply != multiply || open->material != fill->material ||
            (fill->image && page_chosen && page != open->page)) {
            open = array_add(pages->memory, &pages->batches);
            *open = (batch){ .first = i, .material = fill->material, .multiply = multiply };
            page_chosen = false;
        }
        if (fill->image) {
            open->page = page;
            page_chosen = true;
        }
        open->count++;
    }
}

void atlas_free(atlas *pages)
{
    for (int i = 0; i < pages->images.count; i++) {
        const atlas_image *placed = &pages->images.items[i];
        if (placed->pixels) {
            arena_free(pages->memory, placed->pixels - ATLAS_MARGIN, size_of(placed));
        }
    }
    array_free(pages->memory, &pages->images);
    array_free(pages->memory, &pages->pages);
    array_free(pages->memory, &pages->shelves);
    array_free(pages->memory, &pages->batches);
}
