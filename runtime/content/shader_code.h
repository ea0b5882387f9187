/* What a shader file declares, read without a graphics card: its uniforms, which become properties,
 * and its inputs and output. The rest of its GLSL is for the card's driver to judge. */
#pragma once
#include "content/schema.h"

enum { SHADER_MAX_BYTES = 256 << 10, SHADER_MAX_NUMBERS = 256, SHADER_MAX_IMAGES = 4 };

typedef enum {
    UNIFORM_FLOATS, /* a float or a vector, or an array of them */
    UNIFORM_COLOR,
    UNIFORM_INTEGER,
    UNIFORM_BOOLEAN,
    UNIFORM_IMAGE,
    /* The engine gives these two, so they are no properties. */
    UNIFORM_TIME,
    UNIFORM_RESOLUTION,
} UniformKind;

typedef struct {
    const char *name;
    UniformKind kind;
    int width;    /* the numbers in one item */
    int length;   /* of an array, or zero */
    int place;    /* among the shader's numbers, or among its images */
    int property; /* its first; a vector has one for each of its numbers */
} Uniform;

enum { SHADER_UV = 1, SHADER_TINT = 2, SHADER_PLACE = 4 }; /* inputs */

typedef struct {
    /* Line for line as the file, but its inputs and output are plain variables, and each sampler
     * is a constant: 0 for `image`, and else 1 more than its place. */
    Buffer glsl;
    unsigned inputs;
    const char *output;
    ARRAY(Uniform) uniforms;
    int number_count, image_count;
    ARRAY(Property) properties;
    Arena arena;
} ShaderCode;

/* Fills in an all-zero ShaderCode, which must be freed even if this is false, after a report. */
bool shader_code_read(ShaderCode *code, const Buffer *text, Name label, Diagnostics *diagnostics);
void shader_code_free(ShaderCode *code);

static inline int uniform_number_count(const Uniform *uniform) {
    return uniform->width * (uniform->length ? uniform->length : 1);
}

static inline int uniform_property_count(const Uniform *uniform) {
    if (uniform->kind >= UNIFORM_TIME) return 0;
    return uniform->kind == UNIFORM_FLOATS && !uniform->length ? uniform->width : 1;
}
