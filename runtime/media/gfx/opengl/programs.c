#include "media/gfx/opengl/programs.h"

#include "media/gfx/renderer.h"

#define GLSL(...) #__VA_ARGS__ "\n"

/* Names that a game's shader could see begin with troupe_. */
// clang-format off
static const char VERTEX[] = GLSL(
    layout(location = 0) in vec4 first_corners;
    layout(location = 1) in vec4 last_corners;
    layout(location = 2) in uvec4 rest;
    uniform vec4 troupe_to_clip;
    uniform vec4 troupe_place;
    uniform float troupe_scale;
    uniform vec3 troupe_grid;
    out vec4 troupe_at;
    flat out vec4 troupe_first;
    flat out vec4 troupe_second;
    flat out vec4 troupe_tint;
    flat out int troupe_kind;

    vec2 placed(vec2 corner) {
        vec2 pixel = (corner - troupe_place.xy) * troupe_scale + troupe_place.zw;
        return (rest.w >> 16) != 0u ? floor(pixel + 0.5 + TROUPE_SNAP_BIAS) : pixel;
    }

    /* A corner of a box round the four, along their first side, with room for the grid. */
    vec2 around(vec2 a, vec2 b, vec2 c, vec2 d, vec2 side) {
        vec2 along = normalize(b - a);
        vec2 aside = vec2(-along.y, along.x);
        mat4x2 arms = mat4x2(vec2(0.0), b - a, c - a, d - a);
        vec2 outwards = side * 2.0 - 1.0;
        vec4 x = along * arms * outwards.x;
        vec4 y = aside * arms * outwards.y;
        vec2 reach = vec2(max(max(x.x, x.y), max(x.z, x.w)), max(max(y.x, y.y), max(y.z, y.w)));
        reach = (reach + 0.75 * troupe_grid.z) * outwards;
        return a + along * reach.x + aside * reach.y;
    }

    void main() {
        vec2 a = placed(first_corners.xy);
        vec2 b = placed(first_corners.zw);
        vec2 c = placed(last_corners.xy);
        vec2 d = placed(last_corners.zw);
        vec2 side = vec2(gl_VertexID & 1, gl_VertexID >> 1);
        vec2 pixel = side.y == 0.0 ? (side.x == 0.0 ? a : b) : (side.x == 0.0 ? d : c);
        vec2 start = vec2(rest.x & 0xffffu, rest.x >> 16);
        vec2 size = vec2(rest.y & 0xffffu, rest.y >> 16);
        troupe_kind = int(rest.w & 0xffffu);
        troupe_tint = vec4(uvec4(rest.z >> 16, rest.z >> 8, rest.z, rest.z >> 24) & 0xffu) / 255.0;
        troupe_first = vec4(start, size);
        troupe_second = vec4(0.0);
        if (TROUPE_SMOOTH) {
            vec2 pixels = max(vec2(length(b - a), length(d - a)), 1.0);
            vec2 samples = clamp(ceil(size / pixels / 2.0 - 0.01), 1.0, TROUPE_MAX_SAMPLES);
            troupe_second = vec4(samples, 1.0 / pixels / samples);
        }
        if (TROUPE_SHAPES && troupe_kind >= TROUPE_CONVEX) {
            pixel = around(a, b, c, d, side);
            troupe_first = vec4(a, b);
            troupe_second = vec4(c, d);
        }
        if (TROUPE_SHAPES && troupe_kind == TROUPE_RING) {
            mat2 to_circle = inverse(mat2(b - a, d - a) / 2.0);
            troupe_first = vec4((a + c) / 2.0, uintBitsToFloat(rest.x), 0.0);
            troupe_second = vec4(to_circle[0], to_circle[1]);
        }
        /* A pixel whose centre is between two texels takes the one to its right or below it. */
        vec2 lean = vec2(1.0) * mat2(b - a, d - a);
        troupe_at = vec4(pixel, side + 0.001 * sign(lean) / max(size, 1.0));
        gl_Position = vec4(pixel * troupe_to_clip.xy + troupe_to_clip.zw, 0.0, 1.0);
    }
);

static const char FRAGMENT[] = GLSL(
    uniform sampler2D troupe_page;
    uniform sampler2D troupe_under;
    uniform vec3 troupe_grid;
    uniform int troupe_blend;
    in vec4 troupe_at;
    flat in vec4 troupe_first;
    flat in vec4 troupe_second;
    flat in vec4 troupe_tint;
    flat in int troupe_kind;
    out vec4 troupe_result;

    vec2 troupe_texel(vec2 part) {
        return troupe_first.xy + clamp(part * troupe_first.zw, vec2(0.5), troupe_first.zw - 0.5);
    }

    vec4 troupe_sample(vec2 part) {
        if (!TROUPE_SMOOTH || troupe_kind == TROUPE_SHARP)
            return texelFetch(troupe_page, ivec2(troupe_texel(part)), 0);
        vec2 page = vec2(textureSize(troupe_page, 0));
        vec2 samples = troupe_second.xy;
        vec4 sum = vec4(0.0);
        for (float y = 0.5; y < samples.y; y++) {
            for (float x = 0.5; x < samples.x; x++) {
                vec2 aside = (vec2(x, y) - samples / 2.0) * troupe_second.zw;
                sum += textureLod(troupe_page, troupe_texel(part + aside) / page, 0.0);
            }
        }
        return sum / (samples.x * samples.y);
    }

    bool troupe_covers() {
        vec2 middle = floor((troupe_at.xy - troupe_grid.xy) / troupe_grid.z) + 0.5;
        middle -= vec2(TROUPE_SNAP_BIAS, troupe_kind == TROUPE_RING ? 0.0 : TROUPE_ROW_BIAS);
        vec2 at = middle * troupe_grid.z + troupe_grid.xy;
        if (troupe_kind == TROUPE_RING) {
            float reach = length(mat2(troupe_second) * (at - troupe_first.xy));
            return reach < 1.0 && reach >= troupe_first.z;
        }
        vec4 x = vec4(troupe_first.xz, troupe_second.xz);
        vec4 y = vec4(troupe_first.yw, troupe_second.yw);
        vec4 turns = (x.yzwx - x) * (at.y - y) - (y.yzwx - y) * (at.x - x);
        return all(greaterThanEqual(turns, vec4(0.0))) != all(lessThanEqual(turns, vec4(0.0)));
    }

    vec3 troupe_hard_light(vec3 under, vec3 over) {
        return mix(2.0 * under * over, 1.0 - 2.0 * (1.0 - under) * (1.0 - over), step(0.5, over));
    }

    vec3 troupe_soft_light(vec3 under, vec3 over) {
        vec3 lit = mix(((16.0 * under - 12.0) * under + 4.0) * under, sqrt(under), step(0.25, under));
        return under + (2.0 * over - 1.0) * mix(under * (1.0 - under), lit - under, step(0.5, over));
    }

    /* In the order of Blend, with the formulas of software/rows.c. */
    vec3 troupe_mix(vec3 under, vec3 over) {
        if (troupe_blend == 2) return under * over;
        if (troupe_blend == 4) return troupe_hard_light(over, under);
        if (troupe_blend == 5) return min(under, over);
        if (troupe_blend == 6) return max(under, over);
        if (troupe_blend == 7) return min(under / max(1.0 - over, 1e-6), 1.0);
        if (troupe_blend == 8) return 1.0 - min((1.0 - under) / max(over, 1e-6), 1.0);
        if (troupe_blend == 9) return troupe_hard_light(under, over);
        if (troupe_blend == 10) return troupe_soft_light(under, over);
        if (troupe_blend == 11) return abs(under - over);
        return under + over - 2.0 * under * over;
    }

    vec4 troupe_straight(vec4 premultiplied) {
        return vec4(premultiplied.rgb / max(premultiplied.a, 1e-6), premultiplied.a);
    }

    void troupe_finish(vec4 over) {
        if (TROUPE_SHAPES && troupe_kind >= TROUPE_CONVEX && !troupe_covers()) over = vec4(0.0);
        if (TROUPE_MIXING) {
            vec4 under = troupe_straight(texelFetch(troupe_under, ivec2(gl_FragCoord.xy), 0));
            vec3 mixed = troupe_mix(under.rgb, troupe_straight(over).rgb);
            over.rgb = mix(over.rgb, mixed * over.a, under.a);
        }
        troupe_result = over;
    }
);

static const char PLAIN_MAIN[] = GLSL(
    void main() {
        vec4 texel = vec4(1.0);
        if (troupe_kind < TROUPE_FILL) texel = troupe_sample(troupe_at.zw);
        troupe_finish(texel * troupe_tint);
    }
);

/* To a game's shader each image is a whole texture, whose colours are not multiplied by its alpha.
 * In truth it is a rectangle of a page, so these stand in for samplers and their functions. */
static const char SAMPLERS[] = GLSL(
    struct troupe_Sampler { int index; };
    uniform vec3 troupe_view;
    uniform bool troupe_clamps;
    uniform sampler2D troupe_pages[4];
    uniform vec4 troupe_images[4];
    uniform float troupe_smooth_images[4];

    vec4 troupe_repeated(sampler2D page, int i, vec2 part) {
        vec4 box = troupe_images[i];
        if (box.z == 0.0) return vec4(1.0);
        vec2 at = box.xy + clamp(fract(part) * box.zw, vec2(0.5), box.zw - 0.5);
        if (troupe_smooth_images[i] == 0.0) at = floor(at) + 0.5;
        return troupe_straight(textureLod(page, at / vec2(textureSize(page, 0)), 0.0));
    }

    vec4 troupe_texture(troupe_Sampler image, vec2 part) {
        if (image.index == 1) return troupe_repeated(troupe_pages[0], 0, part);
        if (image.index == 2) return troupe_repeated(troupe_pages[1], 1, part);
        if (image.index == 3) return troupe_repeated(troupe_pages[2], 2, part);
        if (image.index == 4) return troupe_repeated(troupe_pages[3], 3, part);
        if (troupe_kind >= TROUPE_FILL) return vec4(1.0);
        bool outside = any(greaterThan(abs(part - 0.5), vec2(0.5001)));
        return outside && !troupe_clamps ? vec4(0.0) : troupe_straight(troupe_sample(part));
    }

    vec4 troupe_texture(troupe_Sampler image, vec2 part, float level) {
        return troupe_texture(image, part);
    }

    ivec2 troupe_size(troupe_Sampler image, int level) {
        vec2 drawn = troupe_kind < TROUPE_FILL ? troupe_first.zw : vec2(1.0);
        return ivec2(image.index == 0 ? drawn : max(troupe_images[max(image.index - 1, 0)].zw, 1.0));
    }

    vec4 troupe_fetch(troupe_Sampler image, ivec2 texel, int level) {
        return troupe_texture(image, (vec2(texel) + 0.5) / vec2(troupe_size(image, 0)));
    }
)
"#define sampler2D troupe_Sampler\n"
"#define texture troupe_texture\n"
"#define textureLod troupe_texture\n"
"#define textureSize troupe_size\n"
"#define texelFetch troupe_fetch\n"
"#define main troupe_main\n"
"#line 1\n";
// clang-format on

void program_write_main(const ShaderCode *code, Buffer *main) {
    buffer_printf(main, "%s%s\n#undef main\nvoid main() {", SAMPLERS, buffer_text(&code->glsl));
    if (code->inputs & SHADER_UV) buffer_append_text(main, "uv = troupe_at.zw;");
    if (code->inputs & SHADER_TINT)
        buffer_append_text(main, "tint = troupe_straight(troupe_tint);");
    if (code->inputs & SHADER_PLACE)
        buffer_append_text(main, "place = (troupe_at.xy - troupe_view.xy) / troupe_view.z;");
    buffer_printf(main,
                  "troupe_main(); vec4 troupe_over = clamp(%s, 0.0, 1.0);"
                  "troupe_over.rgb *= troupe_over.a; troupe_finish(troupe_over%s); }\n",
                  code->output, code->inputs & SHADER_TINT ? "" : " * troupe_tint");
}

static const char *truth(unsigned bits) {
    return bits ? "true" : "false";
}

static void write_heading(const Gl *gl, unsigned features, Buffer *text) {
    buffer_printf(text,
                  "#version %s\nprecision highp float;\nprecision highp int;\n"
                  "precision highp sampler2D;\n",
                  gl->glsl_version);
    buffer_printf(text, "const bool TROUPE_SHAPES = %s, TROUPE_SMOOTH = %s, TROUPE_MIXING = %s;\n",
                  truth(features & FEATURE_SHAPES), truth(features & FEATURE_SMOOTH),
                  truth(features & FEATURE_MIXING));
    buffer_printf(text,
                  "const int TROUPE_SHARP = %d, TROUPE_FILL = %d, TROUPE_CONVEX = %d, "
                  "TROUPE_RING = %d;\n",
                  QUAD_SHARP, QUAD_FILL, QUAD_CONVEX, QUAD_RING);
    buffer_printf(text, "const float TROUPE_SNAP_BIAS = %.9f, TROUPE_ROW_BIAS = %.9f;\n", SNAP_BIAS,
                  ROW_BIAS);
    buffer_printf(text, "const float TROUPE_MAX_SAMPLES = %d.0;\n", MAX_SAMPLES_ACROSS);
}

enum { MAX_LOG_BYTES = 4096 };

static bool attach(const Gl *gl, GLuint program, GLenum stage, const char *const *pieces, int count,
                   Buffer *log) {
    GLuint shader = gl->CreateShader(stage);
    GLint compiled = 0;
    gl->ShaderSource(shader, count, pieces, NULL);
    gl->CompileShader(shader);
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    char words[MAX_LOG_BYTES] = "";
    if (!compiled) gl->GetShaderInfoLog(shader, sizeof words, NULL, words);
    buffer_append_text(log, words);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
    return compiled;
}

static bool link_program(const Gl *gl, GLuint program, Buffer *log) {
    GLint linked = 0;
    gl->LinkProgram(program);
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    char words[MAX_LOG_BYTES] = "";
    if (!linked) gl->GetProgramInfoLog(program, sizeof words, NULL, words);
    buffer_append_text(log, words);
    return linked;
}

bool program_create(const Gl *gl, Program *program, unsigned features, const char *main,
                    Buffer *log) {
    Buffer heading = {0};
    write_heading(gl, features, &heading);
    const char *vertex[] = {heading.bytes, VERTEX};
    const char *fragment[] = {heading.bytes, FRAGMENT, main ? main : PLAIN_MAIN};
    GLuint name = gl->CreateProgram();
    bool made = attach(gl, name, GL_VERTEX_SHADER, vertex, COUNT_OF(vertex), log) &&
                attach(gl, name, GL_FRAGMENT_SHADER, fragment, COUNT_OF(fragment), log) &&
                link_program(gl, name, log);
    buffer_free(&heading);
    if (!made) {
        gl->DeleteProgram(name);
        return false;
    }
    *program = (Program){name,
                         gl->GetUniformLocation(name, "troupe_to_clip"),
                         gl->GetUniformLocation(name, "troupe_place"),
                         gl->GetUniformLocation(name, "troupe_scale"),
                         gl->GetUniformLocation(name, "troupe_grid"),
                         gl->GetUniformLocation(name, "troupe_blend")};
    gl->UseProgram(name);
    gl->Uniform1i(gl->GetUniformLocation(name, "troupe_page"), UNIT_PAGE);
    gl->Uniform1i(gl->GetUniformLocation(name, "troupe_under"), UNIT_UNDER);
    return true;
}

/* ES is the stricter, so a shader that compiles in it does so on every machine. */
bool program_create_first(Gl *gl, Program *program, Buffer *log) {
    gl->glsl_version = "300 es";
    if (program_create(gl, program, 0, NULL, log)) return true;
    buffer_truncate(log, 0);
    gl->glsl_version = "330 core";
    return program_create(gl, program, 0, NULL, log);
}
