/* Compiles a game's shaders, and hands them their uniforms. */
#include "media/gfx/opengl/card.h"

#include <string.h>

typedef struct {
    Program program;
    uint32_t version; /* of the shader whose uniforms were looked up in it */
    GLint view, clamps, images, smooth;
    ARRAY(GLint) uniforms;
} Variant;

typedef struct {
    uint32_t version; /* the last that was tried */
    Buffer main;      /* of the last that compiled; empty if none has */
    Variant variants[FEATURE_SETS];
} CardShader;

static void forget_variants(const Gl *gl, CardShader *compiled) {
    for (int i = 0; i < FEATURE_SETS; i++) {
        gl->DeleteProgram(compiled->variants[i].program.name);
        array_free(&compiled->variants[i].uniforms);
        compiled->variants[i] = (Variant){0};
    }
    buffer_free(&compiled->main);
}

void card_forget_shaders(Card *card) {
    for (size_t i = 0; i < card->shaders.capacity; i++) {
        if (!card->shaders.slots[i].key) continue;
        forget_variants(&card->gl, card->shaders.slots[i].pointer);
        free(card->shaders.slots[i].pointer);
    }
    map_free(&card->shaders);
}

static CardShader *compiled_of(Card *card, const Shader *shader) {
    MapSlot *slot = map_insert(&card->shaders, map_key(shader));
    if (!slot->pointer) slot->pointer = memory_zeroed(1, sizeof(CardShader));
    return slot->pointer;
}

bool card_compile(Renderer *renderer, const Shader *shader, Buffer *log) {
    Card *card = renderer->state;
    CardShader *compiled = compiled_of(card, shader);
    card_flush(card);
    card->bound_program = NULL;
    compiled->version = shader->version;
    Buffer main = {0};
    program_write_main(&shader->code, &main);
    Program program;
    if (!program_create(&card->gl, &program, 0, main.bytes, log)) {
        buffer_free(&main);
        return false;
    }
    forget_variants(&card->gl, compiled);
    compiled->main = main;
    compiled->variants[0].program = program;
    return true;
}

bool card_can_shade(Renderer *renderer, const Shader *shader) {
    const CardShader *compiled = compiled_of(renderer->state, shader);
    Buffer log = {0};
    if (compiled->version != shader->version) card_compile(renderer, shader, &log);
    buffer_free(&log);
    return compiled->main.size > 0;
}

/* By name, so that the last good program takes what it knows of a later file's uniforms. */
static void find_uniforms(const Gl *gl, Variant *variant, const Shader *shader) {
    GLuint name = variant->program.name;
    variant->version = shader->version;
    variant->view = gl->GetUniformLocation(name, "troupe_view");
    variant->clamps = gl->GetUniformLocation(name, "troupe_clamps");
    variant->images = gl->GetUniformLocation(name, "troupe_images");
    variant->smooth = gl->GetUniformLocation(name, "troupe_smooth_images");
    gl->Uniform1iv(gl->GetUniformLocation(name, "troupe_pages"), SHADER_MAX_IMAGES,
                   (GLint[]){UNIT_IMAGES, UNIT_IMAGES + 1, UNIT_IMAGES + 2, UNIT_IMAGES + 3});
    variant->uniforms.count = 0;
    array_each (uniform, &shader->code.uniforms)
        array_push(&variant->uniforms, gl->GetUniformLocation(name, uniform->name));
}

static void send_numbers(const Gl *gl, GLint location, const Uniform *uniform,
                         const float *numbers) {
    void (*const senders[])(GLint, GLsizei, const GLfloat *) = {gl->Uniform1fv, gl->Uniform2fv,
                                                                gl->Uniform3fv, gl->Uniform4fv};
    if (uniform->kind == UNIFORM_INTEGER || uniform->kind == UNIFORM_BOOLEAN)
        gl->Uniform1i(location, (GLint)clamp(*numbers, -COORDINATE_LIMIT, COORDINATE_LIMIT));
    else
        senders[uniform->width - 1](location, uniform->length ? uniform->length : 1, numbers);
}

static void send_images(Card *card, const Variant *variant) {
    const Gl *gl = &card->gl;
    float places[SHADER_MAX_IMAGES][4] = {0};
    float smooth[SHADER_MAX_IMAGES] = {0};
    for (int i = 0; i < SHADER_MAX_IMAGES; i++) {
        const Sprite *sprite = &card->shading.images[i];
        Texture *texture = sprite->texture;
        bool usable = texture && texture->width && !atlas_cuts(&card->atlas, texture);
        gl->ActiveTexture(GL_TEXTURE0 + UNIT_IMAGES + i);
        if (usable && !atlas_holds(&card->atlas, texture)) atlas_take(&card->atlas, texture);
        gl->BindTexture(GL_TEXTURE_2D, usable ? (GLuint)texture->atlas.page : card->blank);
        if (!usable) continue;
        places[i][0] = (float)(texture->atlas.x + sprite->x);
        places[i][1] = (float)(texture->atlas.y + sprite->y);
        places[i][2] = (float)sprite->width;
        places[i][3] = (float)sprite->height;
        smooth[i] = renderer_smooths(card->renderer, texture);
    }
    gl->ActiveTexture(GL_TEXTURE0 + UNIT_PAGE);
    gl->Uniform4fv(variant->images, SHADER_MAX_IMAGES, places[0]);
    gl->Uniform1fv(variant->smooth, SHADER_MAX_IMAGES, smooth);
}

const Program *card_use_shading(Card *card, unsigned features) {
    const Gl *gl = &card->gl;
    const Shading *shading = &card->shading;
    const ShaderCode *code = &shading->shader->code;
    CardShader *compiled = compiled_of(card, shading->shader);
    Variant *variant = &compiled->variants[features];
    Buffer log = {0};
    if (!variant->program.name)
        program_create(gl, &variant->program, features, compiled->main.bytes, &log);
    buffer_free(&log);
    gl->UseProgram(variant->program.name);
    if (variant->version != shading->shader->version) find_uniforms(gl, variant, shading->shader);
    gl->Uniform3f(variant->view, (float)shading->origin.x, (float)shading->origin.y,
                  (float)shading->scale);
    gl->Uniform1i(variant->clamps, shading->clamps);
    for (size_t i = 0; i < code->uniforms.count; i++) {
        const Uniform *uniform = &code->uniforms.items[i];
        if (uniform->kind != UNIFORM_IMAGE)
            send_numbers(gl, variant->uniforms.items[i], uniform,
                         &shading->numbers[uniform->place]);
    }
    if (code->image_count) send_images(card, variant);
    return &variant->program;
}

bool shadings_equal(const Shading *a, const Shading *b) {
    if (!a || !b) return a == b;
    if (a->shader != b->shader || a->origin.x != b->origin.x || a->origin.y != b->origin.y ||
        a->scale != b->scale || a->clamps != b->clamps)
        return false;
    const ShaderCode *code = &a->shader->code;
    return memcmp(a->images, b->images, code->image_count * sizeof *a->images) == 0 &&
           memcmp(a->numbers, b->numbers, code->number_count * sizeof *a->numbers) == 0;
}
