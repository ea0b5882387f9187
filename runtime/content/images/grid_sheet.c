#include "content/images/grid_sheet.h"

#include "content/images/formats.h"
#include "content/images/image_size.h"

#include <string.h>

typedef struct {
    int64_t width, height, spacing, margin;
} FrameGrid;

static int64_t read_number(const char *text, char **end) {
    return (int64_t)clamp((double)strtoll(text, end, 10), -1, INT32_MAX);
}

static const char *read_mark(const char *path, FrameGrid *grid) {
    const char *mark = strrchr(path, '@');
    if (!mark || !path_is_picture(path)) return NULL;
    char *end;
    *grid = (FrameGrid){read_number(mark + 1, &end)};
    if (*end != 'x' && *end != 'X') return NULL;
    grid->height = read_number(end + 1, &end);
    if (*end == '+') grid->spacing = read_number(end + 1, &end);
    if (*end == '+') grid->margin = read_number(end + 1, &end);
    bool is_sound = grid->width > 0 && grid->height > 0 && grid->spacing >= 0 && grid->margin >= 0;
    return is_sound && end == strrchr(path, '.') ? mark : NULL;
}

const char *grid_mark(const char *path) {
    return read_mark(path, &(FrameGrid){0});
}

/* The last frame may be followed by a margin, by spacing, by both or by neither. */
static int64_t frames_along(const FrameGrid *grid, int length, int64_t frame, bool *is_whole) {
    int64_t room = length - grid->margin + grid->spacing;
    int64_t rest = room % (frame + grid->spacing);
    if (rest != 0 && rest != grid->margin && rest != grid->spacing &&
        rest != grid->margin + grid->spacing)
        *is_whole = false;
    return room / (frame + grid->spacing);
}

bool grid_read_sheet(Files *files, const File *file, Diagnostics *diagnostics, Sheet *sheet) {
    int width, height;
    if (!image_size_of(files, file, &width, &height)) {
        report_not_an_image(diagnostics, file);
        return false;
    }
    FrameGrid grid;
    if (!read_mark(file->path, &grid)) grid = (FrameGrid){width, height};
    bool is_whole = true;
    int64_t columns = frames_along(&grid, width, grid.width, &is_whole);
    int64_t rows = frames_along(&grid, height, grid.height, &is_whole);
    Source source = {file->label};
    if (width > IMAGE_MAX_SIDE || height > IMAGE_MAX_SIDE) {
        report_error(diagnostics, source, "the image is %dx%d; the limit is %d a side", width,
                     height, IMAGE_MAX_SIDE);
    } else if (columns < 1 || rows < 1) {
        report_error(diagnostics, source, "the sheet is %dx%d, smaller than one frame", width,
                     height);
    } else if (columns * rows > IMAGE_MAX_FRAMES) {
        report_error(diagnostics, source, "a sheet has at most %d frames", IMAGE_MAX_FRAMES);
    } else {
        if (!is_whole)
            report_warning(diagnostics, source,
                           "the sheet is %dx%d, which is not a whole number of frames", width,
                           height);
        for (int64_t i = 0; i < columns * rows; i++)
            array_push(&sheet->frames,
                       (ImageFrame){file, grid.margin + i % columns * (grid.width + grid.spacing),
                                    grid.margin + i / columns * (grid.height + grid.spacing),
                                    grid.width, grid.height});
    }
    return sheet->frames.count > 0;
}
