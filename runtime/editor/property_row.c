/* One property in the inspector, with a row for each item or field that is unfolded. */
#include "base/text.h"
#include "content/list_edits.h"
#include "editor/actor_view.h"
#include "world/components/animation.h"

#include <math.h>
#include <string.h>

typedef struct {
    Inspector *inspector;
    Ui *ui;
    Box *room;
    const Component *component;
    Subject subject;
    bool is_editable;
    Buffer name;       /* of the row at hand, such as "Animation.clips[2].fps" */
    size_t path_start; /* where the property's name ends in it */
    int depth;
} Rows;

static void show_part(Rows *rows, const Part *part, const Part *whole, size_t index);

/* ---- Changing ---- */

static bool holds_actors(const Property *property) {
    bool holds = property->type == PROPERTY_LIST && property->item_type == PROPERTY_ACTOR;
    for (size_t i = 0; i < property->field_count; i++)
        holds = holds || property->fields[i].type == PROPERTY_ACTOR ||
                holds_actors(&property->fields[i]);
    return holds;
}

/* The files' own value where it will do. Lua has lost its order, and has ids for actors' names,
 * which no file could hold. The caller releases it. */
static Value shown_value(World *world, Component *component, const Property *property) {
    Value value = component_get(world, component, property);
    if (!part_is_nested(&(Part){*property}) || property->read_only) return value;
    Value baseline = component_baseline_value(world, component, property);
    if (!holds_actors(property) && !values_read_alike(value, baseline)) return value;
    value_release(value);
    return value_retain(baseline);
}

bool property_change(Inspector *inspector, Subject subject, const PartChange *change) {
    World *world = inspector->session->world;
    const ComponentType *type = world_type_named(world, subject.component);
    Component *component = type ? component_find(world, subject.actor, type) : NULL;
    const Property *property = component ? schema_property(type->schema, subject.property) : NULL;
    if (!property) return false;
    Value whole = shown_value(world, component, property);
    Value changed = NIL_VALUE;
    Buffer *why = inspector_notice(inspector, COLOR_BAD);
    buffer_printf(why, "%s ", property->name);
    bool fine = parts_change(property, whole, change, &changed, why);
    value_release(whole);
    if (!fine) return false;
    buffer_truncate(why, 0);
    inspector_want(inspector, (Wanted){subject, changed});
    return true;
}

static PartChange change_here(const Rows *rows, PartAction action, Value value) {
    return (PartChange){action, rows->name.bytes + rows->path_start, value};
}

static bool change(const Rows *rows, PartAction action, Value value) {
    PartChange wanted = change_here(rows, action, value);
    return property_change(rows->inspector, rows->subject, &wanted);
}

static void pick(const Rows *rows, PartAction action, const Part *part) {
    PartChange wanted = change_here(rows, action, NIL_VALUE);
    picker_open_for_value(rows->inspector, rows->ui, rows->subject, part, &wanted);
}

static void change_by_text(const Rows *rows, PartAction action, const Part *part,
                           const char *text) {
    Value value = NIL_VALUE;
    Buffer *why = inspector_notice(rows->inspector, COLOR_BAD);
    buffer_printf(why, "%s ", part->property.name);
    if (part->is_free_form)
        value = part->property.as_written ? value_string(text) : property_guess(text);
    else if (!property_parse(&part->property, text, &value, why))
        return;
    if (change(rows, action, value)) rows->ui->focus = NULL;
    value_release(value);
}

static void truncate_name(Rows *rows, const char *before) {
    buffer_truncate(&rows->name, strrchr(rows->name.bytes, *before) - rows->name.bytes);
}

/* ---- Adding ---- */

static Part new_item(const Part *list) {
    size_t count = value_count(list->value);
    if (list->is_free_form && count) return part_at(list, count - 1);
    if (list->is_free_form) return part_named(list, list->property.name, NIL_VALUE);
    return (Part){property_of_items(&list->property)};
}

/* The name of the box in which a new item or key is typed. */
static const char *entry_name(const Rows *rows) {
    Buffer *name = inspector_text(rows->inspector);
    buffer_printf(name, "New in %s", rows->name.bytes);
    return name->bytes;
}

static void add_item(Rows *rows, const Part *whole) {
    Inspector *inspector = rows->inspector;
    Part item = new_item(whole);
    bool is_list = whole->property.type == PROPERTY_LIST;
    set_unfolded(inspector, rows->name.bytes, true);
    if (is_list && (picker_offers(item.property.type) || item.property.kinds)) {
        pick(rows, PART_INSERT, &item);
    } else if (is_list && part_is_nested(&item)) {
        Value blank = value_table();
        change(rows, PART_INSERT, item.is_free_form ? item.value : blank);
        value_release(blank);
        buffer_printf(&rows->name, "[%zu]", value_count(whole->value) + 1);
        set_unfolded(inspector, rows->name.bytes, true);
        truncate_name(rows, "[");
    } else {
        value_box_start_typing(inspector, rows->ui, entry_name(rows), "");
    }
}

static void add_typed_key(Rows *rows, const Part *table, const char *typed) {
    const char *equals = text_until(typed, '=');
    Span key = text_trim(typed, equals - typed);
    size_t size = rows->name.size;
    buffer_printf(&rows->name, ".%.*s", (int)key.length, key.start);
    Part part = part_named(table, rows->name.bytes + size + 1, NIL_VALUE);
    const char *text = equals + strspn(equals, "= ");
    change_by_text(rows, PART_SET, &part, text);
    buffer_truncate(&rows->name, size);
}

static void show_new_item(Rows *rows, const Part *whole) {
    Inspector *inspector = rows->inspector;
    if (!value_box_is_typed_in(inspector, rows->ui, entry_name(rows))) return;
    bool is_list = whole->property.type == PROPERTY_LIST;
    Box box = labelled_row(inspector, rows->ui, rows->room, rows->depth,
                           (Ink){FACE_PLAIN, COLOR_DIM}, "new", NULL);
    ValueBox value = {entry_name(rows), "", new_item(whole), true, is_list ? "" : "name = value"};
    if (value_box_show(inspector, rows->ui, box, &value) != BOX_TYPED) return;
    if (is_list)
        change_by_text(rows, PART_INSERT, &value.part, buffer_text(&inspector->entry.text));
    else
        add_typed_key(rows, whole, buffer_text(&inspector->entry.text));
}

/* ---- A row's buttons ---- */

static bool show_icon(const Rows *rows, Box *row, const char *icon, const char *verb,
                      bool is_enabled) {
    Box box = cut_right(row, ICON_WIDTH);
    if (!is_enabled) return false;
    if (ui_hovers(rows->ui, box)) {
        buffer_truncate(&rows->inspector->hint, 0);
        buffer_printf(&rows->inspector->hint, "%s %s", verb, rows->name.bytes);
    }
    ui_name(rows->ui, box, "%s %s", verb, rows->name.bytes);
    return ui_icon(rows->ui, box, icon);
}

/* Whether it is unfolded goes with it. */
static void move_item(Rows *rows, size_t from, size_t to) {
    Inspector *inspector = rows->inspector;
    PartChange wanted = change_here(rows, PART_MOVE, NIL_VALUE);
    wanted.place = to;
    property_change(inspector, rows->subject, &wanted);
    bool was_open = is_unfolded(inspector, rows->name.bytes, false);
    truncate_name(rows, "[");
    buffer_printf(&rows->name, "[%zu]", to);
    bool other_was_open = is_unfolded(inspector, rows->name.bytes, false);
    set_unfolded(inspector, rows->name.bytes, was_open);
    truncate_name(rows, "[");
    buffer_printf(&rows->name, "[%zu]", from);
    set_unfolded(inspector, rows->name.bytes, other_was_open);
}

static void show_buttons(Rows *rows, Box *row, const Part *part, const Part *whole, size_t index) {
    bool is_fixed = !whole || part_is_record(whole) || part->property.read_only ||
                    (part->property.kinds && part->property.type == PROPERTY_LIST);
    if (!is_fixed && show_icon(rows, row, "×", "Remove", true)) {
        change(rows, PART_DELETE, NIL_VALUE);
        set_unfolded(rows->inspector, rows->name.bytes, false);
    }
    if (whole && whole->value.type == VALUE_LIST) {
        if (show_icon(rows, row, "↓", "Move down", index + 1 < value_count(whole->value)))
            move_item(rows, index + 1, index + 2);
        if (show_icon(rows, row, "↑", "Move up", index > 0)) move_item(rows, index + 1, index);
    }
    if (part_is_nested(part) && !part_is_record(part) && show_icon(rows, row, "+", "Add to", true))
        add_item(rows, part);
    const char *sound = part->property.type == PROPERTY_SOUND ? value_text(part->value) : NULL;
    if (sound && show_icon(rows, row, "▶", "Hear", true)) picker_play_sound(rows->inspector, sound);
}

/* ---- A row's value ---- */

static void describe(const Rows *rows, const Part *part, Buffer *text);

/* The fields that are not at their defaults. A record's key is its row's label. */
static void describe_table(const Rows *rows, const Part *table, Buffer *text) {
    enum { MOST_FIELDS = 6 };
    Value key = list_item_key(&table->property, table->value);
    int shown = 0;
    for (size_t i = 0; i < value_count(table->value) && shown < MOST_FIELDS; i++) {
        Part field = part_at(table, i);
        if (part_goes_unsaid(&field) || value_equal(field.value, key)) continue;
        if (shown++) buffer_append_text(text, ", ");
        if (field.value.type != VALUE_STRING) buffer_printf(text, "%s ", field.property.name);
        describe(rows, &field, text);
    }
}

static void describe_written(Value element, Buffer *text) {
    enum { ENOUGH = 80 };
    Value children = value_field(element, "children");
    for (size_t i = 0; i < value_count(children) && text->size < ENOUGH; i++) {
        Value child = value_item(children, i);
        if (child.type == VALUE_STRING) buffer_printf(text, "%s ", value_text(child));
        describe_written(child, text);
    }
}

static void describe(const Rows *rows, const Part *part, Buffer *text) {
    size_t count = value_count(part->value);
    if (part->value.type == VALUE_NUMBER)
        buffer_printf(text, "%.7g", round(part->value.number * 1e4) / 1e4 + 0.0);
    else if (part->value.type == VALUE_ACTOR)
        actor_describe(rows->inspector->session->world, part->value.actor, text);
    else if (part_is_written_element(part))
        describe_written(part->value, text);
    else if (part->property.type == PROPERTY_TABLE)
        describe_table(rows, part, text);
    else if (part->property.type == PROPERTY_LIST &&
             (part->is_free_form || part->property.item_type >= PROPERTY_PATH))
        buffer_printf(text, "%zu item%s", count, count == 1 ? "" : "s");
    else
        property_format(&part->property, part->value, text);
}

static bool is_one_text(const Part *part) {
    if (!part_is_nested(part)) return true;
    return part->property.type == PROPERTY_LIST && part->property.item_type < PROPERTY_PATH &&
           part_fits_attribute(part);
}

static void show_value(const Rows *rows, Box box, const Part *part) {
    Inspector *inspector = rows->inspector;
    Buffer *text = inspector_text(inspector);
    describe(rows, part, text);
    ValueBox value = {rows->name.bytes, buffer_text(text), *part,
                      rows->is_editable && !part->property.read_only && is_one_text(part)};
    switch (value_box_show(inspector, rows->ui, box, &value)) {
    case BOX_CHANGED: change(rows, PART_SET, value.changed); break;
    case BOX_TYPED:
        change_by_text(rows, PART_SET, part, buffer_text(&inspector->entry.text));
        break;
    case BOX_PICKING: pick(rows, PART_SET, part); break;
    case BOX_IDLE:
        if (part_is_nested(part) && ui_take_press(rows->ui, box))
            set_unfolded(inspector, value.name, !is_unfolded(inspector, value.name, false));
    }
}

/* ---- Rows ---- */

static void write_hint(const Rows *rows, const Part *part) {
    Buffer *hint = &rows->inspector->hint;
    const ComponentSpec *spec =
        component_baseline(rows->inspector->session->world, rows->component);
    const Property *declared = schema_property(spec->schema, rows->subject.property);
    Source source = declared ? spec->sources[declared - spec->schema->properties] : NO_SOURCE;
    if (source.file) buffer_printf(hint, "Set at %s:%d\n", source.file, source.line);
    if (part->property.doc) buffer_append_text(hint, part->property.doc);
}

static const char *label_of(const Rows *rows, const Part *part, const Part *whole, size_t index) {
    if (!whole || whole->value.type != VALUE_LIST) return part->property.name;
    Buffer *label = inspector_text(rows->inspector);
    Value key = part_is_record(part) ? list_item_key(&whole->property, part->value) : NIL_VALUE;
    if (part_is_written_element(part)) key = value_field(part->value, "name");
    if (part->property.kinds) key = value_field(part->value, "kind");
    buffer_printf(label, "%zu  ", index + 1);
    property_format(&(Property){.type = key.type == VALUE_LIST ? PROPERTY_LIST : PROPERTY_STRING,
                                .item_type = PROPERTY_STRING},
                    key, label);
    return label->bytes;
}

static bool is_clip(const Rows *rows) {
    const World *world = rows->inspector->session->world;
    return rows->depth == 1 &&
           rows->component == (const Component *)animation_find(world, rows->subject.actor);
}

static void show_insides(Rows *rows, const Part *whole) {
    size_t size = rows->name.size;
    if (is_clip(rows))
        clip_strip_show(rows->inspector, rows->ui, rows->room, rows->subject,
                        rows->name.bytes + rows->path_start, whole->value);
    rows->depth++;
    double top = rows->room->top;
    for (size_t i = 0; i < value_count(whole->value); i++) {
        Part part = part_at(whole, i);
        if (whole->value.type == VALUE_LIST)
            buffer_printf(&rows->name, "[%zu]", i + 1);
        else
            buffer_printf(&rows->name, ".%s", part.property.name);
        show_part(rows, &part, whole, i);
        buffer_truncate(&rows->name, size);
    }
    show_new_item(rows, whole);
    double left = rows->room->left + PADDING + (rows->depth - 1) * INDENT;
    ui_fill(rows->ui, (Box){left, top, left + 1, rows->room->top}, COLOR_LINE);
    rows->depth--;
}

/* `whole` holds it at `index`, unless it is the property itself. */
static void show_part(Rows *rows, const Part *part, const Part *whole, size_t index) {
    Inspector *inspector = rows->inspector;
    bool is_nested = part_is_nested(part);
    Box row =
        labelled_row(inspector, rows->ui, rows->room, rows->depth, (Ink){FACE_PLAIN, COLOR_TEXT},
                     label_of(rows, part, whole, index), is_nested ? rows->name.bytes : NULL);
    if (ui_hovers(rows->ui, (Box){rows->room->left, row.top, row.right, row.bottom}))
        write_hint(rows, part);
    if (rows->is_editable) show_buttons(rows, &row, part, whole, index);
    show_value(rows, row, part);
    if (is_nested && is_unfolded(inspector, rows->name.bytes, false)) show_insides(rows, part);
}

void property_rows_show(Inspector *inspector, Ui *ui, Box *room, Component *component,
                        const Property *property) {
    World *world = inspector->session->world;
    Subject subject = {component->actor, component_type(world, component)->name, property->name};
    Rows rows = {inspector, ui, room, component, subject, !property->read_only};
    buffer_printf(&rows.name, "%s.%s", subject.component, subject.property);
    rows.path_start = rows.name.size;
    Part part = {*property, shown_value(world, component, property)};
    show_part(&rows, &part, NULL, 0);
    value_release(part.value);
    buffer_free(&rows.name);
}
