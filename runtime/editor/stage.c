/* What the inspector draws over the game, and which tool gets the mouse there. */
#include "editor/inspector.h"
#include "media/scene/figures.h"
#include "timeline/rewind.h"

#include <math.h>

enum { PICK_RADIUS = 24, MARKER_SIZE = 12, MAX_STATE_TAGS = 300 }; /* the first two in pixels */

static Point to_window(const Inspector *inspector, Point point) {
    return media_world_to_window(inspector->session->media, point);
}

Box stage_actor_box(const Inspector *inspector, ActorId id) {
    const World *world = inspector->session->world;
    const Position *position = position_find(world, id);
    Pose pose = position_blended(world, position, media_blend(inspector->session->media));
    const Render *render = render_find(world, id);
    if (!render || !render->look->image || look_is_backdrop(render->look)) {
        Point centre = to_window(inspector, (Point){pose.x, pose.y});
        Point size = handles_size_of(inspector->session->world, id);
        return box_union(box_around(centre.x, centre.y, MARKER_SIZE, MARKER_SIZE),
                         stage_to_window(inspector, box_around(pose.x, pose.y, size.x, size.y)));
    }
    Posture posture = figure_posture(render->look, position->facing, 0);
    posture.pivot = (Point){pose.x, pose.y};
    return stage_to_window(inspector, picture_box(render_picture(world, render), &posture));
}

/* By its picture, or else the nearest, which finds triggers and other unseen actors. */
ActorId stage_actor_under(const Inspector *inspector, Point mouse) {
    Media *media = inspector->session->media;
    Point point = media_window_to_world(media, mouse);
    ActorId picked = media_pick(media, point);
    if (actor_alive(inspector->session->world, picked)) return picked;
    ActorId found = NO_ACTOR;
    double nearest = media_window_to_world(media, (Point){mouse.x + PICK_RADIUS, 0}).x - point.x;
    nearest *= nearest;
    array_each (actor, &inspector->session->world->actors) {
        if (!actor->id.bits || actor->flags & (ACTOR_DESTROYED | ACTOR_GLOBAL)) continue;
        Point apart = {actor->position->x - point.x, actor->position->y - point.y};
        if (apart.x * apart.x + apart.y * apart.y >= nearest) continue;
        nearest = apart.x * apart.x + apart.y * apart.y;
        found = actor->id;
    }
    return found;
}

/* ---- The mouse ---- */

void stage_hold(Inspector *inspector, Ui *ui, const void *widget) {
    ui->held = widget;
    inspector->drag.start = ui->mouse;
    inspector->drag.start_in_world = stage_to_world(inspector, ui->mouse);
    inspector->drag.moved = false;
    inspector->drag.was_frozen = inspector->session->frozen;
    inspector->session->frozen = true;
}

bool stage_released(Inspector *inspector, Ui *ui, const void *widget) {
    if (ui->held != widget || !ui_take(ui, WINDOW_RELEASE)) return false;
    inspector->session->frozen = inspector->drag.was_frozen;
    return true;
}

Box stage_dragged_box(const Inspector *inspector, const Ui *ui) {
    Point from = inspector->drag.start_in_world;
    Point to = stage_to_world(inspector, ui->mouse);
    return box_union((Box){from.x, from.y, from.x, from.y}, (Box){to.x, to.y, to.x, to.y});
}

/* No file changes: the level still starts where it did. */
static void play_from(Inspector *inspector, Point place) {
    Session *session = inspector->session;
    Position *position = position_find(session->world, first_player(session->world));
    inspector->picks_start = false;
    if (!position) {
        buffer_append_text(inspector_notice(inspector, COLOR_BAD), "No actor is tagged player.");
        return;
    }
    rewind_stop_loop(session->rewind);
    timeline_interrupt(session->timeline, "an edit in the inspector");
    position_edit(session->world, position, place.x, place.y);
    session_settle(session);
    session->frozen = false;
    stage_follow_camera(inspector);
}

static void take_event(Inspector *inspector, Ui *ui, Box viewport) {
    stage_steer(inspector, ui, viewport);
    Point point = stage_to_world(inspector, ui->mouse);
    if (inspector->picks_start && ui_take_press(ui, viewport)) play_from(inspector, point);
    if (inspector->tab == TAB_TILES) {
        painting_take_mouse(inspector, ui, viewport);
        return;
    }
    if (ui->held || ui_hovers(ui, viewport)) handles_take_event(inspector, ui);
    placing_take_event(inspector, ui, viewport);
    selection_take_mouse(inspector, ui, viewport);
    selection_take_keys(inspector, ui);
}

void stage_make_wanted(Inspector *inspector) {
    painting_make_stroke(inspector);
    handles_make_wanted(inspector);
}

void stage_free(Inspector *inspector) {
    clipboard_empty(&inspector->stage.clipboard);
    value_release(inspector->stage.knob_drag.knob.path);
    terrains_free(&inspector->paint.terrains);
    array_free(&inspector->paint.stroke);
    array_free(&inspector->paint.swatches.all);
}

/* ---- Overlays ---- */

typedef struct {
    const Inspector *inspector;
    Ui *ui;
    ARRAY(Point) points; /* in the window */
} Tracer;

static Show switch_for(OutlineKind kind) {
    if (kind == OUTLINE_RAY) return SHOW_RAYS;
    return kind == OUTLINE_TRIGGER ? SHOW_TRIGGERS : SHOW_SHAPES;
}

static uint32_t outline_color(const Outline *outline) {
    static const uint32_t tiles[] = {[COLLISION_SOLID] = 0xffffff40U,
                                     [COLLISION_ONE_WAY] = 0x7de0dcffU,
                                     [COLLISION_LADDER] = 0xd9a066ffU,
                                     [COLLISION_DEADLY] = COLOR_BAD};
    switch (outline->kind) {
    case OUTLINE_TILE: return tiles[outline->tile];
    case OUTLINE_RAY: return outline->active ? COLOR_BAD : COLOR_EDITED;
    case OUTLINE_TRIGGER: return color_faded(0xf08cffffU, outline->active ? 1 : 0.35);
    case OUTLINE_BODY: return color_faded(COLOR_ACCENT, outline->active ? 1 : 0.6);
    default: return color_faded(COLOR_GOOD, outline->active ? 1 : 0.6);
    }
}

static void trace_outline(void *context, const Outline *outline) {
    Tracer *tracer = context;
    const Inspector *inspector = tracer->inspector;
    if (!inspector->shows[switch_for(outline->kind)] || outline->point_count < 2) return;
    /* Physics knows the last tick, and the picture is a little behind it. */
    const World *world = inspector->session->world;
    const Position *position = position_find(world, outline->actor);
    Point lag = {0, 0};
    if (position) {
        Pose pose = position_blended(world, position, media_blend(inspector->session->media));
        lag = (Point){position->x - pose.x, position->y - pose.y};
    }
    tracer->points.count = 0;
    for (size_t i = 0; i < outline->point_count; i++) {
        Point point = {outline->points[i].x - lag.x, outline->points[i].y - lag.y};
        array_push(&tracer->points, to_window(inspector, point));
    }

    Canvas *canvas = tracer->ui->canvas;
    const Point *points = tracer->points.items;
    uint32_t color = outline_color(outline);
    canvas_fill_polygon(canvas, points, outline->point_count, color_faded(color, 0.15));
    bool is_tile = outline->kind == OUTLINE_TILE;
    if (!is_tile)
        canvas_stroke_polygon(canvas, points, outline->point_count, 4,
                              color_faded(COLOR_SUNKEN, 0.6));
    canvas_stroke_polygon(canvas, points, outline->point_count, is_tile ? 1 : 2, color);
    if (outline->kind == OUTLINE_RAY && outline->active)
        canvas_fill_circle(canvas, points[1], 3, color);
}

static void draw_outlines(const Inspector *inspector, Ui *ui) {
    const bool *shows = inspector->shows;
    if (!shows[SHOW_SHAPES] && !shows[SHOW_TRIGGERS] && !shows[SHOW_RAYS]) return;
    Tracer tracer = {inspector, ui};
    physics_outlines(inspector->session->physics, stage_view(inspector), trace_outline, &tracer);
    array_free(&tracer.points);
}

/* An actor with several state machines gets a tag for each, with its component's name. */
static int draw_states_of(Inspector *inspector, Ui *ui, const Actor *actor) {
    const World *world = inspector->session->world;
    int count = 0;
    for (Component *part = &actor->position->base; part; part = part->next)
        count += component_state(world, part) != NULL;
    Box box = stage_actor_box(inspector, actor->id);
    Point above = {(box.left + box.right) / 2, box.top - count * (LINE_HEIGHT + 1)};
    for (Component *part = &actor->position->base; part; part = part->next) {
        if (!component_state(world, part)) continue;
        Buffer *text = inspector_text(inspector);
        if (count > 1) buffer_printf(text, "%s: ", component_type(world, part)->name);
        buffer_append_text(text, component_state(world, part));
        above.y += LINE_HEIGHT + 1;
        ui_tag(ui, above, COLOR_GOOD, text->bytes);
    }
    return count;
}

static void draw_states(Inspector *inspector, Ui *ui) {
    const World *world = inspector->session->world;
    Box view = stage_view(inspector);
    int drawn = 0;
    array_each (actor, &world->actors) {
        if (!actor_alive(world, actor->id) || actor->flags & ACTOR_GLOBAL) continue;
        if (!boxes_overlap(view, box_around(actor->position->x, actor->position->y, 1, 1)))
            continue;
        const Render *render = render_find(world, actor->id);
        if (render && look_is_backdrop(render->look)) continue;
        if (!draw_states_of(inspector, ui, actor)) continue;
        if (++drawn == MAX_STATE_TAGS) return;
    }
}

static void draw_ghost(const Inspector *inspector, Ui *ui) {
    Ghost ghost = rewind_ghost(inspector->session->rewind);
    for (size_t i = 0; i < ghost.count; i++) {
        Point at = to_window(inspector, ghost.points[i]);
        canvas_fill_circle(ui->canvas, at, 3, color_faded(COLOR_SUNKEN, 0.5));
        canvas_fill_circle(ui->canvas, at, 2, COLOR_TEXT);
    }
    if (ghost.now < ghost.count)
        canvas_stroke_circle(ui->canvas, to_window(inspector, ghost.points[ghost.now]), 9, 2,
                             COLOR_TEXT);
}

/* At each corner. */
static void draw_brackets(Ui *ui, Box box, double arm, double thickness, uint32_t color) {
    for (int corner = 0; corner < 4; corner++) {
        Point at = {corner & 1 ? box.right : box.left, corner & 2 ? box.bottom : box.top};
        Point inward = {corner & 1 ? -arm / 2 : arm / 2, corner & 2 ? -arm / 2 : arm / 2};
        ui_fill(ui, box_around(at.x + inward.x, at.y, arm + thickness, thickness), color);
        ui_fill(ui, box_around(at.x, at.y + inward.y, thickness, arm + thickness), color);
    }
}

/* Brackets, edged so that they show on any art, or, for an actor out of view, a dot at the nearest
 * edge. */
static void draw_selection(Ui *ui, Box box, Box viewport) {
    const double arm = 9;
    if (!boxes_overlap(box, viewport)) {
        Box edge = inset(viewport, arm, arm);
        Point at = {clamp(box.left, edge.left, edge.right), clamp(box.top, edge.top, edge.bottom)};
        canvas_fill_circle(ui->canvas, at, arm - 1, COLOR_SUNKEN);
        canvas_fill_circle(ui->canvas, at, arm - 3, COLOR_EDITED);
        return;
    }
    draw_brackets(ui, box, arm, 5, COLOR_SUNKEN);
    draw_brackets(ui, box, arm, 3, COLOR_EDITED);
}

static void draw_hovered(Inspector *inspector, Ui *ui, ActorId id) {
    Box box = stage_actor_box(inspector, id);
    canvas_stroke_box(ui->canvas, inset(box, -1, -1), 1, color_faded(COLOR_TEXT, 0.7));
    Buffer *text = inspector_text(inspector);
    actor_describe(inspector->session->world, id, text);
    ui_tag(ui, (Point){(box.left + box.right) / 2, box.bottom + ROW_HEIGHT + 2}, COLOR_TEXT,
           buffer_text(text));
}

static void draw_actor_tools(Inspector *inspector, Ui *ui, Box viewport) {
    Point by = selection_drag(inspector, ui);
    Box moved = stage_to_window(inspector, (Box){0, 0, by.x, by.y});
    by = (Point){moved.right - moved.left, moved.bottom - moved.top};
    array_each (id, &inspector->selection) {
        if (!actor_alive(inspector->session->world, *id)) continue;
        Box box = inset(stage_actor_box(inspector, *id), -3, -3);
        draw_selection(ui,
                       (Box){box.left + by.x, box.top + by.y, box.right + by.x, box.bottom + by.y},
                       viewport);
    }
    if (ui->held == &inspector->selection && inspector->drag.moved) {
        Box box = stage_to_window(inspector, stage_dragged_box(inspector, ui));
        ui_fill(ui, box, color_faded(COLOR_ACCENT, 0.2));
        canvas_stroke_box(ui->canvas, box, 1, COLOR_ACCENT);
    }
    if (handles_draw(inspector, ui) || !ui_hovers(ui, viewport) || inspector->picks_start) return;
    const Blueprint *prototype = placing_prototype(inspector, ui);
    ActorId hovered = prototype ? NO_ACTOR : stage_actor_under(inspector, ui->mouse);
    if (hovered.bits) draw_hovered(inspector, ui, hovered);
    if (prototype)
        palette_draw_ghost(
            inspector, ui, prototype,
            stage_snapped(inspector, prototype, stage_to_world(inspector, ui->mouse)));
}

void stage_show(Inspector *inspector, Ui *ui) {
    Box viewport = media_viewport(inspector->session->media);
    if (!ui->canvas) {
        take_event(inspector, ui, viewport);
        return;
    }
    Box outer = ui_clip(ui, viewport);
    ui_name(ui, viewport, "Stage");
    draw_outlines(inspector, ui);
    if (inspector->shows[SHOW_STATES]) draw_states(inspector, ui);
    if (inspector->tab == TAB_TILES)
        painting_draw(inspector, ui, viewport);
    else
        draw_actor_tools(inspector, ui, viewport);
    ui_clip(ui, outer);
}

void stage_draw_loop(const Inspector *inspector, Ui *ui) {
    if (!rewind_status(inspector->session->rewind).looping) return;
    Box viewport = media_viewport(inspector->session->media);
    Box outer = ui_clip(ui, viewport);
    draw_ghost(inspector, ui);
    ui_tag(ui, (Point){(viewport.left + viewport.right) / 2, viewport.top + ROW_HEIGHT + GAP},
           COLOR_EDITED, "Looping");
    ui_clip(ui, outer);
}
