/* Placing the palette's prototype: one with a click, and a trail of them with a drag. */
#include "editor/inspector.h"

#include <math.h>

enum { LEAST_SPACING = 16 };

const Blueprint *placing_prototype(const Inspector *inspector, const Ui *ui) {
    if (inspector->tab != TAB_ACTORS || !inspector->placed_type) return NULL;
    const Actor *under =
        world_actor(inspector->session->world, stage_actor_under(inspector, ui->mouse));
    Box mouse = box_around(ui->mouse.x, ui->mouse.y, 1, 1);
    if (under && under->placement && under->blueprint->type == inspector->placed_type &&
        boxes_overlap(mouse, stage_actor_box(inspector, under->id)))
        return NULL;
    return content_prototype(inspector->session->content, inspector->placed_type);
}

/* A whole number of cells, so that they do not overlap. */
static Point spacing_of(const Inspector *inspector) {
    const Layer *layer = level_tile_layer(inspector->session->world->level, NULL);
    Point cell = layer ? (Point){layer->projection.cell_width, layer->projection.cell_height}
                       : (Point){LEAST_SPACING, LEAST_SPACING};
    Point size = handles_size_of(inspector->session->world, inspector->selected);
    return (Point){cell.x * greater(ceil(size.x / cell.x), 1),
                   cell.y * greater(ceil(size.y / cell.y), 1)};
}

static double step_towards(double from, double to, double spacing) {
    return fabs(to - from) < spacing ? from : from + copysign(spacing, to - from);
}

/* Each step of the way from the last one to the mouse gets one. */
static void lay_trail(Inspector *inspector, Point mouse) {
    Blueprint *prototype = content_prototype(inspector->session->content, inspector->placed_type);
    Point spacing = spacing_of(inspector);
    Point *last = &inspector->stage.last_placed;
    Clipboard trail = {0};
    while (prototype &&
           (fabs(mouse.x - last->x) >= spacing.x || fabs(mouse.y - last->y) >= spacing.y)) {
        *last = (Point){step_towards(last->x, mouse.x, spacing.x),
                        step_towards(last->y, mouse.y, spacing.y)};
        array_push(&trail.copies, (Newcomer){blueprint_retain(prototype), .place = *last});
    }
    ActorIds placed = {0};
    if (trail.copies.count)
        inspector_report(inspector, edits_paste(inspector->session->edits, &trail,
                                                trail.copies.items[0].place, &placed));
    if (placed.count) inspector_select(inspector, array_last(&placed));
    array_free(&placed);
    clipboard_empty(&trail);
}

void placing_take_event(Inspector *inspector, Ui *ui, Box viewport) {
    Edits *edits = inspector->session->edits;
    Point *last = &inspector->stage.last_placed;
    Point mouse = stage_to_world(inspector, ui->mouse);
    if (inspector->tab == TAB_ACTORS && inspector->placed_type && !ui->held &&
        ui_take_key(ui, "Escape"))
        inspector->placed_type = NULL;
    const Blueprint *prototype = ui_hovers(ui, viewport) ? placing_prototype(inspector, ui) : NULL;
    if (prototype && ui_take_press(ui, viewport)) {
        ActorId placed;
        *last = stage_snapped(inspector, prototype, mouse);
        edits_join_steps(edits, true);
        bool worked = edits_place(edits, prototype->type, *last, &placed);
        inspector_report(inspector, worked);
        inspector_select(inspector, placed);
        if (worked) stage_hold(inspector, ui, last);
    }
    if (inspector_dragged(inspector, ui, last)) lay_trail(inspector, mouse);
    stage_released(inspector, ui, last);
}
