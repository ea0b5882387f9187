/* Adds objects to a Tiled map. */
#include "editor/documents/value_parts.h"
#include "editor/documents/xml_edit_newcomers.h"

#include <string.h>

void gather_object_layers(const XmlNode *parent, XmlNodes *layers) {
    for (const XmlNode *node = parent->children; node; node = node->next) {
        if (xml_is(node, "objectgroup")) array_push(layers, node);
        if (xml_is(node, "group")) gather_object_layers(node, layers);
    }
}

static bool is_clone(const Job *job, const Arrival *arrival) {
    const CopiedObject *object = &arrival->newcomer->object;
    return object->node && object->map == job->editing->level->path;
}

bool arrival_fits_object(const Job *job, const Arrival *arrival) {
    bool fits = !arrival->newcomer->is_one_off;
    array_each (edit, &arrival->edits)
        if (edit->property) fits &= part_fits_attribute(&(Part){*edit->property, edit->value});
    return fits || is_clone(job, arrival);
}

/* ---- A point with properties ---- */

static void append_property(Buffer *markup, const PropertyEdit *edit) {
    Name component = edit->component->name;
    if (!edit->property) {
        if (edit->value.boolean)
            buffer_printf(markup, "<property name=\"%s\" type=\"class\" propertytype=\"%s\"/>",
                          component, component);
        else
            buffer_printf(markup, "<property name=\"%s.remove\" type=\"bool\" value=\"true\"/>",
                          component);
        return;
    }
    Buffer value = {0};
    const char *type = tiled_format(edit->property, edit->value, &value);
    buffer_printf(markup, "<property name=\"%s.%s\" type=\"%s\"", component, edit->property->name,
                  type);
    xml_append_attribute(markup, "value", buffer_text(&value));
    buffer_append_text(markup, "/>");
    buffer_free(&value);
}

static void append_point(Buffer *markup, const Arrival *arrival, double id, Point offset) {
    Point place = arrival->newcomer->place;
    buffer_printf(markup, "<object id=\"%.0f\"", id);
    if (arrival->name) xml_append_attribute(markup, "name", arrival->name);
    xml_append_attribute(markup, "type", arrival->newcomer->blueprint->type);
    append_place(markup, (Point){place.x - offset.x, place.y - offset.y});
    bool has_properties = arrival->tags.size || arrival->edits.count;
    buffer_append_text(markup, has_properties ? "><properties>" : ">");
    if (arrival->tags.size) {
        buffer_append_text(markup, "<property name=\"tags\"");
        xml_append_attribute(markup, "value", arrival->tags.bytes);
        buffer_append_text(markup, "/>");
    }
    array_each (edit, &arrival->edits)
        append_property(markup, edit);
    buffer_printf(markup, "%s<point/></object>", has_properties ? "</properties>" : "");
}

/* ---- A clone, with its shape, tile and template ---- */

typedef struct {
    Job *job;
    Arena arena;
    Map new_id_by_old;
} Cloning;

static void set_text(Cloning *cloning, XmlNode *node, const char *name, const char *value) {
    xml_set_attribute(&cloning->arena, node, names_intern(cloning->job->content->names, name),
                      value);
}

static void set_number(Cloning *cloning, XmlNode *node, const char *name, double number) {
    Buffer text = {0};
    append_rounded(&text, number);
    set_text(cloning, node, name, text.bytes);
    buffer_free(&text);
}

static uint64_t id_in(const XmlNode *node, const char *attribute) {
    return (uint64_t)clamp(number_in(node, attribute), 0, UINT32_MAX);
}

/* NULL unless Tiled's property of that name is a link. */
static const char *link_of(const Arrival *arrival, const char *name) {
    const char *dot = name ? strchr(name, '.') : NULL;
    array_each (edit, &arrival->edits)
        if (dot && edit->property && edit->property->type == PROPERTY_ACTOR &&
            text_starts_with(name, edit->component->name) &&
            names_alike(dot + 1, edit->property->name))
            return value_text(edit->value);
    return NULL;
}

static void relink(Cloning *cloning, const Arrival *arrival, XmlNode *node) {
    uint64_t old = has_text(node, "type", "object") ? id_in(node, "value") : 0;
    const MapSlot *copied = old ? map_find(&cloning->new_id_by_old, old) : NULL;
    const char *name = old ? NULL : link_of(arrival, xml_attribute(node, "name"));
    if (copied) set_number(cloning, node, "value", (double)copied->number);
    if (name && *name != '#') set_text(cloning, node, "value", name);
    for (XmlNode *child = node->children; child; child = child->next)
        relink(cloning, arrival, child);
}

static void append_clone(Cloning *cloning, const Arrival *arrival, double id) {
    const Newcomer *newcomer = arrival->newcomer;
    XmlNode *node = xml_copy(&cloning->arena, newcomer->object.node);
    set_number(cloning, node, "id", id);
    if (arrival->name) set_text(cloning, node, "name", arrival->name);
    set_number(cloning, node, "x",
               number_in(node, "x") + newcomer->place.x - newcomer->object.place.x);
    set_number(cloning, node, "y",
               number_in(node, "y") + newcomer->place.y - newcomer->object.place.y);
    for (XmlNode *child = node->children; child; child = child->next)
        relink(cloning, arrival, child);
    xml_append_element(&cloning->job->markup, node);
}

/* ---- Adding them ---- */

typedef struct {
    const XmlNode *group; /* the highest that has an object with a class, or else the highest */
    bool has_class;
    Point offset;
    double next_object, next_layer; /* ids that nothing has */
} Survey;

static void survey_layers(const XmlNode *parent, Point offset, Survey *survey) {
    for (const XmlNode *node = parent->children; node; node = node->next) {
        survey->next_layer = greater(survey->next_layer, number_in(node, "id") + 1);
        Point own = {offset.x + number_in(node, "offsetx"), offset.y + number_in(node, "offsety")};
        if (xml_is(node, "group")) survey_layers(node, own, survey);
        if (!xml_is(node, "objectgroup")) continue;
        bool has_class = false;
        for (const XmlNode *object = node->children; object; object = object->next) {
            survey->next_object = greater(survey->next_object, number_in(object, "id") + 1);
            has_class |= xml_attribute(object, "type") || xml_attribute(object, "class");
        }
        if (has_class || !survey->has_class)
            *survey = (Survey){node, has_class, own, survey->next_object, survey->next_layer};
    }
}

static Survey survey_map(const Job *job) {
    const XmlNode *map = xml_text_root(job->text);
    Survey survey = {.next_object = greater(number_in(map, "nextobjectid"), 1),
                     .next_layer = greater(number_in(map, "nextlayerid"), 1)};
    survey_layers(map, (Point){0}, &survey);
    return survey;
}

static bool add_layer(Job *job, double id) {
    const XmlNode *map = xml_text_root(job->text);
    buffer_printf(&job->markup, "<objectgroup id=\"%.0f\" name=\"Actors\">\n </objectgroup>", id);
    xml_text_add_child(job->text, map, job->markup.bytes);
    job_set_number(job, map, "nextlayerid", id + 1);
    return job_reopen(job);
}

bool job_add_objects(Job *job, const Arrivals *arrivals) {
    Survey survey = survey_map(job);
    if (!survey.group && !add_layer(job, survey.next_layer)) return false;
    if (!survey.group) survey = survey_map(job);
    XmlNodes layers = {0};
    gather_object_layers(xml_text_root(job->text), &layers);
    Cloning cloning = {job};
    for (size_t i = 0; i < arrivals->count; i++) {
        const XmlNode *old = arrivals->items[i].newcomer->object.node;
        uint64_t id = old ? id_in(old, "id") : 0;
        if (id) map_insert(&cloning.new_id_by_old, id)->number = (uint64_t)survey.next_object + i;
    }
    array_each (arrival, arrivals) {
        size_t layer = arrival->newcomer->object.layer;
        bool clones = is_clone(job, arrival) && layer < layers.count;
        buffer_truncate(&job->markup, 0);
        if (clones)
            append_clone(&cloning, arrival, survey.next_object++);
        else
            append_point(&job->markup, arrival, survey.next_object++, survey.offset);
        xml_text_add_child(job->text, clones ? layers.items[layer] : survey.group,
                           job->markup.bytes);
    }
    job_set_number(job, xml_text_root(job->text), "nextobjectid", survey.next_object);
    arena_free(&cloning.arena);
    map_free(&cloning.new_id_by_old);
    array_free(&layers);
    return true;
}
