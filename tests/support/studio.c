#include "tests/support/studio.h"

#include "bindings/bind.h"
#include "runtime/inspector/inspector.h"

studio *studio_create(void)
{
    studio *s = SDL_calloc(1, sizeof *s);
    s->f = fixture_create();
    s->settings = "";
    s->asked =
        (options){ .ticks = -1, .renderer = RENDERER_CPU, .has_seed = true, .scene = "s.json" };
    return s;
}

void studio_open(studio *s)
{
    SDL_setenv("SDL_VIDEODRIVER", s->asked.renderer == RENDERER_GL ? "offscreen" : "dummy", true);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", true);
    char settings[512];
    snprintf(settings, sizeof settings,
             "%s'actions':{'go':['key:G']},'window':{'width':320,'height':180},"
             "'limits':{'script_seconds':1,'memory_mb':64},",
             s->settings);
    assert_ok(fixture_open(&s->f, settings), &s->f.err);
    s->p = (player){ &s->asked, s->f.source, inspector_host };
    assert_ok(player_open(&s->p, &s->f.err), &s->f.err);
    s->now = s->p.pace.last;
    s->p.pace.owed = NANOSECONDS / 2;
}

void studio_destroy(studio *s)
{
    assert_ok(player_close(&s->p, &s->f.err), &s->f.err);
    SDL_Quit();
    fixture_destroy(&s->f);
    SDL_free(s);
}

void studio_play(studio *s, int frames)
{
    for (; frames > 0; frames--) {
        s->now += NANOSECONDS / 60;
        assert_ok(player_step(&s->p, s->now, &s->f.err), &s->f.err);
    }
}

void studio_save(studio *s, const char *name, const char *text)
{
    char draft[128], from[FILE_PATH_SIZE], to[FILE_PATH_SIZE];
    snprintf(draft, sizeof draft, "draft %s", name);
    snprintf(from, sizeof from, "%s/%s", s->f.folder.path, draft);
    snprintf(to, sizeof to, "%s/%s", s->f.folder.path, name);
    test_folder_write(&s->f.folder, draft, text);
    assert_int_equal(rename(from, to), 0);
    studio_play(s, 20);
}

void studio_edit(studio *s, const char *name, const char *old, const char *replacement)
{
    char full[FILE_PATH_SIZE], text[4096];
    file_data file = { "" };
    assert_ok(file_locate(s->f.folder.path, name, full, &s->f.err) &&
                  file_read(full, name, s->f.g->memory, &file, &s->f.err),
              &s->f.err);
    for (char *c = (char *)file.bytes; *c && strstr(name, ".json"); c++) {
        *c = *c == '"' ? '\'' : *c;
    }
    assert_contains(file.bytes, old);
    const char *at = strstr(file.bytes, old);
    snprintf(text, sizeof text, "%.*s%s%s", (int)(at - file.bytes), file.bytes, replacement,
             at + strlen(old));
    studio_save(s, name, text);
}

void studio_key(studio *s UNUSED, SDL_Scancode key, bool down)
{
    SDL_PushEvent(
        &(SDL_Event){ .key = { .type = down ? SDL_KEYDOWN : SDL_KEYUP, .keysym.scancode = key } });
}

void studio_tap(studio *s, SDL_Scancode key)
{
    studio_key(s, key, true);
    studio_key(s, key, false);
    studio_play(s, 1);
}

const char *studio_ask(studio *s, const char *expression)
{
    lua_State *L = s->p.dog.scripts->main;
    const char *code = lua_pushfstring(
        L,
        "local a, b = world.find('a'), world.find('b'); local all = table.pack(%s)\n"
        "for i = 1, all.n do all[i] = tostring(all[i]) end return table.concat(all, ' ')",
        expression);
    (void)luaL_dostring(L, code); // An error's message is as good an answer.
    const char *answer = arena_copy_text(s->f.g->memory, lua_tostring(L, -1));
    lua_settop(L, 0);
    return answer;
}
