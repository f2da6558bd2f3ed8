add_library(fuzz_targets STATIC targets.c swap_number.c)
target_link_libraries(fuzz_targets PUBLIC player)
target_compile_definitions(fuzz_targets PRIVATE SOURCE_ROOT="${PROJECT_SOURCE_DIR}")

add_executable(test_fuzz_seeds test_seeds.c)
target_link_libraries(test_fuzz_seeds PRIVATE fuzz_targets test_support)
add_test(NAME test_fuzz_seeds COMMAND test_fuzz_seeds)

# `./dev fuzz` builds this with clang, and with the flags that it needs.
add_executable(fuzz EXCLUDE_FROM_ALL fuzz.c)
target_link_libraries(fuzz PRIVATE fuzz_targets)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
