// Errors are strings that begin with their place, as Lua's own do, so scripts can catch and read
// them. One that reaches the engine is taken apart again, and gains its entity and a traceback.
#include "bindings/bind.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "engine/ecs/labels.h"

enum { TRACEBACK_LINES = 16 };

#define TRACEBACK_TITLE "stack traceback:"

static bool is_script(const lua_Debug *frame)
{
    return frame->currentline > 0 && frame->source[0] == '@';
}

source_pos fault_position(lua_State *L)
{
    lua_Debug frame;
    for (int level = 0; level < 200 && lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "Sl", &frame);
        if (is_script(&frame)) {
            return (source_pos){ frame.source + 1, frame.currentline };
        }
    }
    return NOWHERE;
}

void fault_push_text(lua_State *L, const diag *err)
{
    source_pos at =
        err->file[0] ? (source_pos){ err->file, err->line, err->col } : fault_position(L);
    luaL_checkstack(L, 2, NULL);
    if (!at.file) {
        lua_pushstring(L, err->message);
    } else if (at.col) {
        lua_pushfstring(L, "%s:%d:%d: %s", at.file, at.line, at.col, err->message);
    } else {
        lua_pushfstring(L, "%s:%d: %s", at.file, at.line, err->message);
    }
}

void raise_fault(lua_State *L, const diag *err)
{
    fault_push_text(L, err);
    lua_error(L);
    abort(); // lua_error does not return, though it is not declared so.
}

void raise_error(lua_State *L, const char *format, ...)
{
    diag err = { 0 };
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(err.message, sizeof err.message, format, arguments);
    va_end(arguments);
    raise_fault(L, &err);
}

// Reads ":12" and moves past it.
static int take_number(const char **text)
{
    size_t digits = **text == ':' ? strspn(*text + 1, "0123456789") : 0;
    if (digits == 0 || digits > 9) {
        return 0;
    }
    int number = (int)strtol(*text + 1, NULL, 10);
    *text += 1 + digits;
    return number;
}

// Fills `err` from "file:line: message" or "file:line:column: message".
static bool split_place(const char *text, source_pos running, diag *err)
{
    char file[sizeof err->file];
    const char *rest = text + strcspn(text, ":\n");
    int length = (int)(rest - text);
    source_pos at = { file, take_number(&rest) };
    at.col = take_number(&rest);
    snprintf(file, sizeof file, "%.*s", length, text);
    const char *extension = strrchr(file, '.');
    if (strncmp(rest, ": ", 2) != 0 || !extension || strchr(extension, ' ')) {
        return false;
    }
    if (strncmp(file, "...", 3) == 0 && running.file && strstr(running.file, file + 3)) {
        at.file = running.file; // Lua cuts a long path short.
    }
    diag_set(err, at, "%s", rest + 2);
    return true;
}

// Only the game's own lines, since the engine's frames tell its author nothing.
static void append_traceback(lua_State *thread, diag *err)
{
    lua_Debug frame;
    int lines = 0;
    for (int level = 0; lines <= TRACEBACK_LINES && lua_getstack(thread, level, &frame); level++) {
        lua_getinfo(thread, "Sln", &frame);
        if (!is_script(&frame)) {
            continue;
        }
        if (!strstr(err->detail, TRACEBACK_TITLE)) {
            diag_add_line(err, TRACEBACK_TITLE);
        }
        if (lines++ == TRACEBACK_LINES) {
            diag_add_line(err, "  ...");
        } else if (frame.name) {
            diag_add_line(err, "  %s:%d: in %s", frame.source + 1, frame.currentline, frame.name);
        } else if (frame.linedefined > 0) {
            diag_add_line(err, "  %s:%d: in the function from line %d", frame.source + 1,
                          frame.currentline, frame.linedefined);
        } else {
            diag_add_line(err, "  %s:%d: as the file was loaded", frame.source + 1,
                          frame.currentline);
        }
    }
}

static void append_culprit(const vm *v, diag *err)
{
    char name[LABELS_DESCRIPTION_SIZE];
    if (v->culprit) {
        diag_append(err, " [in %s of %s]", v->doing,
                    labels_describe(vm_stage(v)->w, v->culprit, name));
    }
}

void fault_add_context(lua_State *thread, diag *err)
{
    append_culprit(vm_of(thread), err);
    append_traceback(thread, err);
}

void fault_describe(lua_State *L, lua_State *thread, diag *err)
{
    int top = lua_gettop(L);
    source_pos running = fault_position(thread);
    bool printable = lua_isstring(L, -1) || luaL_callmeta(L, -1, "__tostring");
    const char *text = printable ? lua_tostring(L, -1) : NULL;
    if (!text) {
        diag_set(err, running, "an error was raised with a %s in place of a message",
                 luaL_typename(L, -1));
    } else if (!split_place(text, running, err)) {
        diag_set(err, running, "%s", text);
    }
    if (text && strstr(text, "stack overflow")) {
        diag_append(err, ": calls are nested deeper than Lua's limit (is this endless recursion?)");
    }
    lua_settop(L, top);
    fault_add_context(thread, err);
}

int fault_handler(lua_State *L)
{
    vm *v = vm_of(L);
    push_ref(L, v->relayed_error);
    bool relayed = v->relayed_error > 0 && lua_rawequal(L, 1, -1);
    lua_settop(L, 1);
    if (relayed) {
        *v->fault = v->relayed_fault;
        if (!v->relayed_whole) {
            append_traceback(L, v->fault);
        }
    } else {
        fault_describe(L, L, v->fault);
    }
    drop_ref(L, &v->relayed_error);
    return 1;
}

void fault_relay(lua_State *L, const diag *fault, bool whole)
{
    vm *v = vm_of(L);
    v->relayed_fault = *fault;
    v->relayed_whole = whole;
    drop_ref(L, &v->relayed_error);
    lua_pushvalue(L, -1);
    v->relayed_error = take_ref(L);
    lua_error(L);
    abort();
}
