/* Dragging the selected actor's knobs. */
#include "editor/inspector.h"

#include <math.h>

enum { GRAB_RADIUS = KNOB_RADIUS + 2 };

static Box box_of(const Knob *knob) {
    return box_around(knob->at.x, knob->at.y, 2 * GRAB_RADIUS, 2 * GRAB_RADIUS);
}

/* Only where the panel shows that choice. */
static bool is_for_prototype(const Inspector *inspector, const Knob *knob) {
    return inspector->for_prototype && inspector->tab == TAB_INSPECT && !knob->is_of_level;
}

/* ---- Changing values ---- */

/* False if a reload has taken it away. The caller releases the value. */
static bool find_whole(Inspector *inspector, const Knob *knob, Name name, Part *whole) {
    World *world = inspector->session->world;
    const ComponentType *type = world_type_named(world, knob->component);
    Component *component = type ? component_find(world, inspector->selected, type) : NULL;
    const Property *property = component ? schema_property(type->schema, name) : NULL;
    if (property) *whole = (Part){*property, handles_value(world, component, property)};
    return property != NULL;
}

/* Takes the value. */
static void set_part(Inspector *inspector, const Knob *knob, const ValuePlace *place, Value value) {
    Part whole = {0};
    Value changed = NIL_VALUE;
    Buffer why = {0};
    if (find_whole(inspector, knob, place->property, &whole) &&
        parts_change(&whole.property, whole.value, &(PartChange){PART_SET, place->path, value},
                     &changed, &why) &&
        !value_equal(changed, whole.value))
        inspector_change_value(inspector,
                               (Subject){inspector->selected, knob->component, place->property},
                               changed, is_for_prototype(inspector, knob));
    if (why.size)
        buffer_printf(inspector_notice(inspector, COLOR_BAD), "Not done: %s %s", place->property,
                      why.bytes);
    buffer_free(&why);
    value_release(whole.value);
    value_release(changed);
    value_release(value);
}

static double turned(const Dial *dial, Point by) {
    double value = dial->value + by.x * dial->rate.x + by.y * dial->rate.y;
    return clamp(round(value / dial->step) * dial->step + 0.0, dial->min, dial->max);
}

/* The path as it was when the drag began, with a point moved, added or, for NULL, taken out. */
static void set_point(Inspector *inspector, const Knob *knob, const Point *point) {
    Value path = value_list();
    size_t count = value_count(knob->path) / 2;
    for (size_t i = 0; i <= count; i++) {
        if (i == knob->index && point) {
            value_append(path, value_number(point->x));
            value_append(path, value_number(point->y));
        }
        if (i == count || (i == knob->index && knob->kind == KNOB_POINT)) continue;
        value_append(path, value_item(knob->path, 2 * i));
        value_append(path, value_item(knob->path, 2 * i + 1));
    }
    set_part(inspector, knob, &knob->dials[0].place, path);
}

void handles_make_wanted(Inspector *inspector) {
    KnobDrag *drag = &inspector->stage.knob_drag;
    const Knob *knob = &drag->knob;
    if (!drag->is_wanted) return;
    drag->is_wanted = false;
    const Dial *dials = knob->dials;
    if (knob->kind != KNOB_NUMBER) {
        set_point(inspector, knob,
                  &(Point){turned(&dials[0], drag->by), turned(&dials[1], drag->by)});
        return;
    }
    for (size_t i = 0; i < COUNT_OF(knob->dials) && dials[i].place.property; i++)
        set_part(inspector, knob, &dials[i].place, value_number(turned(&dials[i], drag->by)));
}

static ActorId link_target(const Inspector *inspector, const Ui *ui) {
    ActorId target = stage_actor_under(inspector, ui->mouse);
    return target.bits == inspector->selected.bits ? NO_ACTOR : target;
}

static void set_link(Inspector *inspector, const Knob *knob, ActorId target) {
    Value reference = NIL_VALUE;
    if (target.bits && !edits_refer_to(inspector->session->edits, target, &reference))
        inspector_report(inspector, false);
    else
        set_part(inspector, knob, &knob->dials[0].place, reference);
}

/* ---- The mouse ---- */

static void grab(Inspector *inspector, Ui *ui, const Knob *knob) {
    KnobDrag *drag = &inspector->stage.knob_drag;
    value_release(drag->knob.path);
    *drag = (KnobDrag){*knob};
    value_retain(drag->knob.path);
    stage_hold(inspector, ui, drag);
}

/* Over any knob, Delete is kept from the actor itself. */
static void take_out(Inspector *inspector, const Knob *knob) {
    if (knob->kind == KNOB_POINT) set_point(inspector, knob, NULL);
    if (knob->kind == KNOB_LINK) set_link(inspector, knob, NO_ACTOR);
}

void handles_take_event(Inspector *inspector, Ui *ui) {
    KnobDrag *drag = &inspector->stage.knob_drag;
    Knobs knobs = ui->held ? (Knobs){0} : handles_lay_out(inspector, ui);
    array_each (knob, &knobs) {
        if (ui_take_press(ui, box_of(knob))) grab(inspector, ui, knob);
        if (ui_hovers(ui, box_of(knob)) && ui_take_key(ui, "Delete")) take_out(inspector, knob);
    }
    knobs_free(&knobs);
    bool is_link = drag->knob.kind == KNOB_LINK;
    if (inspector_dragged(inspector, ui, drag) && !is_link) {
        Point now = stage_to_world(inspector, ui->mouse);
        Point start = inspector->drag.start_in_world;
        drag->by = (Point){now.x - start.x, now.y - start.y};
        drag->is_wanted = true;
    }
    if (stage_released(inspector, ui, drag) && is_link && inspector->drag.moved)
        set_link(inspector, &drag->knob, link_target(inspector, ui));
}

/* ---- Drawing ---- */

static const char *describe(Inspector *inspector, const Knob *knob) {
    Buffer *text = inspector_text(inspector);
    const ValuePlace *place = &knob->dials[0].place;
    buffer_printf(text, "%s.%s%s", knob->component, place->property, place->path);
    if (knob->kind == KNOB_POINT || knob->kind == KNOB_NEW_POINT)
        buffer_printf(text, " %s%zu", knob->kind == KNOB_POINT ? "point " : "new point ",
                      knob->index + 1);
    return text->bytes;
}

/* Squares size things, and discs move them. One that gives nothing yet is hollow. */
static void draw_knob(Ui *ui, const Knob *knob, bool is_hovered) {
    uint32_t color = is_hovered ? COLOR_TEXT : knob->color;
    const uint32_t layers[] = {COLOR_SUNKEN, color, knob->is_unset ? COLOR_SUNKEN : color};
    const double radii[] = {KNOB_RADIUS + 1, KNOB_RADIUS, KNOB_RADIUS - 2};
    bool is_square = knob->kind == KNOB_NUMBER && !knob->dials[1].place.property;
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        if (is_square)
            ui_fill(ui, box_around(knob->at.x, knob->at.y, 2 * radii[i] - 1, 2 * radii[i] - 1),
                    layers[i]);
        else
            canvas_fill_circle(ui->canvas, knob->at, radii[i], layers[i]);
    }
}

static void draw_tag(Inspector *inspector, Ui *ui, const Knob *knob, const Point *by) {
    describe(inspector, knob);
    const Dial *dials = knob->dials;
    bool has_numbers = knob->kind != KNOB_LINK && (by || !knob->is_unset);
    for (size_t i = 0; has_numbers && i < COUNT_OF(knob->dials) && dials[i].place.property; i++)
        buffer_printf(&inspector->text, "%s %g", i ? "," : ":",
                      by ? turned(&dials[i], *by) : dials[i].value);
    ui_tag(ui, (Point){ui->mouse.x, ui->mouse.y - GRAB_RADIUS}, knob->color, inspector->text.bytes);
}

static void draw_link_drag(Inspector *inspector, Ui *ui, const Knob *knob) {
    Box from = stage_actor_box(inspector, inspector->selected);
    canvas_line(ui->canvas, (Point){(from.left + from.right) / 2, (from.top + from.bottom) / 2},
                ui->mouse, 2, knob->color);
    ActorId target = link_target(inspector, ui);
    if (target.bits)
        canvas_stroke_box(ui->canvas, inset(stage_actor_box(inspector, target), -3, -3), 2,
                          knob->color);
}

bool handles_draw(Inspector *inspector, Ui *ui) {
    static const char *const HINTS[] = {
        [KNOB_NUMBER] = "Drag to change it.",
        [KNOB_POINT] = "Drag to move this point. Delete takes it out.",
        [KNOB_NEW_POINT] = "Drag to add a point.",
        [KNOB_LINK] = "Drag it onto an actor to link to that, or onto nothing to unlink."};
    const KnobDrag *drag = &inspector->stage.knob_drag;
    Knobs knobs = handles_lay_out(inspector, ui);
    const Knob *hovered = NULL;
    array_each (knob, &knobs) {
        if (!hovered && ui_hovers(ui, box_of(knob))) hovered = knob;
        ui_name(ui, box_of(knob), "Handle %s", describe(inspector, knob));
        draw_knob(ui, knob, hovered == knob);
    }
    bool is_dragged = ui->held == drag && knobs.count;
    if (is_dragged && drag->knob.kind == KNOB_LINK) draw_link_drag(inspector, ui, &drag->knob);
    if (is_dragged) draw_tag(inspector, ui, &drag->knob, &drag->by);
    if (hovered) draw_tag(inspector, ui, hovered, NULL);
    if (hovered) buffer_append_text(&inspector->hint, HINTS[hovered->kind]);
    bool has_mouse = hovered || is_dragged;
    knobs_free(&knobs);
    return has_mouse;
}
