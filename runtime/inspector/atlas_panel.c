// The atlas's pages, and where each image lies on them.
#include "runtime/inspector/panels.h"

#include "engine/render/atlas.h"

static void show_page(inspector *in, const atlas *pages, int index)
{
    gui *ui = &in->ui;
    const atlas_page *page = &pages->pages.items[index];
    im_text(FAINT_INK, gui_format(ui, "Page %d of %d: %d by %d. Draw calls in the last frame: %d.",
                                  index + 1, pages->pages.count, page->width, page->height,
                                  renderer_draw_calls(ui->output)));
    double scale = min_of(im_room().width / page->width, ui->scale);
    im_area area = im_blank(gui_format(ui, "page %d", index + 1),
                            (vec2){ page->width * scale, page->height * scale });
    im_draw_box(area.place, WELL_FILL, true);
    for (int id = 1; id < pages->images.count; id++) {
        const atlas_image *one = &pages->images.items[id];
        if (!one->pixels || one->page != index) {
            continue;
        }
        rect box = { area.place.x + one->x * scale, area.place.y + one->y * scale,
                     one->width * scale, one->height * scale };
        vec2 corners[4];
        draw_space_box(&(draw_space){ { box.x, box.y }, { 1, 0 }, { 0, 1 } }, (vec2){ 0 },
                       (vec2){ box.width, box.height }, corners);
        im_draw_image((uint32_t)id, corners, (rect){ 0, 0, one->width, one->height }, COLOR_WHITE);
        bool hovered = area.hovered && rect_holds(box, ui->input.pointer);
        im_draw_box(box, hovered ? ACCENT : (color){ 255, 255, 255, 40 }, false);
        im_tip(hovered
                   ? gui_format(ui, "%s: %d by %d", assets_path(in->p->source->cache, (asset_id)id),
                                one->width, one->height)
                   : NULL);
    }
}

void atlas_panel_show(inspector *in)
{
    const atlas *pages = renderer_atlas(in->ui.output);
    im_begin_scroller("pages", 0);
    for (int i = 0; i < pages->pages.count; i++) {
        show_page(in, pages, i);
    }
    im_end_scroller();
}
