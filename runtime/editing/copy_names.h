// Copies of entities that refer to each other by name must refer to each other's copies.
#pragma once

#include "runtime/editing/workspace.h"

// Gives a new name to each of these literals that another refers to, if the scene has that name
// already, and changes the references to match. The new literals are in `ws->space`.
void copy_names_separate(workspace *ws, const char **literals, int count);
