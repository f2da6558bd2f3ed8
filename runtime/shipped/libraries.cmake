# The targets uses_* of a runtime for Windows or the web. Every library is in one archive, from libraries/.
add_library(uses_system INTERFACE)
target_include_directories(uses_system SYSTEM INTERFACE ${ENGINE_LIBRARIES}/include)
target_link_libraries(uses_system INTERFACE ${ENGINE_LIBRARIES}/liblibraries.a)
target_link_options(uses_system INTERFACE -Wl,--wrap=pow) # See bindings/lib_math.c.
target_compile_definitions(uses_system INTERFACE ENGINE_WRAPS_POW ENGINE_HAS_VORBISFILE ENGINE_HAS_SDL2_TTF ENGINE_HAS_EXPAT
  ENGINE_HAS_ZLIB ENGINE_HAS_ZSTD)
foreach(name cjson sdl lua vorbis ttf expat zlib zstd)
  add_library(uses_${name} ALIAS uses_system)
endforeach()

add_compile_options(-ffunction-sections -fdata-sections)
if(WIN32)
  include_directories(SYSTEM ${CMAKE_CURRENT_LIST_DIR}/windows/include)
  add_compile_options("$<$<COMPILE_LANGUAGE:C>:SHELL:-include ${CMAKE_CURRENT_LIST_DIR}/windows/posix.h>")
  target_link_libraries(uses_system INTERFACE winpthread winmm imm32 version setupapi)
else()
  set(CMAKE_C_EXTENSIONS ON) # For EM_ASM.
  # What a page must fetch is kept small, but for the parts that do the bulk of the work.
  set(CMAKE_C_FLAGS_RELEASE "-Os -DNDEBUG")
  file(GLOB busy engine/physics/*.c engine/ecs/*.c engine/graphics/*.c engine/audio/mixer*.c)
  set_source_files_properties(${busy} PROPERTIES COMPILE_OPTIONS -O2)
endif()
