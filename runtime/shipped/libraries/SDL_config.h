// SDL's own settings for the platform, less its renderers, which the engine never uses.
#pragma once

#include <SDL_platform.h>

#ifdef _WIN32
#include <SDL_config_windows.h>
#undef SDL_VIDEO_OPENGL_EGL
#undef SDL_VIDEO_OPENGL_ES2
#undef SDL_VIDEO_VULKAN
#undef HAVE_WINDOWS_GAMING_INPUT_H
#undef SDL_JOYSTICK_WGI
#else
#include <SDL_config_emscripten.h>
#undef SDL_LOADSO_DLOPEN
#undef HAVE_ICONV
#undef HAVE_ICONV_H
#define SDL_LOADSO_DUMMY 1
#endif

#undef SDL_VIDEO_RENDER_D3D
#undef SDL_VIDEO_RENDER_D3D11
#undef SDL_VIDEO_RENDER_D3D12
#undef SDL_VIDEO_RENDER_OGL
#undef SDL_VIDEO_RENDER_OGL_ES2
#define SDL_RENDER_DISABLED 1
