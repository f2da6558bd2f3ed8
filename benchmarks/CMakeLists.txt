enable_language(CXX)

file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
add_executable(bench ${sources})
set_target_properties(bench PROPERTIES CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON)
target_link_libraries(bench PRIVATE runtime)
add_dependencies(bench engine-run)
target_compile_definitions(bench PRIVATE SOURCE_ROOT="${PROJECT_SOURCE_DIR}"
                                         ENGINE_PROGRAM="$<TARGET_FILE:engine-run>")

# The rows of a peer that is missing are skipped.
find_library(BOX2D box2d)
if(BOX2D)
  target_link_libraries(bench PRIVATE ${BOX2D})
  target_compile_definitions(bench PRIVATE BENCH_LINKS_BOX2D)
endif()
find_path(ENTT entt/entity/registry.hpp HINTS ${PROJECT_SOURCE_DIR}/build/entt/include)
if(ENTT)
  target_include_directories(bench SYSTEM PRIVATE ${ENTT})
endif()
