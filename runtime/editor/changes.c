/* How the inspector's views ask for edits, and its row for undoing and saving them. */
#include "editor/inspector.h"

#include "timeline/timeline.h"

void inspector_report(Inspector *inspector, bool worked) {
    const Edits *edits = inspector->session->edits;
    if (!worked)
        buffer_printf(inspector_notice(inspector, COLOR_BAD), "Not done: %s",
                      buffer_text(&edits->why));
    else if (edits->written.file && edits->written.line)
        buffer_printf(inspector_notice(inspector, COLOR_GOOD), "Changed %s:%d", edits->written.file,
                      edits->written.line);
}

void inspector_want(Inspector *inspector, Wanted wanted) {
    value_release(inspector->wanted.value);
    inspector->wanted = wanted;
}

/* NULL for an actor that its level defines, or that was made of nothing. */
static const Blueprint *prototype_of(const World *world, const Actor *actor) {
    const Placement *placement = actor_placement(world, actor);
    if (placement && placement->details && placement->details->one_off) return NULL;
    return content_prototype(world->content, actor->blueprint->type);
}

/* Whether the actor takes this property from its prototype, and not from its level or a script. */
static bool follows_prototype(const World *world, const Actor *actor, Subject subject) {
    if (subject.component == world->position_type->name) return false;
    const Blueprint *prototype = prototype_of(world, actor);
    return prototype && blueprint_component(prototype, subject.component) &&
           value_equal(blueprint_value(prototype, subject.component, subject.property),
                       blueprint_value(actor->blueprint, subject.component, subject.property));
}

/* For what no file says: a spawned actor's place, or a value or a component that a script gave. */
void inspector_begin_passing_change(Inspector *inspector) {
    timeline_interrupt(inspector->session->timeline, "an edit in the inspector");
    buffer_append_text(inspector_notice(inspector, COLOR_EDITED),
                       "No file gives this, so the change lasts only as long as the actor.");
}

void inspector_change_value(Inspector *inspector, Subject subject, Value value,
                            bool for_prototype) {
    Session *session = inspector->session;
    World *world = session->world;
    const Actor *actor = world_actor(world, subject.actor);
    const ComponentType *type = world_type_named(world, subject.component);
    Component *component = type ? component_find(world, actor->id, type) : NULL;
    const Property *property = component ? schema_property(type->schema, subject.property) : NULL;
    Value accepted = NIL_VALUE;
    /* The schema may have changed since the value was accepted. */
    if (!property || !property_accept(property, value, &accepted, inspector_text(inspector)))
        return;
    PropertyEdit edit = {type->schema, property, accepted};
    bool is_from_files = blueprint_component(actor->blueprint, subject.component) &&
                         !actor_is_pinned(actor, subject.component, subject.property);
    EditTarget target = {.actor = actor->id};
    if (for_prototype && follows_prototype(world, actor, subject))
        target.type = actor->blueprint->type;
    if (is_from_files && (target.type || actor_placement(world, actor))) {
        inspector_report(inspector, edits_set(session->edits, target, &edit));
    } else {
        inspector_begin_passing_change(inspector);
        component_edit(world, component, property, accepted);
        session_settle(session);
    }
    value_release(accepted);
}

static void change_components_in_passing(Inspector *inspector, ActorId actor, ComponentType *type,
                                         bool adds) {
    World *world = inspector->session->world;
    Component *component = component_find(world, actor, type);
    Buffer why = {0};
    inspector_begin_passing_change(inspector);
    bool worked = adds ? component_add(world, actor, type, NULL, 0, &why) != NULL
                       : !component || component_remove(world, component, &why);
    if (!worked)
        buffer_printf(inspector_notice(inspector, COLOR_BAD), "Not done: %s", buffer_text(&why));
    buffer_free(&why);
    session_settle(inspector->session);
}

static void change_components(Inspector *inspector, const Actor *actor, Name component, bool adds) {
    Session *session = inspector->session;
    ComponentType *type = world_type_named(session->world, component);
    if (!type || !type->schema) return;
    const Blueprint *prototype = prototype_of(session->world, actor);
    EditTarget target = {.actor = actor->id};
    if (inspector->for_prototype && prototype && !blueprint_component(prototype, component) == adds)
        target.type = prototype->type;
    bool is_for_files = !blueprint_component(actor->blueprint, component) == adds;
    if (is_for_files && (target.type || actor_placement(session->world, actor)))
        inspector_report(inspector, (adds ? edits_add_component : edits_remove_component)(
                                        session->edits, target, type->schema));
    else
        change_components_in_passing(inspector, actor->id, type, adds);
}

/* As a console line, so that a rewind plays it again. */
static void run_line(Inspector *inspector, const char *line) {
    Buffer result = {0};
    if (session_evaluate(inspector->session, "inspector", line, &result))
        buffer_printf(inspector_notice(inspector, COLOR_EDITED), "In the running game only: %s",
                      line);
    else
        buffer_printf(inspector_notice(inspector, COLOR_BAD), "Not done: %s", buffer_text(&result));
    buffer_free(&result);
}

void inspector_make_wanted(Inspector *inspector) {
    stage_make_wanted(inspector);
    Wanted wanted = inspector->wanted;
    inspector->wanted = (Wanted){0};
    const World *world = inspector->session->world;
    if (actor_alive(world, wanted.subject.actor)) {
        const Actor *actor = world_actor(world, wanted.subject.actor);
        if (wanted.subject.property)
            inspector_change_value(inspector, wanted.subject, wanted.value,
                                   inspector->for_prototype);
        else if (wanted.subject.component)
            change_components(inspector, actor, wanted.subject.component, wanted.value.boolean);
        else if (wanted.value.type == VALUE_STRING)
            run_line(inspector, value_text(wanted.value));
        else
            selection_move(inspector, (Point){wanted.place.x - actor->position->x,
                                              wanted.place.y - actor->position->y});
    }
    value_release(wanted.value);
}

static void run(Inspector *inspector, bool (*command)(Edits *), const char *outcome) {
    if (command(inspector->session->edits))
        buffer_append_text(inspector_notice(inspector, COLOR_GOOD), outcome);
    else
        inspector_report(inspector, false);
}

bool changes_take_keys(Inspector *inspector, Ui *ui) {
    if (!ui->event || !ui->event->control || ui->held || ui->focus == &inspector->entry)
        return false;
    bool shift = ui->event->shift;
    if (ui_take_key(ui, "Y") || (shift && ui_take_key(ui, "Z")))
        run(inspector, edits_redo, "Redone");
    else if (ui_take_key(ui, "Z"))
        run(inspector, edits_undo, "Undone");
    else if (ui_take_key(ui, "S"))
        run(inspector, edits_save, "Saved");
    return !ui->event;
}

static void describe_unsaved(const Documents *documents, Buffer *text) {
    array_each (document, &documents->all)
        if ((*document)->is_unsaved)
            buffer_printf(text, "%s%s%s", text->size ? ", " : "", (*document)->label,
                          (*document)->conflicts ? " (also changed by another program)" : "");
}

void changes_show(Inspector *inspector, Ui *ui, Box row) {
    const Documents *documents = &inspector->session->edits->documents;
    size_t unsaved = documents_unsaved_count(documents);
    if (ui_hovers(ui, row) && unsaved) {
        describe_unsaved(documents, inspector_text(inspector));
        buffer_printf(&inspector->hint, "Not saved: %s", inspector->text.bytes);
    } else if (ui_hovers(ui, row)) {
        buffer_printf(&inspector->hint, "Ctrl+Z, Ctrl+Y and Ctrl+S. Edits go to %s.",
                      edited_package(inspector->session->content)->id);
    }
    double width = (row.right - row.left - 3 * GAP) / 4;
    if (ui_button_if(ui, cut_left(&row, width), "Undo", documents->done.count))
        run(inspector, edits_undo, "Undone");
    cut_left(&row, GAP);
    if (ui_button_if(ui, cut_left(&row, width), "Redo", documents->undone.count))
        run(inspector, edits_redo, "Redone");
    cut_left(&row, GAP);
    if (ui_button_if(ui, cut_left(&row, width), "Discard", unsaved))
        run(inspector, edits_discard, "Discarded. Undo brings it all back.");
    cut_left(&row, GAP);
    if (unsaved ? ui_button(ui, row, "Save", true) : ui_button_if(ui, row, "Save", false))
        run(inspector, edits_save, "Saved");
}

QuitAnswer changes_ask_about_quitting(Inspector *inspector, Ui *ui, Box window) {
    enum { WIDTH = 440, HEIGHT = 150, BUTTON_WIDTH = 130 };
    Edits *edits = inspector->session->edits;
    Box panel = box_around(window.right / 2, window.bottom / 2, WIDTH, HEIGHT);
    ui_fill(ui, window, 0x000000a0U);
    ui_rounded(ui, inset(panel, -1, -1), COLOR_ACCENT);
    ui_rounded(ui, panel, COLOR_PANEL);
    Box room = inset(panel, 1.5 * PADDING, PADDING);
    ui_label(ui, cut_top(&room, ROW_HEIGHT + GAP), (Ink){FACE_BOLD, COLOR_TEXT},
             "Save your edits before you quit?");
    Box row = cut_bottom(&room, ROW_HEIGHT + GAP);
    describe_unsaved(&edits->documents, inspector_text(inspector));
    ui_paragraph(ui, &room, (Ink){FACE_PLAIN, COLOR_EDITED}, buffer_text(&inspector->text));
    ui_paragraph(ui, &room, (Ink){FACE_PLAIN, COLOR_BAD}, buffer_text(&edits->why));
    if (ui_button(ui, cut_right(&row, BUTTON_WIDTH), "Save and quit", true) ||
        ui_take_key(ui, "Return"))
        return edits_save(edits) ? QUIT_AGREED : QUIT_UNDECIDED;
    cut_right(&row, GAP);
    if (ui_button(ui, cut_right(&row, BUTTON_WIDTH), "Discard and quit", false))
        return edits_discard(edits) ? QUIT_AGREED : QUIT_UNDECIDED;
    cut_right(&row, GAP);
    if (ui_button(ui, cut_right(&row, BUTTON_WIDTH), "Keep editing", false) ||
        ui_take_key(ui, "Escape"))
        return QUIT_CANCELLED;
    return QUIT_UNDECIDED;
}
