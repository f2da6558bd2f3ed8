add_library(test_support STATIC support/test.c support/fixture.c support/shell.c support/studio.c
  support/mapping.c support/aseprite_file.c support/gl_scene.c support/sample.c)
target_link_libraries(test_support PUBLIC runtime PkgConfig::cmocka)

set(engine_run $<TARGET_FILE:engine-run>)
if(CMAKE_CROSSCOMPILING_EMULATOR) # A shell cannot start the program, so a script for qemu takes its name.
  set(engine_run ${CMAKE_CURRENT_BINARY_DIR}/engine-run)
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "' '" emulator)
  file(WRITE ${engine_run} "#!/bin/sh\nexec '${emulator}' -0 \"$0\" '${PROJECT_BINARY_DIR}/engine-run' \"$@\"\n")
  execute_process(COMMAND chmod +x ${engine_run})
  target_compile_definitions(test_support PUBLIC IS_EMULATED)
endif()
if(ENGINE_SANITIZE OR CMAKE_C_FLAGS MATCHES "-fsanitize|--coverage")
  target_compile_definitions(test_support PUBLIC IS_INSTRUMENTED)
endif()
# ThreadSanitizer holds back the signal that ends an endless loop.
if(CMAKE_C_FLAGS MATCHES "-fsanitize=thread")
  target_compile_definitions(test_support PUBLIC DELAYS_SIGNALS)
endif()
target_compile_definitions(test_support PUBLIC SOURCE_ROOT="${PROJECT_SOURCE_DIR}" PRIVATE ENGINE_RUN="${engine_run}")

# tests/engine/core/test_json.c is the program test_core_json.
file(GLOB programs CONFIGURE_DEPENDS engine/*/test_*.c runtime/test_*.c bindings/test_*.c project/test_*.c)
if(TARGET PkgConfig::imgui)
  target_sources(test_support PRIVATE support/hand.c support/desk.c)
  file(GLOB tool_programs CONFIGURE_DEPENDS tools/test_*.c)
  list(APPEND programs ${tool_programs})
endif()
if(APPLE) # Its linker cannot wrap a function.
  list(FILTER programs EXCLUDE REGEX "test_steady|test_saves|test_schema|test_no_memory")
endif()
foreach(program ${programs})
  get_filename_component(folder ${program} DIRECTORY)
  get_filename_component(module ${folder} NAME)
  get_filename_component(topic ${program} NAME_WE)
  string(REGEX REPLACE "^test_" "test_${module}_" name ${topic})
  add_executable(${name} ${program})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

if(TARGET PkgConfig::imgui)
  set_tests_properties(test_tools_real_window PROPERTIES SKIP_RETURN_CODE 77)
endif()
if(TARGET test_game_steady)
  target_link_options(test_game_steady PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)
  target_link_options(test_game_saves PRIVATE LINKER:--wrap=pwrite,--wrap=fsync,--wrap=renameat,--wrap=unlinkat)
  target_link_options(test_game_no_memory PRIVATE
    LINKER:--wrap=arena_alloc,--wrap=arena_resize,--wrap=arena_try_resize,--wrap=arena_copy_text)
  target_link_options(test_runtime_schema PRIVATE
    LINKER:--wrap=value_expect_keys,--wrap=value_option_enum,--wrap=value_option_int,--wrap=value_option_number)
endif()

add_subdirectory(fuzz)

# Tests in Lua: those of each game, and of the games in tests/games, which exist only to be tested.
file(GLOB games CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/games/*/game.json games/*/game.json)
foreach(settings ${games})
  get_filename_component(folder ${settings} DIRECTORY)
  get_filename_component(name ${folder} NAME)
  add_test(NAME game_${name} COMMAND engine-run test ${folder})
  file(STRINGS ${settings} wants_gl REGEX "\"renderer\": *\"gl\"")
  if(wants_gl) # Mesa keeps memory to the end, which the sanitizer would call a leak.
    set_tests_properties(game_${name} PROPERTIES ENVIRONMENT LSAN_OPTIONS=detect_leaks=0)
  endif()
endforeach()

file(GLOB games CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/games/*/game.json ${PROJECT_SOURCE_DIR}/runtime/templates/*/game.json)
foreach(settings ${games})
  get_filename_component(folder ${settings} DIRECTORY)
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${folder})
  add_test(NAME check_${name} COMMAND engine-run check ${folder})
  set_tests_properties(check_${name} PROPERTIES PASS_REGULAR_EXPRESSION ": 0 errors, 0 warnings")
endforeach()
