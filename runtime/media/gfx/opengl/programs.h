/* The programs that draw quads on the card, put together from the pieces that a draw needs. */
#pragma once
#include "content/shader_code.h"
#include "media/gfx/opengl/calls.h"

/* A card that is emulated pays for every branch of a program, so each is left out when it can be.
 */
enum {
    FEATURE_SHAPES = 1, /* convex quads and rings */
    FEATURE_SMOOTH = 2,
    FEATURE_MIXING = 4, /* a blend mode that reads a copy of the target */
    FEATURE_SETS = 8,
};

enum { UNIT_PAGE, UNIT_UNDER, UNIT_IMAGES }; /* of textures */

typedef struct {
    GLuint name;
    GLint to_clip, place, scale, grid, blend; /* where its uniforms are */
} Program;

/* It is left in use. `main` is from `program_write_main`, or NULL to draw without a game's shader.
 * False, and the driver's words, if it cannot be made. */
bool program_create(const Gl *gl, Program *program, unsigned features, const char *main,
                    Buffer *log);
/* The plainest, in the first version of GLSL that works, which all that follow are then in. */
bool program_create_first(Gl *gl, Program *program, Buffer *log);
void program_write_main(const ShaderCode *code, Buffer *main);
