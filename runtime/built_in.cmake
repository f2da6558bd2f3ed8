# Builds data/ and templates/ into the program, as the list in runtime/built_in.h.
file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_LIST_DIR}
  ${CMAKE_CURRENT_LIST_DIR}/data/* ${CMAKE_CURRENT_LIST_DIR}/templates/*)
# The programs that draw a template's art are no part of the game that it makes.
list(FILTER names EXCLUDE REGEX "/source/|\\.actual\\.png$")
set(entries "")
foreach(name ${names})
  set(path ${CMAKE_CURRENT_LIST_DIR}/${name})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(SIZE ${path} size)
  file(READ ${path} digits HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" text "${digits}")
  string(APPEND entries "    { \"${name}\", { \"${text}\", ${size} } },\n")
endforeach()
file(CONFIGURE OUTPUT built_in_files.c @ONLY CONTENT
  "#include \"runtime/built_in.h\"\n\nconst built_in_file built_in_files[] = {\n@entries@    { 0 },\n};\n")
target_sources(runtime PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/built_in_files.c)
