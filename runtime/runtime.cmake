# `player` is what it takes to play a game, and all that a shipped one has. `runtime` is the rest of engine-run.
set(playing black_box devices display file_watch installation interruption journal options overlay pacer play player profile profiler
  profiler_panel profiler_table report save_path script_profile trace watchdog workbench workbench_picture)
if(NOT ENGINE_LIBRARIES)
  list(APPEND playing interrupter)
endif()
list(TRANSFORM playing REPLACE "(.+)" "${CMAKE_CURRENT_LIST_DIR}/\\1.c")
add_library(player STATIC ${playing})
target_link_libraries(player PUBLIC bindings render audio)

if(NOT APPLE) # There is no target for it.
  add_subdirectory(runtime/shipped)
endif()
if(ENGINE_LIBRARIES)
  return()
endif()

# What the editor does to files needs no window, and is always built.
file(GLOB sources CONFIGURE_DEPENDS runtime/*.c runtime/editing/*.c)
list(REMOVE_ITEM sources ${playing} ${CMAKE_CURRENT_LIST_DIR}/main.c)
if(TARGET PkgConfig::imgui)
  file(GLOB tools CONFIGURE_DEPENDS runtime/gui/*.c runtime/gui/*.cpp runtime/editor/*.c runtime/inspector/*.c)
endif()
add_library(runtime STATIC ${sources} ${tools})
set_target_properties(runtime PROPERTIES CXX_STANDARD 17)
target_link_libraries(runtime PUBLIC player uses_imgui)
include(runtime/built_in.cmake)

add_executable(engine-run runtime/main.c)
target_link_libraries(engine-run PRIVATE runtime)
if(TARGET shipped-game)
  add_dependencies(engine-run shipped-game)
endif()
