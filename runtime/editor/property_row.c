/* One property in the inspector: its value, and the ways to change it. */
#include "editor/inspector.h"

#include <math.h>
#include <string.h>

enum { NAME_WIDTH = 122 };

typedef struct {
    Inspector *inspector;
    Subject subject;
    const Property *property;
    Value value;
} Row;

static bool is_number(const Property *property) {
    return property->type == PROPERTY_NUMBER || property->type == PROPERTY_INTEGER;
}

static bool is_editable(const Property *property) {
    bool nested = property->type == PROPERTY_TABLE ||
                  (property->type == PROPERTY_LIST && property->item_type == PROPERTY_TABLE);
    return !property->read_only && !nested;
}

static bool is_being_edited(const Row *row) {
    return memcmp(&row->inspector->editing, &row->subject, sizeof row->subject) == 0;
}

/* Takes the value. */
static void change(const Row *row, Value value) {
    inspector_want(row->inspector, (Wanted){row->subject, value});
}

static bool change_by_text(const Row *row, const char *text) {
    Value value = NIL_VALUE;
    Buffer *why = inspector_notice(row->inspector, COLOR_BAD);
    buffer_printf(why, "%s ", row->property->name);
    if (!property_parse(row->property, text, &value, why)) return false;
    buffer_truncate(why, 0);
    change(row, value);
    return true;
}

static const char *value_label(const Row *row) {
    Buffer *text = inspector_text(row->inspector);
    if (row->value.type == VALUE_NUMBER)
        buffer_printf(text, "%.7g", round(row->value.number * 1e4) / 1e4 + 0.0);
    else if (row->value.type == VALUE_ACTOR)
        actor_describe(row->inspector->session->world, row->value.actor, text);
    else if (is_editable(row->property) || row->property->read_only)
        property_format(row->property, row->value, text);
    else
        buffer_printf(text, "%zu items", value_count(row->value));
    return buffer_text(text);
}

/* So that a few hundred pixels cover the values that are worth trying. */
static double pixels_per_unit(const Property *property, double from) {
    double size = from != 0 ? fabs(from) : lesser(property->max - property->min, 100);
    if (property->type == PROPERTY_INTEGER) return size < 100 ? 8 : 1;
    if (size < 3) return 100;
    if (size < 30) return 10;
    return size < 3000 ? 1 : 0.1;
}

static void drag_number(const Row *row, const Ui *ui, bool finely) {
    const Property *property = row->property;
    double from = row->inspector->drag.from.x;
    double pixels = pixels_per_unit(property, from) * (finely ? 10 : 1);
    double number = round(from * pixels + ui->mouse.x - row->inspector->drag.start.x) / pixels;
    if (property->type == PROPERTY_INTEGER) number = round(number);
    Value wanted = value_number(clamp(number, property->min, property->max));
    Value value = NIL_VALUE;
    if (property_accept(property, wanted, &value, inspector_text(row->inspector)))
        change(row, value);
}

static void start_typing(const Row *row, Ui *ui) {
    Field *entry = &row->inspector->entry;
    field_set(entry, value_label(row));
    entry->selected = true;
    ui->focus = entry;
}

static const char *next_choice(const Row *row) {
    const char *const *choices = row->property->choices;
    const char *current = value_text(row->value);
    for (size_t i = 0; current && choices[i + 1]; i++)
        if (strcmp(choices[i], current) == 0) return choices[i + 1];
    return choices[0];
}

static void press_value(const Row *row, Ui *ui) {
    Inspector *inspector = row->inspector;
    inspector->editing = row->subject;
    if (row->property->type == PROPERTY_BOOLEAN) {
        change(row, value_boolean(!row->value.boolean));
    } else if (row->property->type == PROPERTY_ENUM) {
        change_by_text(row, next_choice(row));
    } else if (is_number(row->property)) {
        ui->held = &inspector->editing;
        inspector->drag.start = ui->mouse;
        inspector->drag.from.x = value_as_number(row->value);
        inspector->drag.moved = false;
    } else {
        start_typing(row, ui);
    }
}

static void draw_value(const Row *row, Ui *ui, Box box) {
    if (!ui->canvas || !ui_shows(ui, box)) return;
    bool held = ui->held == &row->inspector->editing && is_being_edited(row);
    if (is_editable(row->property))
        ui_rounded(ui, box, held || ui_hovers(ui, box) ? COLOR_HOVER : COLOR_SUNKEN);
    box = inset(box, 6, 0);
    if (row->property->type == PROPERTY_COLOR)
        ui_rounded(ui, inset(cut_right(&box, 14), 0, 3), (uint32_t)row->value.integer);
    ui_label(ui, box, (Ink){FACE_CODE, is_editable(row->property) ? COLOR_TEXT : COLOR_DIM}, "%s",
             value_label(row));
}

static void show_value(const Row *row, Ui *ui, Box box) {
    Inspector *inspector = row->inspector;
    if (ui->focus == &inspector->entry && is_being_edited(row)) {
        FieldResult result = field_show(ui, &inspector->entry, box, FACE_CODE, "");
        const char *typed = buffer_text(&inspector->entry.text);
        bool done = result == FIELD_ENTERED &&
                    (strcmp(typed, value_label(row)) == 0 || change_by_text(row, typed));
        if (done || result == FIELD_CANCELLED) ui->focus = NULL;
        return;
    }
    draw_value(row, ui, box);
    if (is_editable(row->property) && ui_take_press(ui, box)) press_value(row, ui);
    if (ui->held != &inspector->editing || !is_being_edited(row)) return;
    bool finely = ui->event && ui->event->shift;
    if (inspector_dragged(inspector, ui, &inspector->editing)) drag_number(row, ui, finely);
    if (ui_take(ui, WINDOW_RELEASE) && !inspector->drag.moved) start_typing(row, ui);
}

static void write_hint(const Row *row, const Component *component) {
    const World *world = row->inspector->session->world;
    Buffer *hint = &row->inspector->hint;
    const ComponentSpec *spec = component_baseline(world, component);
    const Property *declared = schema_property(spec->schema, row->property->name);
    Source source = declared ? spec->sources[declared - spec->schema->properties] : NO_SOURCE;
    if (source.file) buffer_printf(hint, "Set at %s:%d\n", source.file, source.line);
    if (!row->property->read_only && !is_editable(row->property))
        buffer_append_text(hint, "Edit it in its file. ");
    if (row->property->doc) buffer_append_text(hint, row->property->doc);
}

void property_row_show(Inspector *inspector, Ui *ui, Box box, Component *component,
                       const Property *property) {
    World *world = inspector->session->world;
    Subject subject = {component->actor, component_type(world, component)->name, property->name};
    Row row = {inspector, subject, property, component_get(world, component, property)};
    if (ui_hovers(ui, box)) write_hint(&row, component);

    box = inset(box, PADDING, 1);
    cut_left(&box, GAP);
    ui_label(ui, cut_left(&box, NAME_WIDTH), (Ink){FACE_PLAIN, COLOR_TEXT}, "%s", property->name);
    ui_name(ui, box, "%s.%s", subject.component, subject.property);
    show_value(&row, ui, box);
    value_release(row.value);
}
