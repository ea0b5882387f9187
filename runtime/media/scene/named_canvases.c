#include "media/scene/named_canvases.h"

#include "media/gfx/canvas_target.h"

/* A small one counts for more than its pixels, which bounds their number. */
static size_t cost_of(int width, int height) {
    return (size_t)greater(width * height, 64 * 64);
}

static void destroy(NamedCanvases *canvases, NamedCanvas *named) {
    canvases->pixels -= cost_of(named->image.width, named->image.height);
    textures_lend(canvas_textures(named->canvas), &named->file, NULL);
    canvas_destroy(named->canvas);
    value_release(named->version);
    free(named);
}

void named_canvases_begin_frame(NamedCanvases *canvases) {
    while (canvases->replaced.count)
        destroy(canvases, array_pop(&canvases->replaced));
    canvases->frame++;
}

static void drop_unused(NamedCanvases *canvases, uint64_t since_frame) {
    Map all = canvases->by_name;
    canvases->by_name = (Map){0};
    for (size_t i = 0; i < all.capacity; i++) {
        if (!all.slots[i].key) continue;
        NamedCanvas *named = all.slots[i].pointer;
        if (named->used_frame < since_frame)
            destroy(canvases, named);
        else
            map_put(&canvases->by_name, all.slots[i].key, named);
    }
    map_free(&all);
}

void named_canvases_free(NamedCanvases *canvases) {
    named_canvases_begin_frame(canvases);
    drop_unused(canvases, canvases->frame);
    array_free(&canvases->replaced);
}

void named_canvases_outdate(NamedCanvases *canvases) {
    for (size_t i = 0; i < canvases->by_name.capacity; i++)
        if (canvases->by_name.slots[i].key)
            named_canvas_set_version(canvases->by_name.slots[i].pointer, NIL_VALUE);
}

NamedCanvas *named_canvas_find(NamedCanvases *canvases, Name name) {
    NamedCanvas *named =
        canvases->by_name.count ? map_get(&canvases->by_name, map_key(name)) : NULL;
    if (named) named->used_frame = canvases->frame;
    return named;
}

NamedCanvas *named_canvas_obtain(NamedCanvases *canvases, const Canvas *beside, Name name,
                                 int width, int height) {
    NamedCanvas *old = named_canvas_find(canvases, name);
    if (old && old->image.width == width && old->image.height == height) return old;
    size_t room = CANVASES_MAX_PIXELS - cost_of(width, height);
    if (canvases->pixels > room) drop_unused(canvases, canvases->frame - 1);
    if (canvases->pixels > room) drop_unused(canvases, canvases->frame);
    if (canvases->pixels > room) return NULL;
    if (old) array_push(&canvases->replaced, old);

    NamedCanvas *named = memory_zeroed(1, sizeof *named);
    named->canvas = canvas_create_beside(beside, width, height);
    named->frame = (ImageFrame){&named->file, .width = width, .height = height};
    named->image = (Image){name, width, height, &named->frame, 1};
    named->used_frame = canvases->frame;
    textures_lend(canvas_textures(beside), &named->file, canvas_texture(named->canvas));
    map_put(&canvases->by_name, map_key(name), named);
    canvases->pixels += cost_of(width, height);
    return named;
}

bool named_canvas_shows(const NamedCanvas *named, Value version) {
    return version.type != VALUE_NIL && value_equal(version, named->version) &&
           named->generation == named->canvas->renderer->generation;
}

void named_canvas_set_version(NamedCanvas *named, Value version) {
    value_release(named->version);
    named->version = value_retain(version);
    named->generation = named->canvas->renderer->generation;
}
