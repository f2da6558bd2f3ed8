// Moves values into and out of components. Files, scripts and tweens all write through here.
#pragma once

#include "engine/ecs/world.h"

// Whatever is not a constant or the component's own is put in `space`.
value field_read(world *w, entity e, const field *f, const void *data, scratch *space);

// Fills in a field of a component that is being added, before world_commit. Failure changes
// nothing.
bool field_initialize(world *w, entity e, const component_type *type, const field *f,
                      const value *item, diag *err);
// Writes a field of a component that `e` has, and runs its hooks. Failure changes nothing.
bool field_write(world *w, entity e, const component_type *type, const field *f, const value *item,
                 diag *err);
// Whether a file or script may give this field when it adds the component.
bool field_check_writable(const component_type *type, const field *f, source_pos at, diag *err);

// Of the C type that stores it.
size_t field_size(field_kind kind);
