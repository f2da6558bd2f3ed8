// What the files of the property panel share.
#pragma once

#include "runtime/editor/editor.h"
#include "runtime/gui/field_row.h"

typedef enum request_kind {
    REQUEST_NONE,
    REQUEST_SET,
    REQUEST_REVERT,
    REQUEST_APPLY,
    REQUEST_ADD_COMPONENT,
    REQUEST_REMOVE_COMPONENT,
    REQUEST_ADD_NAME,
    REQUEST_REMOVE_NAME,
    REQUEST_SETTING,
    REQUEST_OPEN,
} request_kind;

// An edit reloads all that the panel is showing, so it waits until the panel has been gone through.
typedef struct request {
    request_kind kind;
    const char *section, *key; // As the functions in edits.h have them.
    value item;
} request;

typedef struct property_sheet {
    editor *ed;
    const subject *who; // The first of the selection; NULL for the scene itself.
    entity e;
    bool locked;
    request wanted;
} property_sheet;

// Copies its arguments. `item` may be NULL.
void properties_request(property_sheet *page, request_kind kind, const char *section,
                        const char *key, const value *item);
void properties_show_components(property_sheet *page);
// Tags or scripts, each with a button that removes it unless it is inherited.
void properties_show_names(property_sheet *page, const char *list, const value *all);
