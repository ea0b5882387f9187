/* The selected actors on the stage: picking, moving, placing, copying and deleting them. */
#include "editor/inspector.h"
#include "levels/feet.h"

#include <math.h>

enum { USUAL_SNAP = 8 };

static Point place_of(const World *world, ActorId id) {
    const Position *position = position_find(world, id);
    return (Point){position->x, position->y};
}

Point stage_snap_step(const Inspector *inspector) {
    const Layer *layer = level_tile_layer(inspector->session->world->level, NULL);
    if (!inspector->snaps) return (Point){1, 1};
    return layer ? (Point){layer->projection.cell_width / 2, layer->projection.cell_height / 2}
                 : (Point){USUAL_SNAP, USUAL_SNAP};
}

/* By its feet, so that it can stand on the ground. */
Point stage_snapped(const Inspector *inspector, const Blueprint *blueprint, Point place) {
    Point step = stage_snap_step(inspector);
    double depth =
        inspector->snaps && blueprint ? depth_of_feet(inspector->session->content, blueprint) : 0;
    return (Point){clamp(round(place.x / step.x) * step.x, -COORDINATE_LIMIT, COORDINATE_LIMIT),
                   clamp(round((place.y + depth) / step.y) * step.y - depth, -COORDINATE_LIMIT,
                         COORDINATE_LIMIT)};
}

static ActorId *find_selected(const Inspector *inspector, ActorId id) {
    array_each (each, &inspector->selection)
        if (each->bits == id.bits) return each;
    return NULL;
}

static void forget_the_gone(Inspector *inspector) {
    size_t kept = 0;
    array_each (id, &inspector->selection)
        if (actor_alive(inspector->session->world, *id)) inspector->selection.items[kept++] = *id;
    inspector->selection.count = kept;
}

/* ---- The mouse ---- */

static void grab(Inspector *inspector, Ui *ui, ActorId id, bool adds) {
    ActorId *selected = find_selected(inspector, id);
    if (adds && selected) {
        *selected = array_pop(&inspector->selection);
        if (inspector->selected.bits == id.bits) inspector->selected = NO_ACTOR;
        return;
    }
    if (!adds && !selected) inspector_select(inspector, id);
    if (adds) array_push(&inspector->selection, id);
    inspector->selected = id;
    inspector->drag.from = place_of(inspector->session->world, id);
    stage_hold(inspector, ui, &inspector->selected);
}

static Point dragged_place(const Inspector *inspector, const Ui *ui) {
    Point start = inspector->drag.start_in_world;
    Point now = stage_to_world(inspector, ui->mouse);
    Point from = inspector->drag.from;
    const Actor *actor = world_actor(inspector->session->world, inspector->selected);
    return stage_snapped(inspector, actor ? actor->blueprint : NULL,
                         (Point){from.x + now.x - start.x, from.y + now.y - start.y});
}

/* How far a group has been dragged. It is moved on release. */
Point selection_drag(const Inspector *inspector, const Ui *ui) {
    if (ui->held != &inspector->selected || !inspector->drag.moved ||
        inspector->selection.count < 2)
        return (Point){0};
    Point place = dragged_place(inspector, ui);
    return (Point){place.x - inspector->drag.from.x, place.y - inspector->drag.from.y};
}

/* Those that no file places are moved in the running game alone. */
void selection_move(Inspector *inspector, Point by) {
    Session *session = inspector->session;
    ARRAY(Move) moves = {0};
    ARRAY(ActorId *) moved = {0};
    forget_the_gone(inspector);
    array_each (id, &inspector->selection) {
        const Actor *actor = world_actor(session->world, *id);
        Point place = {actor->position->x + by.x, actor->position->y + by.y};
        if (actor_placement(session->world, actor)) {
            array_push(&moves, (Move){*id, place});
            array_push(&moved, id);
        } else {
            inspector_begin_passing_change(inspector);
            position_edit(session->world, actor->position, place.x, place.y);
        }
    }
    bool worked = moves.count && edits_move_all(session->edits, moves.items, moves.count);
    if (moves.count) inspector_report(inspector, worked);
    ActorId shown = inspector->selected;
    for (size_t i = 0; worked && i < moves.count; i++) {
        if (moved.items[i]->bits == shown.bits) inspector->selected = moves.items[i].actor;
        *moved.items[i] = moves.items[i].actor;
    }
    session_settle(session);
    array_free(&moves);
    array_free(&moved);
}

static void select_within(Inspector *inspector, Box box) {
    const World *world = inspector->session->world;
    Map known = {0};
    array_each (id, &inspector->selection)
        map_insert(&known, id->bits);
    array_each (actor, &world->actors) {
        if (!actor_alive(world, actor->id) || !actor->placement) continue;
        if (boxes_overlap(box, box_around(actor->position->x, actor->position->y, 1, 1)) &&
            !map_find(&known, actor->id.bits))
            array_push(&inspector->selection, actor->id);
    }
    map_free(&known);
    if (inspector->selection.count) inspector->selected = inspector->selection.items[0];
}

void selection_take_mouse(Inspector *inspector, Ui *ui, Box viewport) {
    bool adds = ui->event && ui->event->shift;
    if (ui_take_press(ui, viewport)) {
        ActorId id = stage_actor_under(inspector, ui->mouse);
        if (!id.bits && !adds) inspector_select(inspector, NO_ACTOR);
        if (id.bits)
            grab(inspector, ui, id, adds);
        else
            stage_hold(inspector, ui, &inspector->selection);
    }
    inspector_dragged(inspector, ui, &inspector->selection);
    if (inspector_dragged(inspector, ui, &inspector->selected) && inspector->selection.count < 2)
        inspector_want(inspector,
                       (Wanted){{inspector->selected}, .place = dragged_place(inspector, ui)});
    Point by = selection_drag(inspector, ui);
    if (stage_released(inspector, ui, &inspector->selected) && (by.x != 0 || by.y != 0))
        selection_move(inspector, by);
    if (stage_released(inspector, ui, &inspector->selection) && inspector->drag.moved)
        select_within(inspector, stage_dragged_box(inspector, ui));
}

/* ---- Deleting, copying and pasting ---- */

static void delete_selection(Inspector *inspector) {
    const World *world = inspector->session->world;
    ActorIds placed = {0};
    array_each (id, &inspector->selection)
        if (actor_placement(world, world_actor(world, *id))) array_push(&placed, *id);
    const ActorIds *ids = placed.count ? &placed : &inspector->selection; /* which is refused */
    inspector_report(inspector, edits_remove(inspector->session->edits, ids->items, ids->count));
    array_free(&placed);
}

static void copy_selection(Inspector *inspector) {
    const ActorIds *ids = &inspector->selection;
    edits_copy(inspector->session->edits, ids->items, ids->count, &inspector->stage.clipboard);
    buffer_printf(inspector_notice(inspector, COLOR_GOOD),
                  "Copied %zu. Ctrl+V pastes at the mouse.", ids->count);
}

static void paste(Inspector *inspector, Point at) {
    const Clipboard *clipboard = &inspector->stage.clipboard;
    at = stage_snapped(inspector, clipboard->copies.items[0].blueprint, at);
    ActorIds placed = {0};
    inspector_report(inspector, edits_paste(inspector->session->edits, clipboard, at, &placed));
    inspector_select(inspector, placed.count ? placed.items[0] : NO_ACTOR);
    array_free(&inspector->selection);
    inspector->selection = placed;
}

void selection_take_keys(Inspector *inspector, Ui *ui) {
    if (!ui->event || ui->held) return;
    forget_the_gone(inspector);
    bool control = ui->event->control;
    if (control && inspector->stage.clipboard.copies.count && ui_take_key(ui, "V")) {
        Box view = stage_view(inspector);
        bool is_over = ui_hovers(ui, media_viewport(inspector->session->media));
        paste(inspector, is_over
                             ? stage_to_world(inspector, ui->mouse)
                             : (Point){(view.left + view.right) / 2, (view.top + view.bottom) / 2});
    }
    if (control && ui_take_key(ui, "A")) select_within(inspector, stage_view(inspector));
    if (!inspector->selection.count) return;
    bool cuts = control && ui_take_key(ui, "X");
    if (cuts || (control && ui_take_key(ui, "C"))) copy_selection(inspector);
    if (cuts || ui_take_key(ui, "Delete")) delete_selection(inspector);
}
