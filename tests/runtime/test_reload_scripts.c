#include "tests/support/studio.h"

static studio *open_with(const char *script, const char *library)
{
    studio *s = studio_create();
    test_folder_write(
        &s->f.folder, "s.json",
        "{'entities':[{'name':'a','scripts':['s.lua']},{'name':'b','prefab':'p.json'}]}");
    test_folder_write(&s->f.folder, "p.json", "{'scripts':['s.lua']}");
    test_folder_write(&s->f.folder, "s.lua", script);
    test_folder_write(&s->f.folder, "lib.lua", library);
    test_folder_write(&s->f.folder, "data.json", "{'n':1}");
    studio_open(s);
    return s;
}

TEST(functions_are_replaced_and_state_is_kept_unless_its_initial_value_was_edited)
{
    studio *s = open_with(
        "local S = { speed = 1, hits = 0, bag = { 1 } }\n"
        "local count, step, seen, luck = 0, 1, {}, math.random()\n"
        "TOTAL = 0\n"
        "function S:start() self.starts = (self.starts or 0) + 1; self.luck = luck end\n"
        "function S:update() count = count + step; TOTAL = TOTAL + 1; seen[#seen + 1] = 1\n"
        "  self.hits = self.hits + 1 end\n"
        "function S:tell() return 'old', count, #seen, self.luck == luck end\n"
        "return S",
        "");
    studio_play(s, 10);
    assert_lua(s, "a:tell()", "old 20 20 true");
    studio_tap(s, SDL_SCANCODE_F5);
    studio_edit(s, "p.json", "}", ",'properties':{'speed':9}}");
    studio_edit(s, "s.lua", "'old'", "'new'");
    assert_lua(s, "TOTAL, a.starts, a.hits, a:tell()", "20 1 10 new 20 20 true");
    studio_edit(s, "s.lua", "speed = 1, hits = 0, bag = { 1 }",
                "speed = 2, hits = 0, bag = { 5 }, extra = 3");
    studio_edit(s, "s.lua", "= 0, 1, {}", "= 0, 100, {}");
    studio_tap(s, SDL_SCANCODE_F7);
    assert_lua(s, "a.speed, b.speed, a.hits, a.bag[1], a.bag == b.bag, b.extra, a:tell()",
               "2 9 11 5 false 3 new 220 22 true");
    studio_edit(s, "s.lua", "= 0, 100", "= 7, 100");
    studio_edit(s, "s.lua", "function S:update()",
                "function S:late_update() self.late = true end function S:idle()");
    studio_tap(s, SDL_SCANCODE_F7);
    assert_lua(s, "a.late, a:tell()", "true new 7 22 true");
    studio_edit(s, "s.lua", "S:tell", "S:say");
    assert_lua(s, "a.tell, world.spawn('p.json'):say()", "nil new 7 22 true");
    studio_destroy(s);
}

TEST(timers_and_coroutines_keep_their_bodies_and_call_the_new_functions)
{
    studio *s = open_with(
        "local S = {}\nlocal function word() return 'old' end\n"
        "local function heard() game.state.heard = 'old' end\n"
        "function S:name_it() return word() end\n"
        "function S:start() self.stored = word; self:on('e', heard)\n"
        "  self:every(0, function() self.timer = 'old ' .. self:name_it() end)\n"
        "  self:coroutine(function() local held = word; for i = 1, 1e9 do\n"
        "    self.routine, self.rounds = 'old ' .. word() .. held(), i; wait() end end) end\n"
        "return S",
        "");
    for (int i = 0; i < 4; i++) {
        studio_edit(s, "s.lua", "'old", "'new");
    }
    assert_lua(
        s,
        "a.timer, a.routine, a.rounds - game.tick, a.stored(), events.emit('e'), game.state.heard",
        "old new old newnew 1 new nil new");
    studio_destroy(s);
}

TEST(an_edited_module_or_data_file_reaches_all_that_needs_it)
{
    studio *s = open_with(
        "local lib = require('lib')\nlocal twice, get = lib.n * 2, lib.get\n"
        "local S = setmetatable({}, lib.Base)\n"
        "function S:update() lib.bump(); self.box = self.box or lib.box() end\n"
        "function S:tell() return twice, get(), self.box:size(), self.inherited end\nreturn S",
        "local M, Box = { n = data.json('data.json').n, Base = { inherited = 1 } }, {}\n"
        "Box.__index, M.Base.__index = Box, M.Base\n"
        "function Box:size() return 'small' end\nfunction M.box() return setmetatable({}, Box) "
        "end\n"
        "do local n = 0; function M.bump() n = n + 1 end function M.get() return n end end\n"
        "do local n = 50; function M.other() return n end end\nreturn M");
    studio_play(s, 5);
    studio_tap(s, SDL_SCANCODE_F5);
    studio_edit(s, "data.json", "1", "4");
    studio_edit(s, "lib.lua", "small", "large");
    studio_edit(s, "lib.lua", "return n", "return -n");
    studio_edit(s, "lib.lua", "inherited = 1", "inherited = 2");
    assert_lua(s, "require('lib').other(), a:tell()", "50 8 -10 large 2");
    studio_destroy(s);
}

TEST(a_faulty_or_half_written_file_leaves_the_old_version_running)
{
    const char *library = "local M, n = {}, 0\nfunction M.bump() n = n + 1; return n end\nreturn M";
    studio *s = open_with(
        "local lib = require('lib')\nreturn { update = function(self) self.n = lib.bump() end }",
        library);
    const char *const faults[][2] = {
        { "local M = {", "unexpected symbol" },
        { "", "now returns nothing" },
        { "game.state.touched = true; error('no')", "no" },
        { "while true do end", "past the limit of 1 seconds" },
        { "local s = 'x'; while true do s = s .. s end", "more memory than the limit" },
    };
    for (int i = 0; i < COUNT_OF(faults); i++) {
        studio_save(s, "lib.lua", faults[i][0]);
        assert_true(s->p.bench.refused);
        assert_fault(&s->p.bench.refusal, "lib.lua:1:0", faults[i][1]);
        assert_lua(s, "b.n - 2 * game.tick, game.state.touched", "0 nil");
    }
    studio_save(s, "lib.lua", "return {");
    studio_edit(s, "s.lua",
                "self.n =", "self.other = true; self.n ="); // It holds up no other file.
    assert_true(s->p.bench.refused);
    studio_save(s, "lib.lua", library);
    assert_false(s->p.bench.refused);
    assert_lua(s, "game.tick, b.n, b.other", "160 320 true");
    studio_destroy(s);
}

TEST(an_error_pauses_just_before_itself_and_the_fix_carries_on_with_the_same_input)
{
    const char *const faults[] = { "error('boom')", "while true do end",
                                   "local s = 'x'; while true do s = s .. s end" };
    for (int i = 0; i < COUNT_OF(faults); i++) {
        char script[256];
        snprintf(script, sizeof script,
                 "return { n = 0, update = function(self) self.n = self.n + 1\n"
                 "if input.pressed('go') then self.went = game.tick; %s end end }",
                 faults[i]);
        studio *s = open_with(script, "");
        studio_play(s, 70);
        studio_tap(s, SDL_SCANCODE_G);
        studio_play(s, 10);
        assert_true(s->p.bench.faulted);
        assert_fault(&s->p.bench.fault, "s.lua:2:0", "");
        assert_lua(s, "game.tick, a.n, a.went", "70 70 nil");
        assert_true(file_stamp_of(s->p.save_folder, "fault.replay"));
        studio_edit(s, "s.lua", faults[i], "");
        assert_false(s->p.bench.faulted);
        assert_lua(s, "game.tick > 75, a.n - game.tick, a.went", "true 0 71");
        studio_destroy(s);
    }
}

TEST(a_game_that_cannot_start_waits_for_its_fix)
{
    studio *s = open_with("local lib = require('missing')\nreturn { n = lib.n", "");
    assert_fault(&s->p.bench.fault, "s.lua:2:0", "'}' expected");
    studio_edit(s, "s.lua", "lib.n", "lib.n }");
    assert_fault(&s->p.bench.fault, "s.lua:1:0", "there is no file 'missing.lua'");
    studio_save(s, "missing.lua", "return { n = 3 }");
    assert_lua(s, "a.n, a.id, game.tick > 0", "3 1 true");
    studio_destroy(s);
}

TEST(what_a_files_top_level_reads_and_writes_elsewhere_is_not_taken_for_an_edit)
{
    studio *s = open_with(
        "local lib = require('lib')\nlocal RED = {}\n"
        "local progress, began, luck = save.read('s') or { n = 0 }, os.clock(), math.random()\n"
        "local by_key, count = { [RED] = { n = 0 } }, coroutine.wrap(function()\n"
        "  for i = 1, 1e9 do coroutine.yield(i) end end)\n"
        "table.insert(lib.list, { hp = 1 }); lib.stats.orc = { kills = 0 }; lib.files = lib.files "
        "+ 1\n"
        "game.state.score, SHARED = 0, 0\n"
        "return { update = function(self) self.luck = self.luck or luck\n"
        "  for _, t in ipairs({ progress, by_key[RED] }) do t.n = t.n + 1 end\n"
        "  save.write('s', { n = -1 }); lib.stats.orc.kills, self.count = progress.n, count()\n"
        "  game.state.score, SHARED = progress.n, progress.n end,\n"
        "  tell = function(self) return progress.n, by_key[RED].n, count(), began, self.luck == "
        "luck end }",
        "SHARED = 0\nreturn { list = { 'own' }, stats = {}, files = 0, luck = math.random() }");
    studio_play(s, 5);
    studio_tap(s, SDL_SCANCODE_F5);
    studio_edit(s, "lib.lua", "\n", " -- A comment.\n");
    studio_edit(s, "s.lua", "hp = 1 })", "hp = 2 }); table.insert(lib.list, 'more')");
    studio_edit(s, "s.lua", "\n", " -- A comment.\n");
    assert_lua(s, "game.state.score, SHARED, a:tell()", "10 10 10 10 11 0.0 true");
    assert_lua(s,
               "(function(lib) return #lib.list, lib.list[2].hp, lib.list[3], lib.stats.orc.kills, "
               "lib.files end)(require('lib'))",
               "3 2 more 10 1");
    studio_edit(s, "s.lua", "SHARED = 0, 0", "SHARED = 7, 8");
    assert_lua(s, "game.state.score, SHARED", "7 8");
    studio_destroy(s);
}

TEST(what_is_remembered_for_reloads_does_not_count_against_the_memory_limit)
{
    studio *s = open_with(
        "local lib = require('lib')\nreturn { update = function(self) self.n = #lib end }",
        "local all = {}\nfor i = 1, 400000 do all[i] = { i } end\nreturn all");
    studio_play(s, 2);
    assert_lua(s, "a.n", "400000");
    studio_destroy(s);
}

TEST(functions_that_were_made_as_the_game_ran_get_their_new_code)
{
    studio *s =
        open_with("local S, unit = {}, 'px'\nfunction S.unit() return unit end\n"
                  "function S:start() local n = 0\n"
                  "  self:on('e', function() n = n + 1; self.heard = 'old ' .. n end)\n"
                  "  function self.size() return function() return 1.5 end end\n"
                  "  self.inner = self.size()\n"
                  "  self:every(0, function() self.timer = 1; assert(not input.down('go')) end)\n"
                  "end\nreturn S",
                  "");
    assert_lua(s, "events.emit('e'), a.heard", "nil old 1");
    studio_edit(s, "s.lua", "'old ' .. n", "n .. unit");
    studio_edit(s, "s.lua", "local n = 0\n", "local n = 0\n  self:on('other', function() end)\n");
    studio_edit(s, "s.lua", "1.5", "2.5");
    studio_edit(s, "s.lua", "timer = 1", "timer = 2");
    assert_lua(s, "events.emit('e'), a.heard, a.inner(), a.timer", "nil 2px 2.5 1");
    studio_tap(s, SDL_SCANCODE_G); // A timer takes its new code only to get past a fault.
    assert_true(s->p.bench.faulted);
    studio_edit(s, "s.lua", "assert(not input.down('go'))", "");
    assert_false(s->p.bench.faulted);
    assert_lua(s, "a.timer", "2");
    studio_destroy(s);
}

TEST(a_fault_in_a_coroutine_says_how_to_start_it_afresh)
{
    studio *s = open_with("return { start = function(self) self:coroutine(function() wait(0.05); "
                          "error('x') end) end }",
                          "");
    studio_play(s, 5);
    studio_edit(s, "s.lua", "error('x')", "self.done = true");
    assert_contains(s->p.bench.fault.detail, "go back to before it began");
    for (int i = 0; i < 4; i++) {
        studio_tap(s, SDL_SCANCODE_F6);
    }
    studio_tap(s, SDL_SCANCODE_F8);
    studio_play(s, 10);
    assert_lua(s, "a.done", "true");
    studio_destroy(s);
}

TEST(an_item_that_moves_along_a_list_is_still_itself)
{
    studio *s =
        open_with("local function idle() return 'idle' end\nlocal function run() return 'run' end\n"
                  "local S = { }\nlocal W, states = { { name = 'gun', ammo = 9 }, { name = 'bow', "
                  "ammo = 5 } }, { idle, run }\n"
                  "function S:start() self.w, self.state, self.idle = W[2], states[2], idle; "
                  "self.w.ammo = 1 end\n"
                  "function S.all() return #W, W[3], states[3] == run end\nreturn S",
                  "");
    studio_edit(s, "s.lua", "W, states = {", "W, states = { { name = 'axe' },");
    studio_edit(s, "s.lua", "{ idle, run }", "{ function() end, idle, run }");
    assert_lua(s, "a.w.name, a.w.ammo, a.state(), select(2, a.all()) == a.w", "bow 1 run true");
    studio_destroy(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            functions_are_replaced_and_state_is_kept_unless_its_initial_value_was_edited),
        cmocka_unit_test(timers_and_coroutines_keep_their_bodies_and_call_the_new_functions),
        cmocka_unit_test(an_edited_module_or_data_file_reaches_all_that_needs_it),
        cmocka_unit_test(a_faulty_or_half_written_file_leaves_the_old_version_running),
        cmocka_unit_test(
            an_error_pauses_just_before_itself_and_the_fix_carries_on_with_the_same_input),
        cmocka_unit_test(a_game_that_cannot_start_waits_for_its_fix),
        cmocka_unit_test(
            what_a_files_top_level_reads_and_writes_elsewhere_is_not_taken_for_an_edit),
        cmocka_unit_test(what_is_remembered_for_reloads_does_not_count_against_the_memory_limit),
        cmocka_unit_test(functions_that_were_made_as_the_game_ran_get_their_new_code),
        cmocka_unit_test(a_fault_in_a_coroutine_says_how_to_start_it_afresh),
        cmocka_unit_test(an_item_that_moves_along_a_list_is_still_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
