#include "media/scene/nine_slice.h"

enum { MAX_COPIES = 256 }; /* along one side; past this they are stretched */

/* How one axis of the frame is laid along the box: a border, some copies of the middle, a border.
 */
typedef struct {
    double from[4], to[4]; /* the edges of the three bands, in the frame and in the box */
    int copies;
} Layout;

static Layout lay_out(double side, double before, double after, double start, double end,
                      const NineSlice *slice) {
    before = lesser(floor(before), side);
    after = lesser(floor(after), side - before);
    double scale = lesser(slice->scale, (end - start) / greater(before + after, 1));
    Layout layout = {{0, before, side - after, side},
                     {start, start + before * scale, end - after * scale, end},
                     1};
    double copy = (side - after - before) * slice->scale;
    if (slice->tiled && copy > 0)
        layout.copies = (int)clamp(round((layout.to[2] - layout.to[1]) / copy), 1, MAX_COPIES);
    return layout;
}

/* Pieces are counted from 0, the first border, to one past the copies, the second. */
static int band_of(const Layout *layout, int piece) {
    return piece == 0 ? 0 : piece <= layout->copies ? 1 : 2;
}

static double start_of(const Layout *layout, int piece) {
    if (piece == 0) return layout->to[0];
    if (piece > layout->copies) return layout->to[piece - layout->copies + 1];
    return layout->to[1] + (layout->to[2] - layout->to[1]) * (piece - 1) / layout->copies;
}

void nine_slice_draw(Canvas *canvas, Picture picture, Box box, const NineSlice *slice) {
    if (!picture.image->frame_count) return;
    const ImageFrame *frame = &picture.image->frames[picture.frame];
    Box border = slice->border;
    Layout across = lay_out(frame->width, border.left, border.right, box.left, box.right, slice);
    Layout down = lay_out(frame->height, border.top, border.bottom, box.top, box.bottom, slice);
    for (int row = 0; row < down.copies + 2; row++) {
        for (int column = 0; column < across.copies + 2; column++) {
            const double *x = &across.from[band_of(&across, column)];
            const double *y = &down.from[band_of(&down, row)];
            Box place = {start_of(&across, column), start_of(&down, row),
                         start_of(&across, column + 1), start_of(&down, row + 1)};
            picture_draw_part(canvas, picture, (Box){x[0], y[0], x[1], y[1]}, place, slice->tint);
        }
    }
}
