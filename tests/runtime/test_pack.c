// Packs, and games that are shipped for Linux. tests/shipping has the other platforms.
#include "tests/support/shell.h"

#include "engine/core/envelope.h"
#include "engine/core/hash.h"
#include "runtime/packer.h"

#define PLAY " --headless --ticks 2 --save-dir .saves"

static fixture packable_game(const char *update)
{
#ifndef ENGINE_HAS_ZLIB
    fixture lacking = shell_game("");
    shell_expect(&lacking, "run pack . -o out", 1, "install zlib1g-dev");
    fixture_destroy(&lacking);
    skip();
#endif
    return shell_game(update);
}

TEST(patterns_fit_names_and_folders)
{
    static const struct {
        const char *pattern, *path;
        bool fits;
    } cases[] = {
        { "*.psd", "art/a.psd", true },
        { "*.psd", "a.psd.png", false },
        { "source", "assets/source/a.lua", true },
        { "source", "resource/a", false },
        { "source", "sources", false },
        { "source/", "a/source/b", true },
        { "/tests", "tests/a.lua", true },
        { "/tests", "lib/tests/a.lua", false },
        { "a/*.png", "a/b.png", true },
        { "a/*.png", "a/b/c.png", false },
        { "a/*.png", "b/a/c.png", false },
        { "a/*", "a/b/c", true },
        { "", "a", false },
        { "/", "a", false },
        { "a*b*c", "abbc", true },
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        if (packer_fits(cases[i].pattern, cases[i].path) != cases[i].fits) {
            fail_msg("'%s' and '%s'", cases[i].pattern, cases[i].path);
        }
    }
}

TEST(a_pack_has_the_game_and_nothing_else_and_always_the_same_bytes)
{
    fixture f = packable_game(
        "for _, name in ipairs({'a.txt', 'tests/b.txt', '.c', 'a.txt~', 'art/d.psd', 'out'}) do\n"
        "print(name, (pcall(data.text, name))) end");
    test_folder_write(&f.folder, "game.json",
                      "{'id':'a','start':'s.json','pack':{'exclude':['*.psd']}}");
    shell_expect(&f,
                 "mkdir tests art; for name in a.txt tests/b.txt .c a.txt~ art/d.psd; do yes hello "
                 "| head -99 >$name; done",
                 0, "");
    shell_expect(
        &f, "run pack . -o out && touch s.lua && run pack \"$PWD\" -o .again && cmp out .again", 0,
        "Packed 4 files for linux");
    shell_expect(&f, "grep -c hello out", 1, "0");
    shell_expect(&f, "rm a.txt s.lua; run out" PLAY, 0,
                 "a.txt\ttrue\ntests/b.txt\tfalse\n.c\tfalse\na.txt~\tfalse\nart/"
                 "d.psd\tfalse\nout\tfalse\n");
    shell_expect(&f, "run check out", 0, "4 files: 0 errors");
    shell_expect(&f, "run test out", 2, "can only be played or checked");
    fixture_destroy(&f);
}

TEST(a_missing_file_has_the_same_error_in_a_pack)
{
    fixture f = packable_game(
        "print(pcall(data.text, 'S' .. '.lua')); print(pcall(data.text, '..' .. '/a'))");
    shell_expect(&f,
                 "run pack . -o .out && run ." PLAY " >.a && run .out" PLAY
                 " >.b && cmp .a .b && cat .b",
                 0, "letter case matters");
    fixture_destroy(&f);
}

TEST(packing_stops_at_a_fault)
{
    fixture f = packable_game("");
    shell_expect(&f, "run pack .", 2, "-o OUT");
    shell_expect(&f, "run pack . --target widows -o out", 2, "did you mean 'windows'");
    shell_expect(&f, "run pack . -o s.lua", 2, "is not a packed game");
    shell_expect(&f, "run pack . --target web -o .", 2, "a game's own folder");
    shell_expect(&f, "mkdir .site; echo mine >.site/index.html; run pack . --target web -o .site",
                 2, "not a packed game's");
    shell_expect(&f,
                 "mkdir -p .r/web; printf 0.0 >.r/web/version; ENGINE_RUN_RUNTIMES=.r run pack . "
                 "--target web -o out",
                 1, "of version 0.0");
    test_folder_write(&f.folder, "game.json", "{'start':'s.json','pack':{'exclude':['*.lua']}}");
    shell_expect(&f, "run pack . -o out", 1, "needs files that are left out");
    test_folder_write(&f.folder, "s.json", "{'entities':[{'sprit':{}}]}");
    shell_expect(&f, "run pack . -o out", 1, "s.json:1:15: error");
    shell_expect(&f, "test -e out", 1, "");
    fixture_destroy(&f);
}

TEST(a_file_that_the_target_cannot_decode_is_refused)
{
    static const char webp[] =
        "RIFF\x1a\0\0\0WEBPVP8L\x0d\0\0\0\x2f\0\0\0\x10\x07\x10\x11\x11\x88\x88\xfe\x07\0";
    fixture f = packable_game("");
    test_folder_write_bytes(&f.folder, "a.webp", webp, sizeof webp - 1);
    assert_true(fixture_open(&f, ""));
    packing_job job = { f.source, "", true, { f.g->memory } };
    assert_false(packer_run(&job, &f.err));
    assert_contains(f.err.message, "cannot decode WebP");
    assert_string_equal(f.err.file, "a.webp");
    fixture_destroy(&f);
}

static byte_writer small_pack(arena *memory, const char *name, const char *first,
                              const char *second)
{
    byte_writer out = { memory };
    pack_write_start(&out, name, "notices");
    pack_write_file(&out, first, PACKING_NONE, 2, (file_data){ "hi", 2 });
    pack_write_file(&out, second, PACKING_NONE, 9, (file_data){ "short", 5 });
    pack_write_end(&out);
    return out;
}

static pack *parse(byte_writer whole, diag *err)
{
    return pack_parse((file_data){ (const char *)whole.bytes, whole.size - 16 }, "p", err);
}

TEST(any_damage_is_found)
{
    arena *memory = arena_create(1 << 20);
    diag err;
    byte_writer whole = small_pack(memory, "game", "a/b", "c");
    pack *packed = parse(whole, &err);
    file_data file = { 0 };
    assert_ok(packed && pack_read(packed, "a/b", memory, &file, &err), &err);
    assert_string_equal(file.bytes, "hi");
    assert_false(pack_read(packed, "c", memory, &file, &err) ||
                 pack_read(packed, "a", memory, &file, &err));
    assert_contains(err.message, "a folder, not a file");
    pack_close(packed);
    for (size_t i = 0; i < whole.size - 16; i++) {
        whole.bytes[i] ^= 4;
        assert_null(parse(whole, &err));
        assert_contains(err.message, "damaged or cut short");
        whole.bytes[i] ^= 4;
    }
    // These have sound checksums.
    assert_null(parse(small_pack(memory, "../up", "a", "b"), &err));
    assert_null(parse(small_pack(memory, "game", "b", "a"), &err));
    assert_null(parse(small_pack(memory, "game", "../a", "b"), &err));
    size_t size = whole.size - 16 - ENVELOPE_SIZE;
    envelope_seal(&(envelope_kind){ "ERUNPACK", 2 }, size,
                  hash_crc32(0, whole.bytes + ENVELOPE_SIZE, size), whole.bytes);
    assert_null(parse(whole, &err));
    assert_contains(err.message, "a newer engine");
    arena_destroy(memory);
}

// An emulator is no part of a packed program's name, so there it cannot be started.
TEST(the_program_plays_its_pack_and_accounts_for_a_fault)
{
#ifdef IS_EMULATED
    skip();
#endif
    fixture f =
        packable_game("print('tick', game.tick); if game.tick == 3 then error('oh no') end");
    shell_expect(&f, "run pack . -o .out && mkdir .far && cd .far && ../.out" PLAY, 0, "tick\t2");
    shell_expect(&f, "./.out --headless --save-dir .saves", 1, "s.lua:3: error: oh no");
    shell_expect(&f, "cat .saves/log.txt", 0, "tick\t3\ns.lua:3: oh no");
    shell_expect(&f, "run . --headless --replay .saves/fault.replay", 1, "oh no");
    shell_expect(&f, "./.out --licenses", 0, "Lua.org");
    shell_expect(&f, "./.out --help", 0, "--replay FILE");
    shell_expect(&f, "./.out edit", 2, "'edit' is not an option");
    shell_expect(&f, "./.out", 1, "./.out --headless --ticks");
    shell_expect(&f, "head -c -30 .out >.cut; chmod +x .cut; ./.cut" PLAY, 1,
                 "damaged or cut short");
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patterns_fit_names_and_folders),
        cmocka_unit_test(a_pack_has_the_game_and_nothing_else_and_always_the_same_bytes),
        cmocka_unit_test(a_missing_file_has_the_same_error_in_a_pack),
        cmocka_unit_test(packing_stops_at_a_fault),
        cmocka_unit_test(a_file_that_the_target_cannot_decode_is_refused),
        cmocka_unit_test(any_damage_is_found),
        cmocka_unit_test(the_program_plays_its_pack_and_accounts_for_a_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
