/* Paints the rows of characters in an XML level or in a patch. */
#include "editor/documents/xml_edit_job.h"
#include "levels/xml/legend.h"

#include <ctype.h>
#include <string.h>

enum { EMPTY = '.', UNCHANGED = '?' };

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
    while (fine && cell < end) {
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

static bool paint_level(Job *job, const Layer *layer, const PaintedCells *cells) {
    CellRange range = layer->range;
    array_each (cell, cells) {
        if (cell->column < 0 || cell->row < 0)
            return job_refuse(job, "its tiles start at 0,0, and that is above or left of there");
        range = range_union(range, (CellRange){cell->column, cell->row, 1, 1});
    }
    if ((double)range.columns * range.rows > LAYER_MAX_CELLS)
        return job_refuse(job, "a layer would have more than 67 million cells");
    const XmlNode *tiles = xml_text_root(job->text)->children;
    for (uint32_t order = 0; tiles; tiles = tiles->next)
        if (xml_is(tiles, "Tiles") && order++ == layer->order) break;
    TileRows rows = {0};
    if (tiles) split_tile_rows(tiles, &rows);
    bool fine = rows.count ? paint_rows(job, tiles, &rows, cells)
                           : job_refuse(job, "those <Tiles> need a first row, such as one dot");
    array_free(&rows);
    return fine;
}

/* ---- A patch ---- */

static void append_block(Buffer *markup, const char *letters, CellRange range, Name layer) {
    buffer_printf(markup, "<Tiles column=\"%d\" row=\"%d\"", range.column, range.row);
    if (layer) xml_append_attribute(markup, "layer", layer);
    buffer_append_text(markup, ">");
    for (int row = 0; row < range.rows; row++) {
        const char *first = letters + (size_t)row * range.columns;
        int length = range.columns;
        while (length > 1 && first[length - 1] == UNCHANGED)
            length--;
        buffer_append_text(markup, "\n      ");
        for (int i = 0; i < length; i++)
            xml_append_escaped(markup, (char[]){first[i], '\0'});
    }
    buffer_append_text(markup, "\n    </Tiles>");
}

/* The patch's last element takes them in, if it is a block of the same layer that they are near. */
static bool paint_patch(Job *job, const XmlNode *patch, Name layer, const PaintedCells *cells) {
    enum { NEAR = 8 };
    CellRange range = {0};
    array_each (cell, cells)
        range = range_union(range, (CellRange){cell->column, cell->row, 1, 1});
    const XmlNode *last = patch->last_child;
    TileRows rows = {0};
    CellRange old = {0};
    if (last && xml_is(last, "Tiles") && !last->children && has_text(last, "layer", layer)) {
        int columns = split_tile_rows(last, &rows);
        old = (CellRange){(int)number_in(last, "column"), (int)number_in(last, "row"), columns,
                          (int)rows.count};
    }
    CellRange both = range_union(range, old);
    bool joins = rows.count && both.columns <= range.columns + old.columns + NEAR &&
                 both.rows <= range.rows + old.rows + NEAR;
    if (joins) range = both;
    size_t size = (size_t)range.columns * range.rows;
    char *letters = memset(buffer_extend(&job->value, size), UNCHANGED, size);
    for (int row = 0; joins && row < old.rows; row++)
        memcpy(letters + (size_t)(old.row + row - range.row) * range.columns + old.column -
                   range.column,
               rows.items[row].text, rows.items[row].length);
    array_each (cell, cells)
        letters[(size_t)(cell->row - range.row) * range.columns + cell->column - range.column] =
            (char)cell->tile.code;
    append_block(&job->markup, letters, range, layer);
    if (joins)
        xml_text_replace_element(job->text, last, job->markup.bytes);
    else
        xml_text_add_child(job->text, patch, job->markup.bytes);
    array_free(&rows);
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
    if (!layer->collides && !layer->name)
        return job_refuse(job, "a patch can reach a layer of scenery only if it has a name");
    const XmlNode *patch = job_open_level_patch(job, package);
    return patch && are_characters(job, cells) && paint_patch(job, patch, layer->name, cells);
}

bool xml_edit_paint(Editing *editing, const Layer *layer, const PaintedCells *cells) {
    Job job = job_begin(editing, NULL);
    return job_finish(&job, paint(&job, layer, cells));
}
