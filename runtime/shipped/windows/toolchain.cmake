set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
# Numbers are printed and read by MinGW's own code, which agrees with other systems'. A longjmp does not unwind, so it may
# start anywhere. gcc does not align its stack for AVX on Windows.
set(CMAKE_C_FLAGS_INIT "-D__USE_MINGW_ANSI_STDIO=1 -D__USE_MINGW_SETJMP_NON_SEH -DXML_STATIC -DCJSON_HIDE_SYMBOLS -DDECLSPEC= \
-DSDL_MAIN_HANDLED -Wa,-muse-unaligned-vector-move")
