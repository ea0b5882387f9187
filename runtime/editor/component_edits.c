/* The commands that change what an actor or a prototype is made of: its components and values. */
#include "base/text.h"
#include "editor/command.h"

#include <string.h>

/* A patch, the prototype's own element and its parent's may each have to be dealt with. */
enum { MOST_ATTEMPTS = 4 };

Value blueprint_value(const Blueprint *blueprint, Name component, Name property) {
    const ComponentSpec *spec = blueprint ? blueprint_component(blueprint, component) : NULL;
    const Property *declared = spec ? schema_property(spec->schema, property) : NULL;
    return declared ? spec->values[declared - spec->schema->properties] : NIL_VALUE;
}

const Blueprint *edits_blueprint(const Edits *edits, EditTarget target) {
    const World *world = edits->session->world;
    if (target.type) return content_prototype(world->content, target.type);
    return actor_alive(world, target.actor) ? world_actor(world, target.actor)->blueprint : NULL;
}

/* An actor may end itself when it hears of an edit. */
static bool is_shown(const Edits *edits, EditTarget target, const PropertyEdit *edit) {
    const Blueprint *blueprint = edits_blueprint(edits, target);
    Name component = edit->component->name;
    if (!blueprint) return !target.type;
    if (!edit->property) return !blueprint_component(blueprint, component) == !edit->value.boolean;
    return values_read_alike(blueprint_value(blueprint, component, edit->property->name),
                             edit->value);
}

static bool write_edit(Command *command, EditTarget target, const PropertyEdit *edit) {
    Editing *editing = &command->editing;
    editing->level = command->edits->session->world->level;
    if (target.type) return xml_edit_prototype(editing, target.type, edit);
    const Placement *placement = edits_placement_of(command->edits, target.actor);
    return placement && xml_edit_placement(editing, placement, edit);
}

static size_t count_file_errors(const Session *session) {
    size_t count = 0;
    array_each (diagnostic, &session->diagnostics.current)
        count += diagnostic->severity == SEVERITY_ERROR && diagnostic->source.file &&
                 !text_ends_with(diagnostic->source.file, ".lua");
    return count;
}

/* The first attempt says as little as may do. Only what the files then give tells if it did. */
static bool apply(Command *command, EditTarget target, PropertyEdit edit) {
    Edits *edits = command->edits;
    size_t errors = count_file_errors(edits->session);
    if (edit.property)
        edit.before = blueprint_value(edits_blueprint(edits, target), edit.component->name,
                                      edit.property->name);
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        if (!write_edit(command, target, &edit) || !command_take_effect(command)) return false;
        if (count_file_errors(edits->session) > errors)
            return edits_refuse_for_error(edits, "the files would have an error");
        if (is_shown(edits, target, &edit)) return true;
        edit.before = NIL_VALUE;
    }
    return edits_confirm(edits, false);
}

static bool link_to_actor(Command *command, EditTarget target, PropertyEdit edit) {
    bool worked =
        command_refer_to(command, edit.value.actor, &edit.value) && apply(command, target, edit);
    value_release(edit.value);
    return worked;
}

static bool is_coordinate(const World *world, const PropertyEdit *edit, const char *axis) {
    return edit->component->name == world->position_type->name &&
           strcmp(edit->property->name, axis) == 0;
}

bool edits_set(Edits *edits, EditTarget target, const PropertyEdit *edit) {
    const World *world = edits->session->world;
    Command command = command_begin(edits);
    if (edit->property->read_only) return edits_refuse(edits, "that property is read-only");
    if (edit->value.type == VALUE_ACTOR)
        return command_end(&command, link_to_actor(&command, target, *edit));
    bool is_x = is_coordinate(world, edit, "x");
    if (target.type || !(is_x || is_coordinate(world, edit, "y")))
        return command_end(&command, apply(&command, target, *edit));
    const Placement *placement = edits_placement_of(edits, target.actor);
    double number = value_as_number(edit->value);
    return placement &&
           edits_move(edits, target.actor,
                      is_x ? (Point){number, placement->y} : (Point){placement->x, number});
}

static bool has_component(const Edits *edits, EditTarget target, const Schema *component) {
    const Blueprint *blueprint = edits_blueprint(edits, target);
    return blueprint && blueprint_component(blueprint, component->name);
}

static bool add_with_requirements(Command *command, EditTarget target, const Schema *component,
                                  int depth) {
    enum { MOST_REQUIREMENTS_DEEP = 16 };
    for (const Name *name = component->requires; *name && depth < MOST_REQUIREMENTS_DEEP; name++) {
        const Schema *required = schemas_find(command->editing.content->schemas, *name);
        if (required && !has_component(command->edits, target, required) &&
            !add_with_requirements(command, target, required, depth + 1))
            return false;
    }
    return apply(command, target, (PropertyEdit){component, .value = value_boolean(true)});
}

bool edits_add_component(Edits *edits, EditTarget target, const Schema *component) {
    Command command = command_begin(edits);
    if (has_component(edits, target, component))
        return edits_refuse(edits, "it has that component already");
    return command_end(&command, add_with_requirements(&command, target, component, 0));
}

bool edits_remove_component(Edits *edits, EditTarget target, const Schema *component) {
    Command command = command_begin(edits);
    if (edits_blueprint(edits, target) && !has_component(edits, target, component))
        return edits_refuse(edits, "its files give it no such component");
    if (component->name == edits->session->world->position_type->name)
        return edits_refuse(edits, "every actor has a Position");
    PropertyEdit edit = {component, .value = value_boolean(false)};
    return command_end(&command, apply(&command, target, edit));
}

bool edits_change_part(Edits *edits, EditTarget target, const Schema *component,
                       const Property *property, const PartChange *change) {
    command_begin(edits);
    const Blueprint *blueprint = edits_blueprint(edits, target);
    bool has_it = blueprint && blueprint_component(blueprint, component->name);
    Value whole =
        has_it ? blueprint_value(blueprint, component->name, property->name) : property->initial;
    PropertyEdit edit = {component, property};
    buffer_printf(&edits->why, "%s.%s ", component->name, property->name);
    bool worked = parts_change(property, whole, change, &edit.value, &edits->why) &&
                  edits_set(edits, target, &edit);
    value_release(edit.value);
    return worked;
}
