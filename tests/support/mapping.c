#include "tests/support/mapping.h"

#include <stdlib.h>

#include "engine/media/image_decode.h"

static char marked[256];

void mapping_begin(const fixture *f)
{
    static const color shades[] = {
        { 255, 0, 0, 255 }, { 0, 255, 0, 255 }, { 0, 0, 255, 255 }, { 255, 255, 255, 255 }
    };
    color pixels[8][32];
    for (int y = 0; y < 8; y++) {
        for (int x = 0; x < 32; x++) {
            pixels[y][x] = x >= 8 || y + 0.5 > 8 - (x + 0.5) / 2 ? shades[x / 8] : (color){ 0 };
        }
    }
    fixture_write_image(f, "t.png", 32, 8, &pixels[0][0]);
    mapping_write(f, "t.json", TILESET(""));
}

void mapping_write(const fixture *f, const char *name, const char *text)
{
    char *copy = strdup(text), *end = copy;
    for (int line = 1, col = 1; *text; text++) {
        if (*text == '^') {
            snprintf(marked, sizeof marked, "%s:%d:%d", name, line, col);
            continue;
        }
        *end++ = *text == '\'' ? '"' : *text;
        line += *text == '\n';
        col = *text == '\n' ? 1 : col + 1;
    }
    test_folder_write_bytes(&f->folder, name, copy, (size_t)(end - copy));
    free(copy);
}

const char *mapping_marked(void)
{
    return marked;
}

assets *mapping_cache(const fixture *f)
{
    return assets_create(&(assets_desc){ f->folder.path, image_decode });
}

const void *mapping_load(assets *cache, asset_kind kind, const char *path)
{
    diag err;
    asset_id id = assets_load(cache, kind, path, NOWHERE, &err);
    assert_ok(id, &err);
    return assets_get(cache, id, kind);
}

// One with no ^ is reported where the file was named.
static void try_case(asset_kind kind, const mapping_case *one, bool refused)
{
    fixture f = fixture_create();
    mapping_begin(&f);
    mapping_write(&f, "m.json", TILED(CELLS("Ground", "1,2,3,4")));
    mapping_write(&f, "s.json", "^{}");
    mapping_write(&f, one->file, one->text);
    assets *cache = mapping_cache(&f);
    asset_id id = assets_load(cache, kind, one->loaded ? one->loaded : one->file,
                              (source_pos){ "s.json", 1, 1 }, &f.err);
    int count;
    const asset_note *notes = assets_notes(cache, &count);
    if (refused) {
        assert_contains(id ? "It loaded." : f.err.message, one->message);
    } else {
        assert_ok(id, &f.err);
        assert_contains(count == 1 ? notes->text : "There is not just one.", one->message);
        diag_set(&f.err, notes->at, "%s", notes->text);
    }
    assert_fault(&f.err, marked, one->message);
    assets_destroy(cache);
    fixture_destroy(&f);
}

void mapping_refuses(asset_kind kind, const mapping_case *cases, int count)
{
    for (int i = 0; i < count; i++) {
        try_case(kind, &cases[i], true);
    }
}

void mapping_warns(asset_kind kind, const mapping_case *cases, int count)
{
    for (int i = 0; i < count; i++) {
        try_case(kind, &cases[i], false);
    }
}

studio *mapping_create(void)
{
    studio *s = studio_create();
    s->settings = "'view':{'width':64,'height':48},'collision_layers':['ground'],"
                  "'components':{'health':{'hp':3,'label':'fit'}},";
    mapping_begin(&s->f);
    return s;
}

void mapping_open(studio *s, const char *text, const char *fields)
{
    char scene[1024];
    snprintf(scene, sizeof scene,
             "{'background':'#000','entities':[{'name':'a','tilemap':{%s%s}}]}",
             text ? "'map':'m.json'," : "", fields);
    if (text) {
        mapping_write(&s->f, "m.json", text);
    }
    mapping_write(&s->f, "s.json", scene);
    studio_open(s);
}

const char *mapping_ask(studio *s, const char *expression)
{
    static const char helpers[] =
        "local function object(id) return a.tilemap:find_object(id) end\n"
        "local function layer(name) return a.tilemap:find_layer(name) end\n"
        "local function hit(x, y) return #physics.overlap_point(x, y, { triggers = true }) > 0 "
        "end\n"
        "local function show(v)\n"
        "  if type(v) == 'number' then return ('%g'):format(math.floor(v * 100 + 0.5) / 100) end\n"
        "  if type(v) ~= 'table' then return tostring(v) end\n"
        "  if v.alive ~= nil then return '<' .. (v.name or '') .. '>' end\n"
        "  local parts = {}\n"
        "  for k, item in pairs(v) do\n"
        "    parts[#v > 0 and k or #parts + 1] = (#v > 0 and '' or k .. '=') .. show(item)\n"
        "  end\n"
        "  if #v == 0 then table.sort(parts) end\n"
        "  return '{' .. table.concat(parts, ',') .. '}'\n"
        "end\n";
    char code[2048];
    snprintf(code, sizeof code,
             "(function() %s local all = table.pack(%s)\n"
             "for i = 1, all.n do all[i] = show(all[i]) end return table.concat(all, ' ') end)()",
             helpers, expression);
    return studio_ask(s, code);
}

const char *mapping_colors(studio *s, const char *points)
{
    static char answer[256];
    image view = display_capture(&s->p.screen, s->p.g);
    size_t length = 0;
    for (char *next = (char *)points; *next;) {
        long x = strtol(next, &next, 10), y = strtol(next + 1, &next, 10);
        color shade = view.pixels[y * view.width + x];
        length += (size_t)snprintf(answer + length, sizeof answer - length, "%s%02x%02x%02x",
                                   length ? " " : "", shade.r, shade.g, shade.b);
    }
    return answer;
}
