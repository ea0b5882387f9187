#include "media/gfx/opengl/calls.h"

#include <SDL.h>

#define LOOK_UP(name)                                                                              \
    gl->name = SDL_GL_GetProcAddress("gl" #name);                                                  \
    if (!gl->name) return false;

bool gl_load(Gl *gl) {
    GL_CALLS(LOOK_UP)
    return true;
}
