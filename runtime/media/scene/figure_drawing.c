#include "media/scene/figure_drawing.h"

#include "media/gfx/canvas_target.h"
#include "media/scene/riders.h"
#include "media/scene/uniforms.h"
#include "world/components/last_step.h"

#include <float.h>

enum { MAX_REPEATS = 1 << 16 }; /* copies of one repeating picture in a frame */

/* How the world is seen in this frame. */
typedef struct {
    const World *world;
    double blend, scale;
    Point origin; /* the view's top left corner */
    Point offset; /* the pixel on which 0,0 lies */
} Sight;

typedef struct {
    Pose pose;
    bool moves_x, moves_y;
} Placing;

static Sight sight_of(const Scene *scene, const Canvas *canvas, double parallax_x,
                      double parallax_y) {
    Box view = scene_view(scene);
    double scale = canvas->state.scale;
    Point origin = {view.left * parallax_x, view.top * parallax_y};
    Point offset = {snap(-origin.x * scale), snap(-origin.y * scale)};
    return (Sight){scene_world(scene), scene_blend(scene), scale, origin, offset};
}

static ALWAYS_INLINE Placing placing_of(const Sight *sight, const Position *position) {
    Pose step = position_last_step(sight->world, position);
    /* The place before a step is kept as a float. */
    Placing placing = {position_within_step(position, step, sight->blend),
                       fabs(step.x) > fabs(position->x) * FLT_EPSILON,
                       fabs(step.y) > fabs(position->y) * FLT_EPSILON};
    if (!(placing.moves_x || placing.moves_y) || !may_be_in_stack(sight->world, position))
        return placing;
    DrawnPose drawn = drawn_pose(sight->world, position, sight->blend, sight->origin, sight->scale);
    return (Placing){drawn.pose, placing.moves_x && !drawn.snapped_x,
                     placing.moves_y && !drawn.snapped_y};
}

/* What stands still snaps to the pixels of the level, so that it never slides on the ground. What
 * moves snaps to those of the screen, so that it never trembles against a camera that follows.
 * Snapping the corner, and not the centre, keeps a picture of odd size on the ground. */
static ALWAYS_INLINE Point pixel_of_corner(const Sight *sight, const Placing *placing,
                                           Point corner) {
    double x = placing->pose.x + corner.x;
    double y = placing->pose.y + corner.y;
    return (Point){placing->moves_x ? snap((x - sight->origin.x) * sight->scale)
                                    : snap(x * sight->scale) + sight->offset.x,
                   placing->moves_y ? snap((y - sight->origin.y) * sight->scale)
                                    : snap(y * sight->scale) + sight->offset.y};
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
static Point offset_for(Point pixel, Box box, double scale) {
    return (Point){pixel.x - snap(box.left * scale), pixel.y - snap(box.top * scale)};
}

void render_draw(const Scene *scene, Canvas *canvas, const Render *render) {
    const Look *look = render->look;
    Sight sight = sight_of(scene, canvas, look->parallax_x, look->parallax_y);
    Picture picture = render_picture(sight.world, render);
    if (!picture.image) return;
    const Position *position = position_find(sight.world, render->base.actor);
    Placing placing = placing_of(&sight, position);
    Posture posture = figure_posture(look, position->facing, placing.pose.angle);
    Box box = picture_box(picture, &posture);
    Point pixel = pixel_of_corner(&sight, &placing, (Point){box.left, box.top});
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
    canvas->state.offset = offset_for((Point){0, 0}, box, canvas->state.scale);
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

static ALWAYS_INLINE void draw_figure(const Scene *scene, Canvas *canvas, const Sight *sight,
                                      const Figure *figure, const Placing *placing) {
    if (!figure->texture) {
        render_draw(scene, canvas, figure->render);
        return;
    }
    Point pixel = pixel_of_corner(sight, placing, figure->corner);
    if (fabs(pixel.x) + fabs(pixel.y) > COORDINATE_LIMIT) return;
    Quad quad = figure->quad;
    for (int i = 0; i < 4; i++) {
        quad.corners[i].x += (float)pixel.x;
        quad.corners[i].y += (float)pixel.y;
    }
    canvas_draw_quad(canvas, figure->texture, &quad);
}

static void draw_with_own_pipeline(Scene *scene, Canvas *canvas, const Sight *sight,
                                   const Figure *figure, Placing placing) {
    const Look *look = figure->render->look;
    Shading shading;
    const Shader *shader = look->shader ? shader_find(scene_world(scene), look->shader) : NULL;
    if (shading_begin(&shading, scene, canvas, shader, figure->rank.actor))
        canvas_set_shading(canvas, &shading);
    canvas_set_blend(canvas, look->blend);
    draw_figure(scene, canvas, sight, figure, &placing);
    canvas_set_blend(canvas, BLEND_ALPHA);
    canvas_set_shading(canvas, NULL);
}

void figures_draw(Scene *scene, Canvas *canvas, Figure *figures, size_t count) {
    const Sight sight = sight_of(scene, canvas, 1, 1);
    for (Figure *figure = figures; figure < figures + count; figure++) {
        Placing placing = placing_of(&sight, figure->position);
        if (figure->is_animated || figure->facing != figure->position->facing ||
            figure->angle != (float)placing.pose.angle)
            renew_quad(canvas, sight.world, figure, placing.pose.angle);
        if (figure->is_plain)
            draw_figure(scene, canvas, &sight, figure, &placing);
        else
            draw_with_own_pipeline(scene, canvas, &sight, figure, placing);
    }
}
