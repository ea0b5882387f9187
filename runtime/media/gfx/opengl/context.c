#include "media/gfx/opengl/context.h"

#include "base/memory.h"
#include "media/gfx/opengl/calls.h"

#include <SDL.h>
#include <string.h>

bool context_choose_dialect(int dialect) {
    static const struct {
        int profile, minor_version;
    } dialects[] = {
#ifdef SDL_VIDEO_OPENGL
        {SDL_GL_CONTEXT_PROFILE_CORE, 3},
#endif
        {SDL_GL_CONTEXT_PROFILE_ES, 0},
    };
    if (dialect >= (int)COUNT_OF(dialects)) return false;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, dialects[dialect].profile);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, dialects[dialect].minor_version);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    return true;
}

bool context_is_emulated(void) {
    Gl gl;
    const char *name = gl_load(&gl) ? (const char *)gl.GetString(GL_RENDERER) : NULL;
    return name && (strstr(name, "llvmpipe") || strstr(name, "softpipe") ||
                    strstr(name, "Microsoft Basic Render"));
}
