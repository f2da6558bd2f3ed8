enable_language(CXX)
find_library(BOX2D box2d REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
add_executable(bench ${sources})
target_link_libraries(bench PRIVATE runtime ${BOX2D})
target_compile_definitions(bench PRIVATE SOURCE_ROOT="${PROJECT_SOURCE_DIR}")
