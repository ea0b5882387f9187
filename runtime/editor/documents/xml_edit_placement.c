/* Adds the element that places an actor, or finds it to move, remove or give a value. */
#include "base/hash.h"
#include "editor/documents/xml_edit_job.h"
#include "platform/platform.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* ---- Finding it ---- */

static bool could_place(const XmlNode *node, const Placement *placement) {
    if (node->source.line != placement->source.line) return false;
    if (xml_is(node, "object"))
        return !xml_attribute(node, "id") || number_in(node, "id") == (double)placement->key;
    if (placement->symbol)
        return xml_is(node, "Key") && has_text(node, "char", (char[]){placement->symbol, '\0'});
    return xml_is(node, "Spawn") || xml_is(node, "Actor");
}

typedef ARRAY(const XmlNode *) Nodes;

static void gather_candidates(const XmlNode *node, const Placement *placement, Nodes *found) {
    if (could_place(node, placement)) array_push(found, node);
    /* A tile's collision shapes are objects too, with ids of their own. */
    for (const XmlNode *child = node->children; child; child = child->next)
        if (!xml_is(child, "tileset")) gather_candidates(child, placement, found);
}

/* Several on one line are told apart by their order, unless a patch has removed some. */
static const XmlNode *find_element(const Job *job, const Placement *placement) {
    Nodes found = {0};
    gather_candidates(xml_text_root(job->text), placement, &found);
    size_t before = 0;
    size_t count = 0;
    array_each (other, &job->editing->level->placements) {
        if (other == placement) before = count;
        count += other->symbol == placement->symbol &&
                 other->source.line == placement->source.line &&
                 other->source.file == placement->source.file;
    }
    const XmlNode *node = NULL;
    if (found.count == 1)
        node = found.items[0];
    else if (found.count && found.count == count && !placement->symbol)
        node = found.items[before];
    array_free(&found);
    return node;
}

static const Package *package_for(const Job *job, const Placement *placement) {
    const Package *package =
        later_package(edited_package(job->content), package_of(job, placement->source.file));
    const PlacementDetails *details = placement->details;
    for (size_t i = 0; details && i < details->change_count; i++)
        package = later_package(package, package_of(job, details->changes[i]->source.file));
    return package;
}

/* NULL, without a cause, where it takes a patch: the element is another package's, a <Change> has
 * the last word, or the character that places the actor is a tile too. */
static const XmlNode *open_element(Job *job, const Placement *placement) {
    Name file = placement->source.file;
    if (package_for(job, placement) != package_of(job, file) || text_ends_with(file, ".wwd") ||
        (placement->details && placement->details->change_count) || !job_open(job, file))
        return NULL;
    const XmlNode *node = find_element(job, placement);
    if (node && !(xml_is(node, "Key") &&
                  (xml_attribute(node, "frame") || xml_attribute(node, "collision"))))
        return node;
    job_close(job);
    return NULL;
}

/* ---- Characters ---- */

static bool erase_character(Job *job, const Placement *placement) {
    const XmlNode *tiles = xml_text_root(job->text)->children;
    for (uint32_t number = 0; tiles; tiles = tiles->next)
        if (xml_is(tiles, "Tiles") && ++number == placement->tiles) break;
    const char *letter = tiles ? strchr(tiles->text, placement->symbol) : NULL;
    for (uint32_t use = 1; letter && use < placement->use; use++)
        letter = strchr(letter + 1, placement->symbol);
    return (letter && xml_text_replace(job->text, tiles, (Span){letter, 1}, ".")) ||
           job_refuse(job, "the character that places this actor cannot be found");
}

static void append_spawn(Buffer *markup, const XmlNode *key, const Placement *placement) {
    static const char *const COPIED[] = {"align", "name", "tags"};
    buffer_append_text(markup, "<Spawn");
    xml_append_attribute(markup, "type", placement->type);
    append_place(markup, (Point){placement->x, placement->y + placement->lift});
    for (size_t i = 0; i < COUNT_OF(COPIED); i++)
        if (xml_attribute(key, COPIED[i]))
            xml_append_attribute(markup, COPIED[i], xml_attribute(key, COPIED[i]));
    buffer_append_text(markup, key->children ? ">" : "/>");
    for (const XmlNode *child = key->children; child; child = child->next)
        xml_append_element(markup, child);
    if (key->children) buffer_append_text(markup, "</Spawn>");
}

/* A <Key> speaks for every use of its character, so this use becomes the level's last <Spawn>. */
static const XmlNode *turn_into_spawn(Job *job, const XmlNode *key, const Placement *placement) {
    if (!erase_character(job, placement)) return NULL;
    append_spawn(&job->markup, key, placement);
    xml_text_add_child(job->text, xml_text_root(job->text), job->markup.bytes);
    return job_reopen(job) ? xml_text_root(job->text)->last_child : NULL;
}

/* ---- Changing it ---- */

/* A <Spawn>, <Actor>, <Change> or object that speaks for this actor alone. */
static const XmlNode *open_own_element(Job *job, const Placement *placement) {
    const XmlNode *node = open_element(job, placement);
    if (node) return xml_is(node, "Key") ? turn_into_spawn(job, node, placement) : node;
    if (job->editing->why->size) return NULL;
    return job_open_change(job, package_for(job, placement), placement);
}

static void move_by_change(Job *job, const XmlNode *change, Point place) {
    const XmlNode *position = xml_child(change, "Position");
    if (position) {
        job_set_number(job, position, "x", place.x);
        job_set_number(job, position, "y", place.y);
        return;
    }
    buffer_truncate(&job->markup, 0);
    buffer_append_text(&job->markup, "<Position");
    append_place(&job->markup, place);
    buffer_append_text(&job->markup, "/>");
    xml_text_add_child(job->text, change, job->markup.bytes);
}

/* Files give corners, feet or centres, in shifted layers, so only the distance carries over. */
static void move_element(Job *job, const XmlNode *node, const Placement *placement, Point place) {
    const XmlNode *map = xml_text_root(job->text);
    double across = place.x - placement->x;
    double down = place.y - placement->y;
    if (has_text(map, "orientation", "isometric") && number_in(map, "tilewidth") > 0) {
        double skew = across * number_in(map, "tileheight") / number_in(map, "tilewidth");
        across = down + skew;
        down -= skew;
    }
    if (across != 0 || !placement->has_x)
        job_set_number(job, node, "x", number_in(node, "x") + across);
    if (down != 0 || !placement->has_y) job_set_number(job, node, "y", number_in(node, "y") + down);
}

bool xml_edit_position(Editing *editing, const Placement *placement, Point place) {
    Job job = job_begin(editing, NULL);
    const XmlNode *node = open_own_element(&job, placement);
    if (node && xml_is(node, "Change"))
        move_by_change(&job, node, place);
    else if (node)
        move_element(&job, node, placement, place);
    return job_finish(&job, node != NULL);
}

bool xml_edit_placement(Editing *editing, const Placement *placement, const PropertyEdit *edit) {
    Job job = job_begin(editing, edit);
    const XmlNode *node = job_format_value(&job) ? open_own_element(&job, placement) : NULL;
    return job_finish(&job, node && (xml_is(node, "object") ? job_write_in_object(&job, node)
                                                            : job_write_in_actor(&job, node)));
}

static bool remove_placement(Job *job, const Placement *placement) {
    const XmlNode *node = open_element(job, placement);
    if (node && xml_is(node, "Key")) return erase_character(job, placement);
    if (node) xml_text_remove(job->text, node);
    return node || (!job->editing->why->size &&
                    job_patch_removal(job, package_for(job, placement), placement));
}

bool xml_edit_remove(Editing *editing, const Placement *placement) {
    Job job = job_begin(editing, NULL);
    return job_finish(&job, remove_placement(&job, placement));
}

/* ---- A new one ---- */

/* The id is random, so that two people who add to one level do not give out the same. */
static bool add_spawn(Job *job, const XmlNode *parent, Name type, Point place) {
    uint64_t time = (uint64_t)clock_calendar() ^ hash_integer((uint64_t)(clock_seconds() * 1e9));
    uint64_t id = hash_integer(time + job->editing->documents->done.count);
    buffer_append_text(&job->markup, "<Spawn");
    xml_append_attribute(&job->markup, "type", type);
    append_place(&job->markup, place);
    buffer_printf(&job->markup, " id=\"%010" PRIx64 "\"/>", id >> 24);
    xml_text_add_child(job->text, parent, job->markup.bytes);
    return true;
}

static bool add_placement(Job *job, Name type, Point place) {
    const Level *level = job->editing->level;
    bool is_own = !level_takes_patch(job->content, level);
    const Package *package = level_package(job->content, level);
    if (!is_own || level->orientation != ORIENTATION_ORTHOGONAL) {
        const XmlNode *patch = job_open_level_patch(job, package);
        return patch && add_spawn(job, patch, type, place);
    }
    if (!job_open(job, level->files.items[0]->label)) return false;
    const XmlNode *root = xml_text_root(job->text);
    return xml_is(root, "map") ? job_add_object(job, type, place)
                               : add_spawn(job, root, type, place);
}

bool xml_edit_place(Editing *editing, Name type, Point place) {
    Job job = job_begin(editing, NULL);
    return job_finish(&job, add_placement(&job, type, place));
}
