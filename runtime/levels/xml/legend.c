#include "levels/xml/legend.h"

#include "base/text.h"
#include "content/xml_values.h"
#include "levels/xml/xml_level.h"

#include <ctype.h>

Legend basic_legend(void) {
    static const unsigned char BY_SHAPE[] = ".#=H^/\\";
    Legend legend = {0};
    for (Cell shape = 0; shape < BASIC_SHAPE_COUNT; shape++)
        legend.of[BY_SHAPE[shape]] = (Meaning){true, shape};
    legend.of[' '].known = true;
    return legend;
}

static Meaning read_meaning(Reading *reading, const XmlNode *key) {
    Meaning meaning = {true, read_choice(reading, key, "collision", SHAPE_NAMES, SHAPE_EMPTY)};
    uint32_t frame = read_integer(reading, key, "frame", 0, 1, INT_MAX);
    if (frame)
        meaning.art =
            reading_add_art(reading, (TileArt){.tileset_frame = frame, .shape = meaning.art});
    Name type = read_name(reading, key, "spawn");
    if (!type && key->children)
        report_error(reading->diagnostics, key->source, "a <Key> with components needs a 'spawn'");
    if (!type) return meaning;
    meaning.spawn = xml_level_placement(reading, key);
    meaning.spawn.type = type;
    meaning.spawn.x = read_number(reading, key, "offset_x", 0);
    meaning.spawn.y = read_number(reading, key, "offset_y", 0);
    meaning.spawn.has_x = meaning.spawn.has_y = true;
    return meaning;
}

void legend_read_keys(Reading *reading, const XmlNode *parent, Legend *legend, const char *more) {
    char attributes[128];
    snprintf(attributes, sizeof attributes,
             "char spawn frame collision align offset_x offset_y name tags %s", more);
    int line_of[UCHAR_MAX + 1] = {0};
    for (const XmlNode *key = parent->children; key; key = key->next) {
        if (!xml_is(key, "Key")) continue;
        xml_check_attributes(reading->diagnostics, key, attributes);
        const char *text = xml_attribute(key, "char");
        unsigned char symbol = text ? text[0] : 0;
        if (!text || !isgraph(symbol) || text[1]) {
            report_error(reading->diagnostics, key->source,
                         "a <Key> needs a 'char' of one ASCII letter, digit or sign");
        } else if (line_of[symbol]) {
            report_error(reading->diagnostics, key->source, "'%c' already has a <Key>, on line %d",
                         symbol, line_of[symbol]);
        } else {
            line_of[symbol] = key->source.line;
            legend->of[symbol] = read_meaning(reading, key);
        }
    }
}

static int count_lines(const XmlNode *node) {
    int count = 0;
    for (const char *next = node->text; *next; next++)
        count += *next == '\n';
    for (const XmlNode *child = node->children; child; child = child->next)
        count += count_lines(child);
    return count;
}

int split_tile_rows(const XmlNode *node, TileRows *rows) {
    int line = node->source.line;
    int longest = 0;
    const XmlNode *key = node->children;
    for (const char *next = node->text; *next; line++) {
        for (; key && key->source.line <= line; key = key->next)
            line += count_lines(key);
        const char *first = next;
        const char *end = text_until(first, '\n');
        next = *end ? end + 1 : end;
        while (first < end && isspace((unsigned char)*first))
            first++;
        while (first < end && isspace((unsigned char)end[-1]))
            end--;
        if (first == end) continue;
        array_push(rows, {first, (int)(end - first), line});
        if (end - first > longest) longest = (int)(end - first);
    }
    return longest;
}

static void report_unknown(Reading *reading, Source source, unsigned char symbol, int column) {
    if (isgraph(symbol))
        report_error(reading->diagnostics, source,
                     "'%c' in column %d is not a tile; give it a <Key>, or use . # = H ^ / \\",
                     symbol, column + 1);
    else
        report_error(reading->diagnostics, source,
                     "column %d holds %s; a tile is one ASCII letter, digit or sign", column + 1,
                     symbol == '\t' ? "a tab" : "a special character");
}

Meaning *legend_meaning(Reading *reading, Legend *legend, unsigned char symbol, Source source,
                        int column) {
    Meaning *meaning = &legend->of[symbol <= SCHAR_MAX ? symbol : UCHAR_MAX];
    if (!meaning->known) report_unknown(reading, source, symbol, column);
    meaning->known = true;
    return meaning;
}

Placement meaning_placed(const Meaning *meaning, int column, int row, Point cell_size) {
    Placement placement = meaning->spawn;
    placement.x += (column + 0.5) * cell_size.x;
    placement.y += (row + (placement.on_floor ? 1 : 0.5)) * cell_size.y;
    return placement;
}
