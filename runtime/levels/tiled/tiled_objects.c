/* Objects: their templates, their outlines and what they show. */
#include "levels/tiled/tiled.h"

#include <limits.h>
#include <math.h>
#include <string.h>

enum { ALIGNED_BOTTOM_LEFT = 7, ALIGNED_BOTTOM = 8 };

typedef struct {
    Scope scope;
    const XmlNode *object; /* NULL if it is broken */
} Template;

static const Template *open_template(Tiled *tiled, const File *file) {
    Template *template = map_get(&tiled->template_by_file, map_key(file));
    if (template) return template;
    Reading *reading = tiled->reading;
    template = arena_zeroed(&reading->scratch, 1, sizeof *template);
    map_put(&tiled->template_by_file, map_key(file), template);
    const XmlNode *root = reading_parse_root(reading, file, "template");
    if (!root) return template;
    *template = (Template){tiled_read_tilesets(tiled, file, root), xml_child(root, "object")};
    if (!template->object)
        report_error(reading->diagnostics, root->source, "the template has no <object>");
    return template;
}

static bool can_extend(Tiled *tiled, const Lineage *lineage, const Template *template) {
    Diagnostics *diagnostics = tiled->reading->diagnostics;
    Source source = lineage->nodes[lineage->count - 1]->source;
    for (size_t i = 0; i < lineage->count; i++) {
        if (lineage->nodes[i] != template->object) continue;
        report_error(diagnostics, source, "a cycle of templates leads back to '%s'",
                     template->scope.file->label);
        return false;
    }
    if (lineage->count < TEMPLATE_MAX_DEPTH) return template->object;
    report_error(diagnostics, source, "templates are nested more than %d deep",
                 TEMPLATE_MAX_DEPTH - 1);
    return false;
}

Lineage tiled_lineage(Tiled *tiled, const Scope *scope, const XmlNode *node) {
    Lineage lineage = {{node}, {scope}, 1};
    while (xml_attribute(node, "template")) {
        const File *file = tiled_find_file(tiled, scope->file, node, "template", "template");
        if (!file) break;
        const Template *template = open_template(tiled, file);
        if (!can_extend(tiled, &lineage, template)) break;
        node = lineage.nodes[lineage.count] = template->object;
        scope = lineage.scopes[lineage.count++] = &template->scope;
    }
    return lineage;
}

static size_t giver_index(const Lineage *lineage, const char *attribute) {
    size_t index = 0;
    while (index + 1 < lineage->count && !xml_attribute(lineage->nodes[index], attribute))
        index++;
    return index;
}

const XmlNode *lineage_giver(const Lineage *lineage, const char *attribute) {
    return lineage->nodes[giver_index(lineage, attribute)];
}

static double number_of(Tiled *tiled, const Lineage *lineage, const char *name, double otherwise) {
    return read_number(tiled->reading, lineage_giver(lineage, name), name, otherwise);
}

/* The element that says what shape it is; NULL for a rectangle or a tile. */
static const XmlNode *shape_of(const Lineage *lineage) {
    const char *const *shapes =
        NAME_LIST("point", "ellipse", "capsule", "polygon", "polyline", "text");
    for (size_t i = 0; i < lineage->count; i++)
        for (const XmlNode *child = lineage->nodes[i]->children; child; child = child->next)
            for (size_t j = 0; shapes[j]; j++)
                if (xml_is(child, shapes[j])) return child;
    return NULL;
}

static bool read_point(const char **text, Point *point) {
    char *end = NULL;
    point->x = strtod(*text, &end);
    if (end == *text || *end != ',') return false;
    *text = end + 1;
    point->y = strtod(*text, &end);
    bool found = end != *text;
    *text = end + strspn(end, " ");
    return found && fabs(point->x) <= COORDINATE_LIMIT && fabs(point->y) <= COORDINATE_LIMIT;
}

static bool read_points(Tiled *tiled, const XmlNode *shape, Points *outline) {
    const char *text = xml_attribute(shape, "points");
    while (text && *text && tiled_spend(tiled, 4 * sizeof(Point))) {
        Point point;
        if (!read_point(&text, &point)) {
            report_error(tiled->reading->diagnostics, shape->source,
                         "'points' must be pairs of numbers, such as \"0,0 64,-32\"");
            outline->count = 0;
            break;
        }
        array_push(outline, point);
    }
    return outline->count > 0;
}

/* From the object's own position. */
static Figure local_outline(Tiled *tiled, const Lineage *lineage, Points *outline) {
    const XmlNode *shape = shape_of(lineage);
    bool is_line = shape && xml_is(shape, "polyline");
    if ((is_line || (shape && xml_is(shape, "polygon"))) && read_points(tiled, shape, outline))
        return is_line ? FIGURE_LINE : FIGURE_POLYGON;
    Box box = {0, 0, number_of(tiled, lineage, "width", 0), number_of(tiled, lineage, "height", 0)};
    if ((shape && xml_is(shape, "point")) || (box.right == 0 && box.bottom == 0)) {
        array_push(outline, {0, 0});
        return FIGURE_POINT;
    }
    if (!shape || xml_is(shape, "text")) {
        outline_box(box, outline);
        return FIGURE_BOX;
    }
    Point radius = {box.right / 2, box.bottom / 2};
    if (xml_is(shape, "capsule")) radius.x = radius.y = lesser(radius.x, radius.y);
    outline_rounded(box, radius.x, radius.y, outline);
    return FIGURE_ROUNDED;
}

static Point position_of(Tiled *tiled, const Lineage *lineage) {
    return (Point){number_of(tiled, lineage, "x", 0), number_of(tiled, lineage, "y", 0)};
}

static Point point_from(Point origin, Point offset, double angle) {
    Point turned = point_turned(offset, angle);
    return (Point){origin.x + turned.x, origin.y + turned.y};
}

Figure tiled_outline(Tiled *tiled, const Lineage *lineage, const Projection *projection,
                     Points *outline) {
    outline->count = 0;
    Figure figure = local_outline(tiled, lineage, outline);
    Point position = position_of(tiled, lineage);
    Point origin = projection_point(projection, position);
    double angle = number_of(tiled, lineage, "rotation", 0);
    array_each (point, outline) {
        Point placed = projection_point(projection, point_from(position, *point, 0));
        *point = point_from(origin, (Point){placed.x - origin.x, placed.y - origin.y}, angle);
    }
    return figure;
}

/* Centres it on a point that is given in its own turned frame. */
static void centre_at(Tiled *tiled, TiledObject *object, Point offset) {
    Point origin = projection_point(&tiled->projection, position_of(tiled, &object->lineage));
    Point centre = point_from(origin, offset, object->shown.angle);
    object->shown.x = centre.x;
    object->shown.y = centre.y;
}

static void show_tile(Tiled *tiled, TiledObject *object) {
    LayerObject *shown = &object->shown;
    const TileArt *art = &tiled->reading->level->arts.items[cell_art(shown->cell)];
    const Tileset *tileset = tiled->origins.items[cell_art(shown->cell)].tileset;
    Point own = art->frame.file ? (Point){art->frame.width, art->frame.height}
                                : (Point){art->width, art->height};
    Point size = {number_of(tiled, &object->lineage, "width", 0),
                  number_of(tiled, &object->lineage, "height", 0)};
    size = (Point){size.x > 0 ? size.x : own.x, size.y > 0 ? size.y : own.y};
    int alignment = tiled->projection.orientation == ORIENTATION_ISOMETRIC ? ALIGNED_BOTTOM
                                                                           : ALIGNED_BOTTOM_LEFT;
    if (tileset && tileset->alignment) alignment = tileset->alignment;
    int across = (alignment - 1) % 3;
    int down = (alignment - 1) / 3;
    Point centre = {size.x * (1 - across) / 2, size.y * (1 - down) / 2};
    Point scale = {size.x / own.x, size.y / own.y};
    if (tileset && tileset->keeps_aspect) scale.x = scale.y = lesser(scale.x, scale.y);
    if (tileset) {
        centre.x += tileset->sheet.offset_x * scale.x;
        centre.y += tileset->sheet.offset_y * scale.y;
    }
    shown->width = (float)(own.x * scale.x);
    shown->height = (float)(own.y * scale.y);
    bool diagonal = shown->cell & CELL_FLIP_DIAGONAL;
    double swapped = diagonal ? (size.y - size.x) / 2 : 0;
    centre_at(tiled, object, (Point){centre.x + swapped, centre.y + swapped});
    if (diagonal) shown->angle += 90;
    shown->cell = cell_without_diagonal(shown->cell);
    object->figure = FIGURE_BOX;
}

static void show_text(Tiled *tiled, TiledObject *object, const XmlNode *node) {
    Reading *reading = tiled->reading;
    if (!tiled_spend(tiled, strlen(node->text))) return;
    int across =
        read_choice(reading, node, "halign", NAME_LIST("left", "center", "right", "justify"), 0);
    ObjectText text = {
        .text = arena_copy_text(&reading->level->arena, node->text),
        .size = read_within(reading, node, "pixelsize", 16, 1, 1000),
        .color = tiled_color(tiled, node->source, xml_attribute(node, "color"), 0x000000ff),
        .horizontal = across > ALIGN_END ? ALIGN_START : across,
        .vertical = read_choice(reading, node, "valign", NAME_LIST("top", "center", "bottom"), 0),
        .wrap = read_flag(reading, node, "wrap", false),
    };
    LayerObject *shown = &object->shown;
    shown->text = arena_copy(&reading->level->arena, &text, sizeof text);
    shown->width = (float)fabs(number_of(tiled, &object->lineage, "width", 0));
    shown->height = (float)fabs(number_of(tiled, &object->lineage, "height", 0));
    centre_at(tiled, object, (Point){shown->width / 2, shown->height / 2});
    object->figure = FIGURE_BOX;
}

static void show_outline(Tiled *tiled, TiledObject *object, Points *outline) {
    LayerObject *shown = &object->shown;
    object->figure = tiled_outline(tiled, &object->lineage, &tiled->projection, outline);
    Box box = box_of_points(outline->items, outline->count);
    Point centre = {(box.left + box.right) / 2, (box.top + box.bottom) / 2};
    shown->editor_only = true;
    shown->open = object->figure == FIGURE_LINE;
    if (shown->open) centre = outline->items[0];
    shown->x = centre.x;
    shown->y = centre.y;
    shown->width = shown->open ? 0 : (float)(box.right - box.left);
    shown->height = shown->open ? 0 : (float)(box.bottom - box.top);
    bool upright = tiled->projection.orientation == ORIENTATION_ORTHOGONAL && shown->angle == 0;
    if (object->figure == FIGURE_POINT || (object->figure == FIGURE_BOX && upright)) return;
    array_each (point, outline)
        *point = (Point){point->x - centre.x, point->y - centre.y};
    shown->point_count = outline->count;
    shown->points = arena_copy(&tiled->reading->level->arena, outline->items,
                               outline->count * sizeof *outline->items);
}

/* Tiled 1.9 alone wrote `class` for `type`. */
static Name class_of(Tiled *tiled, const XmlNode *node) {
    Name type = read_name(tiled->reading, node, "type");
    return type ? type : read_name(tiled->reading, node, "class");
}

static void read_object(Tiled *tiled, TiledObject *object, Points *outline) {
    Reading *reading = tiled->reading;
    const Lineage *lineage = &object->lineage;
    LayerObject *shown = &object->shown;
    object->id = read_integer(reading, lineage->nodes[0], "id", 0, 0, INT_MAX);
    object->visible = read_flag(reading, lineage_giver(lineage, "visible"), "visible", true);
    shown->angle = (float)fmod(number_of(tiled, lineage, "rotation", 0), 360);
    shown->opacity = (float)clamp(number_of(tiled, lineage, "opacity", 1), 0, 1);
    size_t giver = giver_index(lineage, "gid");
    uint32_t gid = (uint32_t)read_within(reading, lineage->nodes[giver], "gid", 0, 0, UINT32_MAX);
    shown->cell = tiled_cell(tiled, lineage->scopes[giver], gid, lineage->nodes[giver]->source);
    for (size_t i = 0; i < lineage->count && !object->type; i++)
        object->type = class_of(tiled, lineage->nodes[i]);
    const XmlNode *tile = tiled->origins.items[cell_art(shown->cell)].node;
    if (!object->type && tile) object->type = class_of(tiled, tile);
    const XmlNode *shape = shape_of(lineage);
    if (shown->cell)
        show_tile(tiled, object);
    else if (shape && xml_is(shape, "text"))
        show_text(tiled, object, shape);
    else
        show_outline(tiled, object, outline);
    shown->x = within_limit(shown->x);
    shown->y = within_limit(shown->y);
}

void tiled_read_objects(Tiled *tiled, const XmlNode *group, size_t layer) {
    bool by_index =
        read_choice(tiled->reading, group, "draworder", NAME_LIST("topdown", "index"), 0);
    Points outline = {0};
    for (const XmlNode *node = group->children; node; node = node->next) {
        if (!xml_is(node, "object")) continue;
        tiled->reading->level->object_count++;
        if (!tiled_spend(tiled, sizeof(TiledObject))) break;
        TiledObject object = {tiled_lineage(tiled, &tiled->scope, node), layer};
        read_object(tiled, &object, &outline);
        if (!by_index && (object.shown.cell || object.shown.text))
            object.depth = number_of(tiled, &object.lineage, "y", 0);
        array_push(&tiled->objects, object);
    }
    array_free(&outline);
}
