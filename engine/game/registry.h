// The components that a game has.
#pragma once

#include "engine/ecs/component.h"

// A game may declare this many, and the second number leaves room for the engine's.
enum { REGISTRY_OWN_TYPE_LIMIT = 256, REGISTRY_TYPE_LIMIT = REGISTRY_OWN_TYPE_LIMIT + 64 };

// In the order in which an entity gets them. Ends with NULL.
extern const component_type *const registry_builtin_types[];

// The names by which scripts reach an entity's own members, which nothing else may take. Ends with
// NULL.
extern const char *const registry_member_names[];

// The engine's types, and then those that "components" declares, in `space`. `declared` may be
// NULL, and must outlive the result. NULL on failure.
const component_type *const *registry_build(const value *declared, scratch *space, diag *err);
