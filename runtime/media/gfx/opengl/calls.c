#include "media/gfx/opengl/calls.h"

#include <SDL.h>
#include <string.h>

#define LOOK_UP(name)                                                                              \
    gl->name = SDL_GL_GetProcAddress("gl" #name);                                                  \
    if (!gl->name) return false;

bool gl_load(Gl *gl) {
    GL_CALLS(LOOK_UP)
    const char *version = (const char *)gl->GetString(GL_VERSION);
    gl->is_embedded = version && strstr(version, "OpenGL ES");
    return version != NULL;
}
