add_library(test_support STATIC support/test.c)
target_link_libraries(test_support PUBLIC core PkgConfig::cmocka)
target_compile_definitions(test_support PUBLIC SOURCE_ROOT="${PROJECT_SOURCE_DIR}")

# tests/engine/physics/test_rays.c is the program test_physics_rays. It links the module that its
# folder is named after, and the folder's other C files, which hold what its tests share.
file(GLOB programs CONFIGURE_DEPENDS engine/*/test_*.c runtime/test_*.c bindings/test_*.c)
foreach(program ${programs})
  get_filename_component(folder ${program} DIRECTORY)
  get_filename_component(module ${folder} NAME)
  get_filename_component(topic ${program} NAME_WE)
  string(REGEX REPLACE "^test_" "test_${module}_" name ${topic})
  file(GLOB shared CONFIGURE_DEPENDS ${folder}/*.c)
  list(FILTER shared EXCLUDE REGEX "/test_[^/]*$")
  add_executable(${name} ${program} ${shared})
  target_link_libraries(${name} PRIVATE ${module} test_support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

# Tests in Lua: those of each game, and of the games in tests/games, which exist only to be tested.
file(GLOB games CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/games/*/game.json games/*/game.json)
foreach(settings ${games})
  get_filename_component(folder ${settings} DIRECTORY)
  get_filename_component(name ${folder} NAME)
  add_test(NAME game_${name} COMMAND engine-run test ${folder})
endforeach()
