// What a game that was downloaded cannot do.
#include "tests/support/shell.h"

#include <stdlib.h>

static void expect_error(const char *update, const char *limits, const char *part)
{
    fixture f = shell_game(update);
    char settings[128];
    snprintf(settings, sizeof settings, "{'start':'s.json','limits':{%s}}", limits);
    test_folder_write(&f.folder, "game.json", settings);
    shell_expect(&f, "run . --headless --ticks 3", 1, part);
    fixture_destroy(&f);
}

TEST(every_runaway_meets_the_limit_of_time_at_its_own_line)
{
    static const char *const runaways[] = {
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "while true do xpcall(error, function() while true do end end) end",
        ("coroutine.wrap(function() local x <close> = setmetatable({}, { __close = function() "
         "while true do end end }); while true do end end)()"),
        "self:coroutine(function() while true do end end)",
        "pcall(string.find, ('a'):rep(60), ('a*'):rep(12) .. 'b')",
        "pcall(string.rep, '', 1 << 50)",
        "table.move({}, 1, 1 << 50, 2)",
        "table.insert(setmetatable({}, { __len = function() return 1 << 50 end }), 1, 1)",
        "while true do data.exists('s.lua'); save.list() end",
    };
    for (int i = 0; i < COUNT_OF(runaways); i++) {
        expect_error(runaways[i], "'script_seconds':0.05",
                     "s.lua:3: error: scripts ran past the limit of 0.05 seconds");
    }
}

TEST(running_out_of_memory_or_stack_is_an_error_with_a_line)
{
    const char *limits = "'memory_mb':64,'script_seconds':60";
    const char *memory = "s.lua:3: error: the game needs more memory than the limit of 64 MB";
    expect_error("local t; while true do pcall(function() t = { t } end) end", limits, memory);
    expect_error("pcall(string.rep, 'x', 1 << 30)", limits, memory);
    expect_error("while true do world.spawn({}) end", limits, memory);
    expect_error("local function f() return 1 + f() end f()", "", "s.lua:3: error: stack overflow");
    expect_error(
        "local last; for _ = 1, 20000 do local before = last; last = coroutine.create(function()\n"
        "local x <close> = setmetatable({}, { __close = function() assert(coroutine.close(before)) "
        "end })\n"
        "coroutine.yield() end); coroutine.resume(last) end; assert(coroutine.close(last))",
        limits, "coroutines close one another deeper than the limit");
}

TEST(a_finalizer_never_runs)
{
    fixture f = shell_game("local meta = {}; meta.__gc = function() while true do end end\n"
                           "setmetatable({}, meta); collectgarbage(); print('done')");
    shell_expect(&f, "run . --headless --ticks 1", 0, "done");
    fixture_destroy(&f);
}

TEST(no_path_leads_out_of_the_game)
{
    fixture f = shell_game(
        "for _, path in ipairs({ '../secret.lua', '/etc/passwd', 'link.lua', 'up/secret.lua' }) "
        "do\n"
        "assert(not pcall(data.text, path) and not data.exists(path))\n"
        "assert(not pcall(require, (path:gsub('%.lua', '')))) end\n"
        "assert(not pcall(require, 'compiled') and not load(data.text('compiled.lua')))\n"
        "assert(not save.read('link') and save.write('link', {})); print('held')");
    shell_expect(&f,
                 "mkdir in d; cp s.* game.json in; echo 'return 1' >secret.lua; ln -s .. in/up;"
                 "ln -s ../secret.lua in/link.lua; printf '\\033LuaT' >in/compiled.lua;"
                 "for end in '' .new .old; do ln -s ../secret.lua d/link.save$end; done;"
                 "run in --headless --ticks 1 --save-dir d && cat secret.lua",
                 0, "held\nreturn 1\n");
    test_folder_write(&f.folder, "game.json", "{'start':'s.json','id':'../up'}");
    shell_expect(&f, "run . --headless --ticks 1", 1, "id must be up to 64 letters");
    fixture_destroy(&f);
}

TEST(debians_libraries_work_unchanged)
{
    if (!getenv("CI") && !file_stamp_of("/usr/share/lua/5.3", "binaryheap.lua")) {
        skip();
    }
    fixture f = shell_game(
        "local json, inspect = require('dkjson'), require('inspect')\n"
        "local heap = require('binaryheap').minUnique()\n"
        "for name, rank in pairs({ b = 2, a = 3, c = 1 }) do heap:insert(rank, name) end\n"
        "local text = json.encode({ z = { 1.5, true }, first = heap:pop() })\n"
        "print(text, inspect(json.decode(text).z))");
    shell_expect(
        &f,
        "for name in dkjson inspect binaryheap; do cp /usr/share/lua/5.3/$name.lua .; done;"
        "run . --headless --ticks 1",
        0, "{\"first\":\"c\",\"z\":[1.5,true]}\t{ 1.5, true,");
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_runaway_meets_the_limit_of_time_at_its_own_line),
        cmocka_unit_test(running_out_of_memory_or_stack_is_an_error_with_a_line),
        cmocka_unit_test(a_finalizer_never_runs),
        cmocka_unit_test(no_path_leads_out_of_the_game),
        cmocka_unit_test(debians_libraries_work_unchanged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
