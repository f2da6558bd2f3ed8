// For systems that move an entity which has no body or character of its own. Physics takes one with
// a glide for a kinematic body, so its triggers are swept and its colliders push. Games never see
// it.
#pragma once

#include "engine/physics/body.h"

// Its data is a `body`, of which only the velocity counts. A real body or a character comes first.
extern const component_type glide_type;
