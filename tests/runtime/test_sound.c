// Sound through the rest of the program: checking, dumps, replays and reloading.
#include "tests/support/shell.h"
#include "tests/support/studio.h"

TEST(check_places_the_faults_of_buses)
{
    fixture f = shell_game("");
    test_folder_write(
        &f.folder, "game.json",
        "{'start':'s.json',\n'buses':{'music':{'duck':{'by':['speach']}},'speech':{}}}");
    test_folder_write(&f.folder, "s.json", "{'entities':[\n{'sound':{'bus':'efects'}}]}");
    shell_expect(&f, "run check .", 1,
                 "game.json:2:33: error: there is no bus 'speach' (did you mean 'speech'?)");
    shell_expect(&f, "run check .", 1,
                 "s.json:2:17: error: there is no bus 'efects' (did you mean 'effects'?)");
    shell_expect(&f, "run . --headless --ticks 1", 1, "game.json:2:33: error");
    fixture_destroy(&f);
}

TEST(a_replay_holds_the_beat_and_a_dump_the_component)
{
    fixture f = shell_game(
        "audio.music('beep.wav', { tempo = data.json('tempo.txt') })\n"
        "if game.tick == 1 then\n"
        "  self:add('sound', { file = 'beep.wav', bus = 'music', on_beat = 1, loop = true })\n"
        "end");
    fixture_borrow(&f, "beep.wav");
    shell_expect(&f,
                 "echo 120 > tempo.txt; run . --headless --ticks 90 --record r --dump d.json &&"
                 "run . --headless --replay r --audio-out a.wav &&"
                 "run . --headless --ticks 0 --scene d.json --dump again.json &&"
                 "cmp d.json again.json && tr -d ' \\n' < d.json",
                 0, "\"bus\":\"music\"");
    shell_expect(&f, "echo 121 > tempo.txt; run . --headless --replay r", 1, "the sounds");
    fixture_destroy(&f);
}

TEST(edits_reach_a_playing_sound_and_leave_the_beat_alone)
{
    studio *s = studio_create();
    fixture_borrow(&s->f, "sweep.ogg");
    test_folder_write(&s->f.folder, "s.lua",
                      "return { start = function() audio.music('sweep.ogg', { tempo = 60 }) end }");
    test_folder_write(
        &s->f.folder, "s.json",
        "{'entities':[{'scripts':['s.lua'],'sound':{'file':'sweep.ogg','volume':1}}]}");
    studio_open(s);
    studio_play(s, 20);
    const sound_state *sounds = &s->p.g->sound;
    voice before = sounds->voices[1];
    studio_edit(s, "s.json", "'volume':1", "'volume':0.5");
    file_data file = assets_sound(s->f.source->cache, before.sound)->file;
    test_folder_write_bytes(&s->f.folder, "sweep.ogg", file.bytes, file.size * 3 / 4);
    studio_play(s, 20);
    const voice *now = sound_find(sounds, before.id);
    assert_true(now && now->length < before.length && now->settings.volume == 0.5);
    assert_near(now->position, before.position + 40.0 / 60, 1e-9);
    assert_lua(s, "audio.beat() == game.time", "true");
    studio_destroy(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(check_places_the_faults_of_buses),
        cmocka_unit_test(a_replay_holds_the_beat_and_a_dump_the_component),
        cmocka_unit_test(edits_reach_a_playing_sound_and_leave_the_beat_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
