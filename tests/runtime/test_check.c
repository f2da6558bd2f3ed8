#include "tests/support/shell.h"

static const char *const faulty_files[][2] = {
    { "game.json",
      "{ \"start\": \"scenes/a.json\", \"titel\": \"x\",\n"
      "  \"view\": { \"width\": \"wide\", \"hieght\": 2 }, \"collision_layers\": [\"hero\"],\n"
      "  \"actions\": { \"jump\": [\"key:Spce\"], \"fire\": [\"pad:q\"], \"left\": [\"key:Left\"] "
      "} }\n" },
    { "scenes/a.json",
      "{ \"backgrund\": \"#000\", \"entities\": [\n"
      "  { \"body\": { \"mas\": 1, \"vx\": \"12\", \"drag\": -1 }, \"sprit\": {} },\n"
      "  { \"prefab\": \"prefabs/hero.json\", \"properties\": { \"sped\": 1, \"speed\": \"fast\" } "
      "},\n"
      "  { \"prefab\": \"prefabs/gone.json\", \"colider\": {} },\n"
      "  { \"collider\": { \"layer\": \"heor\" }, \"sprite\": { \"image\": \"Strip.png\" } },\n"
      "  { \"animation\": { \"sheet\": \"sheet.json\", \"clip\": \"rn\" } },\n"
      "  { \"joint\": { \"to\": { \"$entity\": \"nobody\" } } },\n"
      "  { \"tilemap\": { \"map\": \"m.tmj\", \"solid\": [\"Thnigs\"] } }\n"
      "] }\n" },
    { "scenes/unreached.json", "{ \"entities\": [{ \"text\": { \"txet\": \"a\" } }] }\n" },
    { "prefabs/hero.json",
      "{ \"scripts\": [\"scripts/hero.lua\"], \"animation\": { \"sheet\": \"sheet.json\" } }\n" },
    { "prefabs/loop.json", "{ \"prefab\": \"prefabs/loop.json\" }\n" },
    { "sheet.json",
      "{ \"image\": \"strip.png\", \"frame_width\": 1, \"clips\": { \"run\": { \"frames\": [0] },\n"
      "  \"a\": { \"frames\": [9999] }, \"b\": { \"frames\": [0], \"fsp\": 2 } } }\n" },
    { "tiles.json", "{ \"tiles\": { \"#\": { \"collision\": \"soild\" }, \"c\": { \"prefab\": "
                    "\"prefabs/none.json\" } } }\n" },
    { "data/broken.json", "{ \"a\": 1 \"b\": 2 }\n" },
    { "m.tmj",
      "{ \"orientation\": \"orthogonal\", \"width\": 1, \"height\": 1, \"tilewidth\": 8, "
      "\"tileheight\": 8,\n"
      "  \"layers\": [{ \"type\": \"objectgroup\", \"name\": \"Things\", \"objects\": [{ \"id\": "
      "1, \"type\": \"Hero\",\n"
      "  \"properties\": [{ \"name\": \"speeed\", \"type\": \"int\", \"value\": 3 }] }] }] }\n" },
    { "scripts/hero.lua", "local Hero = { speed = 1 }\n"
                          "function Hero:on_colision_enter() end\n"
                          "function Hero:update()\n"
                          "  if input.pressed(\"jmp\") or input.axis(\"left\", \"rihgt\") then "
                          "self.animation:play(\"walk\") end\n"
                          "  world.spawn(\"prefabs/hreo.json\")\n"
                          "  physics.raycast(0, 0, 1, 1, { layers = { \"hero\", \"wall\" } })\n"
                          "end\n"
                          "return Hero\n" },
    { "lib/broken.lua", "local x = = 1\n" },
    { "scripts/endless.lua", "error(\"at once\")\n" },
};

static const char *const faults[] = {
    "game.json:1:29: error: game.json has no key 'titel'",
    "game.json:2:22: error: width must be",
    "game.json:2:30: error: view has no key 'hieght'",
    "game.json:3:25: error",
    "game.json:3:47: error",
    "scenes/a.json:1:3: error: a scene has no key 'backgrund'",
    "body has no field 'mas'",
    "body.vx must be a number, got the string \"12\"",
    "body.drag must be",
    "no key or component 'sprit'",
    "no property 'sped'",
    "the property 'speed' must be a number",
    "there is no file 'prefabs/gone.json'",
    "no key or component 'colider'",
    "scenes/a.json:5:28: error",
    "letter case matters",
    "has no clip 'rn'",
    "no entity is named 'nobody'",
    "has no layer 'Thnigs'",
    "scenes/unreached.json:1:28: error",
    "these prefabs form a cycle",
    "sheet.json:2:21: error",
    "a clip has no key 'fsp'",
    "tiles.json:1:34: error",
    "there is no file 'prefabs/none.json'",
    "data/broken.json:1:9: error: a comma is missing",
    "m.tmj:3:62: warning: no script or component of this object declares the property 'speeed'",
    "scripts/hero.lua:2:15: error: 'on_colision_enter' is not a callback",
    "there is no action 'jmp'",
    "there is no action 'rihgt'",
    "has a clip 'walk'",
    "scripts/hero.lua:5:15: error",
    "scripts/hero.lua:6:52: error",
    "lib/broken.lua:1: error",
    "scripts/endless.lua:1: error: at once",
};

TEST(one_pass_reports_every_fault_once_and_nothing_else)
{
    fixture f = fixture_create();
    fixture_borrow(&f, "strip.png");
    for (int i = 0; i < COUNT_OF(faulty_files); i++) {
        test_folder_write(&f.folder, faulty_files[i][0], faulty_files[i][1]);
    }
    char summary[64];
    snprintf(summary, sizeof summary, ": %d errors, 1 warning", COUNT_OF(faults) - 1);
    shell_expect(&f, "run check . 2>.faults", 1, summary);
    for (int i = 0; i < COUNT_OF(faults); i++) {
        test_folder_write(&f.folder, ".wanted", faults[i]);
        shell_expect(&f, "grep -F -f .wanted .faults", 0, faults[i]);
    }
    shell_expect(&f, "run check . --json | tr -d ' \\n' | cut -c 1-200", 0,
                 "[{\"file\":\"data/broken.json\",\"line\":1,\"column\":9,\"severity\":\"error\",");
    fixture_destroy(&f);
}

TEST(what_is_sound_or_uncertain_is_no_fault)
{
    fixture f = shell_game("self:restart(); input.down('a' .. self.id) -- input.down('no')");
    test_folder_write(
        &f.folder, "scripts/other.lua",
        "print('noise')\nlocal M = {}\nfunction M:stars() return [[input.down('no')]] end\n"
        "function M:start() self:stars(); input.bind('own', {}); input.down('own') end\nreturn M");
    test_folder_write(&f.folder, "prefabs/base.json",
                      "{ \"animation\": {}, \"properties\": { \"a\": 1 }, \"joint\": { \"to\": { "
                      "\"$entity\": \"x\" } } }");
    test_folder_write(&f.folder, "data/words.json",
                      "{ \"name\": \"x\", \"text\": \"hello\", \"tags\": [] }");
    test_folder_write(&f.folder, "tools/make.lua", "local lfs = require('lfs')");
    shell_expect(&f, "run check .", 0, ": 0 errors, 0 warnings");
    shell_expect(&f, "test \"$(run check . --json)\" = '[]'", 0, "");
    shell_expect(&f, "mkdir empty; run check empty", 1, "there is no file 'game.json'");
    fixture_destroy(&f);
}

TEST(a_script_that_never_ends_and_a_broken_game_json_stop_nothing)
{
    fixture f = shell_game("");
    test_folder_write(&f.folder, "game.json",
                      "{ \"start\": \"s.json\", \"limits\": { \"script_seconds\": 0.05 } }");
    test_folder_write(&f.folder, "scripts/a.lua", "while true do end");
    test_folder_write(&f.folder, "scripts/b.lua", "end");
    shell_expect(&f, "run check .", 1, "scripts/a.lua:1: error");
    shell_expect(&f, "run check .", 1, ": 2 errors");
    shell_expect(&f, "rm scripts/a.lua; echo '{' >game.json; run check .", 1, ": 2 errors");
    fixture_destroy(&f);
}

TEST(names_in_scripts_and_overrides_of_children_are_checked)
{
    fixture f = shell_game(
        "world.spwan({ sprite = { image = 'art/no.png' } }); local view = {}; view.own()");
    test_folder_write(&f.folder, "prefabs/a.json", "{ \"children\": [{ \"name\": \"shield\" }] }");
    test_folder_write(
        &f.folder, "prefabs/b.json",
        "{ \"prefab\": \"prefabs/a.json\", \"children\": [{ \"name\": \"sheild\" }] }");
    shell_expect(&f, "run check .", 1, "world has no function 'spwan' (did you mean 'spawn'?)");
    shell_expect(&f, "run check .", 1, "there is no file 'art/no.png'");
    shell_expect(&f, "run check .", 1,
                 "prefabs/b.json:1:54: warning: the prefab has no child 'sheild'");
    shell_expect(&f, "run check .", 1, ": 2 errors, 1 warning");
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_pass_reports_every_fault_once_and_nothing_else),
        cmocka_unit_test(what_is_sound_or_uncertain_is_no_fault),
        cmocka_unit_test(a_script_that_never_ends_and_a_broken_game_json_stop_nothing),
        cmocka_unit_test(names_in_scripts_and_overrides_of_children_are_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
