// Memory runs out at each allocation in turn, while a small game loads and ticks.
#include "tests/support/fixture.h"

#include <cJSON.h>
#include <stdlib.h>
#include <unistd.h>

#include "engine/media/font_raster.h"
#include "engine/media/image_file.h"

static int64_t allowance = INT64_MAX; // How many more allocations succeed.

// An arena refuses this size in just the way that it does when it is full.
static size_t rationed(size_t old_size, size_t size)
{
    return size > old_size && allowance-- <= 0 ? SIZE_MAX / 2 : size;
}

// NOLINTBEGIN: the linker chooses these names.
void *__real_arena_alloc(arena *memory, size_t size);
void *__real_arena_resize(arena *memory, void *block, size_t old_size, size_t new_size);
void *__real_arena_try_resize(arena *memory, void *block, size_t old_size, size_t new_size);
void *__wrap_arena_alloc(arena *memory, size_t size);
void *__wrap_arena_resize(arena *memory, void *block, size_t old_size, size_t new_size);
void *__wrap_arena_try_resize(arena *memory, void *block, size_t old_size, size_t new_size);
char *__wrap_arena_copy_text(arena *memory, const char *text);

void *__wrap_arena_alloc(arena *memory, size_t size)
{
    // An arena's first block comes out of the pages that it was made with.
    return __real_arena_alloc(memory, arena_live_bytes(memory) ? rationed(0, size) : size);
}

void *__wrap_arena_resize(arena *memory, void *block, size_t old_size, size_t new_size)
{
    return __real_arena_resize(memory, block, old_size, rationed(old_size, new_size));
}

void *__wrap_arena_try_resize(arena *memory, void *block, size_t old_size, size_t new_size)
{
    return __real_arena_try_resize(memory, block, old_size, rationed(old_size, new_size));
}

char *__wrap_arena_copy_text(arena *memory, const char *text)
{
    return memcpy(__wrap_arena_alloc(memory, strlen(text) + 1), text, strlen(text) + 1);
}
// NOLINTEND

static void *rationed_malloc(size_t size)
{
    return allowance-- > 0 ? malloc(size) : NULL;
}

static const char script[] =
    "local S = {}\n"
    "function S:start()\n"
    "  self:coroutine(function() wait(); audio.play('beep.ogg'); audio.music('sweep.ogg') end)\n"
    "  self:tween(self.transform, { x = 9 }, 1)\n"
    "  self:on('hit', function() world.spawn('ball.json') end)\n"
    "end\n"
    "function S:update()\n"
    "  events.emit('hit'); nav.path(8, 8, 56, 8); physics.raycast(0, 0, 9, 90)\n"
    "  save.write('a', { game.tick }); save.read('a')\n"
    "  if game.tick == 2 then scene.push('start.json') end\n"
    "end\n"
    "function S:draw() draw.text('hi', 0, 0) end\n"
    "return S";

static fixture small_game(void)
{
    fixture f = fixture_create();
    static const char *const borrowed[] = { "strip.png", "beep.ogg", "sweep.ogg" };
    for (int i = 0; i < COUNT_OF(borrowed); i++) {
        fixture_borrow(&f, borrowed[i]);
    }
    test_folder_write(
        &f.folder, "game.json",
        "{'start':'start.json','actions':{'jump':['key:Z']},'components':{'hp':{'now':3}}}");
#ifdef ENGINE_HAS_EXPAT
    test_folder_write(&f.folder, "map.json", "{'tilemap':{'map':'m.tmx'}}");
    test_folder_write(
        &f.folder, "m.tmx",
        "<map orientation='orthogonal' width='1' height='1' tilewidth='4' tileheight='4'>"
        "<objectgroup name='a'><object id='1' x='1' y='1'/></objectgroup></map>");
#else
    test_folder_write(&f.folder, "map.json", "{}");
#endif
    test_folder_write(&f.folder, "s.lua", script);
    test_folder_write(&f.folder, "ball.json",
                      "{'tags':['ball'],'sprite':{'image':'strip.png'},'collider':{},'body':{}}");
    test_folder_write(&f.folder, "start.json",
                      "{'entities':[{'name':'a','scripts':['s.lua'],'particles':{'rate':600}},"
                      "{'prefab':'ball.json','joint':{}},{'widget':{'type':'button','text':'Go'}},"
                      "{'prefab':'map.json'},{'tilemap':{'rows':['....','####'],"
                      "'tileset':{'tile_size':16,'tiles':{'#':{'collision':'solid'}}}}}]}");
    return f;
}

static bool play(void *context, diag *err)
{
    game *g = context;
    bool ok = vm_create(g, &(vm_desc){ 0 }, err) && game_load(g, &VALUE_OF_TEXT("start.json"), err);
    for (int i = 0; ok && i < 4; i++) {
        ok = game_tick(g, &(input_frame){ 0 }, err);
    }
    return ok;
}

static bool play_with(fixture *f, int64_t allocations)
{
    project *source = project_open_bare(
        &(assets_desc){ f->folder.path, image_decode, .fonts = font_raster() }, &f->err);
    assert_ok(source, &f->err);
    allowance = allocations;
    game *g = project_read(source, &f->err) ? game_create(source, NULL, &f->err) : NULL;
    bool ok = g && game_guard(g, play, g, &f->err);
    allowance = INT64_MAX;
    game_destroy(g);
    project_close(source);
    return ok;
}

static int next_descriptor(void)
{
    int descriptor = dup(STDOUT_FILENO);
    close(descriptor);
    return descriptor;
}

// Under the sanitizer, this finds leaks of the libraries' memory too.
TEST(running_out_anywhere_names_the_limit_and_leaves_no_file_open)
{
    cJSON_InitHooks(&(cJSON_Hooks){ rationed_malloc, free });
    fixture f = small_game();
    assert_ok(play_with(&f, INT64_MAX), &f.err);
    int descriptor = next_descriptor(), allocations = 0;
    for (; !play_with(&f, allocations); allocations++) {
        assert_contains(f.err.message, "memory");
        assert_contains(f.err.message, "limit");
        assert_int_equal(next_descriptor(), descriptor);
    }
    assert_true(allocations > 1000);
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(running_out_anywhere_names_the_limit_and_leaves_no_file_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
