// Hints to gcc and clang.
#pragma once

#ifdef __MINGW32__ // There `printf` means Microsoft's, which is not the one that is used.
#define PRINTF_LIKE(format_index) \
    __attribute__((format(gnu_printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#endif
#define UNUSED __attribute__((unused))
// Keeps a rare path out of its caller, so that the common one stays short.
#define COLD __attribute__((cold, noinline))
#define NOINLINE __attribute__((noinline))
// gcc takes a function that only prefetches for one that does nothing, and drops its calls.
#define ALWAYS_INLINE __attribute__((always_inline)) inline
