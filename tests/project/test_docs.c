// Follows the tutorial as a reader would, and checks the syntax of every example in the manual.
//
// In the tutorial, a block with a path after its language is that whole file; or, if the language
// is `diff`, one change to it. Each heading begins a step.
#include "tests/support/shell.h"

#include <lauxlib.h>

#include "engine/core/files.h"
#include "engine/core/json.h"

#define TUTORIAL "docs/tutorial.md"

// A fenced block. The words after its opening fence are its language and its path.
typedef struct block {
    char language[16], path[128];
    const char *text;
    int line, step;
} block;

typedef struct page {
    block *blocks;
    int count;
} page;

static const char *read_text(const char *root, const char *path, scratch *space)
{
    char full[FILE_PATH_SIZE];
    file_data file = { "" };
    diag err;
    assert_ok(file_locate(root, path, full, &err) &&
                  file_read(full, path, space->memory, &file, &err),
              &err);
    return file.bytes;
}

static const char *next_line(const char *line)
{
    line += strcspn(line, "\n");
    return *line ? line + 1 : line;
}

static page read_page(const char *name, scratch *space)
{
    const char *text = read_text(SOURCE_ROOT, name, space);
    page result = { scratch_new(space, block, strlen(text) / strlen("```\n```") + 1) };
    block *open = NULL;
    int number = 1, step = 0;
    for (const char *line = text; *line; line = next_line(line), number++) {
        const char *words = line + strspn(line, " ");
        if (strncmp(words, "```", 3) != 0) {
            step += !open && line[0] == '#';
        } else if (open) {
            open->text = scratch_copy_text(space, open->text, (size_t)(line - open->text));
            open = NULL;
        } else {
            open = &result.blocks[result.count++];
            *open = (block){ .text = next_line(line), .line = number, .step = step };
            sscanf(words, "```%15[a-z]%*[ ]%127[^\n]", open->language, open->path);
        }
    }
    if (open) {
        fail_msg("%s:%d: this block never ends", name, open->line);
    }
    return result;
}

// The lines of a diff, less their marks and less those marked `omitted`.
static const char *side_of(const block *diff, char omitted, scratch *space)
{
    char *side = scratch_alloc(space, strlen(diff->text) + 1);
    for (const char *line = diff->text; *line; line = next_line(line)) {
        if (!strchr(" +-", line[0])) {
            fail_msg(TUTORIAL ":%d: each line must start with a space, + or -", diff->line);
        }
        if (line[0] != omitted) {
            strncat(side, line + 1, (size_t)(next_line(line) - line - 1));
        }
    }
    return side;
}

static const char *patched(const char *text, const block *diff, scratch *space)
{
    const char *before = side_of(diff, '+', space), *after = side_of(diff, '-', space);
    const char *place = strstr(text, before);
    if (!*before || !place || strstr(place + 1, before)) {
        fail_msg(TUTORIAL ":%d: this must fit exactly one place in %s", diff->line, diff->path);
        return text;
    }
    size_t size = strlen(text) + strlen(after) + 1;
    char *result = scratch_alloc(space, size);
    snprintf(result, size, "%.*s%s%s", (int)(place - text), text, after, place + strlen(before));
    return result;
}

// Whether the step had any file.
static bool follow_step(const fixture *f, const page *tutorial, int step, scratch *space)
{
    bool changed = false;
    for (int i = 0; i < tutorial->count; i++) {
        const block *b = &tutorial->blocks[i];
        if (b->step == step && b->path[0]) {
            const char *text = strcmp(b->language, "diff") == 0
                                   ? patched(read_text(f->folder.path, b->path, space), b, space)
                                   : b->text;
            test_folder_write_bytes(&f->folder, b->path, text, strlen(text));
            changed = true;
        }
    }
    return changed;
}

TEST(the_tutorial_runs_at_each_step_and_ends_as_snake)
{
    scratch space = { arena_create(1 << 26) };
    fixture f = fixture_create();
    page tutorial = read_page(TUTORIAL, &space);
    assert_true(tutorial.count > 0);
    for (int step = 0; step <= tutorial.blocks[tutorial.count - 1].step; step++) {
        if (follow_step(&f, &tutorial, step, &space)) {
            shell_expect(&f, "run . --headless --ticks 240 && echo played", 0, "played\n");
        }
    }
    shell_expect(&f, "run test .", 0, "1 passed, 0 failed");
    // The tutorial leaves out just these two files.
    shell_expect(&f,
                 "diff -ru -x README.md -x rules_test.lua . '" SOURCE_ROOT "/games/snake' && "
                 "echo identical",
                 0, "identical\n");
    fixture_destroy(&f);
    arena_destroy(space.memory);
}

static bool lua_compiles(const char *text, diag *err)
{
    lua_State *lua = luaL_newstate();
    bool compiled = luaL_loadbufferx(lua, text, strlen(text), "=example", "t") == LUA_OK ||
                    diag_fail(err, NOWHERE, "%s", lua_tostring(lua, -1));
    lua_close(lua);
    return compiled;
}

// An example may be some members of an object, without its braces.
static bool json_parses(const char *text, scratch *space, diag *err)
{
    if (json_parse(text, strlen(text), "example", space, err)) {
        return true;
    }
    size_t size = strlen(text) + sizeof "{\n}";
    char *object = scratch_alloc(space, size);
    snprintf(object, size, "{%s\n}", text);
    diag whole = *err;
    if (json_parse(object, strlen(object), "example", space, err)) {
        return true;
    }
    if (strchr("{[", text[0])) {
        *err = whole;
    }
    return false;
}

// Prints each faulty example, and gives their number.
static int check_examples(const char *name, scratch *space)
{
    page manual = read_page(name, space);
    int faults = 0;
    for (int i = 0; i < manual.count; i++) {
        const block *b = &manual.blocks[i];
        bool is_json = strcmp(b->language, "json") == 0 || strcmp(b->language, "jsonc") == 0;
        diag err;
        if ((is_json && !json_parses(b->text, space, &err)) ||
            (strcmp(b->language, "lua") == 0 && !lua_compiles(b->text, &err))) {
            print_error("%s:%d: this example is not valid %s\n", name, b->line, b->language);
            diag_print(&err, stderr);
            faults++;
        }
    }
    return faults;
}

TEST(every_example_is_valid_lua_or_json)
{
    scratch space = { arena_create(1 << 26) };
    diag err;
    assert_false(lua_compiles("if x then", &err) || json_parses("\"a\": 1 2", &space, &err));
    int count;
    const char **names = file_list(SOURCE_ROOT, "docs", ".md", &space, &count);
    assert_true(count > 0);
    int faults = check_examples("README.md", &space);
    for (int i = 0; i < count; i++) {
        faults += check_examples(names[i], &space);
    }
    assert_int_equal(faults, 0);
    arena_destroy(space.memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tutorial_runs_at_each_step_and_ends_as_snake),
        cmocka_unit_test(every_example_is_valid_lua_or_json),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
