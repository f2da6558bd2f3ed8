# Builds the Lua files of this folder into the bindings, as the list in bindings/embedded.h.
set(entries "")
foreach(name closures merge objects options options_menu reload settings snapshot writes)
  set(path ${CMAKE_CURRENT_LIST_DIR}/${name}.lua)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} digits HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" text ${digits})
  string(APPEND entries "    { \"${name}\", \"${text}\" },\n")
endforeach()
file(CONFIGURE OUTPUT embedded_files.c @ONLY CONTENT
  "#include \"bindings/embedded.h\"\n\nconst embedded_file embedded_files[] = {\n@entries@    { 0 },\n};\n")
target_sources(bindings PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.c)
