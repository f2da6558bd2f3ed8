// The functions through which the tick calls scripts.
#pragma once

#include "bindings/vm.h"

script_host host_for(vm *v);
