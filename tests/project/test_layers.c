// Holds the includes to one direction.
#include "tests/support/test.h"

#include "engine/core/array.h"
#include "engine/core/files.h"

// Each may include only itself and those before it.
static const char *const layers[] = {
    "engine/core",    "engine/ecs",        "engine/assets",   "engine/input",     "engine/tilemap",
    "engine/physics", "engine/navigation", "engine/graphics", "engine/animation", "engine/sound",
    "engine/ui",      "engine/scene",      "engine/game",     "engine/media",     "engine/render",
    "engine/audio",   "bindings",          "runtime",
};

static int layer_of(const char *path)
{
    for (int i = 0; i < COUNT_OF(layers); i++) {
        if (strncmp(path, layers[i], strlen(layers[i])) == 0 && path[strlen(layers[i])] == '/') {
            return i;
        }
    }
    return -1;
}

// `target` starts at the include's quote or bracket.
static bool may_include(const char *path, const char *target)
{
    int own = layer_of(path);
    bool presents = own >= layer_of("engine/media/") && own != layer_of("bindings/");
    if (target[0] == '"') {
        return layer_of(target + 1) >= 0 && layer_of(target + 1) <= own;
    }
    if (strncmp(target, "<SDL", 4) == 0 || strncmp(target, "<time.h", 7) == 0) {
        return presents;
    }
    return (strncmp(target, "<lua", 4) != 0 && strncmp(target, "<laux", 5) != 0) ||
           own == layer_of("bindings/");
}

static int check_folder(const char *folder, const char *suffix, scratch *space)
{
    int count;
    const char **paths = file_list(SOURCE_ROOT, folder, suffix, space, &count);
    for (int i = 0; i < count; i++) {
        char full[FILE_PATH_SIZE];
        file_data file = { "" };
        diag err;
        assert_ok(file_locate(SOURCE_ROOT, paths[i], full, &err) &&
                      file_read(full, paths[i], space->memory, &file, &err),
                  &err);
        for (const char *line = file.bytes; (line = strstr(line, "#include ")); line++) {
            if (!may_include(paths[i], line + strlen("#include "))) {
                fail_msg("%s may not %.*s", paths[i], (int)strcspn(line, "\n"), line);
            }
        }
    }
    return count;
}

TEST(includes_point_one_way)
{
    assert_false(may_include("engine/ecs/a.c", "\"engine/game/game.h\"") ||
                 may_include("engine/game/a.c", "<SDL.h>") ||
                 may_include("engine/game/a.c", "<lua.h>"));
    scratch space = { arena_create(1 << 26) };
    const char *const roots[] = { "engine", "bindings", "runtime" };
    for (int i = 0; i < COUNT_OF(roots); i++) {
        assert_true(check_folder(roots[i], ".c", &space) > 0 &&
                    check_folder(roots[i], ".h", &space) > 0);
    }
    arena_destroy(space.memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(includes_point_one_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
