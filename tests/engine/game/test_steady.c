// The linker sends this program's calls of malloc and its kin through the counters here.
#include "tests/support/test.h"

#include "bindings/vm.h"
#include "engine/media/image_decode.h"
#include "runtime/display.h"

static int heap_calls;

// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses): the linker's own names.
#define COUNTED(name, parameters, arguments) \
    void *__real_##name parameters;          \
    void *__wrap_##name parameters;          \
    void *__wrap_##name parameters           \
    {                                        \
        heap_calls++;                        \
        return __real_##name arguments;      \
    }
COUNTED(malloc, (size_t size), (size))
COUNTED(calloc, (size_t count, size_t size), (count, size))
COUNTED(realloc, (void *block, size_t size), (block, size))
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)

TEST(a_steady_tick_and_frame_call_no_malloc_and_grow_nothing)
{
    diag err;
    project *source =
        project_open(&(assets_desc){ SOURCE_ROOT "/games/platformer", image_decode }, &err);
    game *g = game_create(source, NULL, &err);
    display screen;
    assert_ok(vm_create(g, &(vm_desc){ 0 }, &err) &&
                  game_load(g, &VALUE_OF_TEXT("scenes/canopy.json"), &err) &&
                  display_open(&screen, source, RENDERER_CPU, NULL, &err),
              &err);
    size_t drawing = 0, playing = 0;
    for (int tick = 0; tick < 2400; tick++) {
        if (tick == 1200) {
            heap_calls = 0;
            drawing = arena_live_bytes(screen.memory);
            playing = arena_used_bytes(g->memory);
        }
        assert_ok(game_tick(g, &(input_frame){ 0 }, &err), &err);
        if (tick % 20 == 0) {
            display_capture(&screen, g);
        }
    }
    assert_int_equal(heap_calls, 0);
    assert_int_equal(arena_live_bytes(screen.memory), drawing);
    assert_true(arena_used_bytes(g->memory) < playing + playing / 8);
    display_close(&screen);
    game_destroy(g);
    project_close(source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_tick_and_frame_call_no_malloc_and_grow_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
