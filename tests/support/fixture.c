#include "tests/support/fixture.h"

#include "engine/media/font_raster.h"
#include "engine/media/image_file.h"

fixture fixture_create(void)
{
    return (fixture){ test_folder_create() };
}

void fixture_destroy(fixture *f)
{
    game_destroy(f->g);
    project_close(f->source);
    test_folder_destroy(&f->folder);
}

void fixture_write_image(const fixture *f, const char *name, int width, int height,
                         const color *pixels)
{
    char full[FILE_PATH_SIZE];
    diag err;
    snprintf(full, sizeof full, "%s/%s", f->folder.path, name);
    assert_ok(image_save_png(&(image){ width, height, pixels }, full, &err), &err);
}

void fixture_copy(const fixture *f, const char *folder, const char *name)
{
    char full[FILE_PATH_SIZE];
    arena *memory = arena_create(1 << 20);
    file_data file;
    diag err;
    snprintf(full, sizeof full, "%s/%s/%s", SOURCE_ROOT, folder, name);
    assert_ok(file_read(full, name, memory, &file, &err), &err);
    test_folder_write_bytes(&f->folder, name, file.bytes, file.size);
    arena_destroy(memory);
}

void fixture_borrow(const fixture *f, const char *name)
{
    fixture_copy(f, "tests/games/engine/assets", name);
}

bool fixture_open(fixture *f, const char *settings)
{
    char text[1024];
    snprintf(text, sizeof text, "{%s'start':'start.json'}", settings);
    test_folder_write(&f->folder, "game.json", text);
    f->source = project_open(&(assets_desc){ f->folder.path, image_decode, .fonts = font_raster() },
                             &f->err);
    f->g = f->source ? game_create(f->source, NULL, &f->err) : NULL;
    return f->g && vm_create(f->g, &(vm_desc){ 0 }, &f->err);
}

bool fixture_try_load(fixture *f, const char *scene)
{
    if (!f->g && !fixture_open(f, "")) {
        return false;
    }
    bool ok = game_load(f->g, test_json(assets_space(f->source->cache), scene), &f->err);
    f->w = game_top(f->g)->w;
    return ok;
}

void fixture_load(fixture *f, const char *scene)
{
    assert_ok(fixture_try_load(f, scene), &f->err);
}

void fixture_step(fixture *f, int ticks)
{
    static const input_frame nothing_held;
    for (int i = 0; i < ticks; i++) {
        assert_ok(game_tick(f->g, &nothing_held, &f->err), &f->err);
    }
}
