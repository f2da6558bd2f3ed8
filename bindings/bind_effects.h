// The methods of the components behind particles and shaders.
#pragma once

#include "bindings/bind.h"

extern const api_module particles_methods, shader_methods;
