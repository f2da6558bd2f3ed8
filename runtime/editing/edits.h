// All that can be done to the draft that a workspace shows. Unless one says otherwise it applies to
// the selection. One that returns false has left the reason in the workspace's notice.
#pragma once

#include "engine/ecs/transform.h"
#include "runtime/editing/workspace.h"

// edit_fields.c. A section is a component's name or "properties"; or NULL, for the entity's
// "name". Those of the selection that lack the component or the scripts are passed over. A
// collider's points come and go with the shape "polygon".

bool edit_set(workspace *ws, const char *section, const char *key, const value *item);
// Takes away the entity's own value, so that it has the inherited one.
bool edit_revert(workspace *ws, const char *section, const char *key);
// Moves the own value of one entity into its prefab.
bool edit_apply(workspace *ws, spot id, const char *section, const char *key);
bool edit_add_component(workspace *ws, const char *name);
bool edit_remove_component(workspace *ws, const char *name);
// `list` is "tags" or "scripts".
bool edit_add_name(workspace *ws, const char *list, const char *name);
bool edit_remove_name(workspace *ws, const char *list, const char *name);
// Of the scene. NULL takes it away.
void edit_setting(workspace *ws, const char *key, const value *item);
// As edit_set, for one entity.
bool edit_set_one(workspace *ws, spot id, const char *section, const char *key, const value *item);

// edit_transforms.c. A drag moves the preview's own entities, which costs nothing, and writes the
// text once at its end.

// How far from its pose an entity is shown, for being fixed to the screen. `id` may be 0.
vec2 edit_anchor_of(const workspace *ws, spot id);
// Gives a previewed entity this pose in the world.
void edit_pose(workspace *ws, spot id, pose wanted);
// Writes the transforms that the preview has. A tile's entity moves its tile.
bool edit_store_poses(workspace *ws);
bool edit_move(workspace *ws, vec2 step);
// To three places, which keeps files readable.
double edit_round(double number);
// As a file would have them: "90deg", and a transform of just `x` and `y`.
value edit_angle(double radians, scratch *space);
value edit_position(vec2 at, scratch *space);

// edit_entities.c. What is made becomes the selection.

typedef enum placing { PLACE_INSIDE, PLACE_BEFORE, PLACE_AFTER } placing;

// Adds an entity, at the end of the file or of the children of `parent`.
bool edit_create(workspace *ws, spot parent, const value *source);
// With no `position` it is wherever the prefab puts it.
bool edit_place_prefab(workspace *ws, const char *path, const vec2 *position);
bool edit_delete(workspace *ws);
bool edit_duplicate(workspace *ws, vec2 step);
// The selection as a JSON list, in `space`; or NULL.
const char *edit_copy(workspace *ws, scratch *space);
// Takes a list of entities, or one.
bool edit_paste(workspace *ws, const char *text);
// They keep their places in the world. Inside a `target` of 0 is the end of the file.
bool edit_reparent(workspace *ws, spot target, placing where);
// Replaces the tiles that stand for the selection with entities of the scene's own.
bool edit_detach_tiles(workspace *ws);
// Moves the selection into a new prefab, and puts one of that in its place.
bool edit_make_prefab(workspace *ws, const char *path);
// Makes an empty scene, and shows it.
bool edit_new_scene(workspace *ws, const char *path);

// For the module's own files.

// Finds that `id` cannot be changed as asked, and returns false.
bool edit_excuse(workspace *ws, spot id);

// `parent` and `name` may be NULL.
bool edit_may_name_child(workspace *ws, const subject *parent, const char *name);

// Changes the object at `who->place`. `index` is its place in the caller's list.
typedef void rewrite_fn(void *context, workspace *ws, const subject *who, int index);

// Runs `change` on each of these that is editable, in an order that keeps the others' places true.
// With `claims`, a child that has no text is given some; else it is passed over.
bool edit_each(workspace *ws, const spot *ids, int count, bool claims, rewrite_fn *change,
               void *context);
// Writes those fields of a transform that differ from what `plan` gives, which may be NULL.
void edit_write_pose(workspace *ws, json_text *text, size_t object, const blueprint *plan,
                     pose local);
