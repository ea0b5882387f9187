/* Adds actors to a level: what sets each apart from its prototype, and its <Spawn> or <Actor>. */
#include "editor/documents/xml_edit_newcomers.h"

#include "base/hash.h"
#include "editor/documents/value_markup.h"
#include "platform/platform.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

/* ---- Names ---- */

Map level_names(const Level *level) {
    Map names = {0};
    array_each (placement, &level->placements)
        if (placement_name(placement)) map_insert(&names, map_key(placement_name(placement)));
    return names;
}

Name name_made_unique(Names *names, Map *taken, Name name) {
    int stem = (int)strlen(name);
    while (stem && isdigit((unsigned char)name[stem - 1]))
        stem--;
    Buffer text = {0};
    Name unique = name;
    for (size_t number = 2; map_find(taken, map_key(unique)); number++) {
        buffer_truncate(&text, 0);
        buffer_printf(&text, "%.*s%zu", stem, name, number);
        unique = names_intern(names, text.bytes);
    }
    buffer_free(&text);
    map_insert(taken, map_key(unique));
    return unique;
}

/* A new value, in which links go to the copies. `renamed` has the new name by the old. */
static Value relinked(Names *names, const Map *renamed, const Part *part) {
    Name old = part->property.type == PROPERTY_ACTOR ? value_filled_name(part->value, names) : NULL;
    Name name = old ? map_get(renamed, map_key(old)) : NULL;
    if (name) return value_string(name);
    bool is_list = part->property.type == PROPERTY_LIST;
    if (!is_list && !part_is_record(part)) return value_retain(part->value);
    Value copy = is_list ? value_list() : value_table();
    for (size_t i = 0; i < value_count(part->value); i++) {
        Part inner = part_at(part, i);
        Value item = relinked(names, renamed, &inner);
        if (is_list)
            value_append(copy, item);
        else
            value_put(copy, value_retain(value_key(part->value, i)), item);
    }
    return copy;
}

/* ---- What is its own ---- */

static bool is_own(const ComponentSpec *spec, const ComponentSpec *base, size_t index) {
    const char *name = spec->schema->properties[index].name;
    bool is_place = strcmp(spec->schema->name, "Position") == 0 &&
                    (strcmp(name, "x") == 0 || strcmp(name, "y") == 0);
    if (!spec->sources[index].file || is_place) return false;
    if (!base || base->schema != spec->schema) return true;
    return !value_equal(spec->values[index], base->values[index]);
}

static void add_own_values(Job *job, Arrival *arrival, const ComponentSpec *spec,
                           const ComponentSpec *base, const Map *renamed) {
    const Schema *schema = spec->schema;
    size_t before = arrival->edits.count;
    for (size_t i = 0; i < schema->property_count; i++) {
        if (!is_own(spec, base, i)) continue;
        Part part = {schema->properties[i], spec->values[i]};
        array_push(&arrival->edits, (PropertyEdit){schema, &schema->properties[i],
                                                   relinked(job->content->names, renamed, &part)});
    }
    if (!base && arrival->edits.count == before)
        array_push(&arrival->edits, (PropertyEdit){schema, .value = value_boolean(true)});
}

static bool has_tag(const Blueprint *blueprint, Name tag) {
    for (size_t i = 0; i < blueprint->tag_count; i++)
        if (blueprint->tags[i] == tag) return true;
    return false;
}

static void compare_with_prototype(Job *job, Arrival *arrival, const Map *renamed) {
    const Newcomer *newcomer = arrival->newcomer;
    const Blueprint *own = newcomer->blueprint;
    Name type = newcomer->is_one_off ? newcomer->parent : own->type;
    Blueprint *base = type ? content_prototype(job->content, type) : NULL;
    base = base ? blueprint_retain(base) : content_plain_blueprint(job->content, own->type);
    for (size_t i = 0; i < own->tag_count; i++)
        if (!has_tag(base, own->tags[i]))
            buffer_printf(&arrival->tags, "%s%s", arrival->tags.size ? " " : "", own->tags[i]);
    for (size_t i = 0; i < own->component_count; i++) {
        const ComponentSpec *spec = own->components[i];
        add_own_values(job, arrival, spec, blueprint_component(base, spec->schema->name), renamed);
    }
    for (size_t i = 0; i < base->component_count; i++) {
        const Schema *schema = base->components[i]->schema;
        if (!blueprint_component(own, schema->name))
            array_push(&arrival->edits, (PropertyEdit){schema, .value = value_boolean(false)});
    }
    blueprint_release(base);
}

static Arrivals make_arrivals(Job *job, const Newcomers *newcomers) {
    Arrivals arrivals = {0};
    Map taken = level_names(job->editing->level);
    Map renamed = {0};
    array_each (newcomer, newcomers) {
        Name old = newcomer->name;
        Name name = old ? name_made_unique(job->content->names, &taken, old) : NULL;
        if (old) map_put(&renamed, map_key(old), (void *)name);
        array_push(&arrivals, (Arrival){newcomer, name});
    }
    array_each (arrival, &arrivals)
        compare_with_prototype(job, arrival, &renamed);
    map_free(&taken);
    map_free(&renamed);
    return arrivals;
}

static void free_arrivals(Arrivals *arrivals) {
    array_each (arrival, arrivals) {
        array_each (edit, &arrival->edits)
            value_release(edit->value);
        array_free(&arrival->edits);
        buffer_free(&arrival->tags);
    }
    array_free(arrivals);
}

/* ---- Writing it ---- */

/* Takes the edits of one component, and returns the first of the next. */
static const PropertyEdit *append_component(Buffer *markup, const PropertyEdit *edit,
                                            const PropertyEdit *end, int depth) {
    const Schema *component = edit->component;
    Buffer children = {0};
    buffer_printf(markup, "<%s", component->name);
    for (; edit < end && edit->component == component; edit++) {
        if (!edit->property && !edit->value.boolean) xml_append_attribute(markup, "remove", "true");
        if (!edit->property) continue;
        Part part = {*edit->property, edit->value};
        if (part_fits_attribute(&part))
            markup_append_field(markup, &part);
        else
            markup_append_lines(&children, &part, depth + 1);
    }
    if (children.size)
        buffer_printf(markup, ">%s\n%*s</%s>", children.bytes, 2 * depth, "", component->name);
    else
        buffer_append_text(markup, "/>");
    buffer_free(&children);
    return edit;
}

static void append_spawn(Buffer *markup, const Arrival *arrival, uint64_t id, int depth) {
    const Newcomer *newcomer = arrival->newcomer;
    const char *element = newcomer->is_one_off ? "Actor" : "Spawn";
    buffer_printf(markup, "<%s", element);
    xml_append_attribute(markup, "type", newcomer->blueprint->type);
    if (newcomer->parent) xml_append_attribute(markup, "parent", newcomer->parent);
    if (arrival->name) xml_append_attribute(markup, "name", arrival->name);
    if (arrival->tags.size) xml_append_attribute(markup, "tags", arrival->tags.bytes);
    append_place(markup, newcomer->place);
    buffer_printf(markup, " id=\"%010" PRIx64 "\"%s", id >> 24, arrival->edits.count ? ">" : "/>");
    if (!arrival->edits.count) return;
    const PropertyEdit *end = &array_last(&arrival->edits) + 1;
    for (const PropertyEdit *edit = arrival->edits.items; edit < end;)
        edit = append_component(markup, edit, end, depth);
    buffer_printf(markup, "</%s>", element);
}

/* The ids are random, so that two people who add to one level do not give out the same. */
static void add_spawns(Job *job, const XmlNode *parent, const Arrivals *arrivals) {
    uint64_t time = (uint64_t)clock_calendar() ^ hash_integer((uint64_t)(clock_seconds() * 1e9));
    uint64_t id = time + job->editing->documents->done.count;
    array_each (arrival, arrivals) {
        id = hash_integer(id);
        buffer_truncate(&job->markup, 0);
        append_spawn(&job->markup, arrival, id, xml_is(parent, "Patch") ? 2 : 1);
        xml_text_add_child(job->text, parent, job->markup.bytes);
    }
}

static bool add_arrivals(Job *job, const Arrivals *arrivals) {
    const Level *level = job->editing->level;
    bool is_own =
        !level_takes_patch(job->content, level) && level->orientation == ORIENTATION_ORTHOGONAL;
    array_each (arrival, arrivals)
        is_own = is_own && (!level->tilesets || arrival_fits_object(job, arrival));
    const XmlNode *parent = NULL;
    if (!is_own)
        parent = job_open_level_patch(job, level_package(job->content, level));
    else if (job_open(job, level->files.items[0]->label))
        parent = xml_text_root(job->text);
    if (parent && xml_is(parent, "map")) return job_add_objects(job, arrivals);
    if (parent) add_spawns(job, parent, arrivals);
    return parent != NULL;
}

bool xml_edit_place(Editing *editing, const Newcomers *newcomers) {
    Job job = job_begin(editing, NULL);
    Arrivals arrivals = make_arrivals(&job, newcomers);
    bool added = add_arrivals(&job, &arrivals);
    free_arrivals(&arrivals);
    return job_finish(&job, added);
}
