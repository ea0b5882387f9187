/* Finds the element that places an actor, to move, remove, name, copy or give a value. */
#include "editor/documents/xml_edit_newcomers.h"
#include "levels/xml/xml_level.h"

#include <math.h>
#include <string.h>

/* ---- Finding it ---- */

static bool could_place(const XmlNode *node, const Placement *placement) {
    if (xml_is(node, "object"))
        return !xml_attribute(node, "id") || number_in(node, "id") == (double)placement->key;
    if (placement->symbol)
        return xml_is(node, "Key") && has_text(node, "char", (char[]){placement->symbol, '\0'});
    return xml_level_is_spawn(node);
}

static void gather_placers(Job *job, const XmlNode *parent) {
    for (const XmlNode *node = parent->children; node; node = node->next) {
        if (xml_is(node, "object") || xml_is(node, "Key") || xml_level_is_spawn(node))
            array_push(&job->placers, node);
        else if (!xml_is(node, "tileset")) /* a tile's collision shapes are objects too */
            gather_placers(job, node);
    }
}

static size_t first_placer_on(Job *job, int line) {
    if (!job->placers.count) gather_placers(job, xml_text_root(job->text));
    size_t low = 0;
    for (size_t high = job->placers.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (job->placers.items[middle]->source.line < line)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Among those of its line. Unless there are `expected` of them, a patch has removed some. */
static size_t rank_on_line(const Job *job, const Placement *placement, size_t expected) {
    size_t before = 0;
    size_t count = 0;
    array_each (other, &job->editing->level->placements) {
        if (other == placement) before = count;
        count += other->symbol == placement->symbol &&
                 other->source.line == placement->source.line &&
                 other->source.file == placement->source.file;
    }
    return count == expected && !placement->symbol ? before : SIZE_MAX;
}

/* NULL where it takes a patch, as when the character that places the actor is a tile too. */
static const XmlNode *find_element(Job *job, const Placement *placement) {
    ARRAY(const XmlNode *) found = {0};
    int line = placement->source.line;
    for (size_t i = first_placer_on(job, line);
         i < job->placers.count && job->placers.items[i]->source.line == line; i++)
        if (could_place(job->placers.items[i], placement))
            array_push(&found, job->placers.items[i]);
    size_t rank = found.count > 1 ? rank_on_line(job, placement, found.count) : 0;
    const XmlNode *node = rank < found.count ? found.items[rank] : NULL;
    array_free(&found);
    bool is_tile = node && xml_is(node, "Key") &&
                   (xml_attribute(node, "frame") || xml_attribute(node, "collision"));
    return is_tile ? NULL : node;
}

static const Package *package_for(const Job *job, const Placement *placement) {
    const Package *package =
        later_package(edited_package(job->content), package_of(job, placement->source.file));
    const PlacementDetails *details = placement->details;
    for (size_t i = 0; details && i < details->change_count; i++)
        package = later_package(package, package_of(job, details->changes[i]->source.file));
    return package;
}

/* Whether it is another package's, or a <Change> has the last word. */
static bool takes_patch(const Job *job, const Placement *placement) {
    Name file = placement->source.file;
    return package_for(job, placement) != package_of(job, file) || text_ends_with(file, ".wwd") ||
           (placement->details && placement->details->change_count);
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

static void append_spawn(Buffer *markup, const XmlNode *key, const Placement *placement,
                         Point place) {
    static const char *const COPIED[] = {"align", "name", "tags"};
    buffer_append_text(markup, "<Spawn");
    xml_append_attribute(markup, "type", placement->type);
    append_place(markup, (Point){place.x, place.y + placement->lift});
    for (size_t i = 0; i < COUNT_OF(COPIED); i++)
        if (xml_attribute(key, COPIED[i]))
            xml_append_attribute(markup, COPIED[i], xml_attribute(key, COPIED[i]));
    buffer_append_text(markup, key->children ? ">" : "/>");
    for (const XmlNode *child = key->children; child; child = child->next)
        xml_append_element(markup, child);
    if (key->children) buffer_append_text(markup, "</Spawn>");
}

/* A <Key> speaks for every use of its character, so this use becomes the level's last <Spawn>. */
static bool turn_into_spawn(Job *job, const XmlNode *key, const Placement *placement, Point place) {
    buffer_truncate(&job->markup, 0);
    append_spawn(&job->markup, key, placement, place);
    xml_text_add_child(job->text, xml_text_root(job->text), job->markup.bytes);
    return erase_character(job, placement);
}

/* ---- Changing it ---- */

/* A <Spawn>, <Actor>, <Change> or object that speaks for this actor alone. */
static const XmlNode *open_own_element(Job *job, const Placement *placement) {
    bool is_own = !takes_patch(job, placement);
    if (is_own && !job_open(job, placement->source.file)) return NULL;
    const XmlNode *node = is_own ? find_element(job, placement) : NULL;
    /* Tiled's lists are too new for most of its users' copies, which would drop them. */
    if (!node || (xml_is(node, "object") && job->edit && !job_fits_attribute(job))) {
        job_close(job);
        return job_open_change(job, package_for(job, placement), placement);
    }
    if (!xml_is(node, "Key")) return node;
    bool turned = turn_into_spawn(job, node, placement, (Point){placement->x, placement->y});
    return turned && job_reopen(job) ? xml_text_root(job->text)->last_child : NULL;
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

bool xml_edit_placement(Editing *editing, const Placement *placement, const PropertyEdit *edit) {
    Job job = job_begin(editing, edit);
    const XmlNode *node = open_own_element(&job, placement);
    return job_finish(&job, node && (xml_is(node, "object") ? job_write_in_object(&job, node)
                                                            : job_write_in_actor(&job, node)));
}

bool xml_edit_name(Editing *editing, const Placement *placement, Name name) {
    Job job = job_begin(editing, NULL);
    const XmlNode *node = open_own_element(&job, placement);
    if (node) xml_text_set_attribute(job.text, node, "name", name);
    return job_finish(&job, node && (!xml_is(node, "Change") ||
                                     job_refuse(&job, "that actor needs a name of its own, and a "
                                                      "patch cannot give it one")));
}

void xml_edit_copy_objects(Editing *editing, const Placement *const *placements, Arena *arena,
                           Newcomers *copies) {
    const Level *level = editing->level;
    Job job = job_begin(editing, NULL);
    bool is_map = level->path && strcmp(level->format, "tmx") == 0 &&
                  !level_takes_patch(job.content, level) &&
                  job_open(&job, level->files.items[0]->label);
    XmlNodes layers = {0};
    if (is_map) gather_object_layers(xml_text_root(job.text), &layers);
    for (size_t i = 0; is_map && i < copies->count; i++) {
        const Placement *placement = placements[i];
        if (!placement || placement->source.file != job.label || takes_patch(&job, placement))
            continue;
        const XmlNode *node = find_element(&job, placement);
        size_t layer = layers.count;
        while (node && layer > 1 && layers.items[layer - 1]->source.line > node->source.line)
            layer--;
        Newcomer *copy = &copies->items[i];
        if (node)
            copy->object =
                (CopiedObject){xml_copy(arena, node), level->path, layer - 1, copy->place};
    }
    array_free(&layers);
    job_finish(&job, false);
}

/* ---- Moving and removing many ---- */

typedef enum { GROUP_MOVE, GROUP_REMOVE } GroupEdit;

static bool edit_element(Job *job, const XmlNode *node, Placing placing, GroupEdit edit) {
    if (xml_is(node, "Key"))
        return edit == GROUP_REMOVE ? erase_character(job, placing.placement)
                                    : turn_into_spawn(job, node, placing.placement, placing.place);
    if (edit == GROUP_REMOVE)
        xml_text_remove(job->text, node);
    else
        move_element(job, node, placing.placement, placing.place);
    return true;
}

/* Takes out of `left` those in the first one's file, and gives `patched` any that it cannot find.
 */
static bool edit_one_file(Editing *editing, Placings *left, Placings *patched, GroupEdit edit) {
    Job job = job_begin(editing, NULL);
    Name file = left->items[0].placement->source.file;
    bool fine = job_open(&job, file);
    size_t kept = 0;
    for (const Placing *each = left->items; fine && each < left->items + left->count; each++) {
        bool is_here = each->placement->source.file == file;
        const XmlNode *node = is_here ? find_element(&job, each->placement) : NULL;
        if (node)
            fine = edit_element(&job, node, *each, edit);
        else if (is_here)
            array_push(patched, *each);
        else
            left->items[kept++] = *each;
    }
    left->count = kept;
    return job_finish(&job, fine);
}

/* Takes out of `left` those that go to the first one's package. */
static bool edit_one_patch(Editing *editing, Placings *left, GroupEdit edit) {
    Job job = job_begin(editing, NULL);
    const Package *package = package_for(&job, left->items[0].placement);
    const XmlNode *patch = job_open_level_patch(&job, package);
    size_t kept = 0;
    for (const Placing *each = left->items; patch && each < left->items + left->count; each++) {
        if (package_for(&job, each->placement) != package)
            left->items[kept++] = *each;
        else if (edit == GROUP_REMOVE)
            job_patch_removal(&job, patch, each->placement);
        else
            job_patch_position(&job, patch, each->placement, each->place);
    }
    left->count = kept;
    return job_finish(&job, patch != NULL);
}

static int compare_placings(const void *a, const void *b) {
    const Placement *left = ((const Placing *)a)->placement;
    const Placement *right = ((const Placing *)b)->placement;
    return (left > right) - (left < right);
}

static bool edit_group(Editing *editing, Placings *placings, GroupEdit edit) {
    Job job = job_begin(editing, NULL);
    Placings own = {0};
    Placings patched = {0};
    array_sort(placings, compare_placings);
    array_each (each, placings) {
        Placings *kind = takes_patch(&job, each->placement) ? &patched : &own;
        array_push(kind, *each);
    }
    bool fine = true;
    while (fine && own.count)
        fine = edit_one_file(editing, &own, &patched, edit);
    while (fine && patched.count)
        fine = edit_one_patch(editing, &patched, edit);
    array_free(&own);
    array_free(&patched);
    return fine;
}

bool xml_edit_positions(Editing *editing, Placings *placings) {
    return edit_group(editing, placings, GROUP_MOVE);
}

bool xml_edit_removals(Editing *editing, Placings *placings) {
    return edit_group(editing, placings, GROUP_REMOVE);
}
