#include "editor/tweaks.h"

#include "editor/documents/xml_edit.h"

#include <string.h>

/* A Subject as it is now. The component is NULL if any part of it has gone. */
typedef struct {
    Component *component;
    const Schema *schema;
    const Property *property;
} Found;

static Found find(const World *world, Subject subject) {
    const ComponentType *type = world_type_named(world, subject.component);
    if (!type || !type->schema) return (Found){0};
    Found found = {NULL, type->schema, schema_property(type->schema, subject.property)};
    if (found.property && actor_alive(world, subject.actor))
        found.component = component_find(world, subject.actor, type);
    return found;
}

/* Borrowed; nil if the blueprint has no such property. */
static Value blueprint_value(const Blueprint *blueprint, Subject subject) {
    const ComponentSpec *spec =
        blueprint ? blueprint_component(blueprint, subject.component) : NULL;
    const Property *property = spec ? schema_property(spec->schema, subject.property) : NULL;
    return property ? spec->values[property - spec->schema->properties] : NIL_VALUE;
}

static bool is_place(const World *world, Subject subject) {
    return subject.component == world->position_type->name &&
           (strcmp(subject.property, "x") == 0 || strcmp(subject.property, "y") == 0);
}

/* Whether the actor takes this property from its prototype, and not from its level or a script. */
static bool follows_prototype(const World *world, Subject subject) {
    const Actor *actor = world_actor(world, subject.actor);
    if (!actor || subject.component == world->position_type->name) return false;
    const Placement *placement = actor_placement(world, actor);
    if (placement && placement->details && placement->details->one_off) return false;
    const Blueprint *prototype = content_prototype(world->content, actor->blueprint->type);
    return prototype && blueprint_component(prototype, subject.component) &&
           !actor_is_pinned(actor, subject.component, subject.property) &&
           value_equal(blueprint_value(prototype, subject),
                       blueprint_value(actor->blueprint, subject));
}

static bool concerns(const World *world, const Tweak *tweak, Subject subject) {
    if (tweak->subject.component != subject.component ||
        tweak->subject.property != subject.property)
        return false;
    const Actor *actor = world_actor(world, subject.actor);
    if (!actor || actor->blueprint->type != tweak->type) return false;
    return tweak->for_prototype ? follows_prototype(world, subject)
                                : tweak->subject.actor.bits == subject.actor.bits;
}

Tweak *tweaks_find(Tweaks *tweaks, Subject subject) {
    Tweak *found = NULL;
    array_each (tweak, &tweaks->all)
        if (concerns(tweaks->session->world, tweak, subject) && (!found || found->for_prototype))
            found = tweak;
    return found;
}

/* The schema may have changed since the value was accepted. */
static void write_value(Session *session, Subject subject, Value value) {
    Found found = find(session->world, subject);
    Buffer ignored = {0};
    Value accepted = NIL_VALUE;
    if (found.component && property_accept(found.property, value, &accepted, &ignored)) {
        timeline_interrupt(session->timeline, "an edit in the inspector");
        component_edit(session->world, found.component, found.property, accepted);
    }
    value_release(accepted);
    buffer_free(&ignored);
}

static ActorId newest_actor(const World *world) {
    ActorId newest = NO_ACTOR;
    array_each (actor, &world->actors)
        if (actor->id.bits > newest.bits) newest = actor->id;
    return newest;
}

/* Gives a value to the tweak's actors that are newer than `after`. */
static void spread(Tweaks *tweaks, Tweak *tweak, Value value, ActorId after) {
    const World *world = tweaks->session->world;
    for (size_t slot = 0; slot < world->actors.count; slot++) {
        Subject subject = tweak->subject;
        subject.actor = world->actors.items[slot].id;
        if (subject.actor.bits <= after.bits || tweaks_find(tweaks, subject) != tweak) continue;
        if (!actor_alive(world, tweak->subject.actor)) tweak->subject = subject;
        write_value(tweaks->session, subject, value);
    }
}

static Value baseline_of(const World *world, const Tweak *tweak) {
    if (tweak->for_prototype)
        return blueprint_value(content_prototype(world->content, tweak->type), tweak->subject);
    const Actor *actor = world_actor(world, tweak->subject.actor);
    return actor ? blueprint_value(actor->blueprint, tweak->subject) : tweak->baseline;
}

static void release(Tweak *tweak) {
    value_release(tweak->value);
    value_release(tweak->before);
    value_release(tweak->baseline);
    array_each (value, &tweak->tried)
        value_release(*value);
    array_free(&tweak->tried);
}

static void end_tweak(Tweaks *tweaks, Tweak *tweak) {
    array_push(&tweaks->ended, *tweak);
    *tweak = array_pop(&tweaks->all);
}

static bool has_tried(const Tweak *tweak, Value value) {
    array_each (tried, &tweak->tried)
        if (value_equal(*tried, value)) return true;
    return false;
}

void tweaks_set(Tweaks *tweaks, Subject subject, bool for_prototype, Value value) {
    World *world = tweaks->session->world;
    Found found = find(world, subject);
    if (!found.component) return;
    for_prototype = for_prototype && follows_prototype(world, subject);
    Tweak *tweak = tweaks_find(tweaks, subject);
    if (tweak && for_prototype && !tweak->for_prototype) {
        end_tweak(tweaks, tweak);
        tweak = tweaks_find(tweaks, subject);
    }
    if (!tweak || (tweak->for_prototype && !for_prototype)) {
        Name type = world_actor(world, subject.actor)->blueprint->type;
        array_push(&tweaks->all, (Tweak){subject, type, for_prototype});
        tweak = &array_last(&tweaks->all);
        tweak->baseline = value_retain(baseline_of(world, tweak));
        tweak->before = for_prototype ? value_retain(tweak->baseline)
                                      : component_get(world, found.component, found.property);
    }
    value_release(tweak->value);
    tweak->value = value_retain(value);
    if (!has_tried(tweak, value)) array_push(&tweak->tried, value_retain(value));
    spread(tweaks, tweak, value, NO_ACTOR);
    if (!tweaks->newest.bits) tweaks->newest = newest_actor(world);
    session_settle(tweaks->session);
}

/* A place is one thing to the user, so x and y are kept and undone together. */
static Subject other_axis(const World *world, Subject subject) {
    subject.property = names_intern(world->names, strcmp(subject.property, "x") == 0 ? "y" : "x");
    return subject;
}

static void undo_one(Tweaks *tweaks, Subject subject) {
    Tweak *tweak = tweaks_find(tweaks, subject);
    if (!tweak) return;
    spread(tweaks, tweak, tweak->before, NO_ACTOR);
    end_tweak(tweaks, tweak);
}

void tweaks_undo(Tweaks *tweaks, Subject subject) {
    const World *world = tweaks->session->world;
    undo_one(tweaks, subject);
    if (is_place(world, subject)) undo_one(tweaks, other_axis(world, subject));
    session_settle(tweaks->session);
}

static bool keep_place(Tweaks *tweaks, Subject subject, const Placement *placement, Source *written,
                       Buffer *why) {
    const World *world = tweaks->session->world;
    Subject across = strcmp(subject.property, "x") == 0 ? subject : other_axis(world, subject);
    Subject down = other_axis(world, across);
    const Tweak *x = tweaks_find(tweaks, across);
    const Tweak *y = tweaks_find(tweaks, down);
    if (!xml_edit_position(world->content, placement, x ? value_as_number(x->value) : placement->x,
                           y ? value_as_number(y->value) : placement->y, written, why))
        return false;
    Tweak *other = tweaks_find(tweaks, other_axis(world, subject));
    if (other) end_tweak(tweaks, other);
    return true;
}

static bool write_to_file(Tweaks *tweaks, const Tweak *tweak, Source *written, Buffer *why) {
    const World *world = tweaks->session->world;
    Found found = find(world, tweak->subject);
    if (!found.property) return false;
    PropertyEdit edit = {found.schema, found.property, tweak->value};
    if (tweak->for_prototype)
        return xml_edit_prototype(world->content, tweak->type, &edit, written, why);
    const Actor *actor = world_actor(world, tweak->subject.actor);
    const Placement *placement = actor ? actor_placement(world, actor) : NULL;
    if (!placement) {
        buffer_append_text(why, "this level's file did not place the actor, so only a value of its "
                                "prototype can be kept");
        return false;
    }
    if (is_place(world, tweak->subject))
        return keep_place(tweaks, tweak->subject, placement, written, why);
    return xml_edit_placement(world->content, placement, &edit, written, why);
}

bool tweaks_keep(Tweaks *tweaks, Subject subject, Buffer *outcome) {
    const Tweak *tweak = tweaks_find(tweaks, subject);
    Source written = NO_SOURCE;
    Buffer why = {0};
    bool kept = tweak && write_to_file(tweaks, tweak, &written, &why);
    if (kept) {
        buffer_printf(outcome, "Kept in %s:%d", written.file, written.line);
        end_tweak(tweaks, tweaks_find(tweaks, subject));
    } else {
        buffer_printf(outcome, "Not kept: %s", buffer_text(&why));
    }
    buffer_free(&why);
    return kept;
}

static void end_those_outdated_by_files(Tweaks *tweaks) {
    for (size_t i = tweaks->all.count; i-- > 0;) {
        Tweak *tweak = &tweaks->all.items[i];
        if (!value_equal(baseline_of(tweaks->session->world, tweak), tweak->baseline))
            end_tweak(tweaks, tweak);
    }
}

/* But for places, from which actors move on. */
static void spread_all(Tweaks *tweaks, ActorId after) {
    array_each (tweak, &tweaks->all)
        if (!is_place(tweaks->session->world, tweak->subject))
            spread(tweaks, tweak, tweak->value, after);
}

void tweaks_update(Tweaks *tweaks) {
    end_those_outdated_by_files(tweaks);
    ActorId after = tweaks->newest;
    tweaks->newest = tweaks->all.count ? newest_actor(tweaks->session->world) : NO_ACTOR;
    if (tweaks->newest.bits <= after.bits) return;
    spread_all(tweaks, after);
    session_settle(tweaks->session);
}

static void take_back(Session *session, const Tweak *ended) {
    World *world = session->world;
    Value baseline = baseline_of(world, ended);
    Value wanted = value_equal(baseline, ended->baseline) ? ended->before : baseline;
    for (size_t slot = 0; slot < world->actors.count; slot++) {
        Subject subject = ended->subject;
        subject.actor = world->actors.items[slot].id;
        Found found = concerns(world, ended, subject) ? find(world, subject) : (Found){0};
        if (!found.component) continue;
        Value loaded = component_get(world, found.component, found.property);
        if (has_tried(ended, loaded) && !value_equal(loaded, wanted))
            write_value(session, subject, wanted);
        value_release(loaded);
    }
}

static bool is_as_before(Tweaks *tweaks, Subject subject) {
    World *world = tweaks->session->world;
    const Tweak *tweak = tweaks_find(tweaks, subject);
    Found found = find(world, subject);
    if (!tweak || !found.component) return true;
    return value_equal(component_get(world, found.component, found.property), tweak->before);
}

/* An actor that is loaded where it was picked up, as a platform is, goes where it was put. */
static void move_again(Tweaks *tweaks) {
    const World *world = tweaks->session->world;
    ARRAY(const Tweak *) due = {0};
    array_each (tweak, &tweaks->all)
        if (is_place(world, tweak->subject) && is_as_before(tweaks, tweak->subject) &&
            is_as_before(tweaks, other_axis(world, tweak->subject)))
            array_push(&due, tweak);
    array_each (tweak, &due)
        write_value(tweaks->session, (*tweak)->subject, (*tweak)->value);
    array_free(&due);
}

void tweaks_after_load(Tweaks *tweaks) {
    World *world = tweaks->session->world;
    end_those_outdated_by_files(tweaks);
    array_each (ended, &tweaks->ended)
        if (!is_place(world, ended->subject)) take_back(tweaks->session, ended);
    spread_all(tweaks, NO_ACTOR);
    move_again(tweaks);
    tweaks->newest = newest_actor(world);
    world_settle(world);
}

void tweaks_free(Tweaks *tweaks) {
    array_each (tweak, &tweaks->all)
        release(tweak);
    array_each (tweak, &tweaks->ended)
        release(tweak);
    array_free(&tweaks->all);
    array_free(&tweaks->ended);
}
