/* The selected actor: each component's properties, state and timers, or else its history. */
#include "editor/actor_view.h"

#include "base/hash.h"
#include "base/text.h"

#include <string.h>

enum { FEW_COMPONENTS = 6, MAX_TIMER_LINES = 12, ARROW_WIDTH = 11, STATE_WIDTH = 130 };

static const Ink NAME_INK = {FACE_PLAIN, COLOR_DIM};

uint64_t control_key(const char *name) {
    return hash_bytes(name, strlen(name), 0) | 1;
}

bool is_unfolded(const Inspector *inspector, const char *name, bool at_first) {
    const MapSlot *chosen = map_find(&inspector->unfolded, control_key(name));
    return chosen ? chosen->number : at_first;
}

void set_unfolded(Inspector *inspector, const char *name, bool open) {
    map_insert(&inspector->unfolded, control_key(name))->number = open;
}

Box labelled_row(Inspector *inspector, Ui *ui, Box *room, int depth, Ink ink, const char *label,
                 const char *fold) {
    enum { DEEPEST_INDENT = 6 };
    Box row = inset(cut_top(room, ROW_HEIGHT), PADDING, 1);
    Box name = cut_left(&row, NAME_WIDTH + GAP);
    name.left += lesser(depth, DEEPEST_INDENT) * INDENT - GAP;
    if (fold) {
        bool open = is_unfolded(inspector, fold, false);
        ui_name(ui, name, "Unfold %s", fold);
        ui_label(ui, name, NAME_INK, "%s", open ? "▾" : "▸");
        if (ui_take_press(ui, name)) set_unfolded(inspector, fold, !open);
    }
    cut_left(&name, ARROW_WIDTH);
    ui_label(ui, name, ink, "%s", label);
    return row;
}

static Box cut_line(Box *room) {
    return inset(cut_top(room, LINE_HEIGHT + 1), PADDING + ARROW_WIDTH - GAP, 0);
}

/* Returns whether the section is open. */
static bool show_section(Inspector *inspector, Ui *ui, Box row, const char *name,
                         bool open_at_first) {
    bool open = is_unfolded(inspector, name, open_at_first);
    ui_name(ui, row, "Unfold %s", name);
    if (ui_take_press(ui, row)) set_unfolded(inspector, name, !open);
    row = inset(row, PADDING, 0);
    ui_label(ui, cut_left(&row, 16), NAME_INK, "%s", open ? "▼" : "▶");
    ui_label(ui, row, (Ink){FACE_BOLD, COLOR_TEXT}, "%s", name);
    return open;
}

static void show_description(Inspector *inspector, Ui *ui, Box *room, Component *component) {
    const ComponentType *type = component_type(inspector->session->world, component);
    if (!type->hooks.describe) return;
    Buffer *text = inspector_text(inspector);
    type->hooks.describe(type->context, component, text);
    for (const char *line = buffer_text(text); *line;) {
        int length = (int)strcspn(line, "\n");
        const char *equals = text_find((Span){line, length}, " = ");
        int name_length = equals ? (int)(equals - line) : 0;
        int skipped = equals ? name_length + 3 : 0;
        Box row = cut_line(room);
        ui_label(ui, cut_left(&row, NAME_WIDTH + 3), NAME_INK, "%.*s", name_length, line);
        ui_label(ui, row, (Ink){FACE_CODE, COLOR_DIM}, "%.*s", length - skipped, line + skipped);
        line += length + (line[length] == '\n');
    }
}

static void show_timers(const World *world, Ui *ui, Box *room, const Component *component) {
    uint32_t cursor = 0;
    const Timer *timer;
    for (int count = 0; count < MAX_TIMER_LINES && (timer = timers_next(world, component, &cursor));
         count++) {
        double left = ((double)timer->due - (double)world_clock(world, component)) * TICK_SECONDS;
        Box row = cut_line(room);
        ui_label(ui, cut_left(&row, NAME_WIDTH + 3), (Ink){FACE_PLAIN, COLOR_ACCENT}, "%s",
                 timer->name ? timer->name : "wait");
        if (timer->repeats)
            ui_label(ui, row, NAME_INK, "in %.2f s, every %g s", left, timer->seconds);
        else
            ui_label(ui, row, NAME_INK, "in %.2f s", left);
    }
}

static void show_state_button(Inspector *inspector, Ui *ui, Box *heading, Component *component) {
    const ComponentType *type = component_type(inspector->session->world, component);
    const char *state = component_state(inspector->session->world, component);
    if (component->flags & COMPONENT_SUSPENDED) {
        ui_label(ui, cut_right(heading, STATE_WIDTH), (Ink){FACE_PLAIN, COLOR_BAD, 1},
                 "paused by an error");
        return;
    }
    if (!state) return;
    Box box = inset(cut_right(heading, STATE_WIDTH), 2, 2);
    if (ui_hovers(ui, box)) buffer_append_text(&inspector->hint, "Click to go to another state.");
    ui_rounded(ui, box, ui_hovers(ui, box) ? COLOR_CHOSEN : COLOR_SUNKEN);
    ui_name(ui, box, "State of %s", type->name);
    if (ui_take_press(ui, box)) picker_open_for_state(inspector, ui, component);
    box = inset(box, 6, 0);
    ui_label(ui, cut_right(&box, 10), (Ink){FACE_PLAIN, COLOR_DIM, 1}, "▾");
    ui_label(ui, box, (Ink){FACE_PLAIN, COLOR_GOOD}, "%s", state);
}

static void show_remove_button(Inspector *inspector, Ui *ui, Box box, Subject subject) {
    if (ui_hovers(ui, box)) buffer_printf(&inspector->hint, "Remove %s", subject.component);
    ui_name(ui, box, "Remove %s", subject.component);
    if (ui_icon(ui, box, "×")) inspector_want(inspector, (Wanted){subject, value_boolean(false)});
}

/* Returns whether it is open. */
static bool show_heading(Inspector *inspector, Ui *ui, Box *room, Component *component) {
    const World *world = inspector->session->world;
    const ComponentType *type = component_type(world, component);
    Box heading = cut_top(room, ROW_HEIGHT);
    ui_fill(ui, heading, ui_hovers(ui, heading) ? COLOR_HOVER : COLOR_RAISED);
    cut_top(room, 2);
    cut_right(&heading, PADDING);
    if (type != world->position_type)
        show_remove_button(inspector, ui, inset(cut_right(&heading, ICON_WIDTH), 0, 1),
                           (Subject){component->actor, type->name});
    show_state_button(inspector, ui, &heading, component);
    if (ui_hovers(ui, heading) && type->schema->doc)
        buffer_append_text(&inspector->hint, type->schema->doc);
    /* An actor of many parts starts as an overview. The engine's own parts are long, and seldom
     * what a designer came for. */
    bool few = world_actor(world, component->actor)->blueprint->component_count <= FEW_COMPONENTS;
    bool open_at_first = type == world->position_type || (few && type->schema->source.file);
    return show_section(inspector, ui, heading, type->name, open_at_first);
}

static void show_component(Inspector *inspector, Ui *ui, Box *room, Component *component) {
    const World *world = inspector->session->world;
    const Schema *schema = component_type(world, component)->schema;
    if (!show_heading(inspector, ui, room, component)) return;
    for (size_t i = 0; i < schema->property_count; i++)
        property_rows_show(inspector, ui, room, component, &schema->properties[i]);
    self_rows_show(inspector, ui, room, component, NULL);
    show_description(inspector, ui, room, component);
    show_timers(world, ui, room, component);
    cut_top(room, GAP);
}

static bool is_named(const Property *property, const char *wanted) {
    bool found = text_find_any_case(property->name, wanted);
    for (size_t i = 0; i < property->field_count; i++)
        found = found || is_named(&property->fields[i], wanted);
    return found;
}

/* Only the properties and fields that the search names, by their own name or their component's. */
static void show_matching(Inspector *inspector, Ui *ui, Box *room, Component *component) {
    const ComponentType *type = component_type(inspector->session->world, component);
    const char *wanted = buffer_text(&inspector->search.text);
    bool wants_all = text_find_any_case(type->name, wanted);
    Box rows = *room;
    Box title = cut_top(&rows, ROW_HEIGHT);
    for (size_t i = 0; i < type->schema->property_count; i++)
        if (wants_all || is_named(&type->schema->properties[i], wanted))
            property_rows_show(inspector, ui, &rows, component, &type->schema->properties[i]);
    self_rows_show(inspector, ui, &rows, component, wants_all ? NULL : wanted);
    if (rows.top == title.bottom && !wants_all) return;
    title = inset(title, PADDING, 0);
    show_state_button(inspector, ui, &title, component);
    ui_label(ui, title, (Ink){FACE_BOLD, COLOR_TEXT}, "%s", type->name);
    *room = rows;
}

void actor_view_show(Inspector *inspector, Ui *ui, Box *room) {
    const World *world = inspector->session->world;
    bool searching = inspector->search.text.size;
    if (inspector->shows_history && !searching) {
        cut_top(room, GAP);
        if (actor_history_show(&inspector->history, ui, room, inspector->selected,
                               &inspector->hint))
            inspector->has_scrubbed = true;
        return;
    }
    Component *component = &position_find(world, inspector->selected)->base;
    for (; component; component = component->next)
        if (!(component->flags & COMPONENT_RETIRED))
            (searching ? show_matching : show_component)(inspector, ui, room, component);
    if (searching) return;
    if (ui_button(ui, inset(cut_top(room, ROW_HEIGHT + 3 * GAP), PADDING, 1.5 * GAP),
                  "Add a component", false))
        picker_open_for_component(inspector, ui);
}
