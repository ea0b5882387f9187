/* What the inspector draws over the game, and picking and dragging actors there. */
#include "editor/inspector.h"
#include "media/scene/figures.h"
#include "timeline/rewind.h"

#include <math.h>

enum { PICK_RADIUS = 24, MARKER_SIZE = 12, MAX_STATE_TAGS = 300 }; /* the first two in pixels */

static Point to_window(const Inspector *inspector, Point point) {
    return media_world_to_window(inspector->session->media, point);
}

static Box view_of(const Inspector *inspector) {
    const Media *media = inspector->session->media;
    Box viewport = media_viewport(media);
    Point from = media_window_to_world(media, (Point){viewport.left, viewport.top});
    Point to = media_window_to_world(media, (Point){viewport.right, viewport.bottom});
    return (Box){from.x, from.y, to.x, to.y};
}

/* In the window: its picture, or a small square for an actor that has none. */
static Box actor_box(const Inspector *inspector, ActorId id) {
    const World *world = inspector->session->world;
    const Position *position = position_find(world, id);
    Pose pose = position_blended(world, position, media_blend(inspector->session->media));
    const Render *render = render_find(world, id);
    if (!render || !render->look->image || look_is_backdrop(render->look)) {
        Point centre = to_window(inspector, (Point){pose.x, pose.y});
        return box_around(centre.x, centre.y, MARKER_SIZE, MARKER_SIZE);
    }
    Posture posture = figure_posture(render->look, position->facing, 0);
    posture.pivot = (Point){pose.x, pose.y};
    Box box = picture_box(render_picture(world, render), &posture);
    Point from = to_window(inspector, (Point){box.left, box.top});
    Point to = to_window(inspector, (Point){box.right, box.bottom});
    return (Box){from.x, from.y, to.x, to.y};
}

/* By its picture, or else the nearest, which finds triggers and other unseen actors. */
static ActorId actor_under(const Inspector *inspector, Point mouse) {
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

/* ---- Dragging ---- */

static void grab(Inspector *inspector, Ui *ui, ActorId id) {
    const Position *position = position_find(inspector->session->world, id);
    inspector_select(inspector, id);
    ui->held = &inspector->selected;
    inspector->drag.start = ui->mouse;
    inspector->drag.from = (Point){position->x, position->y};
    inspector->drag.moved = false;
    /* The game holds still, or gravity and a following camera would fight the mouse. */
    inspector->drag.was_frozen = inspector->session->frozen;
    inspector->session->frozen = true;
}

static void place_selected(Inspector *inspector, const char *axis, double place) {
    const World *world = inspector->session->world;
    Subject subject = {inspector->selected, world->position_type->name,
                       names_intern(world->names, axis)};
    double within = clamp(round(place), -COORDINATE_LIMIT, COORDINATE_LIMIT);
    tweaks_set(&inspector->tweaks, subject, false, value_number(within));
}

static void handle_mouse(Inspector *inspector, Ui *ui, Box viewport) {
    if (ui_take_press(ui, viewport)) {
        ActorId id = actor_under(inspector, ui->mouse);
        if (id.bits) grab(inspector, ui, id);
    }
    if (inspector_dragged(inspector, ui, &inspector->selected)) {
        Point start = media_window_to_world(inspector->session->media, inspector->drag.start);
        Point now = media_window_to_world(inspector->session->media, ui->mouse);
        place_selected(inspector, "x", inspector->drag.from.x + now.x - start.x);
        place_selected(inspector, "y", inspector->drag.from.y + now.y - start.y);
    }
    if (ui->held == &inspector->selected && ui_take(ui, WINDOW_RELEASE))
        inspector->session->frozen = inspector->drag.was_frozen;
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
    physics_outlines(inspector->session->physics, view_of(inspector), trace_outline, &tracer);
    array_free(&tracer.points);
}

static void draw_states(Inspector *inspector, Ui *ui) {
    const World *world = inspector->session->world;
    Box view = view_of(inspector);
    int drawn = 0;
    array_each (actor, &world->actors) {
        if (!actor_alive(world, actor->id) || actor->flags & ACTOR_GLOBAL) continue;
        if (!boxes_overlap(view, box_around(actor->position->x, actor->position->y, 1, 1)))
            continue;
        const char *state = inspector_state_of(world, actor);
        const Render *render = render_find(world, actor->id);
        if (!state || (render && look_is_backdrop(render->look))) continue;
        Box box = actor_box(inspector, actor->id);
        ui_tag(ui, (Point){(box.left + box.right) / 2, box.top}, COLOR_GOOD, state);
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
    Box box = actor_box(inspector, id);
    canvas_stroke_box(ui->canvas, inset(box, -1, -1), 1, color_faded(COLOR_TEXT, 0.7));
    Buffer *text = inspector_text(inspector);
    actor_describe(inspector->session->world, id, text);
    ui_tag(ui, (Point){(box.left + box.right) / 2, box.bottom + ROW_HEIGHT + 2}, COLOR_TEXT,
           buffer_text(text));
}

void stage_show(Inspector *inspector, Ui *ui) {
    Box viewport = media_viewport(inspector->session->media);
    if (!ui->canvas) {
        handle_mouse(inspector, ui, viewport);
        return;
    }
    Box outer = ui_clip(ui, viewport);
    draw_outlines(inspector, ui);
    if (inspector->shows[SHOW_STATES]) draw_states(inspector, ui);
    if (actor_alive(inspector->session->world, inspector->selected))
        draw_selection(ui, inset(actor_box(inspector, inspector->selected), -3, -3), viewport);
    ActorId hovered = ui_hovers(ui, viewport) ? actor_under(inspector, ui->mouse) : NO_ACTOR;
    if (hovered.bits) draw_hovered(inspector, ui, hovered);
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
