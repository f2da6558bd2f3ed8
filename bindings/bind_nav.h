#pragma once

#include "bindings/bind.h"

extern const api_module nav_module, agent_methods;
