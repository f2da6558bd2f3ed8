# What `cmake --install` and the Debian package hold. engine-run finds the rest from its own place: see installation.c.
set(data share/engine-run)

install(TARGETS engine-run DESTINATION bin)
install(DIRECTORY ${ENGINE_RUNTIMES}/ DESTINATION lib/engine-run/runtimes USE_SOURCE_PERMISSIONS OPTIONAL)
install(DIRECTORY games runtime/templates DESTINATION ${data} PATTERN source EXCLUDE PATTERN *.actual.png EXCLUDE)
install(DIRECTORY docs DESTINATION share/doc/engine-run PATTERN source EXCLUDE)
install(FILES README.md DESTINATION share/doc/engine-run)

# The manual and the examples link to each other as they lie in the checkout, so each gets a way to the other.
set(links ${PROJECT_BINARY_DIR}/links)
file(MAKE_DIRECTORY ${links}/doc/engine-run ${links}/engine-run)
file(CREATE_LINK ../../engine-run/games ${links}/doc/engine-run/games SYMBOLIC)
file(CREATE_LINK ../doc/engine-run/docs ${links}/engine-run/docs SYMBOLIC)
install(DIRECTORY ${links}/ DESTINATION share)
install(SCRIPT runtime/install/cited_files.cmake)

install(FILES runtime/install/engine-run.1 DESTINATION share/man/man1)
install(FILES runtime/install/engine-run.bash DESTINATION share/bash-completion/completions RENAME engine-run)
install(FILES runtime/install/engine-run.zsh DESTINATION share/zsh/vendor-completions RENAME _engine-run)
install(FILES runtime/install/engine-run.fish DESTINATION share/fish/vendor_completions.d)

set(described ${PROJECT_BINARY_DIR}/described)
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET engine-run POST_BUILD
    COMMAND engine-run api --format schema -o ${described}/schemas > /dev/null
    COMMAND engine-run api --format lua -o ${described}/lua > /dev/null)
  install(DIRECTORY ${described}/ DESTINATION ${data})
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The engine-run project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "2D game engine for JSON scenes and Lua scripts")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "It plays, tests, edits and ships games that are folders of JSON and Lua.
Every game is deterministic, and can be recorded, rewound and reloaded.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libgles2, libegl1") # Loaded at run time. Without them the CPU draws.
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
include(CPack)
