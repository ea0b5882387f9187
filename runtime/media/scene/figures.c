#include "media/scene/figures.h"

#include "base/spatial.h"

#include <math.h>

enum { BLOCK_SIZE = 1024 };

typedef struct {
    SpatialEntry entry;
    uint32_t slot; /* of its actor, which may have been replaced since */
} Figure;

struct Figures {
    World *world;
    ARRAY(Figure *) blocks; /* by slot; in blocks, since entries must not move */
    Spatial placed;
    Map backdrops; /* by slot + 1: those that repeat or have parallax, and may show anywhere */
    bool valid;
    ActorIds moved;
    SpatialEntries entries;
};

Figures *figures_create(World *world) {
    Figures *figures = memory_zeroed(1, sizeof *figures);
    figures->world = world;
    return figures;
}

void figures_destroy(Figures *figures) {
    array_each (block, &figures->blocks)
        free(*block);
    array_free(&figures->blocks);
    spatial_free(&figures->placed);
    map_free(&figures->backdrops);
    array_free(&figures->moved);
    array_free(&figures->entries);
    free(figures);
}

void figures_invalidate(Figures *figures) {
    figures->valid = false;
}

Posture figure_posture(const Look *look, int facing, double angle) {
    return (Posture){.anchor = {0.5, 0.5},
                     .offset = {look->offset_x * facing, look->offset_y},
                     .scale_x = look->scale_x * facing,
                     .scale_y = look->scale_y,
                     .angle = angle,
                     .flash = look->flash,
                     .tint = color_faded(look->tint, look->alpha)};
}

static Figure *figure_at(Figures *figures, uint32_t slot) {
    while (figures->blocks.count <= slot / BLOCK_SIZE)
        array_push(&figures->blocks, memory_zeroed(BLOCK_SIZE, sizeof(Figure)));
    return &figures->blocks.items[slot / BLOCK_SIZE][slot % BLOCK_SIZE];
}

static const Render *shown_render(const World *world, uint32_t slot) {
    if (slot >= world->actors.count) return NULL;
    ActorId id = world->actors.items[slot].id;
    const Render *render = actor_alive(world, id) ? render_find(world, id) : NULL;
    return render && render->look->visible && render->look->image ? render : NULL;
}

/* All that the picture covers, facing either way, between the last two ticks. */
static Box reach_of(const World *world, const Position *position, const Look *look) {
    Pose before = position_blended(world, position, 0);
    const Image *image = look->image;
    double width =
        (image->width + 2 * image->pivot_reach.x) * fabs(look->scale_x) + 2 * fabs(look->offset_x);
    double height =
        (image->height + 2 * image->pivot_reach.y) * fabs(look->scale_y) + 2 * fabs(look->offset_y);
    if (position->angle != 0 || before.angle != 0) width = height = hypot(width, height);
    return box_union(box_around(before.x, before.y, width, height),
                     box_around(position->x, position->y, width, height));
}

static void refresh(Figures *figures, uint32_t slot) {
    const Render *render = shown_render(figures->world, slot);
    Figure *figure = figure_at(figures, slot);
    figure->slot = slot;
    if (figures->backdrops.count) map_remove(&figures->backdrops, slot + 1);
    if (!render) {
        spatial_remove(&figures->placed, &figure->entry);
        return;
    }
    Position *position = figures->world->actors.items[slot].position;
    position->watchers |= 1 << WATCHER_DRAWING;
    const Look *look = render->look;
    if (look_is_backdrop(look)) {
        spatial_remove(&figures->placed, &figure->entry);
        map_put(&figures->backdrops, slot + 1, &figure->entry);
    } else {
        spatial_place(&figures->placed, &figure->entry, reach_of(figures->world, position, look));
    }
}

void figures_find(Figures *figures, Box box, RenderList *found) {
    World *world = figures->world;
    world_take_moved(world, WATCHER_DRAWING, &figures->moved);
    if (figures->valid) {
        array_each (id, &figures->moved)
            refresh(figures, actor_slot(*id));
    } else {
        for (uint32_t slot = 0; slot < world->actors.count; slot++)
            refresh(figures, slot);
        figures->valid = true;
    }

    figures->entries.count = 0;
    spatial_query(&figures->placed, box, &figures->entries);
    for (size_t i = 0; i < figures->backdrops.capacity; i++)
        if (figures->backdrops.slots[i].key)
            array_push(&figures->entries, figures->backdrops.slots[i].pointer);
    found->count = 0;
    array_each (entry, &figures->entries) {
        uint32_t slot = CONTAINER_OF(*entry, Figure, entry)->slot;
        const Render *render = shown_render(world, slot);
        if (render)
            array_push(found, render);
        else
            refresh(figures, slot); /* it went without notice, as when the world is cleared */
    }
}
