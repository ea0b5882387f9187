/* Paints the rows of characters in an XML level or in a patch. */
#include "editor/documents/xml_edit_cells.h"
#include "levels/xml/legend.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { EMPTY = '.', UNCHANGED = '?' };

CellRange painted_range(const PaintedCells *cells) {
    CellRange range = {0};
    array_each (cell, cells)
        range = range_union(range, (CellRange){cell->column, cell->row, 1, 1});
    return range;
}

bool job_stretch_over(Job *job, CellRange *range, const PaintedCells *cells) {
    *range = range_union(*range, painted_range(cells));
    return (double)range->columns * range->rows <= LAYER_MAX_CELLS ||
           job_refuse(job, "a layer would have more than 67 million cells");
}

/* Appends the cells of one row, from `column` on, and returns the first cell of a later row. */
static const PaintedCell *append_row(Buffer *text, const PaintedCell *cell, const PaintedCell *end,
                                     int column, int row) {
    for (; cell < end && cell->row == row; cell++, column++) {
        for (; column < cell->column; column++)
            buffer_append(text, &(char){EMPTY}, 1);
        buffer_append(text, &(char){(char)cell->tile.code}, 1);
    }
    return cell;
}

static Span indent_of(const XmlNode *tiles, const TileRow *row) {
    const char *start = row->text;
    while (start > tiles->text && (start[-1] == ' ' || start[-1] == '\t'))
        start--;
    return (Span){start, row->text - start};
}

/* What lies beyond a row, or below the last, is written together with that row's last letter. */
static bool paint_rows(Job *job, const XmlNode *tiles, const TileRows *rows,
                       const PaintedCells *cells) {
    const PaintedCell *cell = cells->items;
    const PaintedCell *end = cell + cells->count;
    Buffer *tail = &job->markup;
    bool fine = true;
    while (fine && rows->count && cell < end) {
        int number = (int)lesser(cell->row, (double)rows->count - 1);
        const TileRow *row = &rows->items[number];
        int last = row->length - 1;
        for (; fine && cell < end && cell->row == number && cell->column < last; cell++)
            fine = xml_text_replace(job->text, tiles, (Span){row->text + cell->column, 1},
                                    (char[]){(char)cell->tile.code, '\0'});
        buffer_truncate(tail, 0);
        bool covers_last = cell < end && cell->row == number && cell->column == last;
        if (!covers_last) buffer_append(tail, row->text + last, 1);
        cell = append_row(tail, cell, end, last + !covers_last, number);
        for (int added = number + 1; row == &array_last(rows) && cell < end; added++) {
            Span indent = indent_of(tiles, row);
            buffer_printf(tail, "\n%.*s", (int)indent.length, indent.start);
            size_t start = tail->size;
            cell = append_row(tail, cell, end, 0, added);
            while (tail->size - start < (size_t)row->length)
                buffer_append(tail, &(char){EMPTY}, 1);
        }
        if (tail->size > 1 || tail->bytes[0] != row->text[last])
            fine = fine &&
                   xml_text_replace(job->text, tiles, (Span){row->text + last, 1}, tail->bytes);
    }
    return fine || job_refuse(job, "its rows of tiles cannot be found");
}

static const XmlNode *find_tiles(const Job *job, const Layer *layer, TileRows *rows) {
    const XmlNode *tiles = xml_text_root(job->text)->children;
    for (uint32_t order = 0; tiles; tiles = tiles->next)
        if (xml_is(tiles, "Tiles") && order++ == layer->order) break;
    rows->count = 0;
    if (tiles) split_tile_rows(tiles, rows);
    return rows->count ? tiles : NULL;
}

static void append_empty(Buffer *text, int count) {
    memset(buffer_extend(text, count), EMPTY, count);
}

/* The first cell gets a lower number, so that nothing else in the level has to move. */
static bool grow_left_and_up(Job *job, const XmlNode *tiles, const TileRows *rows, CellRange old,
                             CellRange range) {
    int columns = old.column - range.column;
    Buffer *text = &job->markup;
    for (size_t i = 0; i < rows->count && (columns || i == 0); i++) {
        const TileRow *row = &rows->items[i];
        Span indent = indent_of(tiles, row);
        buffer_truncate(text, 0);
        for (int added = range.row; i == 0 && added < old.row; added++) {
            append_empty(text, columns + row->length);
            buffer_printf(text, "\n%.*s", (int)indent.length, indent.start);
        }
        append_empty(text, columns);
        buffer_append(text, row->text, 1);
        if (!xml_text_replace(job->text, tiles, (Span){row->text, 1}, text->bytes))
            return job_refuse(job, "its rows of tiles cannot be found");
    }
    if (columns) job_set_number(job, tiles, "column", range.column);
    if (range.row < old.row) job_set_number(job, tiles, "row", range.row);
    return job_reopen(job);
}

static bool paint_level(Job *job, const Layer *layer, const PaintedCells *cells) {
    CellRange range = layer->range;
    if (!job_stretch_over(job, &range, cells)) return false;
    TileRows rows = {0};
    const XmlNode *tiles = find_tiles(job, layer, &rows);
    bool fine = tiles || job_refuse(job, "those <Tiles> need a first row, such as one dot");
    if (fine && (range.column < layer->range.column || range.row < layer->range.row)) {
        fine = grow_left_and_up(job, tiles, &rows, layer->range, range);
        tiles = fine ? find_tiles(job, layer, &rows) : NULL;
    }
    PaintedCells within = {0};
    array_each (cell, cells)
        array_push(&within,
                   (PaintedCell){cell->column - range.column, cell->row - range.row, cell->tile});
    fine = tiles && paint_rows(job, tiles, &rows, &within);
    array_free(&within);
    array_free(&rows);
    return fine;
}

/* ---- A patch ---- */

/* Its cells are characters, or else numbers with commas between them. */
typedef struct {
    CellRange range;
    bool are_numbers;
    int64_t *codes; /* row by row; negative where it changes nothing */
} Block;

static int64_t *code_at(const Block *block, int column, int row) {
    CellRange range = block->range;
    return &block->codes[(size_t)(row - range.row) * range.columns + column - range.column];
}

static void append_code(Buffer *markup, const Block *block, int64_t code) {
    if (code >= 0 && block->are_numbers)
        buffer_printf(markup, "%" PRId64, code);
    else
        xml_append_escaped(markup, (char[]){(char)(code < 0 ? UNCHANGED : code), '\0'});
}

static void append_block(Buffer *markup, const Block *block, Name layer) {
    CellRange range = block->range;
    buffer_printf(markup, "<Tiles column=\"%d\" row=\"%d\"", range.column, range.row);
    if (layer) xml_append_attribute(markup, "layer", layer);
    if (block->are_numbers) xml_append_attribute(markup, "encoding", "csv");
    buffer_append_text(markup, ">");
    for (int row = range.row; row < range.row + range.rows; row++) {
        const int64_t *codes = code_at(block, range.column, row);
        int length = range.columns;
        while (length > 1 && codes[length - 1] < 0)
            length--;
        buffer_append_text(markup, "\n      ");
        for (int i = 0; i < length; i++) {
            if (i && block->are_numbers) buffer_append_text(markup, ",");
            append_code(markup, block, codes[i]);
        }
    }
    buffer_append_text(markup, "\n    </Tiles>");
}

static void read_block_row(const TileRow *row, PaintedCell cell, PaintedCells *cells) {
    bool are_numbers = cell.tile.is_number;
    const char *between = are_numbers ? "," WHITESPACE : "";
    const char *end = row->text + row->length;
    for (const char *at = row->text; (at += strspn(at, between)) < end; cell.column++) {
        cell.tile.code = are_numbers ? (uint32_t)strtoul(at, NULL, 10) : (unsigned char)*at;
        if (*at != UNCHANGED) array_push(cells, cell);
        at += are_numbers ? strcspn(at, between) : 1;
    }
}

/* Empty unless it is a block of that layer, written in that way. */
static PaintedCells read_block(const XmlNode *node, Name layer, bool are_numbers) {
    PaintedCells cells = {0};
    if (!node || !xml_is(node, "Tiles") || node->children || !has_text(node, "layer", layer) ||
        !has_text(node, "encoding", are_numbers ? "csv" : NULL))
        return cells;
    TileRows rows = {0};
    split_tile_rows(node, &rows);
    PaintedCell first = {
        (int)number_in(node, "column"), (int)number_in(node, "row"), {are_numbers}};
    array_each (row, &rows) {
        read_block_row(row, first, &cells);
        first.row++;
    }
    array_free(&rows);
    return cells;
}

/* The patch's last element takes them in, if it is a block that they are near. */
static bool paint_patch(Job *job, const XmlNode *patch, Name layer, const PaintedCells *cells) {
    enum { NEAR = 8 };
    Block block = {.are_numbers = cells->items[0].tile.is_number};
    if (!job_stretch_over(job, &block.range, cells)) return false;
    PaintedCells earlier = read_block(patch->last_child, layer, block.are_numbers);
    CellRange old = painted_range(&earlier);
    CellRange both = range_union(block.range, old);
    bool joins = earlier.count && both.columns <= block.range.columns + old.columns + NEAR &&
                 both.rows <= block.range.rows + old.rows + NEAR;
    if (joins) block.range = both;
    size_t count = (size_t)block.range.columns * block.range.rows;
    block.codes =
        memset(memory_zeroed(count, sizeof *block.codes), -1, count * sizeof *block.codes);
    for (size_t i = 0; joins && i < earlier.count; i++)
        *code_at(&block, earlier.items[i].column, earlier.items[i].row) =
            earlier.items[i].tile.code;
    array_each (cell, cells)
        *code_at(&block, cell->column, cell->row) = cell->tile.code;
    append_block(&job->markup, &block, layer);
    if (joins)
        xml_text_replace_element(job->text, patch->last_child, job->markup.bytes);
    else
        xml_text_add_child(job->text, patch, job->markup.bytes);
    free(block.codes);
    array_free(&earlier);
    return true;
}

static bool is_first_of_its_name(const Level *level, const Layer *layer) {
    array_each (other, &level->layers)
        if (other->kind == LAYER_TILES && other->order < layer->order && other->name &&
            names_alike(other->name, layer->name))
            return false;
    return true;
}

static bool are_characters(Job *job, const PaintedCells *cells) {
    array_each (cell, cells)
        if (cell->tile.is_number || cell->tile.code > SCHAR_MAX || !isgraph((int)cell->tile.code))
            return job_refuse(job, "a tile here is one character, such as '#', or '.' for none");
    return true;
}

static bool paint(Job *job, const Layer *layer, const PaintedCells *cells) {
    const Level *level = job->editing->level;
    if (level->orientation != ORIENTATION_ORTHOGONAL)
        return job_refuse(job, "only orthogonal maps can be painted");
    bool is_own = !level_takes_patch(job->content, level);
    const Package *package = level_package(job->content, level);
    if (is_own) {
        if (!job_open(job, level->files.items[0]->label)) return false;
        if (xml_is(xml_text_root(job->text), "map")) return job_paint_tiled(job, layer, cells);
        return are_characters(job, cells) && paint_level(job, layer, cells);
    }
    bool by_number = level->tilesets && cells->items[0].tile.is_number;
    if (layer->name ? !is_first_of_its_name(level, layer) : by_number || !layer->collides)
        return job_refuse(job, "a patch can reach this layer only if it has a name of its own");
    const XmlNode *patch = job_open_level_patch(job, package);
    return patch && (by_number || are_characters(job, cells)) &&
           paint_patch(job, patch, layer->name, cells);
}

bool xml_edit_paint(Editing *editing, const Layer *layer, const PaintedCells *cells) {
    Job job = job_begin(editing, NULL);
    return !cells->count || job_finish(&job, paint(&job, layer, cells));
}
