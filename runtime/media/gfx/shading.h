/* A game's shader, with the values that its uniforms have for one draw. */
#pragma once
#include "media/gfx/canvas.h"
#include "world/components/shaders.h"

typedef struct Shading {
    const Shader *shader;
    Point origin; /* the pixel at which its input `place` is 0,0 */
    double scale; /* pixels to a unit of that */
    bool clamps;  /* past its edges `image` repeats the edge, and is not clear */
    Sprite images[SHADER_MAX_IMAGES]; /* white without a texture */
    float numbers[SHADER_MAX_NUMBERS];
} Shading;

/* NULL ends it. Call it again after the Shading changes, which must last until it is ended. The
 * software back end draws as though there were none. */
void canvas_set_shading(Canvas *canvas, const Shading *shading);
