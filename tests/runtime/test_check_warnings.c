// The likely mistakes that `check` warns of, each beside sound code that looks much like it.
#include "tests/support/shell.h"

#include <stdlib.h>

// `code` starts on line 2 of the hero's script, whose table is S.
static void write_script(const fixture *f, const char *code)
{
    char text[2048];
    snprintf(text, sizeof text, "local S = { to = false }\n%s\nreturn S", code);
    test_folder_write(&f->folder, "s.lua", text);
}

static fixture game_with(const char *code)
{
    fixture f = shell_game("");
    write_script(&f, code);
    return f;
}

// These are all that it says.
static void expect_warnings(const fixture *f, const char *const *parts)
{
    int count = 0;
    while (parts[count]) {
        count++;
    }
    char summary[64];
    snprintf(summary, sizeof summary, ": 0 errors, %d warning", count);
    shell_expect(f, "run check . >.said 2>&1 && cat .said", 0, summary);
    for (int i = 0; i < count; i++) {
        shell_expect(f, "cat .said", 0, parts[i]);
    }
}

#define EXPECT_WARNINGS(f, ...) expect_warnings(f, (const char *const[]){ __VA_ARGS__, NULL })
#define EXPECT_SILENCE(f) expect_warnings(f, (const char *const[]){ NULL })

TEST(a_call_with_too_many_arguments_is_shown_the_signature)
{
    fixture f =
        game_with("function S:update(...)\n"
                  "  view.size(100, 100); input.mouse 'left'; world.find('a', 'b')\n"
                  "  self:has_tag('a', 'b'); self.transform:to_world(1, 2, 3)\n"
                  "  view.size(...); events.emit('a', 1, 2); world.find(('a'):rep(1, 2))\n"
                  "  world.spawn({ name = 'a', tags = {} }, (function(a, b) return a, b end)())\n"
                  "  local scene = { reload = print }; scene.reload(1)\n"
                  "end");
    EXPECT_WARNINGS(
        &f,
        "s.lua:3:8: warning: view.size takes no arguments, but is given 2: call it as view.size()",
        "input.mouse takes no arguments", "world.find takes at most 1 argument, but is given 2",
        "entity:has_tag takes", "transform:to_world takes at most 2 arguments");
    write_script(&f, "function view.size(a) end\nfunction S:update() view.size(1) end");
    EXPECT_SILENCE(&f);
    fixture_destroy(&f);
}

TEST(a_guessed_callback_is_reported_unless_something_may_call_it)
{
    fixture f = game_with("function S:init() end\n"
                          "S.on_click = function(self) end\n"
                          "function S:on_hurt() end\n"
                          "function S:load() end function S:start() self:load() end\n"
                          "function S:on_data() end function S:on_test() end\n"
                          "local Other = {} function Other:ready() end");
    test_folder_write(&f.folder, "data.json", "{'call':'on_data'}");
    test_folder_write(&f.folder, "tests/a_test.lua", "world.find('hero'):on_test()");
    EXPECT_WARNINGS(&f,
                    "s.lua:2:12: warning: 'init' is not a callback, and nothing calls it (did you "
                    "mean 'start'?)",
                    "'on_click' is not a callback", "'on_hurt' is not a callback");
    write_script(&f,
                 "function S:on_hurt() end function S:tell(what) self['on_' .. what](self) end");
    EXPECT_SILENCE(&f);
    fixture_destroy(&f);
}

TEST(a_widgets_event_needs_a_listener)
{
    fixture f = game_with("function S:start() self:on('play', function() game.quit() end) end");
    test_folder_write(&f.folder, "prefabs/menu.json",
                      "{'children':[{'widget':{'type':'button','on_press':'play'}},\n"
                      "{'widget':{'type':'button','on_press':'paly'}},\n"
                      "{'widget':{'type':'toggle','on_change':'quit'}}]}");
    EXPECT_WARNINGS(&f,
                    "menu.json:2:39: warning: no script listens for the event 'paly' (did you mean "
                    "'play'?)",
                    "'quit': call self:on(\"quit\"");
    write_script(&f,
                 "function S:start() for k, f in pairs { quit = print } do self:on(k, f) end end");
    EXPECT_SILENCE(&f);
    fixture_destroy(&f);
}

TEST(a_component_of_self_has_only_its_own_fields_and_methods)
{
    fixture f = game_with("function S:update()\n"
                          "  self.character.velocity_x = self.character.vx + self.health.hpp\n"
                          "  self:after(1, function() self.body:wake(); self.body:awake() end)\n"
                          "end\n"
                          "local Page = {} function Page:size() return self.text.length end");
    test_folder_write(&f.folder, "game.json",
                      "{'start':'s.json','components':{'health':{'hp':1}}}");
    test_folder_write(&f.folder, "scripts/page.lua",
                      "local P = {} function P:size() return self.text.length end return P");
    test_folder_write(&f.folder, "scripts/machine.lua",
                      "return fsm.define { initial = 'a', states = { a = {\n"
                      "  enter = function(self) self.sprite.colour = '#fff' end } } }");
    EXPECT_WARNINGS(&f, "s.lua:3:18: warning: character has no field 'velocity_x': it has vx, vy,",
                    "health has no field 'hpp' (did you mean 'hp'?)",
                    "body has no method 'awake' (did you mean 'wake'?)",
                    "machine.lua:2:38: warning: sprite has no field 'colour'");
    fixture_destroy(&f);
}

TEST(a_place_that_is_set_on_self_and_never_used_moves_nothing)
{
    fixture f = game_with("S.z = 0\n"
                          "function S:update()\n"
                          "  self.x, self.y, self.z = self.transform.x, 2, 3\n"
                          "  self.visible = not self.visible\n"
                          "  self:tween(self.transform, { x = world.find('hero').y }, 1)\n"
                          "end");
    EXPECT_WARNINGS(&f, "s.lua:4:8: warning: setting self.x does nothing",
                    "(did you mean self.sprite.visible?)");
    fixture_destroy(&f);
}

TEST(a_write_into_the_copy_of_a_list_is_lost)
{
    fixture f =
        game_with("function S:update()\n"
                  "  self.sprite.source[1] = self.sprite.source[2]\n"
                  "  table.insert(self.widget.items, 'a'); self.shader.uniforms.glow = 1\n"
                  "  local last = table.remove(self.widget.items)\n"
                  "  self.map_object.properties.door.open = true; self.agent.target.hp = 1\n"
                  "end");
    EXPECT_WARNINGS(&f, "s.lua:3:15: warning: sprite.source reads as a copy",
                    "s.lua:4:28: warning: widget.items", "shader.uniforms reads as a copy");
    fixture_destroy(&f);
}

TEST(a_method_as_a_listener_gets_no_self)
{
    fixture f = game_with("function S:start()\n"
                          "  self:on('a', self.hurt); self:after(1, self.hurt)\n"
                          "  self:on('b', self.plain); self:on('c', self.quit)\n"
                          "end\n"
                          "function S:hurt() self:destroy() end\n"
                          "function S.plain(amount) end function S:quit() game.quit() end");
    EXPECT_WARNINGS(&f, "s.lua:3:16: warning: 'hurt' needs a self, and 'on' gives none, unlike "
                        "'after' and 'every': pass function(...) self:hurt(...) end");
    fixture_destroy(&f);
}

TEST(a_property_that_looks_like_a_path_names_a_file)
{
    fixture f = game_with("");
    test_folder_write(&f.folder, "data/rooms/cave.json", "{}");
    test_folder_write(&f.folder, "prefabs/door.json",
                      "{'scripts':['s.lua'],'properties':{'to':[\n'data/rooms/cvae.json',"
                      "'data/rooms/cave.json','rooms/cave.json','gone.json','data/%d.json',"
                      "'see data/a.json','https://example.com/a.png','and/or']}}");
    EXPECT_WARNINGS(&f, "door.json:2:1: warning: the property 'to' looks like a path, but there is "
                        "no file 'data/rooms/cvae.json' (did you mean 'data/rooms/cave.json'?)");
    fixture_destroy(&f);
}

TEST(a_sprites_source_must_touch_its_image)
{
    fixture f = game_with("");
    fixture_borrow(&f, "strip.png");
    test_folder_write(&f.folder, "scenes/a.json",
                      "{'entities':[{'sprite':{'image':'strip.png','source':\n[0,900,8,8]}},"
                      "{'sprite':{'image':'strip.png','source':[-4,0,900,8]}},"
                      "{'sprite':{'source':[0,900,8,8]}}]}");
    EXPECT_WARNINGS(&f, "a.json:2:1: warning: sprite.source lies outside 'strip.png'");
    fixture_destroy(&f);
}

TEST(a_global_that_nothing_sets_is_reported_once_with_its_likely_cause)
{
    fixture f = game_with("function S:update()\n"
                          "  local speed = rules.deal() + rules.count + SHARED\n"
                          "  if sped < 1 then later(to) end\n"
                          "end\n"
                          "function S.draw() self:destroy() end\n"
                          "local function later() later() end");
    test_folder_write(&f.folder, "lib/rules.lua", "SHARED = 1 return {}");
    const char *first =
        "s.lua:3:17: warning: 'rules' is nil here: it is no local, and nothing sets "
        "such a global (is 'local rules = require(\"lib.rules\")' missing?)";
    EXPECT_WARNINGS(&f, first, "(did you mean 'speed'?)", "(did you mean 'self.to'?)",
                    "declare it with 'local' above", "declared with ':', not '.'");
    test_folder_write(&f.folder, "lib/all.lua", "for k, v in pairs(...) do _G[k] = v end");
    EXPECT_SILENCE(&f);
    test_folder_write(&f.folder, "lib/all.lua", "rules = = 1");
    shell_expect(&f, "run check .", 1, ": 1 error, 0 warnings");
    fixture_destroy(&f);
}

TEST(locals_of_every_kind_and_tests_for_a_global_are_no_mistake)
{
    fixture f = game_with(
        "local a <const>, b = 1.e3, 0xE-1 .. .5e-3\n"
        "function S:update(dt, ...)\n"
        "  for i = a, b do for k, v in pairs { [i] = dt; key = a >= b } do print(k, v) end end\n"
        "  repeat local done = a // 2 ~= b << 1 until done == true\n"
        "  while a <= b do goto last; ::last:: end\n"
        "  if DEBUG then DEBUG.show [[text]] elseif type(jit) == 'table' then jit.on() end\n"
        "  local pack = table.pack or pack, extra ~= nil and extra.x, (spare) or 1\n"
        "  pcall(function() return maybe.there end); if rawget(_G, 'host') then host.go() end\n"
        "  local _ENV = { own = 1 }; return own\n"
        "end");
    test_folder_write(&f.folder, "lib/old.lua",
                      "#!/usr/bin/env lua\nlocal a, b = optional, other\n"
                      "return function(t) io.write(unpack(t)) end");
    EXPECT_SILENCE(&f);
    fixture_destroy(&f);
}

TEST(common_libraries_raise_no_alarm_and_leave_the_check_of_globals_on)
{
    if (!getenv("CI") && !file_stamp_of("/usr/share/lua/5.3", "inspect.lua")) {
        skip();
    }
    fixture f = game_with("");
    shell_expect(
        &f, "mkdir lib; for name in dkjson inspect; do cp /usr/share/lua/5.3/$name.lua lib; done",
        0, "");
    write_script(&f, "function S:update() missing() end");
    EXPECT_WARNINGS(&f, "'missing' is nil here");
    fixture_destroy(&f);
}

TEST(the_actions_of_widgets_need_no_declaring)
{
    fixture f = game_with("function S:update() print(input.pressed('ui_accept')) end");
    EXPECT_SILENCE(&f);
    fixture_destroy(&f);
}

TEST(a_variable_with_a_modules_name_is_not_that_module)
{
    fixture f = game_with("local audio = require('lib.audio')\n"
                          "local function fill(world, input, physics, scene, draw)\n"
                          "  world.spawn('goblin'); input.pressed('zap'); scene.push('cave')\n"
                          "  physics.query({ layer = 'ghost' }); draw.image('hero')\n"
                          "end\n"
                          "function S:update() audio.play('jump') end");
    test_folder_write(&f.folder, "lib/audio.lua", "return { play = print }");
    EXPECT_SILENCE(&f);
    write_script(&f, "local input = input\nfunction S:update() input.pressed('zap') end");
    shell_expect(&f, "run check .", 1, "there is no action 'zap'");
    fixture_destroy(&f);
}

TEST(a_variable_named_animation_has_clips_only_if_it_is_the_component)
{
    fixture f = game_with("local function show(animation) animation:play('own') end");
    EXPECT_SILENCE(&f);
    write_script(&f,
                 "function S:start() local animation = self.animation; animation:play('a') end");
    shell_expect(&f, "run check .", 1, "no sheet has a clip 'a'");
    fixture_destroy(&f);
}

TEST(a_game_may_add_to_a_module_or_replace_it)
{
    fixture f = game_with("function view.shake() end\n"
                          "function S:update()\n"
                          "  view.shake(); input.vector(); ui.open(); audio.play('jump')\n"
                          "end");
    test_folder_write(&f.folder, "lib/extras.lua",
                      "input.vector = print; ui = { open = print }; function audio.play() end");
    EXPECT_SILENCE(&f);
    write_script(&f, "function S:update() input.vectr() end");
    shell_expect(&f, "run check .", 1, "input has no function 'vectr'");
    fixture_destroy(&f);
}

TEST(a_library_may_declare_tests_and_an_entitys_script_may_not)
{
    fixture f = game_with("");
    test_folder_write(&f.folder, "lib/cases.lua", "return function(name) test(name, print) end");
    EXPECT_SILENCE(&f);
    write_script(&f, "function S:update() test('a', print) end");
    EXPECT_WARNINGS(&f, "'test' is nil here");
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_call_with_too_many_arguments_is_shown_the_signature),
        cmocka_unit_test(a_guessed_callback_is_reported_unless_something_may_call_it),
        cmocka_unit_test(a_widgets_event_needs_a_listener),
        cmocka_unit_test(a_component_of_self_has_only_its_own_fields_and_methods),
        cmocka_unit_test(a_place_that_is_set_on_self_and_never_used_moves_nothing),
        cmocka_unit_test(a_write_into_the_copy_of_a_list_is_lost),
        cmocka_unit_test(a_method_as_a_listener_gets_no_self),
        cmocka_unit_test(a_property_that_looks_like_a_path_names_a_file),
        cmocka_unit_test(a_sprites_source_must_touch_its_image),
        cmocka_unit_test(a_global_that_nothing_sets_is_reported_once_with_its_likely_cause),
        cmocka_unit_test(locals_of_every_kind_and_tests_for_a_global_are_no_mistake),
        cmocka_unit_test(common_libraries_raise_no_alarm_and_leave_the_check_of_globals_on),
        cmocka_unit_test(the_actions_of_widgets_need_no_declaring),
        cmocka_unit_test(a_variable_with_a_modules_name_is_not_that_module),
        cmocka_unit_test(a_variable_named_animation_has_clips_only_if_it_is_the_component),
        cmocka_unit_test(a_game_may_add_to_a_module_or_replace_it),
        cmocka_unit_test(a_library_may_declare_tests_and_an_entitys_script_may_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
