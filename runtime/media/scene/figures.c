#include "media/scene/figures.h"

#include "base/spatial.h"
#include "world/components/animation.h"
#include "world/components/last_step.h"

enum {
    BLOCK_SIZE = 1024,
    FRAMES_TO_LEAVE = 16, /* each frame asks this part of those in view whether they still are */
    WATCHED = 1 << WATCHER_DRAWING,
};

/* An actor's place in the index. */
typedef struct {
    SpatialEntry entry;
    uint32_t slot; /* of its actor, which may have been replaced since */
    bool is_in_view;
} Marker;

struct Figures {
    World *world;
    ARRAY(Marker *) blocks; /* by slot; in blocks, since entries must not move */
    Spatial waiting;
    FigureList in_view;
    FigureList scratch;
    bool valid, by_depth;
    uint32_t clear_count;
    size_t frame;
    ActorIds moved;
    SpatialEntries entries;
};

Figures *figures_create(World *world) {
    Figures *figures = memory_zeroed(1, sizeof *figures);
    figures->world = world;
    return figures;
}

static void forget_all(Figures *figures) {
    array_each (block, &figures->blocks)
        free(*block);
    array_free(&figures->blocks);
    spatial_free(&figures->waiting);
    array_free(&figures->in_view);
}

void figures_destroy(Figures *figures) {
    forget_all(figures);
    array_free(&figures->scratch);
    array_free(&figures->moved);
    array_free(&figures->entries);
    free(figures);
}

void figures_invalidate(Figures *figures) {
    figures->valid = false;
}

void figures_forget_quads(Figures *figures) {
    array_each (figure, &figures->in_view)
        figure->facing = 0;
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

double figure_depth(const World *world, const Position *position, const Look *look, double blend) {
    if (!world->level->sort_by_y) return 0;
    double y = position_within_step(position, position_last_step(world, position), blend).y;
    if (!look || !look->image) return y;
    return y + look->offset_y + fabs(look->image->height * look->scale_y) / 2;
}

/* ---- Those that wait ---- */

static Marker *marker_at(Figures *figures, uint32_t slot) {
    while (figures->blocks.count <= slot / BLOCK_SIZE)
        array_push(&figures->blocks, memory_zeroed(BLOCK_SIZE, sizeof(Marker)));
    return &figures->blocks.items[slot / BLOCK_SIZE][slot % BLOCK_SIZE];
}

static const Render *shown_render(const World *world, ActorId id) {
    const Render *render = actor_alive(world, id) ? render_find(world, id) : NULL;
    return render && render->look->visible && render->look->image ? render : NULL;
}

static ActorId actor_in(const World *world, uint32_t slot) {
    return slot < world->actors.count ? world->actors.items[slot].id : NO_ACTOR;
}

/* All that the picture covers, facing either way, between the last two ticks. */
static Box reach_of(const World *world, const Position *position, const Look *look) {
    Pose before = position_within_step(position, position_last_step(world, position), 0);
    const Image *image = look->image;
    double width =
        (image->width + 2 * image->pivot_reach.x) * fabs(look->scale_x) + 2 * fabs(look->offset_x);
    double height =
        (image->height + 2 * image->pivot_reach.y) * fabs(look->scale_y) + 2 * fabs(look->offset_y);
    if (position->angle != 0 || before.angle != 0)
        width = height = sqrt(width * width + height * height);
    return box_union(box_around(before.x, before.y, width, height),
                     box_around(position->x, position->y, width, height));
}

static void enter_view(Figures *figures, Marker *marker, const Render *render, double blend) {
    const World *world = figures->world;
    ActorId actor = render->base.actor;
    Position *position = position_find(world, actor);
    spatial_remove(&figures->waiting, &marker->entry);
    marker->is_in_view = true;
    position->watchers &= ~WATCHED;
    Rank rank = {render->look->z, figure_depth(world, position, render->look, blend), actor};
    array_push(&figures->in_view, (Figure){rank, position, render,
                                           .is_animated = animation_find(world, actor) != NULL});
}

/* Of one that is not in the list. A backdrop may show anywhere, so it always is. */
static void refresh(Figures *figures, uint32_t slot, Box view, double blend) {
    Marker *marker = marker_at(figures, slot);
    if (marker->is_in_view) return;
    const Render *render = shown_render(figures->world, actor_in(figures->world, slot));
    marker->slot = slot;
    if (!render) {
        spatial_remove(&figures->waiting, &marker->entry);
        return;
    }
    Position *position = figures->world->actors.items[slot].position;
    Box reach = reach_of(figures->world, position, render->look);
    if (boxes_overlap(reach, view) || look_is_backdrop(render->look)) {
        enter_view(figures, marker, render, blend);
    } else {
        position->watchers |= WATCHED;
        spatial_place(&figures->waiting, &marker->entry, reach);
    }
}

/* ---- Those in view ---- */

/* These are not watched as they move, so only a change to their looks is pending. False if it has
 * gone, or is hidden. */
static inline bool follow_look(const World *world, Figure *figure) {
    const Position *position = figure->position;
    if (position->base.actor.bits != figure->rank.actor.bits) return false;
    if (!(position->pending & WATCHED)) return true;
    figure->render = shown_render(world, figure->rank.actor);
    if (!figure->render) return false;
    figure->is_animated = animation_find(world, figure->rank.actor) != NULL;
    figure->rank.z = figure->render->look->z;
    figure->facing = 0;
    return true;
}

static bool has_left(const World *world, const Figure *figure, Box view) {
    const Look *look = figure->render->look;
    return !boxes_overlap(reach_of(world, figure->position, look), view) && !look_is_backdrop(look);
}

/* Drops those that should wait, and says whether the rest are still in order. */
static bool review(Figures *figures, Box view, double blend) {
    World *world = figures->world;
    bool depths_change = world->level->sort_by_y || figures->by_depth;
    figures->by_depth = world->level->sort_by_y;
    bool in_order = !depths_change;
    Figure *kept = figures->in_view.items;
    size_t turn = figures->frame++;
    array_each (figure, &figures->in_view) {
        double z = figure->rank.z;
        bool is_shown = follow_look(world, figure);
        if (!is_shown || (turn++ % FRAMES_TO_LEAVE == 0 && has_left(world, figure, view))) {
            marker_at(figures, actor_slot(figure->rank.actor))->is_in_view = false;
            if (is_shown) position_touch(world, figure->position, WATCHER_DRAWING);
            continue;
        }
        if (depths_change)
            figure->rank.depth = figure_depth(world, figure->position, figure->render->look, blend);
        in_order &= z == figure->rank.z;
        if (kept != figure) *kept = *figure;
        kept++;
    }
    figures->in_view.count = kept - figures->in_view.items;
    return in_order;
}

static bool is_behind(const void *a, const void *b, const void *context) {
    (void)context;
    return ranks_compare(&((const Figure *)a)->rank, &((const Figure *)b)->rank) < 0;
}

/* The first `ordered` are in order among themselves. */
static void put_in_order(Figures *figures, size_t ordered) {
    FigureList *all = &figures->in_view;
    if (ordered == all->count) return;
    array_reserve(&figures->scratch, all->count - ordered);
    SortOrder order = {sizeof(Figure), is_behind, NULL, figures->scratch.items};
    merge_sort(all->items + ordered, all->count - ordered, order);
    if (ordered)
        sort_merge_runs((char *)all->items, (char *)(all->items + ordered),
                        (char *)(all->items + all->count), order);
}

FigureList *figures_in(Figures *figures, Box view, double blend) {
    World *world = figures->world;
    bool starts_over = !figures->valid || figures->clear_count != world->clear_count;
    if (starts_over) forget_all(figures);
    figures->valid = true;
    figures->clear_count = world->clear_count;
    size_t ordered = review(figures, view, blend) ? figures->in_view.count : 0;

    world_take_moved(world, WATCHER_DRAWING, &figures->moved);
    for (uint32_t slot = 0; starts_over && slot < world->actors.count; slot++)
        refresh(figures, slot, view, blend);
    array_each (id, &figures->moved)
        refresh(figures, actor_slot(*id), view, blend);
    figures->entries.count = 0;
    spatial_query(&figures->waiting, view, &figures->entries);
    array_each (entry, &figures->entries)
        refresh(figures, CONTAINER_OF(*entry, Marker, entry)->slot, view, blend);

    put_in_order(figures, ordered);
    return &figures->in_view;
}
