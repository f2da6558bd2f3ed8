// Steers the agents of a world.
#pragma once

#include "engine/navigation/navigation.h"

// Gives each a velocity that takes it into no wall. Physics then moves them.
bool steering_step(navigation *nav, world *w, double dt, scratch *space, diag *err);
