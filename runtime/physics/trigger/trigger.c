#include "physics/trigger/trigger.h"

#include "base/suggestion.h"
#include "physics/internal.h"
#include "physics/trigger/areas.h"
#include "world/components/animation.h"

enum { TYPE_AABB, TYPE_CIRCLE };
enum { MAX_SLICE_SWITCHES = 1024 }; /* that are taken from a save */

static const char *const TYPES[] = {"aabb", "circle", NULL};

#define OFFSET_RANGE .min = -MAX_SIZE, .max = MAX_SIZE
#define SETTING(field) SHARED(TriggerSettings, field)

static const Property AREA_FIELDS[] = {
    {"name", PROPERTY_STRING, "Comes with enter and exit. Areas of one name act as one."},
    {"x", PROPERTY_NUMBER, "From the actor's centre. Its facing mirrors this.", OFFSET_RANGE,
     .handle = DRAG_AHEAD},
    {"y", PROPERTY_NUMBER, "From the actor's centre.", OFFSET_RANGE, .handle = DRAG_Y},
    {"width", PROPERTY_NUMBER, "0 takes the trigger's.", .max = MAX_SIZE, .handle = DRAG_WIDTH},
    {"height", PROPERTY_NUMBER, "0 takes the trigger's.", .max = MAX_SIZE, .handle = DRAG_HEIGHT},
    {"radius", PROPERTY_NUMBER, "Makes it a circle.", .max = MAX_SIZE, .handle = DRAG_RADIUS},
    {"enabled", PROPERTY_BOOLEAN, "Whether it is on, until it is switched.", "true"},
    {"detects", PROPERTY_LIST, "The layers that it sees; the trigger's, unless given.",
     .item_type = PROPERTY_STRING},
};

static const Property PROPERTIES[] = {
    {"type", PROPERTY_ENUM, "A box or a circle.", .choices = TYPES, SETTING(type)},
    {"width", PROPERTY_NUMBER,
     "0 takes the width of its Tiled rectangle, else of its Mover, body or image, else 32.",
     .max = MAX_SIZE, SETTING(width), .handle = DRAG_WIDTH},
    {"height", PROPERTY_NUMBER, "0 is automatic, as for `width`.", .max = MAX_SIZE, SETTING(height),
     .handle = DRAG_HEIGHT},
    {"radius", PROPERTY_NUMBER, "A circle's. 0 takes half of the width or height, the larger.",
     .max = MAX_SIZE, SETTING(radius), .handle = DRAG_RADIUS},
    {"offset_x", PROPERTY_NUMBER, "From the actor's centre. Its facing mirrors this.", OFFSET_RANGE,
     SETTING(offset_x), .handle = DRAG_AHEAD},
    {"offset_y", PROPERTY_NUMBER, "From the actor's centre.", OFFSET_RANGE, SETTING(offset_y),
     .handle = DRAG_Y},
    {"detects", PROPERTY_LIST, "The layers that it sees: names, 'all' or 'none'.", "all",
     .item_type = PROPERTY_STRING, SETTING(detects_names)},
    {"enabled", PROPERTY_BOOLEAN, "Switches the whole trigger.", "true", SETTING(enabled)},
    {"areas", PROPERTY_LIST, "Named areas, in place of the single one.",
     .item_type = PROPERTY_TABLE, .element = "Area", .fields = AREA_FIELDS,
     .field_count = COUNT_OF(AREA_FIELDS), SETTING(area_records)},
};

static Area area_of_record(Physics *physics, Value record, Area whole) {
    Area area = whole;
    Name name = value_filled_name(value_field(record, "name"), physics->world->names);
    if (name) area.name = name;
    area.x += value_as_number(value_field(record, "x"));
    area.y += value_as_number(value_field(record, "y"));
    double width = value_as_number(value_field(record, "width"));
    double height = value_as_number(value_field(record, "height"));
    double radius = value_as_number(value_field(record, "radius"));
    if (width > 0) area.width = width;
    if (height > 0) area.height = height;
    if (radius > 0) area.radius = radius;
    area.is_circle = radius > 0 || (whole.is_circle && width == 0 && height == 0);
    area.enabled = value_field(record, "enabled").boolean;
    Value detects = value_field(record, "detects");
    if (value_count(detects)) area.detects = layers_of_list(physics, detects);
    return area;
}

static double usable_length(double length) { /* unless it is automatic */
    return length > 0 ? greater(length, MIN_SIZE) : 0;
}

static void add_area(Areas *areas, Area area) {
    area.width = usable_length(area.width);
    area.height = usable_length(area.height);
    if (area.is_circle && area.radius > 0)
        area.width = area.height = 2 * usable_length(area.radius);
    array_push(areas, area);
    areas->detects |= area.detects;
}

static void prepare_shared(void *context, void *shared) {
    TriggerSettings *settings = shared;
    Area whole = {.x = settings->offset_x,
                  .y = settings->offset_y,
                  .width = settings->width,
                  .height = settings->height,
                  .radius = settings->radius,
                  .detects = layers_of_list(context, settings->detects_names),
                  .is_circle = settings->type == TYPE_CIRCLE,
                  .enabled = true};
    settings->whole = whole;
    size_t records = value_count(settings->area_records);
    for (size_t i = 0; i < records; i++)
        add_area(&settings->areas,
                 area_of_record(context, value_item(settings->area_records, i), whole));
    if (!records) add_area(&settings->areas, whole);
}

static void release_shared(void *shared) {
    TriggerSettings *settings = shared;
    array_free(&settings->areas);
    settings->areas.detects = 0;
}

static OwnAreas *own_areas(Trigger *trigger) {
    if (!trigger->own) trigger->own = memory_zeroed(1, sizeof *trigger->own);
    return trigger->own;
}

/* An <Area> of the same name says what the slice detects, and whether it starts on. */
static Area area_of_slice(const TriggerSettings *settings, const PlacedSlice *slice) {
    Area area = settings->whole;
    area.name = slice->name;
    array_each (written, &settings->areas)
        if (written->name && names_alike(written->name, slice->name)) area = *written;
    Box box = slice->box;
    area.x = clamp((box.left + box.right) / 2, -MAX_SIZE, MAX_SIZE);
    area.y = clamp((box.top + box.bottom) / 2, -MAX_SIZE, MAX_SIZE);
    area.width = clamp(box.right - box.left, MIN_SIZE, MAX_SIZE);
    area.height = clamp(box.bottom - box.top, MIN_SIZE, MAX_SIZE);
    area.is_circle = false;
    area.is_absent = !slice->is_there;
    return area;
}

static bool is_sliced(const Area *area, const PlacedSlices *slices) {
    array_each (slice, slices)
        if (area->name && names_alike(area->name, slice->name)) return true;
    return false;
}

void trigger_take_slices(Physics *physics, Trigger *trigger) {
    const TriggerSettings *settings = trigger->settings;
    PlacedSlices slices = {0};
    animation_place_slices(physics->world, trigger->base.actor, &slices);
    if (trigger->own) trigger->own->areas.count = trigger->own->areas.detects = 0;
    for (size_t i = 0; slices.count && i < value_count(settings->area_records); i++)
        if (!is_sliced(&settings->areas.items[i], &slices))
            add_area(&own_areas(trigger)->areas, settings->areas.items[i]);
    array_each (slice, &slices)
        add_area(&own_areas(trigger)->areas, area_of_slice(settings, slice));
    array_free(&slices);
    overlaps_note_trigger(&physics->overlaps, trigger);
}

Trigger *trigger_find(const Physics *physics, ActorId actor) {
    Component *found = component_find(physics->world, actor, physics->trigger_type);
    return found && (found->flags & TRIGGER_IN_PLAY) ? (Trigger *)found : NULL;
}

void trigger_switch(Physics *physics, Trigger *trigger, Name area, bool enabled) {
    AreaSwitch *switched = trigger_find_switch(trigger, area);
    if (switched)
        switched->enabled = enabled;
    else
        array_push(&own_areas(trigger)->switches, (AreaSwitch){area, enabled});
    overlaps_note_trigger(&physics->overlaps, trigger);
}

const Area *trigger_area(const Trigger *trigger, Name name) {
    array_each (area, trigger_areas(trigger))
        if (area->name == name) return area;
    return NULL;
}

void trigger_explain_unknown(const Trigger *trigger, const char *name, Buffer *why) {
    Suggestion suggestion = {.wrong = name};
    array_each (area, trigger_areas(trigger))
        if (area->name) suggestion_offer(&suggestion, area->name);
    buffer_printf(why, "Trigger has no area '%s'%s", name, suggestion_text(&suggestion));
}

void trigger_resize(Physics *physics, Trigger *trigger) {
    if (!(trigger->base.flags & SIZE_KEPT))
        trigger->natural_size = natural_size(physics, trigger->base.actor, trigger->carrier);
    trigger_take_slices(physics, trigger);
}

static void attach(void *context, Component *self) {
    Physics *physics = context;
    Trigger *trigger = (Trigger *)self;
    self->flags |= TRIGGER_IN_PLAY;
    position_find(physics->world, self->actor)->watchers |= 1U << WATCHER_PHYSICS;
    trigger->carrier = collider_find(physics, self->actor);
    if (trigger->carrier) trigger->carrier->trigger = trigger;
    trigger_resize(physics, trigger);
}

static void reload(void *context, Component *self) {
    if (self->flags & TRIGGER_IN_PLAY) trigger_resize(context, (Trigger *)self);
}

static double automatic(void *context, Component *self, const Property *property) {
    (void)context;
    const Trigger *trigger = (const Trigger *)self;
    Point size = area_size(trigger, usable_length(trigger->settings->width),
                           usable_length(trigger->settings->height));
    switch (property->offset) {
    case offsetof(TriggerSettings, width): return size.x;
    case offsetof(TriggerSettings, height): return size.y;
    case offsetof(TriggerSettings, radius): return greater(size.x, size.y) / 2;
    default: return 0;
    }
}

static void written(void *context, Component *self, const Property *property) {
    (void)property;
    trigger_take_slices(context, (Trigger *)self);
}

static void retire(void *context, Component *self) {
    Physics *physics = context;
    Trigger *trigger = (Trigger *)self;
    self->flags &= ~TRIGGER_IN_PLAY;
    overlaps_unindex(&physics->overlaps, trigger);
    if (trigger->carrier) trigger->carrier->trigger = NULL;
    trigger->carrier = NULL;
}

static void depart(void *context, Component *self) {
    overlaps_end_trigger(context, (Trigger *)self, true);
}

static void release(void *context, Component *self) {
    Trigger *trigger = (Trigger *)self;
    retire(context, self);
    overlaps_end_trigger(context, trigger, false);
    if (!trigger->own) return;
    array_free(&trigger->own->switches);
    array_free(&trigger->own->areas);
    free(trigger->own);
}

static void save(void *context, Component *self, Buffer *out) {
    const Trigger *trigger = (const Trigger *)self;
    Size natural = natural_size(context, self->actor, trigger->carrier);
    natural_size_save(trigger->natural_size, natural, out);
    buffer_put_unsigned(out, trigger->own ? trigger->own->switches.count : 0);
    if (!trigger->own) return;
    array_each (each, &trigger->own->switches) {
        buffer_put_name(out, each->area);
        buffer_put_unsigned(out, each->enabled);
    }
}

static void load(void *context, Component *self, Reader *in) {
    Physics *physics = context;
    Trigger *trigger = (Trigger *)self;
    natural_size_load(self, &trigger->natural_size, in);
    for (size_t count = reader_count(in); count > 0 && !in->failed; count--) {
        Name area = reader_name(in, physics->world->names);
        bool enabled = reader_unsigned(in);
        /* Slices are not known until its Animation is loaded. */
        bool may_be_slice = area && own_areas(trigger)->switches.count < MAX_SLICE_SWITCHES;
        if (trigger_area(trigger, area) || may_be_slice)
            trigger_switch(physics, trigger, area, enabled);
    }
}

static void describe(void *context, Component *self, Buffer *text) {
    Physics *physics = context;
    buffer_append_text(text, "overlapping =");
    const ActorIds *inside = trigger_overlapping(physics, (const Trigger *)self, NULL);
    array_each (id, inside) {
        buffer_append_text(text, " ");
        actor_describe(physics->world, *id, text);
    }
    buffer_append_text(text, inside->count ? "\n" : " none\n");
}

void trigger_register(Physics *physics) {
    ComponentTypeDef def = {
        .schema = {.name = "Trigger",
                   .doc = "Areas that see other actors' Movers and bodies. Sends enter and exit.",
                   .properties = PROPERTIES,
                   .property_count = COUNT_OF(PROPERTIES)},
        .size = sizeof(Trigger),
        .shared_size = sizeof(TriggerSettings),
        .context = physics,
        .hooks = {.attach = attach,
                  .retire = retire,
                  .depart = depart,
                  .release = release,
                  .automatic = automatic,
                  .prepare_shared = prepare_shared,
                  .release_shared = release_shared,
                  .written = written,
                  .reload = reload,
                  .save = save,
                  .load = load,
                  .describe = describe},
    };
    physics->trigger_type = world_define_type(physics->world, &def);
}
