/* Finds the element that placed an actor, and moves it or gives it a value. */
#include "editor/documents/xml_edit_job.h"

#include <math.h>
#include <string.h>

static double number_in(const XmlNode *node, const char *name) {
    const char *text = xml_attribute(node, name);
    return text ? strtod(text, NULL) : 0;
}

static double rounded(double pixels) {
    return round(pixels * 1e4) / 1e4;
}

static bool has_text(const XmlNode *node, const char *name, const char *text) {
    const char *own = xml_attribute(node, name);
    return own && text ? strcmp(own, text) == 0 : own == text;
}

/* How surely an element is the one that was placed; zero if it is not. */
static int likeness(const XmlNode *node, const Placement *placement) {
    bool same_line = node->source.line == placement->source.line;
    if (xml_is(node, "object"))
        return xml_attribute(node, "id") ? number_in(node, "id") == (double)placement->key
                                         : same_line;
    if (placement->symbol)
        return xml_is(node, "Key") && same_line &&
               has_text(node, "char", (char[]){placement->symbol, '\0'});
    if (!xml_is(node, "Spawn") && !xml_is(node, "Actor")) return 0;
    if (!has_text(node, "name", placement_name(placement))) return 0;
    if (xml_attribute(node, "type") && !has_text(node, "type", placement->type)) return 0;
    bool same_y = number_in(node, "y") == placement->y || xml_attribute(node, "align");
    bool same_place = number_in(node, "x") == placement->x && same_y;
    return 4 * same_place + 2 * same_line + (placement_name(placement) != NULL);
}

static const XmlNode *most_alike(const XmlNode *node, const Placement *placement) {
    const XmlNode *best = likeness(node, placement) ? node : NULL;
    for (const XmlNode *child = node->children; child; child = child->next) {
        /* A tile's collision shapes are objects too, with ids of their own. */
        const XmlNode *found = xml_is(child, "tileset") ? NULL : most_alike(child, placement);
        if (found && (!best || likeness(found, placement) > likeness(best, placement)))
            best = found;
    }
    return best;
}

static const XmlNode *find_tiles(const XmlNode *level, uint32_t number) {
    for (const XmlNode *node = level->children; node; node = node->next)
        if (xml_is(node, "Tiles") && --number == 0) return node;
    return NULL;
}

static void append_spawn(Buffer *markup, const XmlNode *key, const Placement *placement) {
    static const char *const COPIED[] = {"align", "name", "tags"};
    buffer_append_text(markup, "<Spawn");
    xml_append_attribute(markup, "type", placement->type);
    buffer_append_text(markup, " x=\"");
    buffer_append_number(markup, rounded(placement->x));
    buffer_append_text(markup, "\" y=\"");
    buffer_append_number(markup, rounded(placement->y + placement->lift));
    buffer_append_text(markup, "\"");
    for (size_t i = 0; i < COUNT_OF(COPIED); i++)
        if (xml_attribute(key, COPIED[i]))
            xml_append_attribute(markup, COPIED[i], xml_attribute(key, COPIED[i]));
    buffer_append_text(markup, key->children ? ">" : "/>");
    for (const XmlNode *child = key->children; child; child = child->next)
        xml_append_element(markup, child);
    if (key->children) buffer_append_text(markup, "</Spawn>");
}

/* A <Key> speaks for every use of its character, so this use becomes the level's last <Spawn>. */
static bool turn_into_spawn(Job *job, const XmlNode *key, const Placement *placement) {
    if (xml_attribute(key, "frame") || xml_attribute(key, "collision"))
        return job_refuse(job, "the character that places this actor is a tile too; give the "
                               "actor a <Spawn> of its own");
    const XmlNode *level = xml_text_root(job->text);
    const XmlNode *tiles = find_tiles(level, placement->tiles);
    if (!tiles || !xml_text_set_character(job->text, tiles, placement->symbol, placement->use, '.'))
        return job_refuse(job, "the character that places this actor cannot be found");
    Buffer markup = {0};
    append_spawn(&markup, key, placement);
    xml_text_add_child(job->text, level, markup.bytes);
    buffer_free(&markup);
    return job_reopen(job);
}

static const XmlNode *open_placement(Job *job, const Placement *placement) {
    if (!job_open(job, placement->source.file)) return NULL;
    const XmlNode *node = most_alike(xml_text_root(job->text), placement);
    if (!node) job_refuse(job, "it no longer places this actor");
    if (!node || !xml_is(node, "Key")) return node;
    return turn_into_spawn(job, node, placement) ? xml_text_root(job->text)->last_child : NULL;
}

static void shift(Job *job, const XmlNode *node, const char *name, double distance, bool is_given) {
    if (distance == 0 && is_given) return;
    Buffer text = {0};
    buffer_append_number(&text, rounded(number_in(node, name) + distance));
    xml_text_set_attribute(job->text, node, name, text.bytes);
    buffer_free(&text);
}

/* Files give corners, feet or centres, in shifted layers, so only the distance carries over. */
static bool move(Job *job, const Placement *placement, const double *x, const double *y) {
    const XmlNode *node = open_placement(job, placement);
    if (!node) return false;
    const XmlNode *map = xml_text_root(job->text);
    double across = x ? *x - placement->x : 0;
    double down = y ? *y - placement->y : 0;
    if (xml_is(node, "Spawn") || xml_is(node, "Actor")) {
        across = x ? *x - number_in(node, "x") : 0;
        if (y && !has_text(node, "align", "floor")) down = *y - number_in(node, "y");
    } else if (has_text(map, "orientation", "isometric") && number_in(map, "tilewidth") > 0) {
        double skew = across * number_in(map, "tileheight") / number_in(map, "tilewidth");
        across = down + skew;
        down -= skew;
    }
    shift(job, node, "x", across, !x || placement->has_x);
    shift(job, node, "y", down, !y || placement->has_y);
    return true;
}

bool xml_edit_position(Content *content, const Placement *placement, double x, double y,
                       Source *written, Buffer *why) {
    Job job = {content, .why = why};
    return job_finish(&job, move(&job, placement, &x, &y), written);
}

static bool edit_placement(Job *job, const Placement *placement) {
    const PropertyEdit *edit = job->edit;
    bool is_position = names_alike(edit->component->name, "Position");
    double number = value_as_number(edit->value);
    if (is_position && names_alike(edit->property->name, "x"))
        return move(job, placement, &number, NULL);
    if (is_position && names_alike(edit->property->name, "y"))
        return move(job, placement, NULL, &number);
    const XmlNode *node = open_placement(job, placement);
    return node && (xml_is(node, "object") ? job_write_in_object(job, node)
                                           : job_write_in_actor(job, node));
}

bool xml_edit_placement(Content *content, const Placement *placement, const PropertyEdit *edit,
                        Source *written, Buffer *why) {
    Job job = {content, edit, .why = why};
    return job_finish(&job, job_format_value(&job) && edit_placement(&job, placement), written);
}
