#include "media/gfx/opengl/card.h"

#include <assert.h>
#include <string.h>

static_assert(sizeof(Quad) == 48, "the vertex program reads a quad as three vectors");

static const BatchPlace AS_PLACED = {.scale = 1};

/* ---- Buffers ---- */

void card_open_buffer(Card *card, QuadBuffer *buffer) {
    const Gl *gl = &card->gl;
    gl->GenBuffers(1, &buffer->buffer);
    gl->GenVertexArrays(1, &buffer->layout);
    gl->BindVertexArray(buffer->layout);
    gl->BindBuffer(GL_ARRAY_BUFFER, buffer->buffer);
    // NOLINTBEGIN(performance-no-int-to-ptr): OpenGL takes offsets as pointers
    gl->VertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(Quad), NULL);
    gl->VertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, sizeof(Quad),
                            (void *)offsetof(Quad, corners[2]));
    gl->VertexAttribIPointer(2, 4, GL_UNSIGNED_INT, sizeof(Quad), (void *)offsetof(Quad, texels));
    // NOLINTEND(performance-no-int-to-ptr)
    for (GLuint i = 0; i < 3; i++) {
        gl->EnableVertexAttribArray(i);
        gl->VertexAttribDivisor(i, 1);
    }
}

void card_close_buffer(Card *card, QuadBuffer *buffer) {
    card->gl.DeleteVertexArrays(1, &buffer->layout);
    card->gl.DeleteBuffers(1, &buffer->buffer);
}

void card_fill_buffer(Card *card, const QuadBuffer *buffer, size_t count, GLenum usage) {
    card->gl.BindBuffer(GL_ARRAY_BUFFER, buffer->buffer);
    card->gl.BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(Quad)), card->quads, usage);
}

/* ---- Drawing ---- */

static GLuint page_of(const Target *target) {
    return target->texture.atlas.page;
}

/* The box as OpenGL counts rows. */
static PixelBox in_framebuffer(const Target *target, PixelBox box) {
    int height = target->texture.height;
    return target->is_window
               ? (PixelBox){box.left, height - box.bottom, box.right, height - box.top}
               : box;
}

static void bind_pipeline(Card *card) {
    const Gl *gl = &card->gl;
    const Target *target = card->pipeline.target;
    if (card->bound_target == target) return;
    card->bound_target = target;
    card->bound_program = NULL;
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    gl->Viewport(0, 0, target->texture.width, target->texture.height);
    PixelBox clip = in_framebuffer(target, card->pipeline.clip);
    gl->Scissor(clip.left, clip.top, clip.right - clip.left, clip.bottom - clip.top);
    switch (card->mixes ? BLEND_ALPHA : card->pipeline.blend) {
    case BLEND_ADD: gl->BlendFunc(GL_ONE, GL_ONE); break;
    case BLEND_MULTIPLY: gl->BlendFunc(GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA); break;
    case BLEND_SCREEN: gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR); break;
    default: gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA); break;
    }
}

static const Program *use_plain_program(Card *card, unsigned features) {
    Program *program = &card->programs[features];
    Buffer log = {0};
    if (!program->name) program_create(&card->gl, program, features, NULL, &log);
    buffer_free(&log);
    card->gl.UseProgram(program->name);
    return program;
}

static void bind_program(Card *card, unsigned features) {
    const Gl *gl = &card->gl;
    const Pipeline *pipeline = &card->pipeline;
    if (card->bound_program && card->bound_features == features) return;
    const Program *program =
        pipeline->shading ? card_use_shading(card, features) : use_plain_program(card, features);
    card->bound_program = program;
    card->bound_features = features;
    card->bound_place = (BatchPlace){0};
    const Texture *size = &pipeline->target->texture;
    float down = pipeline->target->is_window ? -1 : 1;
    gl->Uniform4f(program->to_clip, 2.0F / (float)size->width, 2 * down / (float)size->height, -1,
                  -down);
    gl->Uniform3f(program->grid, (float)pipeline->grid_x, (float)pipeline->grid_y,
                  (float)pipeline->grain);
    gl->Uniform1i(program->blend, (int)pipeline->blend);
}

static void bind_place(Card *card, BatchPlace place) {
    BatchPlace bound = card->bound_place;
    if (place.anchor.x == bound.anchor.x && place.anchor.y == bound.anchor.y &&
        place.at.x == bound.at.x && place.at.y == bound.at.y && place.scale == bound.scale)
        return;
    card->bound_place = place;
    const Program *program = card->bound_program;
    card->gl.Uniform4f(program->place, place.anchor.x, place.anchor.y, place.at.x, place.at.y);
    card->gl.Uniform1f(program->scale, place.scale);
}

static void copy_what_is_under(Card *card, PixelBox box) {
    const Gl *gl = &card->gl;
    const Target *target = card->pipeline.target;
    Texture *under = &card->under.texture;
    gl->ActiveTexture(GL_TEXTURE0 + UNIT_UNDER);
    if (under->width < target->texture.width || under->height < target->texture.height) {
        gl->DeleteTextures(1, &(GLuint){page_of(&card->under)});
        under->width = (int)greater(under->width, target->texture.width);
        under->height = (int)greater(under->height, target->texture.height);
        under->atlas.page = (int)gl_create_texture(gl, under->width, under->height);
    }
    box = in_framebuffer(target, box);
    gl->CopyTexSubImage2D(GL_TEXTURE_2D, 0, box.left, box.top, box.left, box.top,
                          box.right - box.left, box.bottom - box.top);
    gl->ActiveTexture(GL_TEXTURE0 + UNIT_PAGE);
}

void card_draw_buffer(Card *card, const QuadBuffer *buffer, BatchPlace place, PixelBox reach) {
    const Gl *gl = &card->gl;
    bind_pipeline(card);
    bind_program(card, buffer->features | (card->mixes ? FEATURE_MIXING : 0));
    bind_place(card, place);
    if (card->mixes) copy_what_is_under(card, reach);
    gl->BindTexture(GL_TEXTURE_2D, buffer->page ? buffer->page : card->blank);
    gl->BindVertexArray(buffer->layout);
    gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, buffer->count);
}

static void draw_waiting(Card *card, PixelBox reach) {
    QuadBuffer *waiting = &card->waiting;
    QuadBuffer *stream = card->streams;
    size_t size = 1;
    for (; size < (size_t)waiting->count; stream++)
        size += size < STREAM_STEP ? size : STREAM_STEP;
    if (!stream->buffer) card_open_buffer(card, stream);
    waiting->layout = stream->layout;
    card_fill_buffer(card, stream, size, GL_STREAM_DRAW);
    card_draw_buffer(card, waiting, AS_PLACED, reach);
    *waiting = (QuadBuffer){0};
}

void card_flush(Card *card) {
    if (card->waiting.count) draw_waiting(card, card->pipeline.clip);
}

/* Each quad that mixes must see those before it, so it goes alone. */
static void draw_alone(Card *card, const Quad *quad) {
    PixelBox box = quad_bounds_within(quad, card->pipeline.clip);
    int margin = card->pipeline.grain;
    box = (PixelBox){box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
    draw_waiting(card, pixel_box_intersection(box, card->pipeline.clip));
}

/* They must fit. Their texels are counted from x, y on the page. */
static ALWAYS_INLINE void add_quads(Card *card, GLuint page, int x, int y, const Quad *quads,
                                    int count) {
    QuadBuffer *waiting = &card->waiting;
    Quad *room = &card->quads[waiting->count];
    unsigned features = 0;
    for (int i = 0; i < count; i++) {
        features |= quad_features(&quads[i]);
        quad_copy_to_page(&room[i], &quads[i], x, y);
    }
    if (page) waiting->page = page;
    waiting->features |= features;
    waiting->count += count;
}

static bool has_room(const Card *card, GLuint page, int count) {
    const QuadBuffer *waiting = &card->waiting;
    return waiting->count + count <= MAX_WAITING_QUADS &&
           (page == waiting->page || !page || !waiting->page);
}

static void add_quad(void *context, GLuint page, int x, int y, const Quad *quad) {
    Card *card = context;
    if (!has_room(card, page, 1)) card_flush(card);
    add_quads(card, page, x, y, quad, 1);
    if (card->mixes) draw_alone(card, &card->quads[0]);
}

static void flush(Renderer *renderer) {
    card_flush(renderer->state);
}

static void forget_textures(Renderer *renderer) {
    Card *card = renderer->state;
    card_flush(card);
    card->bound_program = NULL;
    atlas_empty(&card->atlas, ++renderer->last_stamp);
}

__attribute__((noinline)) static void draw_one_by_one(Renderer *renderer, Texture *texture,
                                                      const Quad *quads, int count) {
    Card *card = renderer->state;
    if (texture && !atlas_holds(&card->atlas, texture)) {
        /* The quads that wait must keep the pixels that they were drawn with. */
        if (texture->atlas.generation == card->atlas.stamp)
            card_flush(card);
        else if (atlas_is_full(&card->atlas))
            forget_textures(renderer);
        atlas_take(&card->atlas, texture);
    }
    for (int i = 0; i < count; i++)
        atlas_visit_pages(&card->atlas, texture, &quads[i], add_quad, card);
}

static void draw(Renderer *renderer, Texture *texture, const Quad *quads, int count) {
    Card *card = renderer->state;
    const Atlas *atlas = &card->atlas;
    GLuint page = texture ? texture->atlas.page : 0;
    bool is_on_page = !texture || (atlas_holds(atlas, texture) && !atlas_cuts(atlas, texture));
    if (!is_on_page || card->mixes || !has_room(card, page, count))
        draw_one_by_one(renderer, texture, quads, count);
    else if (texture)
        add_quads(card, page, texture->atlas.x, texture->atlas.y, quads, count);
    else
        add_quads(card, 0, 0, 0, quads, count);
}

static bool pipelines_equal(const Pipeline *a, const Pipeline *b) {
    return a->target == b->target && memcmp(&a->clip, &b->clip, sizeof a->clip) == 0 &&
           a->grain == b->grain && a->grid_x == b->grid_x && a->grid_y == b->grid_y &&
           a->blend == b->blend && shadings_equal(a->shading, b->shading);
}

static void use(Renderer *renderer, const Pipeline *wanted) {
    Card *card = renderer->state;
    Pipeline pipeline = *wanted;
    if (pipeline.shading && !card_can_shade(renderer, pipeline.shading->shader))
        pipeline.shading = NULL;
    if (!pipelines_equal(&pipeline, &card->pipeline)) {
        card_flush(card);
        if (pipeline.shading) {
            card->shading = *pipeline.shading;
            pipeline.shading = &card->shading;
        }
        card->pipeline = pipeline;
        card->bound_target = NULL;
    }
    /* The card's own multiplying is right only over what is opaque. */
    card->mixes = pipeline.blend > BLEND_SCREEN ||
                  (pipeline.blend == BLEND_MULTIPLY && !pipeline.target->texture.opaque);
}

/* ---- Targets ---- */

/* For work on a target outside any pipeline. */
static const Gl *interrupt(Renderer *renderer, GLuint framebuffer) {
    Card *card = renderer->state;
    card_flush(card);
    card->bound_target = NULL;
    card->gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    return &card->gl;
}

static void clear_framebuffer(const Gl *gl, uint32_t color) {
    gl->ClearColor((float)(color >> 16 & 0xff) / 255, (float)(color >> 8 & 0xff) / 255,
                   (float)(color & 0xff) / 255, (float)(color >> 24) / 255);
    gl->Disable(GL_SCISSOR_TEST);
    gl->Clear(GL_COLOR_BUFFER_BIT);
    gl->Enable(GL_SCISSOR_TEST);
}

static void clear(Renderer *renderer, uint32_t color) {
    clear_framebuffer(interrupt(renderer, renderer->in_use->target->framebuffer), color);
}

static void open_target(Renderer *renderer, Target *target) {
    Card *card = renderer->state;
    card->gl.GenFramebuffers(1, &target->framebuffer);
    const Gl *gl = interrupt(renderer, target->framebuffer);
    Texture *texture = &target->texture;
    texture->atlas.page = (int)gl_create_texture(gl, texture->width, texture->height);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, page_of(target),
                             0);
    clear_framebuffer(gl, 0);
}

static void close_target(Renderer *renderer, Target *target) {
    const Gl *gl = interrupt(renderer, 0);
    gl->DeleteFramebuffers(1, &target->framebuffer);
    gl->DeleteTextures(1, &(GLuint){page_of(target)});
}

static void read_target(Renderer *renderer, Target *target, uint32_t *pixels) {
    const Texture *size = &target->texture;
    const Gl *gl = interrupt(renderer, target->framebuffer);
    gl->ReadPixels(0, 0, size->width, size->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    for (size_t i = 0; i < (size_t)size->width * size->height; i++)
        pixels[i] = pixel_swap_red_and_blue(pixels[i]);
}

/* ---- Starting and stopping ---- */

static void close_card(Renderer *renderer) {
    Card *card = renderer->state;
    const Gl *gl = &card->gl;
    atlas_empty(&card->atlas, 0);
    card_forget_shaders(card);
    for (int i = 0; i < STREAM_SIZES; i++)
        card_close_buffer(card, &card->streams[i]);
    gl->DeleteTextures(2, (GLuint[]){card->blank, page_of(&card->under)});
    for (int i = 0; i < FEATURE_SETS; i++)
        gl->DeleteProgram(card->programs[i].name);
    free(card);
}

bool renderer_use_opengl(Renderer *renderer, int texture_limit, Buffer *why) {
    static const Backend backend = {
        close_card,      open_target, close_target,      read_target,     use,         clear, draw,
        card_draw_batch, flush,       card_forget_batch, forget_textures, card_compile};
    /* After a reset the old names may be given out again, so they go first. */
    renderer_use_software(renderer);
    Card *card = memory_zeroed(1, sizeof *card);
    const Gl *gl = &card->gl;
    bool loaded = gl_load(&card->gl);
    if (!loaded) buffer_append_text(why, "the graphics driver lacks a part of OpenGL 3.3");
    if (!loaded || !program_create_first(&card->gl, &card->programs[0], why)) {
        free(card);
        return false;
    }
    card->renderer = renderer;
    card->stamp = ++renderer->last_stamp;
    card->atlas = (Atlas){gl, texture_limit, ++renderer->last_stamp};
    if (!texture_limit) gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &card->atlas.limit);
    card->blank = gl_create_texture(gl, 1, 1);
    gl->Enable(GL_BLEND);
    gl->Enable(GL_SCISSOR_TEST);
    gl->Disable(GL_DITHER);
    renderer_install(renderer, &backend, card);
    renderer->largest_target = card->atlas.limit;
    return true;
}
