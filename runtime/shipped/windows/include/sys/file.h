// MinGW's lacks flock, which posix.h has.
#pragma once
