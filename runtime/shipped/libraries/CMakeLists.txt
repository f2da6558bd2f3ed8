# Builds the libraries of a Windows or web runtime into one archive, from Debian's sources in SOURCES.
# Their own builds spend minutes on probing a platform that is already known, so their files are listed here.
cmake_minimum_required(VERSION 3.18)
project(libraries LANGUAGES C)

set(include ${PROJECT_BINARY_DIR}/include)
add_compile_options(-w -Os -DNDEBUG -ffp-contract=off -ffunction-sections -fdata-sections)
include_directories(${include})
add_library(libraries STATIC)
set(notices "")

# Takes a folder of SOURCES, and paths or patterns in it.
function(add_part folder)
  cmake_parse_arguments(PARSE_ARGV 1 part "" "NAME;NOTICE" "FILES;HEADERS;FOLDERS;DEFINE")
  foreach(list FILES HEADERS FOLDERS)
    list(TRANSFORM part_${list} PREPEND ${SOURCES}/${folder}/)
  endforeach()
  file(GLOB files ${part_FILES})
  file(GLOB headers ${part_HEADERS})
  file(COPY ${headers} DESTINATION ${include})
  add_library(${folder} OBJECT ${files})
  target_include_directories(${folder} PRIVATE ${part_FOLDERS})
  target_compile_definitions(${folder} PRIVATE ${part_DEFINE})
  target_sources(libraries PRIVATE $<TARGET_OBJECTS:${folder}>)
  read_notice(${SOURCES}/${folder}/${part_NOTICE} "${part_NAME}" notices)
  set(notices "${notices}" PARENT_SCOPE)
endfunction()

include(${CMAKE_CURRENT_LIST_DIR}/notices.cmake)

set(sdl_parts . atomic audio audio/dummy audio/disk cpuinfo dynapi events file haptic hidapi joystick joystick/virtual libm locale
  misc power render sensor sensor/dummy stdlib thread timer video video/dummy video/yuv2rgb)
if(WIN32)
  list(APPEND sdl_parts audio/directsound audio/wasapi audio/winmm core/windows filesystem/windows haptic/windows joystick/hidapi
    joystick/windows loadso/windows locale/windows misc/windows power/windows sensor/windows thread/windows timer/windows video/windows)
  set(sdl_files src/thread/generic/SDL_syscond.c)
else()
  list(APPEND sdl_parts audio/emscripten filesystem/emscripten joystick/emscripten loadso/dummy locale/emscripten misc/emscripten
    power/emscripten thread/generic timer/unix video/emscripten)
endif()
list(TRANSFORM sdl_parts REPLACE "(.+)" "src/\\1/*.c")
# With no table through which another SDL could be put in, which would keep every function.
add_part(libsdl2 NAME SDL2 NOTICE LICENSE.txt FILES ${sdl_parts} ${sdl_files} HEADERS include/*.h FOLDERS src/video/khronos
  DEFINE SDL_dynapi_h_ SDL_DYNAMIC_API=0)
configure_file(SDL_config.h ${include}/SDL_config.h COPYONLY)

add_part(libsdl2-image NAME SDL2_image NOTICE LICENSE.txt FILES IMG*.c HEADERS SDL_image.h
  DEFINE USE_STBIMAGE LOAD_PNG LOAD_JPG LOAD_GIF LOAD_BMP SDL_IMAGE_SAVE_JPG=0)
add_part(libsdl2-mixer NAME SDL2_mixer NOTICE LICENSE.txt FILES src/*.c src/codecs/*.c HEADERS include/SDL_mixer.h
  FOLDERS src src/codecs DEFINE MUSIC_WAV MUSIC_OGG MUSIC_MP3_DRMP3 MUSIC_FLAC_DRFLAC)
add_part(libsdl2-ttf NAME SDL2_ttf NOTICE LICENSE.txt FILES SDL_ttf.c HEADERS SDL_ttf.h FOLDERS ../freetype/include)

set(freetype_parts base/ftsystem base/ftinit base/ftdebug base/ftbase base/ftbbox base/ftglyph base/ftbitmap base/ftstroke base/ftmm
  truetype/truetype cff/cff psaux/psaux psnames/psnames sfnt/sfnt smooth/smooth gzip/ftgzip)
list(TRANSFORM freetype_parts REPLACE "(.+)" "src/\\1.c")
configure_file(freetype_modules.h ${include}/freetype_modules.h COPYONLY)
add_part(freetype NAME FreeType NOTICE docs/FTL.TXT FILES ${freetype_parts} FOLDERS include
  DEFINE FT2_BUILD_LIBRARY FT_CONFIG_OPTION_SYSTEM_ZLIB "FT_CONFIG_MODULES_H=<freetype_modules.h>")

file(WRITE ${include}/lua5.4-deb-multiarch.h "#define DEB_HOST_MULTIARCH \"none\"\n")
file(GLOB lua_files RELATIVE ${SOURCES}/lua5.4 ${SOURCES}/lua5.4/src/*.c)
list(FILTER lua_files EXCLUDE REGEX "/luac?\\.c$")
add_part(lua5.4 NAME Lua NOTICE src/lua.h FILES ${lua_files} HEADERS src/lua.h src/luaconf.h src/lualib.h src/lauxlib.h
  DEFINE LUA_COMPAT_5_3)
target_compile_options(lua5.4 PRIVATE -O2)

add_part(cjson NAME cJSON NOTICE LICENSE FILES cJSON.c HEADERS cJSON.h)
add_part(zlib NAME zlib NOTICE zlib.h FILES adler32.c crc32.c inffast.c inflate.c inftrees.c zutil.c HEADERS zlib.h zconf.h)
file(WRITE ${include}/expat_config.h "#define BYTEORDER 1234\n#define XML_CONTEXT_BYTES 1024\n#define XML_DTD 1\n#define XML_GE 1\n#define XML_NS 1\n")
# Its random numbers only salt a hash, and the files that it reads are the game's own.
add_part(expat NAME Expat NOTICE expat/COPYING FILES expat/lib/xmlparse.c expat/lib/xmlrole.c expat/lib/xmltok.c
  HEADERS expat/lib/expat*.h DEFINE XML_POOR_ENTROPY)
add_part(libzstd NAME Zstandard NOTICE LICENSE FILES lib/common/*.c lib/decompress/*.c HEADERS lib/zstd*.h
  DEFINE ZSTD_DISABLE_ASM ZSTD_NO_INLINE HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT ZSTD_STRIP_ERROR_STRINGS)

add_part(libogg NAME libogg NOTICE COPYING FILES src/*.c HEADERS include/ogg)
file(WRITE ${include}/ogg/config_types.h "#pragma once\n#include <stdint.h>\n")
foreach(type int16 uint16 int32 uint32 int64 uint64)
  file(APPEND ${include}/ogg/config_types.h "typedef ${type}_t ogg_${type}_t;\n")
endforeach()
file(GLOB vorbis_files RELATIVE ${SOURCES}/libvorbis ${SOURCES}/libvorbis/lib/*.c)
list(FILTER vorbis_files EXCLUDE REGEX "barkmel|psytune|tone|vorbisenc")
add_part(libvorbis NAME libvorbis NOTICE COPYING FILES ${vorbis_files} HEADERS include/vorbis FOLDERS lib)
target_compile_options(libvorbis PRIVATE -O2)

if(WIN32)
  read_notice(${SOURCES}/libsdl2/src/hidapi/LICENSE-bsd.txt HIDAPI notices)
  read_notice(/usr/share/doc/mingw-w64-common/copyright "The MinGW-w64 runtime" notices)
else()
  read_notice(${EMSCRIPTEN_ROOT_PATH}/LICENSE Emscripten notices)
  read_notice(${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT musl notices)
endif()
file(WRITE ${PROJECT_BINARY_DIR}/notices.txt "${notices}")

install(TARGETS libraries DESTINATION .)
install(DIRECTORY ${include} DESTINATION .)
install(FILES ${PROJECT_BINARY_DIR}/notices.txt DESTINATION .)
