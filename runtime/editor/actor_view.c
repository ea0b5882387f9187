/* The selected actor: each component's properties, state and timers, then its history. */
#include "base/text.h"
#include "editor/inspector.h"

#include <string.h>

enum { FEW_COMPONENTS = 6, NAME_WIDTH = 128, MAX_STATE_LINES = 40, MAX_TIMER_LINES = 12 };

static const Ink NAME_INK = {FACE_PLAIN, COLOR_DIM};

static Box cut_line(Box *room) {
    return inset(cut_top(room, LINE_HEIGHT + 1), PADDING + GAP, 0);
}

/* Returns whether the section is open. */
static bool show_section(Inspector *inspector, Ui *ui, Box row, const char *name,
                         bool open_at_first) {
    const MapSlot *chosen = map_find(&inspector->unfolded, map_key(name));
    bool open = chosen ? chosen->number : open_at_first;
    ui_fill(ui, row, ui_hovers(ui, row) ? COLOR_HOVER : COLOR_RAISED);
    if (ui_take_press(ui, row)) map_insert(&inspector->unfolded, map_key(name))->number = !open;
    row = inset(row, PADDING, 0);
    ui_label(ui, cut_left(&row, 16), NAME_INK, "%s", open ? "▼" : "▶");
    ui_label(ui, row, (Ink){FACE_BOLD, COLOR_TEXT}, "%s", name);
    return open;
}

static void show_state(Inspector *inspector, Ui *ui, Box *room, Component *component) {
    const ComponentType *type = component_type(inspector->session->world, component);
    if (!type->hooks.describe) return;
    Buffer *text = inspector_text(inspector);
    type->hooks.describe(type->context, component, text);
    const char *line = buffer_text(text);
    for (int count = 0; *line && count < MAX_STATE_LINES; count++) {
        int length = (int)strcspn(line, "\n");
        const char *equals = text_find((Span){line, length}, " = ");
        int name_length = equals ? (int)(equals - line) : 0;
        int skipped = equals ? name_length + 3 : 0;
        Box row = cut_line(room);
        ui_label(ui, cut_left(&row, NAME_WIDTH), NAME_INK, "%.*s", name_length, line);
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
        ui_label(ui, cut_left(&row, NAME_WIDTH), (Ink){FACE_PLAIN, COLOR_ACCENT}, "%s",
                 timer->name ? timer->name : "wait");
        if (timer->repeats)
            ui_label(ui, row, NAME_INK, "in %.2f s, every %g s", left, timer->seconds);
        else
            ui_label(ui, row, NAME_INK, "in %.2f s", left);
    }
}

static void show_component(Inspector *inspector, Ui *ui, Box *room, Component *component) {
    const World *world = inspector->session->world;
    const ComponentType *type = component_type(world, component);
    /* An actor of many parts starts as an overview. The engine's own parts are long, and seldom
     * what a designer came for. */
    bool few = world_actor(world, component->actor)->blueprint->component_count <= FEW_COMPONENTS;
    bool open_at_first = type == world->position_type || (few && type->schema->source.file);
    Box heading = cut_top(room, ROW_HEIGHT);
    bool open = show_section(inspector, ui, heading, type->name, open_at_first);
    if (ui_hovers(ui, heading) && type->schema->doc)
        buffer_append_text(&inspector->hint, type->schema->doc);
    const char *state = component_state(world, component);
    heading = inset(heading, PADDING, 0);
    if (component->flags & COMPONENT_SUSPENDED)
        ui_label(ui, heading, (Ink){FACE_PLAIN, COLOR_BAD, 1}, "paused by an error");
    else if (state)
        ui_label(ui, heading, (Ink){FACE_PLAIN, COLOR_GOOD, 1}, "%s", state);
    cut_top(room, 2);
    if (!open) return;

    const WindowEvent *event = ui->event;
    for (size_t i = 0; i < type->schema->property_count; i++) {
        property_row_show(inspector, ui, cut_top(room, ROW_HEIGHT), component,
                          &type->schema->properties[i]);
        if (event != ui->event) return; /* an edit runs scripts, which may change anything */
    }
    show_state(inspector, ui, room, component);
    show_timers(world, ui, room, component);
    cut_top(room, GAP);
}

/* Only the properties that the search names, by their own name or their component's. */
static void show_matching(Inspector *inspector, Ui *ui, Box *room, Component *component) {
    const ComponentType *type = component_type(inspector->session->world, component);
    const char *wanted = buffer_text(&inspector->search.text);
    const WindowEvent *event = ui->event;
    bool titled = false;
    for (size_t i = 0; event == ui->event && i < type->schema->property_count; i++) {
        const Property *property = &type->schema->properties[i];
        if (!text_find_any_case(property->name, wanted) && !text_find_any_case(type->name, wanted))
            continue;
        if (!titled)
            ui_label(ui, inset(cut_top(room, ROW_HEIGHT), PADDING, 0), (Ink){FACE_BOLD, COLOR_TEXT},
                     "%s", type->name);
        titled = true;
        property_row_show(inspector, ui, cut_top(room, ROW_HEIGHT), component, property);
    }
}

static void show_history(Inspector *inspector, Ui *ui, Box *room) {
    if (!show_section(inspector, ui, cut_top(room, ROW_HEIGHT), "History", true)) return;
    cut_top(room, 2);
    if (actor_history_show(&inspector->history, ui, room, inspector->selected, &inspector->hint))
        inspector->has_scrubbed = true;
    cut_top(room, GAP);
}

void actor_view_show(Inspector *inspector, Ui *ui, Box *room) {
    const World *world = inspector->session->world;
    const WindowEvent *event = ui->event;
    bool searching = inspector->search.text.size;
    Component *component = &position_find(world, inspector->selected)->base;
    for (; component; component = component->next) {
        if (component->flags & COMPONENT_RETIRED) continue;
        (searching ? show_matching : show_component)(inspector, ui, room, component);
        if (event != ui->event) return;
    }
    if (!searching) show_history(inspector, ui, room);
}
