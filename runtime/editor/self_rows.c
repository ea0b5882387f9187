/* A script's own fields. No file gives them, so they are changed as at the console. */
#include "base/text.h"
#include "editor/actor_view.h"
#include "world/state_visitor.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    Inspector *inspector;
    Ui *ui;
    Box *room;
    Name component;
    const char *wanted;
    Buffer name; /* of the field's control */
} Rows;

static void want_line(Inspector *inspector, Buffer *line) {
    inspector_want(inspector, (Wanted){{inspector->selected}, value_string(line->bytes)});
    buffer_free(line);
}

static void append_lua_string(Buffer *line, const char *text) {
    buffer_append_text(line, "\"");
    for (; *text; text++) {
        bool is_plain = (unsigned char)*text >= ' ' && *text != '"' && *text != '\\';
        buffer_printf(line, is_plain ? "%c" : "\\%03d", *text);
    }
    buffer_append_text(line, "\"");
}

static Buffer line_about(Name component) {
    Buffer line = {0};
    buffer_append_text(&line, "selected:get(");
    append_lua_string(&line, component);
    buffer_append_text(&line, ")");
    return line;
}

void self_go_to_state(Inspector *inspector, Subject subject, const char *state) {
    Buffer line = line_about(subject.component);
    buffer_append_text(&line, ":go(");
    append_lua_string(&line, state);
    buffer_append_text(&line, ")");
    want_line(inspector, &line);
}

static void show_value(const Rows *rows, Box box, const StateField *field) {
    Inspector *inspector = rows->inspector;
    Part part = part_holding(&(Part){.is_free_form = true}, field->plain);
    if (field->plain.type == VALUE_INTEGER) part.property.type = PROPERTY_INTEGER;
    char shortened[32];
    snprintf(shortened, sizeof shortened, "%.7g", value_as_number(field->plain));
    bool is_long = field->plain.type == VALUE_NUMBER && strchr(shortened, '.');
    ValueBox value = {rows->name.bytes, is_long ? shortened : field->text, part,
                      field->path && !field->is_table, "Lua"};
    BoxResult result = value_box_show(inspector, rows->ui, box, &value);
    if (result == BOX_IDLE) return;
    Buffer line = line_about(rows->component);
    buffer_printf(&line, "%s = ", field->path);
    if (result == BOX_TYPED) {
        const char *typed = buffer_text(&inspector->entry.text);
        bool is_bare_string = *field->text == '"' && *typed != '"' && strcmp(typed, "nil") != 0;
        (is_bare_string ? append_lua_string : buffer_append_text)(&line, typed);
        rows->ui->focus = NULL;
    } else {
        property_format(&part.property, value.changed, &line);
    }
    /* Lua tells 2.0 from 2. */
    if (result == BOX_CHANGED && field->plain.type == VALUE_NUMBER &&
        value.changed.number == (double)(int64_t)value.changed.number)
        buffer_append_text(&line, ".0");
    want_line(inspector, &line);
}

static bool visit(void *context, const StateField *field) {
    Rows *rows = context;
    const char *label = rows->wanted && field->path ? field->path + (*field->path == '.') : NULL;
    if (rows->wanted && !(label && text_find_any_case(label, rows->wanted)) &&
        (field->is_table || !text_find_any_case(field->text, rows->wanted)))
        return true;
    buffer_truncate(&rows->name, 0);
    buffer_printf(&rows->name, "%s%s", rows->component, field->path ? field->path : field->key);
    const char *fold = field->is_table && !rows->wanted ? rows->name.bytes : NULL;
    Box box = labelled_row(rows->inspector, rows->ui, rows->room, rows->wanted ? 0 : field->depth,
                           (Ink){FACE_PLAIN, COLOR_ACCENT}, label ? label : field->key, fold);
    if (ui_hovers(rows->ui, (Box){rows->room->left, box.top, box.right, box.bottom}))
        buffer_printf(&rows->inspector->hint, "self%s = %s", field->path ? field->path : "[…]",
                      field->text);
    show_value(rows, box, field);
    return !fold || is_unfolded(rows->inspector, fold, false);
}

void self_rows_show(Inspector *inspector, Ui *ui, Box *room, Component *component,
                    const char *wanted) {
    const ComponentType *type = component_type(inspector->session->world, component);
    if (!type->hooks.visit_fields) return;
    Rows rows = {inspector, ui, room, type->name, wanted};
    type->hooks.visit_fields(type->context, component, &(StateVisitor){&rows, visit});
    buffer_free(&rows.name);
}
