#include "media/gfx/renderer.h"

Renderer *renderer_create(void) {
    Renderer *renderer = memory_zeroed(1, sizeof *renderer);
    renderer_use_software(renderer);
    return renderer;
}

static void close_backend(Renderer *renderer) {
    if (!renderer->backend) return;
    array_each (target, &renderer->targets)
        renderer->backend->close_target(renderer, *target);
    renderer->backend->close(renderer);
}

void renderer_destroy(Renderer *renderer) {
    close_backend(renderer);
    array_free(&renderer->targets);
    free(renderer);
}

void renderer_install(Renderer *renderer, const Backend *backend, void *state) {
    close_backend(renderer);
    renderer->backend = backend;
    renderer->state = state;
    renderer->in_use = NULL;
    renderer->generation++;
    renderer->largest_target = TEXTURE_MAX_SIDE;
    array_each (target, &renderer->targets) {
        (*target)->texture.opaque = false;
        backend->open_target(renderer, *target);
    }
}

Target *renderer_add_target(Renderer *renderer, int width, int height) {
    Target *target = memory_zeroed(1, sizeof *target);
    target->texture.width = width;
    target->texture.height = height;
    target->stride = width;
    array_push(&renderer->targets, target);
    renderer->backend->open_target(renderer, target);
    renderer->in_use = NULL;
    return target;
}

void renderer_remove_target(Renderer *renderer, Target *target) {
    renderer->backend->close_target(renderer, target);
    renderer->in_use = NULL;
    array_each (held, &renderer->targets)
        if (*held == target) *held = array_pop(&renderer->targets);
    free(target);
}

void renderer_flush(Renderer *renderer) {
    if (renderer->backend->flush) renderer->backend->flush(renderer);
}

void renderer_reuse_batch(Renderer *renderer, Batch *batch) {
    if (renderer->backend->forget_batch) renderer->backend->forget_batch(renderer, batch);
    free(batch->on_card);
    batch->on_card = NULL;
    batch->items.count = 0;
}

void renderer_free_batch(Renderer *renderer, Batch *batch) {
    renderer_reuse_batch(renderer, batch);
    array_free(&batch->items);
}

void renderer_forget_textures(Renderer *renderer) {
    if (renderer->backend->forget_textures) renderer->backend->forget_textures(renderer);
}

PixelBox quad_bounds_within(const Quad *quad, PixelBox clip) {
    const Corner *at = quad->corners;
    Box box = {at[0].x, at[0].y, at[0].x, at[0].y};
    for (int i = 1; i < 4; i++)
        box = box_union(box, (Box){at[i].x, at[i].y, at[i].x, at[i].y});
    return (PixelBox){(int)clamp(floor(box.left), clip.left, clip.right),
                      (int)clamp(floor(box.top), clip.top, clip.bottom),
                      (int)clamp(ceil(box.right), clip.left, clip.right),
                      (int)clamp(ceil(box.bottom), clip.top, clip.bottom)};
}
