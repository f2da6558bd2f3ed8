// An element becomes an object whose members are its attributes, as text. Its children go where the
// JSON form has them.
#include "engine/assets/tiled.h"

#include <string.h>

#ifdef ENGINE_HAS_EXPAT
#include <expat.h>

typedef struct element {
    const char *tag;
    value object;
    int first_child; // Of `parser.finished`.
    int first_byte;  // Of `parser.text`.
} element;

typedef struct parser {
    XML_Parser expat;
    const char *file;
    scratch *space;
    diag *err;
    bool failed;
    ARRAY(element) open, finished;
    ARRAY(char) text;
    ARRAY(member) members;
} parser;

static source_pos position_of(const parser *p)
{
    return (source_pos){ p->file, (int)XML_GetCurrentLineNumber(p->expat),
                         (int)XML_GetCurrentColumnNumber(p->expat) + 1 };
}

static void refuse(parser *p, const char *why)
{
    p->failed = p->failed || !diag_fail(p->err, position_of(p), "%s", why);
    XML_StopParser(p->expat, false);
}

static bool is_among(const char *tag, const char *words)
{
    size_t length = strlen(tag);
    for (const char *word = words; (word = strstr(word, tag)); word++) {
        if ((word == words || word[-1] == ' ') && (!word[length] || word[length] == ' ')) {
            return true;
        }
    }
    return false;
}

// The list that a child joins, or NULL.
static const char *list_for(const char *parent, const char *child)
{
    static const char *const lists[][3] = {
        { "map group", "layer objectgroup imagelayer group", "layers" },
        { "map", "tileset", "tilesets" },
        { "objectgroup", "object", "objects" },
        { "tileset", "tile", "tiles" },
        { "data", "chunk", "chunks" },
        { "data chunk", "tile", "data" },
        { "properties animation property item", "property frame item", "value" },
    };
    for (int i = 0; i < COUNT_OF(lists); i++) {
        if (is_among(parent, lists[i][0]) && is_among(child, lists[i][1])) {
            return lists[i][2];
        }
    }
    return NULL;
}

static void put_member(parser *p, const char *key, const value *item)
{
    if (item) {
        array_push(p->space->memory, &p->members, (member){ key, item->at, *item });
    }
}

static void adopt_child(parser *p, const element *child)
{
    const value *own = &child->object;
    if (strcmp(child->tag, "image") == 0) {
        put_member(p, "image", value_get(own, "source"));
        put_member(p, "transparentcolor", value_get(own, "trans"));
        put_member(p, "embeddedimage", value_get(own, "data"));
    } else if (strcmp(child->tag, "data") == 0) {
        for (int i = 0; i < own->count; i++) {
            put_member(p, own->members[i].key, &own->members[i].value);
        }
    } else if (is_among(child->tag, "properties animation")) {
        put_member(p, child->tag, value_get(own, "value"));
    } else if (is_among(child->tag, "polygon polyline")) {
        put_member(p, child->tag, value_get(own, "points"));
    } else {
        put_member(p, child->tag,
                   is_among(child->tag, "ellipse point capsule") ? &VALUE_OF_BOOL(true) : own);
    }
}

static void adopt_children(parser *p, const element *parent)
{
    int count = p->finished.count - parent->first_child, own = p->members.count;
    const element *children = count > 0 ? &p->finished.items[parent->first_child] : NULL;
    for (int i = 0; i < count; i++) {
        const char *key = list_for(parent->tag, children[i].tag);
        if (!key) {
            adopt_child(p, &children[i]);
            continue;
        }
        int place = own;
        while (place < p->members.count && p->members.items[place].key != key) {
            place++;
        }
        if (place == p->members.count) {
            value list = value_list(p->space, count - i);
            list.count = 0;
            list.at = children[i].object.at;
            put_member(p, key, &list);
        }
        value *list = &p->members.items[place].value;
        list->items[list->count++] = children[i].object;
    }
}

static value text_value(parser *p, const char *text, size_t length, source_pos at)
{
    return (value){ VALUE_TEXT, .at = at,
                    .text = scratch_copy_text(p->space, length ? text : "", length) };
}

// Expat cannot be freed from inside a handler, which is where memory may run out. So it lives in
// the arena too. Its allocator is given no context, and no sizes. It never returns failure.
static _Thread_local arena *expat_memory;
enum { SIZE_ROOM = 16 };

static void *expat_realloc(void *block, size_t size)
{
    size_t *old = block ? (size_t *)((char *)block - SIZE_ROOM) : NULL;
    size_t *moved = arena_resize(expat_memory, old, old ? *old : 0, size + SIZE_ROOM);
    *moved = size + SIZE_ROOM;
    return (char *)moved + SIZE_ROOM;
}

static void *expat_malloc(size_t size)
{
    return expat_realloc(NULL, size);
}

static void expat_free(void *block)
{
    if (block) {
        size_t *start = (size_t *)((char *)block - SIZE_ROOM);
        arena_free(expat_memory, start, *start);
    }
}

static void begin_element(void *context, const char *tag, const char **attributes)
{
    parser *p = context;
    int count = 0;
    while (attributes[2 * count]) {
        count++;
    }
    element opened = { scratch_copy_text(p->space, tag, strlen(tag)), value_object(p->space, count),
                       p->finished.count, p->text.count };
    opened.object.at = position_of(p);
    for (; *attributes; attributes += 2) {
        value_put(&opened.object, scratch_copy_text(p->space, attributes[0], strlen(attributes[0])),
                  text_value(p, attributes[1], strlen(attributes[1]), opened.object.at));
    }
    array_push(p->space->memory, &p->open, opened);
    if (p->open.count > VALUE_MAX_DEPTH) {
        refuse(p, "elements are nested deeper than the limit of 100");
    }
}

static void end_element(void *context, const char *tag)
{
    parser *p = context;
    element closed = p->open.items[--p->open.count];
    source_pos at = closed.object.at;
    bool childless = p->finished.count == closed.first_child;
    p->members.count = 0;
    if (is_among(tag, "layer objectgroup imagelayer group")) {
        const char *type = strcmp(tag, "layer") == 0 ? "tilelayer" : closed.tag;
        put_member(p, "type", &(value){ VALUE_TEXT, .at = at, .text = type });
    }
    for (int i = 0; i < closed.object.count; i++) {
        put_member(p, closed.object.members[i].key, &closed.object.members[i].value);
    }
    if (childless && p->text.count > closed.first_byte &&
        is_among(tag, "data chunk text property item")) {
        value text = text_value(p, p->text.items + closed.first_byte,
                                (size_t)(p->text.count - closed.first_byte), at);
        put_member(p,
                   is_among(tag, "data chunk") ? "data"
                   : strcmp(tag, "text") == 0  ? "text"
                                               : "value",
                   &text);
    }
    adopt_children(p, &closed);
    if (p->members.count > closed.object.count) {
        closed.object = value_object(p->space, p->members.count);
        closed.object.at = at;
        closed.object.count = p->members.count;
        memcpy(closed.object.members, p->members.items, sizeof(member) * (size_t)p->members.count);
    }
    p->text.count = closed.first_byte;
    p->finished.count = closed.first_child;
    array_push(p->space->memory, &p->finished, closed);
}

static void add_text(void *context, const char *text, int length)
{
    parser *p = context;
    array_reserve(p->space->memory, &p->text, p->text.count + length);
    memcpy(p->text.items + p->text.count, text, (size_t)length);
    p->text.count += length;
}

// Only there can entities be declared, and those can make a small file vast.
static void begin_doctype(void *context, const char *name UNUSED, const char *system UNUSED,
                          const char *public UNUSED, int has_declarations)
{
    if (has_declarations) {
        refuse(context,
               "a DOCTYPE with declarations is past the limit of what is read; Tiled writes none");
    }
}

const value *tiled_parse_xml(file_data text, bool converted, const char *file, scratch *space,
                             diag *err)
{
    static const XML_Memory_Handling_Suite allocator = { expat_malloc, expat_realloc, expat_free };
    expat_memory = space->memory;
    parser p = { XML_ParserCreate_MM(converted ? "UTF-8" : NULL, &allocator, NULL), file, space,
                 err };
    XML_SetUserData(p.expat, &p);
    XML_SetElementHandler(p.expat, begin_element, end_element);
    XML_SetCharacterDataHandler(p.expat, add_text);
    XML_SetStartDoctypeDeclHandler(p.expat, begin_doctype);
    value *root = NULL;
    if (XML_Parse(p.expat, text.bytes, (int)text.size, true) == XML_STATUS_OK) {
        *(root = scratch_new(space, value, 1)) = p.finished.items[0].object;
    } else if (!p.failed) {
        diag_set(err, position_of(&p), "this XML is faulty: %s",
                 XML_ErrorString(XML_GetErrorCode(p.expat)));
        const char *here = text.bytes + (size_t)max_of((double)XML_GetCurrentByteIndex(p.expat), 0);
        diag_append(err, "%s",
                    strncmp(here, "\xe2\x80", 2) == 0 ? " (XML needs plain quotes)" : "");
    }
    XML_ParserFree(p.expat);
    array_free(space->memory, &p.open);
    array_free(space->memory, &p.finished);
    array_free(space->memory, &p.text);
    array_free(space->memory, &p.members);
    return root;
}
#else
const value *tiled_parse_xml(file_data text UNUSED, bool converted UNUSED, const char *file,
                             scratch *space UNUSED, diag *err)
{
    diag_set(err, (source_pos){ file },
             "this file is XML, and the engine was built without expat (libexpat1-dev)");
    return NULL;
}
#endif
