/* Finds the selected actor's handles in its components' schemas, and draws their figures. */
#include "base/color.h"
#include "editor/inspector.h"

#include <math.h>
#include <string.h>

enum { KNOB_SPACING = 14, KNOB_STANDOFF = 22, SMALLEST_AREA = 24 }; /* in pixels */
enum { MOST_KNOBS = 500 };

static const uint32_t COLORS[] = {COLOR_GOOD, 0xf08cffffU, COLOR_ACCENT, 0xffa066ffU, 0x7de0dcffU};

typedef struct {
    Inspector *inspector;
    Ui *ui;
    World *world;
    Point centre, start;  /* where the actor is, and where its level puts it */
    double facing, pixel; /* the latter is one of the window's, in the world */
    Knob blank;           /* with the present component and its colour */
    Knobs knobs;
} Layout;

/* A component's properties, or a record's fields. */
typedef struct {
    const Property *properties;
    size_t count;
    Component *component; /* NULL for a record */
    Value record;
    ValuePlace place; /* of a record */
    Point centre, size;
} Group;

Value handles_value(World *world, Component *component, const Property *property) {
    if (property->type == PROPERTY_LIST && property->item_type == PROPERTY_ACTOR)
        return value_retain(component_baseline_value(world, component, property));
    return component_get(world, component, property);
}

static ValuePlace place_within(ValuePlace outer, const char *field, size_t index) {
    ValuePlace place = {outer.property};
    if (field)
        snprintf(place.path, sizeof place.path, "%.60s.%.30s", outer.path, field);
    else
        snprintf(place.path, sizeof place.path, "%.60s[%zu]", outer.path, index + 1);
    return place;
}

static ValuePlace place_in(const Group *group, const Property *property) {
    return group->component ? (ValuePlace){property->name}
                            : place_within(group->place, property->name, 0);
}

static Value value_in(const Layout *layout, const Group *group, const Property *property) {
    if (group->component) return handles_value(layout->world, group->component, property);
    return value_retain(value_field(group->record, property->name));
}

static const Property *find_handle(const Group *group, DragKind kind) {
    for (size_t i = 0; i < group->count; i++)
        if (group->properties[i].handle == kind) return &group->properties[i];
    return NULL;
}

/* Zero for NULL. */
static double number_of(const Layout *layout, const Group *group, const Property *property) {
    return property ? value_as_number(value_in(layout, group, property)) : 0;
}

/* ---- Drawing, with a dark edge that shows on any art ---- */

static Point in_window(const Layout *layout, Point point) {
    return media_world_to_window(layout->inspector->session->media, point);
}

static void draw_line(const Layout *layout, Point from, Point to, double opacity) {
    Canvas *canvas = layout->ui->canvas;
    if (!canvas) return;
    from = in_window(layout, from);
    to = in_window(layout, to);
    canvas_line(canvas, from, to, 4, color_faded(COLOR_SUNKEN, 0.5 * opacity));
    canvas_line(canvas, from, to, 2, color_faded(layout->blank.color, opacity));
}

static void draw_box(const Layout *layout, Point centre, Point size) {
    Box box = box_around(centre.x, centre.y, size.x, size.y);
    Point corners[] = {
        {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        draw_line(layout, corners[i], corners[(i + 1) % COUNT_OF(corners)], 1);
}

static void draw_circle(const Layout *layout, Point centre, double radius) {
    Canvas *canvas = layout->ui->canvas;
    if (!canvas) return;
    centre = in_window(layout, centre);
    canvas_stroke_circle(canvas, centre, radius / layout->pixel + 1, 4,
                         color_faded(COLOR_SUNKEN, 0.5));
    canvas_stroke_circle(canvas, centre, radius / layout->pixel, 2, layout->blank.color);
}

/* A line with a bar across its end. */
static void draw_reach(const Layout *layout, Point from, Point way, double length) {
    Point to = {from.x + way.x * length, from.y + way.y * length};
    Point bar = {way.y * KNOB_SPACING * layout->pixel, way.x * KNOB_SPACING * layout->pixel};
    draw_line(layout, from, to, 1);
    draw_line(layout, (Point){to.x - bar.x, to.y - bar.y}, (Point){to.x + bar.x, to.y + bar.y}, 1);
}

/* ---- Knobs ---- */

static bool is_taken(const Layout *layout, Point at) {
    Point centre = in_window(layout, layout->centre);
    bool taken = hypot(at.x - centre.x, at.y - centre.y) < 2 * KNOB_RADIUS;
    array_each (knob, &layout->knobs)
        taken = taken || hypot(at.x - knob->at.x, at.y - knob->at.y) < KNOB_SPACING - 1;
    return taken;
}

/* It slides that way until it is clear of the others and of the actor's middle, by which the actor
 * itself is dragged. */
static void add_knob(Layout *layout, Knob knob, Point in_world, Point slide) {
    if (layout->knobs.count == MOST_KNOBS) return;
    knob.at = in_window(layout, in_world);
    for (size_t tries = 0; tries <= layout->knobs.count && is_taken(layout, knob.at); tries++)
        knob.at = (Point){knob.at.x + slide.x * KNOB_SPACING, knob.at.y + slide.y * KNOB_SPACING};
    value_retain(knob.path);
    array_push(&layout->knobs, knob);
}

void knobs_free(Knobs *knobs) {
    array_each (knob, knobs)
        value_release(knob->path);
    array_free(knobs);
}

static Dial dial_of(const Group *group, const Property *property, double value, Point rate) {
    return (Dial){place_in(group, property), value, property->min, property->max, rate, 1};
}

/* `share` of the number lies between the centre and the knob. Zero often means "automatic" or "no
 * limit", so a drag does not go there, and an unset knob starts from where it is shown. */
static void add_length(Layout *layout, const Group *group, const Property *property, Point from,
                       Point way, double share, double shown) {
    Knob knob = layout->blank;
    knob.is_unset = number_of(layout, group, property) <= 0;
    knob.dials[0] = dial_of(group, property, shown, (Point){way.x / share, way.y / share});
    knob.dials[0].min = clamp(1, property->min, property->max);
    knob.is_of_level = property->handle == DRAG_SPAN;
    if (knob.is_of_level) knob.dials[0].step = stage_snap_step(layout->inspector).x;
    add_knob(layout, knob, (Point){from.x + way.x * shown * share, from.y + way.y * shown * share},
             way);
}

static bool runs_up_and_down(const Layout *layout, const Group *group) {
    const Property *axis = properties_find(group->properties, group->count, "axis");
    Value value = axis ? value_in(layout, group, axis) : NIL_VALUE;
    bool is_y = value_text(value) && strcmp(value_text(value), "y") == 0;
    value_release(value);
    return is_y;
}

static void add_range(Layout *layout, const Group *group, const Property *property) {
    double length = number_of(layout, group, property);
    DragKind kind = property->handle;
    Point from = kind == DRAG_SPAN ? layout->start : group->centre;
    bool goes_up = kind == DRAG_RISE || (kind == DRAG_SPAN && runs_up_and_down(layout, group));
    Point way = goes_up ? (Point){0, -1} : (Point){1, 0};
    Point back = {-way.x, -way.y};
    if (length > 0 && kind == DRAG_RADIUS) draw_circle(layout, from, length);
    if (length > 0 && kind != DRAG_RADIUS) draw_reach(layout, from, way, length);
    if (length > 0 && kind == DRAG_SPAN) draw_reach(layout, from, back, length);
    if (length <= 0)
        length = greater(group->size.x, group->size.y) / 2 + KNOB_STANDOFF * layout->pixel;
    add_length(layout, group, property, from, way, 1, length);
    if (kind == DRAG_SPAN) add_length(layout, group, property, from, back, 1, length);
}

static double size_in_use(const Layout *layout, const Group *group, const Property *property,
                          double otherwise) {
    double size = property && group->component
                      ? value_as_number(component_in_use(layout->world, group->component, property))
                      : number_of(layout, group, property);
    return size > 0 ? size : otherwise;
}

Point handles_size_of(World *world, ActorId actor) {
    Layout layout = {.world = world};
    Position *position = position_find(world, actor);
    for (Component *part = position ? &position->base : NULL; part; part = part->next) {
        const Schema *schema = component_type(world, part)->schema;
        if (!schema || part->flags & COMPONENT_RETIRED) continue;
        Group group = {schema->properties, schema->property_count, part};
        Point size = {size_in_use(&layout, &group, find_handle(&group, DRAG_WIDTH), 0),
                      size_in_use(&layout, &group, find_handle(&group, DRAG_HEIGHT), 0)};
        if (size.x > 0 && size.y > 0) return size;
    }
    return (Point){0};
}

/* The group's place, and its box or circle. Its records are then placed from there. */
static void add_area(Layout *layout, Group *group) {
    const Property *ahead = find_handle(group, DRAG_AHEAD);
    const Property *x = ahead ? ahead : find_handle(group, DRAG_X), *y = find_handle(group, DRAG_Y);
    const Property *width = find_handle(group, DRAG_WIDTH),
                   *height = find_handle(group, DRAG_HEIGHT);
    double facing = ahead ? layout->facing : 1;
    double radius = number_of(layout, group, find_handle(group, DRAG_RADIUS));
    group->centre.x += facing * number_of(layout, group, x);
    group->centre.y += number_of(layout, group, y);
    group->size = (Point){size_in_use(layout, group, width, group->size.x),
                          size_in_use(layout, group, height, group->size.y)};
    Point corner = group->centre;
    if ((width || height) && radius <= 0) {
        draw_box(layout, group->centre, group->size);
        /* Its knobs would hide it. */
        if (greater(group->size.x, group->size.y) < SMALLEST_AREA * layout->pixel) return;
        if (width) add_length(layout, group, width, corner, (Point){1, 0}, 0.5, group->size.x);
        if (height) add_length(layout, group, height, corner, (Point){0, 1}, 0.5, group->size.y);
        corner = (Point){corner.x - group->size.x / 2, corner.y - group->size.y / 2};
    }
    if (!x && !y) return;
    Knob knob = layout->blank;
    size_t dials = 0;
    if (x) knob.dials[dials++] = dial_of(group, x, number_of(layout, group, x), (Point){facing, 0});
    if (y) knob.dials[dials] = dial_of(group, y, number_of(layout, group, y), (Point){0, 1});
    add_knob(layout, knob, corner, (Point){0, -1});
}

/* ---- Paths and links ---- */

static Point path_point(Value path, size_t index) {
    return (Point){value_as_number(value_item(path, 2 * index)),
                   value_as_number(value_item(path, 2 * index + 1))};
}

static void add_point(Layout *layout, Knob knob, Point origin, Point offset) {
    Point step = knob.is_of_level ? stage_snap_step(layout->inspector) : (Point){1, 1};
    ValuePlace place = knob.dials[0].place;
    knob.dials[0] = (Dial){place, offset.x, -COORDINATE_LIMIT, COORDINATE_LIMIT, {1, 0}, step.x};
    knob.dials[1] = (Dial){place, offset.y, -COORDINATE_LIMIT, COORDINATE_LIMIT, {0, 1}, step.y};
    knob.is_unset = knob.kind == KNOB_NEW_POINT;
    add_knob(layout, knob, (Point){origin.x + offset.x, origin.y + offset.y}, (Point){0, -1});
}

/* A new point is pulled out of the middle of a stretch, or from beyond the end. */
static void add_path(Layout *layout, ValuePlace place, Value path, bool is_outline) {
    Point origin = is_outline ? layout->centre : layout->start;
    size_t count = value_count(path) / 2;
    if (is_outline && !count) return;
    Knob knob = layout->blank;
    knob.is_of_level = !is_outline;
    knob.dials[0].place = place;
    knob.path = path;
    knob.kind = KNOB_POINT;
    for (knob.index = 0; knob.index < count; knob.index++)
        add_point(layout, knob, origin, path_point(path, knob.index));
    knob.kind = KNOB_NEW_POINT;
    Point way = {1, -1};
    Point last = is_outline ? path_point(path, count - 1) : (Point){0};
    for (knob.index = 0; knob.index < count; knob.index++) {
        Point next = path_point(path, knob.index);
        draw_line(layout, (Point){origin.x + last.x, origin.y + last.y},
                  (Point){origin.x + next.x, origin.y + next.y}, 1);
        double stretch = hypot(next.x - last.x, next.y - last.y);
        if (stretch > 3 * KNOB_SPACING * layout->pixel)
            add_point(layout, knob, origin, (Point){(last.x + next.x) / 2, (last.y + next.y) / 2});
        if (stretch > 0) way = (Point){(next.x - last.x) / stretch, (next.y - last.y) / stretch};
        last = next;
    }
    Point beyond = {last.x + way.x * KNOB_STANDOFF * layout->pixel,
                    last.y + way.y * KNOB_STANDOFF * layout->pixel};
    if (!is_outline) add_point(layout, knob, origin, beyond);
}

static void add_link(Layout *layout, ValuePlace place, Value link, Point size) {
    const char *name = value_text(link);
    ActorId target = name                       ? world_find(layout->world, name)
                     : link.type == VALUE_ACTOR ? link.actor
                                                : NO_ACTOR;
    const Position *position = position_find(layout->world, target);
    Knob knob = layout->blank;
    knob.kind = KNOB_LINK;
    knob.is_of_level = true;
    knob.is_unset = !position;
    knob.dials[0].place = place;
    Point at = {layout->centre.x, layout->centre.y - size.y / 2 - KNOB_STANDOFF * layout->pixel};
    if (position) at = (Point){position->x, position->y};
    draw_line(layout, layout->centre, at, position ? 1 : 0.5);
    add_knob(layout, knob, at, (Point){1, 0});
}

/* ---- Walking the schemas ---- */

static void add_group(Layout *layout, Group group);

static void add_value(Layout *layout, const Group *group, const Part *part, ValuePlace place) {
    const Property *property = &part->property;
    if (property->type == PROPERTY_PATH && property->handle != DRAG_NONE)
        add_path(layout, place, part->value, property->handle == DRAG_OUTLINE);
    if (property->type == PROPERTY_ACTOR) add_link(layout, place, part->value, group->size);
    if (part_is_record(part))
        add_group(layout, (Group){property->fields, property->field_count, NULL, part->value, place,
                                  group->centre, group->size});
    if (property->type != PROPERTY_LIST) return;
    for (size_t i = 0; i < value_count(part->value) && layout->knobs.count < MOST_KNOBS; i++) {
        Part item = part_at(part, i);
        add_value(layout, group, &item, place_within(place, NULL, i));
    }
}

static void add_group(Layout *layout, Group group) {
    bool has_box = find_handle(&group, DRAG_WIDTH) || find_handle(&group, DRAG_HEIGHT);
    add_area(layout, &group);
    for (const Property *property = group.properties; property < group.properties + group.count;
         property++) {
        if (property->read_only) continue;
        Part part = {*property, value_in(layout, &group, property)};
        bool is_unused =
            property->handle == DRAG_RADIUS && has_box && value_as_number(part.value) <= 0;
        if (property->handle >= DRAG_RADIUS && !is_unused) add_range(layout, &group, property);
        add_value(layout, &group, &part, place_in(&group, property));
        value_release(part.value);
    }
}

Knobs handles_lay_out(Inspector *inspector, Ui *ui) {
    World *world = inspector->session->world;
    if (inspector->tab == TAB_TILES || inspector->picks_start || inspector->selection.count != 1 ||
        !actor_alive(world, inspector->selected))
        return (Knobs){0};
    const Actor *actor = world_actor(world, inspector->selected);
    const Placement *placement = actor_placement(world, actor);
    Pose pose = position_blended(world, actor->position, media_blend(inspector->session->media));
    Layout layout = {
        inspector, ui, world, {pose.x, pose.y}, .facing = actor->position->facing < 0 ? -1 : 1};
    layout.start =
        placement && placement->has_x ? (Point){placement->x, placement->y} : layout.centre;
    layout.pixel =
        stage_to_world(inspector, (Point){1, 0}).x - stage_to_world(inspector, (Point){0}).x;
    Box box = stage_actor_box(inspector, actor->id);
    Point size = {(box.right - box.left) * layout.pixel, (box.bottom - box.top) * layout.pixel};
    size_t colors = 0;
    for (Component *part = &actor->position->base; part; part = part->next) {
        const Schema *schema = component_type(world, part)->schema;
        if (!schema || part->flags & COMPONENT_RETIRED) continue;
        size_t before = layout.knobs.count;
        layout.blank =
            (Knob){.component = schema->name, .color = COLORS[colors % COUNT_OF(COLORS)]};
        add_group(&layout, (Group){schema->properties, schema->property_count, part,
                                   .centre = layout.centre, .size = size});
        colors += layout.knobs.count > before;
    }
    return layout.knobs;
}
