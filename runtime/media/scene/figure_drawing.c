#include "media/scene/figure_drawing.h"

#include "media/gfx/canvas_target.h"
#include "media/scene/riders.h"
#include "media/scene/uniforms.h"
#include "world/components/last_step.h"

#include <float.h>

enum {
    MAX_REPEATS = 1 << 16, /* copies of one repeating picture in a frame */
    LONGEST_RUN = 64,
};

/* How the world is seen in this frame. */
typedef struct {
    const World *world;
    double blend, scale;
    Doubles origin; /* the view's top left corner */
    Doubles offset; /* the pixel on which 0,0 lies */
} Sight;

typedef struct {
    Doubles place;
    Ints moves; /* a mask */
    double angle;
} Placing;

static Sight sight_of(const Scene *scene, const Canvas *canvas, double parallax_x,
                      double parallax_y) {
    Box view = scene_view(scene);
    double scale = canvas->state.scale;
    Doubles origin = {view.left * parallax_x, view.top * parallax_y};
    return (Sight){scene_world(scene), scene_blend(scene), scale, origin,
                   snap_both(-origin * scale)};
}

static ALWAYS_INLINE Placing placing_of(const Sight *sight, const Position *position) {
    Pose step = position_last_step(sight->world, position);
    Pose pose = position_within_step(position, step, sight->blend);
    /* The place before a step is kept as a float. */
    Doubles noise = doubles_abs((Doubles){position->x, position->y}) * (double)FLT_EPSILON;
    Ints moves = doubles_above(doubles_abs((Doubles){step.x, step.y}), noise);
    if (!mask_has_any(moves) || !may_be_in_stack(sight->world, position))
        return (Placing){{pose.x, pose.y}, moves, pose.angle};
    Point origin = {sight->origin[0], sight->origin[1]};
    DrawnPose drawn = drawn_pose(sight->world, position, sight->blend, origin, sight->scale);
    moves &= ~mask_of(drawn.snapped_x, drawn.snapped_y);
    return (Placing){{drawn.pose.x, drawn.pose.y}, moves, drawn.pose.angle};
}

/* What stands still snaps to the pixels of the level, so that it never slides on the ground. What
 * moves snaps to those of the screen, so that it never trembles against a camera that follows.
 * Snapping the corner, and not the centre, keeps a picture of odd size on the ground. */
static ALWAYS_INLINE Doubles pixel_of_corner(const Sight *sight, const Placing *placing,
                                             Point corner) {
    Doubles place = placing->place + doubles_of(corner);
    return snap_both((place - doubles_where(placing->moves, sight->origin)) * sight->scale) +
           doubles_where(~placing->moves, sight->offset);
}

/* ---- Any picture ---- */

/* The first copy that shows and the number of copies, along one axis. */
static int count_repeats(double visible_start, double visible_end, double start, double size,
                         double *first) {
    *first = floor((visible_start - start) / size);
    return (int)clamp(ceil((visible_end - start) / size) - *first, 0, MAX_REPEATS);
}

static void draw_repeated(Canvas *canvas, Picture picture, Posture posture, const Look *look) {
    Box box = picture_box(picture, &posture);
    Box visible = canvas_visible(canvas);
    Point size = {box.right - box.left, box.bottom - box.top};
    if (size.x * canvas->state.scale < 0.5 || size.y * canvas->state.scale < 0.5) return;
    Point first = {0, 0};
    int columns = 1;
    int rows = 1;
    if (look->repeat_x)
        columns = count_repeats(visible.left, visible.right, box.left, size.x, &first.x);
    if (look->repeat_y)
        rows = count_repeats(visible.top, visible.bottom, box.top, size.y, &first.y);
    for (int row = 0; row < rows && row * columns < MAX_REPEATS; row++) {
        for (int column = 0; column < columns; column++) {
            posture.pivot = (Point){(first.x + column) * size.x, (first.y + row) * size.y};
            picture_draw(canvas, picture, &posture);
        }
    }
}

/* The canvas's offset that puts the top left of a box on a pixel. */
static Point offset_for(Doubles pixel, Box box, double scale) {
    return (Point){pixel[0] - snap(box.left * scale), pixel[1] - snap(box.top * scale)};
}

void render_draw(const Scene *scene, Canvas *canvas, const Render *render) {
    const Look *look = render->look;
    Sight sight = sight_of(scene, canvas, look->parallax_x, look->parallax_y);
    Picture picture = render_picture(sight.world, render);
    if (!picture.image) return;
    const Position *position = position_find(sight.world, render->base.actor);
    Placing placing = placing_of(&sight, position);
    Posture posture = figure_posture(look, position->facing, placing.angle);
    Box box = picture_box(picture, &posture);
    Doubles pixel = pixel_of_corner(&sight, &placing, (Point){box.left, box.top});
    Point world_offset = canvas->state.offset;
    canvas->state.offset = offset_for(pixel, box, sight.scale);
    if (look->repeat_x || look->repeat_y)
        draw_repeated(canvas, picture, posture, look);
    else
        picture_draw(canvas, picture, &posture);
    canvas->state.offset = world_offset;
}

/* ---- One that is a single quad ---- */

static void make_quad(Canvas *canvas, Figure *figure, Picture picture, double angle) {
    const Look *look = figure->render->look;
    figure->texture = NULL;
    if (!figure->frame || look->flash > 0 || look_is_backdrop(look)) return;
    Posture posture = figure_posture(look, figure->facing, angle);
    Box box = picture_box(picture, &posture);
    Piece piece = frame_piece(canvas_textures(canvas), figure->frame, box, posture_flips(&posture));
    Point world_offset = canvas->state.offset;
    canvas->state.offset = offset_for((Doubles){0, 0}, box, canvas->state.scale);
    if (canvas_make_quad(canvas, &figure->quad, &piece.sprite, piece.box, piece.flips, posture.tint,
                         posture.pivot, angle))
        figure->texture = piece.sprite.texture;
    canvas->state.offset = world_offset;
    figure->corner = (Point){box.left, box.top};
}

static void renew_quad(Canvas *canvas, const World *world, Figure *figure, double angle) {
    Picture picture = render_picture(world, figure->render);
    bool has_frame = picture.image && picture.frame < picture.image->frame_count;
    const ImageFrame *frame = has_frame ? &picture.image->frames[picture.frame] : NULL;
    if (frame == figure->frame && figure->facing == figure->position->facing &&
        figure->angle == (float)angle)
        return;
    figure->frame = frame;
    figure->facing = figure->position->facing;
    figure->angle = (float)angle;
    figure->is_plain = figure->render->look->blend == BLEND_ALPHA && !figure->render->look->shader;
    make_quad(canvas, figure, picture, angle);
}

/* False if it is too far out to draw. */
static ALWAYS_INLINE bool place_quad(Quad *quad, const Sight *sight, const Figure *figure,
                                     const Placing *placing) {
    Doubles pixel = pixel_of_corner(sight, placing, figure->corner);
    Doubles distance = doubles_abs(pixel);
    if (distance[0] + distance[1] > COORDINATE_LIMIT) return false;
    Floats shift = floats_of_two(pixel, pixel);
    const Floats *kept = quad_vectors(&figure->quad);
    quad_vectors(quad)[0] = kept[0] + shift;
    quad_vectors(quad)[1] = kept[1] + shift;
    quad_vectors(quad)[2] = kept[2];
    return true;
}

/* One that has its own pipeline, or takes more than its quad. */
__attribute__((noinline)) static void draw_apart(Scene *scene, Canvas *canvas, const Sight *sight,
                                                 const Figure *figure) {
    const Look *look = figure->render->look;
    Shading shading;
    const Shader *shader = look->shader ? shader_find(scene_world(scene), look->shader) : NULL;
    if (shading_begin(&shading, scene, canvas, shader, figure->rank.actor))
        canvas_set_shading(canvas, &shading);
    canvas_set_blend(canvas, look->blend);
    Placing placing = placing_of(sight, figure->position);
    Quad quad;
    if (!figure->texture)
        render_draw(scene, canvas, figure->render);
    else if (place_quad(&quad, sight, figure, &placing))
        canvas_draw_quad(canvas, figure->texture, &quad);
    canvas_set_blend(canvas, BLEND_ALPHA);
    if (shader) canvas_set_shading(canvas, NULL);
}

void figures_draw(Scene *scene, Canvas *canvas, Figure *figures, size_t count) {
    const Sight sight = sight_of(scene, canvas, 1, 1);
    Quad run[LONGEST_RUN]; /* of neighbours that share a texture */
    Texture *texture = NULL;
    int length = 0;
    for (Figure *figure = figures; figure < figures + count; figure++) {
        Placing placing = placing_of(&sight, figure->position);
        if (figure->is_animated || figure->facing != figure->position->facing ||
            figure->angle != (float)placing.angle)
            renew_quad(canvas, sight.world, figure, placing.angle);
        if (figure->texture != texture || !figure->is_plain || length == LONGEST_RUN) {
            if (length) canvas_draw_quads(canvas, texture, run, length);
            texture = figure->texture;
            length = 0;
        }
        if (!texture || !figure->is_plain)
            draw_apart(scene, canvas, &sight, figure);
        else if (place_quad(&run[length], &sight, figure, &placing))
            length++;
    }
    if (length) canvas_draw_quads(canvas, texture, run, length);
}
