#include "media/scene/scene.h"

#include "media/gfx/canvas_target.h"
#include "media/lighting/lighting.h"
#include "media/scene/figures.h"
#include "media/scene/riders.h"
#include "media/scene/scenery.h"
#include "media/scene/uniforms.h"

#include <float.h>

enum { MAX_REPEATS = 1 << 16 }; /* copies of one repeating picture in a frame */

/* A picture or a hook, waiting for its turn. */
typedef struct {
    double z, depth;
    uint64_t actor;
    Component *component;
    bool is_hook;
} Item;

struct Scene {
    World *world;
    Textures *textures;
    Fonts *fonts;
    NamedCanvases canvases;
    uint32_t clear_count; /* the world's, when those were last drawn */
    Canvas *spare;        /* for Effects */
    Figures *figures;
    Lighting *lighting;
    RenderList renders;
    ARRAY(Item) items;
    Pen pen;
    double blend;
    int grain; /* of the canvas being drawn */
    Box view;
    bool ignores_camera, lifts_dark;
};

Scene *scene_create(World *world, Textures *textures, Fonts *fonts) {
    Scene *scene = memory_zeroed(1, sizeof *scene);
    scene->world = world;
    scene->textures = textures;
    scene->fonts = fonts;
    scene->figures = figures_create(world);
    scene->lighting = lighting_create(world);
    scene->pen.scene = scene;
    scene->blend = 1;
    return scene;
}

void scene_destroy(Scene *scene) {
    figures_destroy(scene->figures);
    lighting_destroy(scene->lighting);
    array_free(&scene->renders);
    array_free(&scene->items);
    pen_free(&scene->pen);
    named_canvases_free(&scene->canvases);
    canvas_destroy(scene->spare);
    free(scene);
}

void scene_reload(Scene *scene, bool assets_changed) {
    named_canvases_outdate(&scene->canvases);
    if (assets_changed) figures_invalidate(scene->figures);
}

void scene_look_at(Scene *scene, const Box *view) {
    scene->ignores_camera = view != NULL;
    if (view) scene->view = *view;
}

void scene_lift_dark(Scene *scene, bool lifts) {
    scene->lifts_dark = lifts;
}

static double zoom_of(const Scene *scene) {
    if (!scene->ignores_camera) return scene->world->camera.zoom;
    return scene->world->content->game.width / (scene->view.right - scene->view.left);
}

World *scene_world(const Scene *scene) {
    return scene->world;
}

Textures *scene_textures(const Scene *scene) {
    return scene->textures;
}

NamedCanvases *scene_canvases(Scene *scene) {
    return &scene->canvases;
}

const Image *scene_image(Scene *scene, Name name, Source asked_by) {
    const NamedCanvas *named = named_canvas_find(&scene->canvases, name);
    return named ? &named->image : content_image(scene->world->content, name, asked_by);
}

Pen *scene_pen(Scene *scene) {
    return scene->pen.canvas ? &scene->pen : NULL;
}

double scene_blend(const Scene *scene) {
    return scene->blend;
}

double scene_time(const Scene *scene, ActorId actor) {
    const World *world = scene->world;
    const Position *position = position_find(world, actor);
    double behind = (1 - scene->blend) * TICK_SECONDS;
    if (position && position->base.flags & COMPONENT_UI)
        return greater((double)world->tick * TICK_SECONDS - behind, 0);
    if (world_is_halted(world)) return world_time(world);
    return greater(world_time(world) - behind * world->time_scale, 0);
}

Pose scene_pose(const Scene *scene, const Position *position) {
    Point origin = {scene->view.left, scene->view.top};
    double scale = zoom_of(scene) * scene->grain;
    return drawn_pose(scene->world, position, scene->blend, origin, scale).pose;
}

Box scene_view(const Scene *scene) {
    return scene->view;
}

/* ---- What to draw, in which order ---- */

static int compare_items(const void *a, const void *b) {
    const Item *left = a;
    const Item *right = b;
    if (left->z != right->z) return left->z < right->z ? -1 : 1;
    if (left->depth != right->depth) return left->depth < right->depth ? -1 : 1;
    if (left->actor != right->actor) return left->actor < right->actor ? -1 : 1;
    if (left->is_hook != right->is_hook) return left->is_hook - right->is_hook;
    for (const Component *sibling = left->component->next; sibling; sibling = sibling->next)
        if (sibling == right->component) return -1;
    return left->component != right->component;
}

/* Where an actor stands, for levels that are sorted by y: at the bottom of its picture. */
static double depth_of(const Scene *scene, ActorId actor, const Look *look) {
    double y = position_blended(scene->world, position_find(scene->world, actor), scene->blend).y;
    if (!look || !look->image) return y;
    return y + look->offset_y + fabs(look->image->height * look->scale_y) / 2;
}

static void collect_pictures(Scene *scene, Box box) {
    bool by_depth = scene->world->level->sort_by_y;
    figures_find(scene->figures, box, &scene->renders);
    array_each (found, &scene->renders) {
        const Render *render = *found;
        ActorId actor = render->base.actor;
        double depth = by_depth ? depth_of(scene, actor, render->look) : 0;
        array_push(&scene->items,
                   (Item){render->look->z, depth, actor.bits, (Component *)&render->base, false});
    }
}

static void collect_hooks(Scene *scene, bool ui) {
    World *world = scene->world;
    bool by_depth = !ui && world->level->sort_by_y;
    array_each (type, &world->types) {
        if (!(ui ? (*type)->hooks.draw_ui : (*type)->hooks.draw) || !(*type)->count) continue;
        const ComponentList *instances = type_instances(*type);
        for (size_t i = 0; i < instances->count; i++) {
            ComponentEntry entry = instances->items[i];
            const Render *render = render_find(world, entry.actor);
            const Look *look = render ? render->look : NULL;
            double depth = by_depth ? depth_of(scene, entry.actor, look) : 0;
            array_push(&scene->items,
                       (Item){look ? look->z : 0, depth, entry.actor.bits, entry.component, true});
        }
    }
}

/* ---- Drawing ---- */

/* What stands still snaps to the pixels of the level, so that it never slides on the ground. What
 * moves snaps to those of the screen, so that it never trembles against a camera that follows. */
static double snap_on_screen(double place, double origin, double scale, bool moving) {
    return moving ? snap((place - origin) * scale) : snap(place * scale) + snap(-origin * scale);
}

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

static void draw_picture(const Scene *scene, Canvas *canvas, const Render *render) {
    const World *world = scene->world;
    const Look *look = render->look;
    Picture picture = render_picture(world, render);
    if (!picture.image) return;
    const Position *position = position_find(world, render->base.actor);
    double scale = canvas->state.scale;
    Point origin = {scene->view.left * look->parallax_x, scene->view.top * look->parallax_y};
    DrawnPose drawn = drawn_pose(world, position, scene->blend, origin, scale);
    Pose pose = drawn.pose;
    Pose before = position_blended(world, position, 0);
    Posture posture = figure_posture(look, position->facing, pose.angle);

    /* Snapping the corner, and not the centre, keeps a picture of odd size on the ground. */
    Box box = picture_box(picture, &posture);
    bool moves_x =
        !drawn.snapped_x && fabs(before.x - position->x) > fabs(position->x) * FLT_EPSILON;
    bool moves_y =
        !drawn.snapped_y && fabs(before.y - position->y) > fabs(position->y) * FLT_EPSILON;
    Point world_offset = canvas->state.offset;
    canvas->state.offset = (Point){
        snap_on_screen(pose.x + box.left, origin.x, scale, moves_x) - snap(box.left * scale),
        snap_on_screen(pose.y + box.top, origin.y, scale, moves_y) - snap(box.top * scale)};
    if (look->repeat_x || look->repeat_y)
        draw_repeated(canvas, picture, posture, look);
    else
        picture_draw(canvas, picture, &posture);
    canvas->state.offset = world_offset;
}

static void draw_render(Scene *scene, Canvas *canvas, const Render *render) {
    const Look *look = render->look;
    if (look->blend == BLEND_ALPHA && !look->shader) {
        draw_picture(scene, canvas, render);
        return;
    }
    Shading shading;
    const Shader *shader = look->shader ? shader_find(scene->world, look->shader) : NULL;
    if (shading_begin(&shading, scene, canvas, shader, render->base.actor))
        canvas_set_shading(canvas, &shading);
    canvas_set_blend(canvas, look->blend);
    draw_picture(scene, canvas, render);
    canvas_set_blend(canvas, BLEND_ALPHA);
    canvas_set_shading(canvas, NULL);
}

static void call_hook(Scene *scene, Canvas *canvas, Component *component, bool ui) {
    World *world = scene->world;
    const ComponentType *type = component_type(world, component);
    if (component->flags & (COMPONENT_SUSPENDED | COMPONENT_RETIRED)) return;
    pen_begin(&scene->pen, canvas, component->actor);
    world->drawing = true;
    profile_enter(&world->profile, type->name, true);
    (ui ? type->hooks.draw_ui : type->hooks.draw)(type->context, component);
    profile_leave(&world->profile);
    world->drawing = false;
    pen_end(&scene->pen);
}

static Box shaken_view(const World *world, double blend) {
    Box view = camera_view(world, blend);
    const Camera *camera = &world->camera;
    if (camera->shake_left <= 0 || camera->shake_seconds <= 0) return view;
    double reach = camera->shake_pixels * camera->shake_left / camera->shake_seconds / camera->zoom;
    Random random = random_seeded(world->tick);
    double x = (2 * random_fraction(&random) - 1) * reach;
    double y = (2 * random_fraction(&random) - 1) * reach;
    return (Box){view.left + x, view.top + y, view.right + x, view.bottom + y};
}

/* Each picture from the first that glows is drawn again, as white as it glows. */
static void draw_glow(Scene *scene, Canvas *canvas) {
    Canvas *glow = NULL;
    array_each (item, &scene->items) {
        if (item->is_hook || item->z >= UNLIT_Z) continue;
        const Render *render = (const Render *)item->component;
        if (render->look->glow == 0 && (!glow || render->look->blend != BLEND_ALPHA)) continue;
        if (!glow) glow = lighting_begin_glow(scene->lighting, canvas);
        Look look = *render->look;
        look.tint &= 0xff;
        look.flash = look.glow;
        draw_picture(scene, glow, &(Render){render->base, &look, render->frame});
    }
}

static void draw_lighting(Scene *scene, Canvas *canvas) {
    lighting_prepare(scene->lighting, scene->view, scene->blend, scene->lifts_dark);
    if (lighting_darkens(scene->lighting)) draw_glow(scene, canvas);
    lighting_apply(scene->lighting, canvas);
}

/* How many of the level's layers, and of the items, have been drawn. */
typedef struct {
    size_t layers, items;
} Progress;

static void draw_below(Scene *scene, Canvas *canvas, Tilemap map, double z, Progress *done) {
    const Level *level = map.level;
    for (;; done->items++) {
        const Item *item =
            done->items < scene->items.count ? &scene->items.items[done->items] : NULL;
        if (item && item->z >= z) item = NULL;
        for (; done->layers < level->layers.count; done->layers++) {
            const Layer *layer = &level->layers.items[done->layers];
            if (item ? layer->z > item->z : layer->z >= z) break;
            scenery_paint(canvas, scene->fonts, map, layer);
        }
        if (!item) return;
        if (item->is_hook)
            call_hook(scene, canvas, item->component, false);
        else
            draw_render(scene, canvas, (const Render *)item->component);
    }
}

static void draw_world(Scene *scene, Canvas *canvas) {
    const World *world = scene->world;
    const Level *level = world->level;
    Tilemap map = {.content = world->content,
                   .level = level,
                   .tiles = &world->tiles,
                   .view = scene->view,
                   .seconds = (double)world->game_tick * TICK_SECONDS};
    canvas_set_view(canvas, (Point){scene->view.left, scene->view.top}, zoom_of(scene));
    scene->items.count = 0;
    collect_pictures(scene, scene->view);
    collect_hooks(scene, false);
    array_sort(&scene->items, compare_items);

    Progress done = {0};
    draw_below(scene, canvas, map, UNLIT_Z, &done);
    draw_lighting(scene, canvas);
    draw_below(scene, canvas, map, INFINITY, &done);
}

static void draw_ui(Scene *scene, Canvas *canvas) {
    canvas_set_view(canvas, (Point){0, 0}, 1);
    scene->items.count = 0;
    collect_hooks(scene, true);
    array_sort(&scene->items, compare_items);
    array_each (item, &scene->items)
        call_hook(scene, canvas, item->component, true);
}

void scene_draw(Scene *scene, Canvas *canvas, double blend) {
    const World *world = scene->world;
    scene->blend = blend;
    named_canvases_begin_frame(&scene->canvases);
    if (scene->clear_count != world->clear_count) named_canvases_outdate(&scene->canvases);
    scene->clear_count = world->clear_count;
    scene->grain = canvas->grain;
    if (!scene->ignores_camera) scene->view = shaken_view(world, blend);
    const Level *level = world->level;
    uint32_t background =
        level->has_background ? level->background : world->content->game.background;
    canvas_clear(canvas, background | 0xff);
    draw_world(scene, canvas);
    if (scene->ignores_camera) return;
    effects_apply(scene, canvas, &scene->spare, false);
    CanvasState in_world = canvas->state;
    draw_ui(scene, canvas);
    canvas_restore(canvas, &in_world);
    effects_apply(scene, canvas, &scene->spare, true);
}

ActorId scene_pick(Scene *scene, Point point) {
    scene->items.count = 0;
    collect_pictures(scene, box_around(point.x, point.y, 1, 1));
    array_sort(&scene->items, compare_items);
    while (scene->items.count) {
        const Render *render = (const Render *)array_pop(&scene->items).component;
        const Position *position = position_find(scene->world, render->base.actor);
        Posture posture = figure_posture(render->look, position->facing, 0);
        posture.pivot = (Point){position->x, position->y};
        Picture picture = render_picture(scene->world, render);
        if (!look_is_backdrop(render->look) &&
            picture_covers(scene->textures, picture, &posture, point))
            return render->base.actor;
    }
    return NO_ACTOR;
}
