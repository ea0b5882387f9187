#include "editor/actor_view.h"

#include <math.h>
#include <string.h>

static bool is_number(const Property *property) {
    return property->type == PROPERTY_NUMBER || property->type == PROPERTY_INTEGER;
}

static uint64_t key_of(const Inspector *inspector, const char *name) {
    return control_key(name) ^ inspector->selected.bits;
}

bool value_box_is_typed_in(const Inspector *inspector, const Ui *ui, const char *name) {
    return ui->focus == &inspector->entry && inspector->editing == key_of(inspector, name);
}

void value_box_start_typing(Inspector *inspector, Ui *ui, const char *name, const char *text) {
    inspector->editing = key_of(inspector, name);
    field_set(&inspector->entry, text);
    inspector->entry.selected = true;
    ui->focus = &inspector->entry;
}

/* So that a few hundred pixels cover the values that are worth trying. */
static double pixels_per_unit(const Property *property, double from, double range) {
    double size = from != 0 ? fabs(from) : lesser(range, 100);
    if (property->type == PROPERTY_INTEGER) return size < 100 ? 8 : 1;
    if (size < 3) return 100;
    if (size < 30) return 10;
    return size < 3000 ? 1 : 0.1;
}

static Value dragged_number(const Inspector *inspector, const Ui *ui, const Property *property,
                            bool finely) {
    bool has_range = property->min != 0 || property->max != 0;
    double min = has_range ? property->min : -COORDINATE_LIMIT;
    double max = has_range ? property->max : COORDINATE_LIMIT;
    double from = inspector->drag.from.x;
    double pixels = pixels_per_unit(property, from, max - min) * (finely ? 10 : 1);
    double number = round(from * pixels + ui->mouse.x - inspector->drag.start.x) / pixels;
    if (property->type == PROPERTY_INTEGER) number = round(number);
    return value_number(clamp(number, min, max));
}

static BoxResult press(Inspector *inspector, Ui *ui, ValueBox *value) {
    const Property *property = &value->part.property;
    if (picker_offers(property->type)) return BOX_PICKING;
    if (property->type == PROPERTY_BOOLEAN) {
        value->changed = value_boolean(!value->part.value.boolean);
        return BOX_CHANGED;
    }
    if (is_number(property)) {
        inspector->editing = key_of(inspector, value->name);
        ui->held = &inspector->editing;
        inspector->drag.start = ui->mouse;
        inspector->drag.from.x = value_as_number(value->part.value);
        inspector->drag.moved = false;
    } else {
        value_box_start_typing(inspector, ui, value->name, value->text);
    }
    return BOX_IDLE;
}

static void draw(Ui *ui, Box box, const ValueBox *value, bool is_held) {
    const Property *property = &value->part.property;
    if (value->is_editable)
        ui_rounded(ui, box, is_held || ui_hovers(ui, box) ? COLOR_HOVER : COLOR_SUNKEN);
    box = inset(box, 6, 0);
    if (property->type == PROPERTY_COLOR)
        ui_rounded(ui, inset(cut_right(&box, 14), 0, 3), (uint32_t)value->part.value.integer);
    if (value->is_editable && picker_offers(property->type))
        ui_label(ui, cut_right(&box, 10), (Ink){FACE_PLAIN, COLOR_DIM, 1}, "▾");
    ui_label(ui, box, (Ink){FACE_CODE, value->is_editable ? COLOR_TEXT : COLOR_DIM}, "%s",
             value->text);
}

static BoxResult show_entry(Inspector *inspector, Ui *ui, Box box, const ValueBox *value) {
    FieldResult result =
        field_show(ui, &inspector->entry, box, FACE_CODE, value->hint ? value->hint : "");
    if (result == FIELD_ENTERED && strcmp(buffer_text(&inspector->entry.text), value->text) != 0)
        return BOX_TYPED;
    if (result != FIELD_IDLE) ui->focus = NULL;
    return BOX_IDLE;
}

BoxResult value_box_show(Inspector *inspector, Ui *ui, Box box, ValueBox *value) {
    ui_name(ui, box, "%s", value->name);
    if (value_box_is_typed_in(inspector, ui, value->name))
        return show_entry(inspector, ui, box, value);
    bool is_held =
        ui->held == &inspector->editing && inspector->editing == key_of(inspector, value->name);
    if (ui->canvas && ui_shows(ui, box)) draw(ui, box, value, is_held);
    if (value->is_editable && ui_take_press(ui, box)) return press(inspector, ui, value);
    if (!is_held) return BOX_IDLE;
    bool finely = ui->event && ui->event->shift;
    if (inspector_dragged(inspector, ui, &inspector->editing)) {
        value->changed = dragged_number(inspector, ui, &value->part.property, finely);
        return BOX_CHANGED;
    }
    if (ui_take(ui, WINDOW_RELEASE) && !inspector->drag.moved)
        value_box_start_typing(inspector, ui, value->name, value->text);
    return BOX_IDLE;
}
