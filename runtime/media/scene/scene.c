#include "media/scene/scene.h"

#include "media/gfx/canvas_target.h"
#include "media/lighting/lighting.h"
#include "media/scene/figure_drawing.h"
#include "media/scene/riders.h"
#include "media/scene/scenery.h"
#include "media/scene/uniforms.h"

/* A component with a hook, waiting for its turn. */
typedef struct {
    Rank rank;
    Component *component;
} Hook;

struct Scene {
    World *world;
    Textures *textures;
    Fonts *fonts;
    NamedCanvases canvases;
    uint32_t clear_count; /* the world's, when those were last drawn */
    Canvas *spare;        /* for Effects */
    Figures *figures;
    Lighting *lighting;
    FigureList *in_view;
    double scale; /* at which those were last drawn */
    Chunks *chunks;
    ARRAY(Hook) hooks;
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
    scene->chunks = chunks_create();
    scene->figures = figures_create(world);
    scene->lighting = lighting_create(world);
    scene->pen.scene = scene;
    scene->blend = 1;
    return scene;
}

void scene_destroy(Scene *scene) {
    figures_destroy(scene->figures);
    lighting_destroy(scene->lighting);
    chunks_destroy(scene->chunks);
    array_free(&scene->hooks);
    pen_free(&scene->pen);
    named_canvases_free(&scene->canvases);
    canvas_destroy(scene->spare);
    free(scene);
}

void scene_reload(Scene *scene, bool assets_changed) {
    named_canvases_outdate(&scene->canvases);
    chunks_drop_all(scene->chunks);
    figures_forget_quads(scene->figures);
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
    if (!may_be_in_stack(scene->world, position))
        return position_blended(scene->world, position, scene->blend);
    Point origin = {scene->view.left, scene->view.top};
    double scale = zoom_of(scene) * scene->grain;
    return drawn_pose(scene->world, position, scene->blend, origin, scale).pose;
}

Box scene_view(const Scene *scene) {
    return scene->view;
}

/* ---- Hooks ---- */

static int compare_hooks(const void *a, const void *b) {
    const Hook *left = a;
    const Hook *right = b;
    int order = ranks_compare(&left->rank, &right->rank);
    if (order) return order;
    for (const Component *sibling = left->component->next; sibling; sibling = sibling->next)
        if (sibling == right->component) return -1;
    return left->component != right->component;
}

static void collect_hooks(Scene *scene, bool ui) {
    World *world = scene->world;
    bool by_depth = !ui && world->level->sort_by_y;
    scene->hooks.count = 0;
    array_each (type, &world->types) {
        if (!(*type)->count || !(ui ? (*type)->hooks.draw_ui : (*type)->hooks.draw)) continue;
        const ComponentList *instances = type_instances(*type);
        for (size_t i = 0; i < instances->count; i++) {
            ComponentEntry entry = instances->items[i];
            const Render *render = render_find(world, entry.actor);
            const Look *look = render ? render->look : NULL;
            Rank rank = {look ? look->z : 0, 0, entry.actor};
            if (by_depth)
                rank.depth =
                    figure_depth(world, position_find(world, entry.actor), look, scene->blend);
            array_push(&scene->hooks, (Hook){rank, entry.component});
        }
    }
    array_sort(&scene->hooks, compare_hooks);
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

/* ---- A frame ---- */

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

/* Goes on through the layers up to a z. They hide the glow so far, if there is any. */
static void cover_glow(Scene *scene, Canvas *glow, Tilemap map, double z, size_t *done) {
    for (; *done < map.level->layers.count && map.level->layers.items[*done].z <= z; ++*done) {
        Layer black = map.level->layers.items[*done];
        black.tint &= 0xff;
        if (glow && black.blend == BLEND_ALPHA && black.z < UNLIT_Z)
            scenery_paint(glow, scene->fonts, map, &black);
    }
}

/* Each picture from the first that glows is drawn again, as white as it glows. */
static void draw_glow(Scene *scene, Canvas *canvas, Tilemap map) {
    Canvas *glow = NULL;
    size_t layers = 0;
    array_each (figure, scene->in_view) {
        if (figure->rank.z >= UNLIT_Z) break;
        const Render *render = figure->render;
        if (render->look->glow == 0 && (!glow || render->look->blend != BLEND_ALPHA)) continue;
        cover_glow(scene, glow, map, figure->rank.z, &layers);
        if (!glow) glow = lighting_begin_glow(scene->lighting, canvas);
        Look look = *render->look;
        look.tint &= 0xff;
        look.flash = look.glow;
        render_draw(scene, glow, &(Render){render->base, &look, render->frame});
    }
    if (glow) cover_glow(scene, glow, map, UNLIT_Z, &layers);
}

static void draw_lighting(Scene *scene, Canvas *canvas, Tilemap map) {
    lighting_prepare(scene->lighting, scene->view, scene->blend, scene->lifts_dark);
    if (lighting_darkens(scene->lighting)) draw_glow(scene, canvas, map);
    lighting_apply(scene->lighting, canvas);
}

/* How many of each have been drawn. */
typedef struct {
    size_t layers, figures, hooks;
} Progress;

/* Up to a rank, and with it. */
static void draw_figures(Scene *scene, Canvas *canvas, Rank last, Progress *done) {
    const FigureList *all = scene->in_view;
    if (done->figures == all->count) return;
    /* Where many have hooks the end is near, so the search widens from the start. */
    size_t reach = 1;
    while (done->figures + reach < all->count &&
           ranks_compare(&all->items[done->figures + reach].rank, &last) <= 0)
        reach *= 2;
    size_t end = done->figures + reach < all->count ? done->figures + reach : all->count;
    for (size_t low = done->figures + reach / 2; low < end;) {
        size_t middle = low + (end - low) / 2;
        if (ranks_compare(&all->items[middle].rank, &last) <= 0)
            low = middle + 1;
        else
            end = middle;
    }
    if (end > done->figures)
        figures_draw(scene, canvas, all->items + done->figures, end - done->figures);
    done->figures = end;
}

/* An actor's hooks come just after its picture. */
static void draw_actors_below(Scene *scene, Canvas *canvas, double z, Progress *done) {
    for (; done->hooks < scene->hooks.count; done->hooks++) {
        const Hook *hook = &scene->hooks.items[done->hooks];
        if (hook->rank.z >= z) break;
        draw_figures(scene, canvas, hook->rank, done);
        call_hook(scene, canvas, hook->component, false);
    }
    draw_figures(scene, canvas, (Rank){z, -INFINITY}, done);
}

static void draw_below(Scene *scene, Canvas *canvas, Tilemap map, double z, Progress *done) {
    for (; done->layers < map.level->layers.count; done->layers++) {
        const Layer *layer = &map.level->layers.items[done->layers];
        if (layer->z >= z) break;
        draw_actors_below(scene, canvas, layer->z, done);
        scenery_paint_kept(canvas, scene->fonts, scene->chunks, map, layer);
    }
    draw_actors_below(scene, canvas, z, done);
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
    if (scene->scale != canvas->state.scale) figures_forget_quads(scene->figures);
    scene->scale = canvas->state.scale;
    scene->in_view = figures_in(scene->figures, scene->view, scene->blend);
    chunks_begin_frame(scene->chunks, world);
    collect_hooks(scene, false);

    Progress done = {0};
    draw_below(scene, canvas, map, UNLIT_Z, &done);
    draw_lighting(scene, canvas, map);
    draw_below(scene, canvas, map, INFINITY, &done);
}

static void draw_ui(Scene *scene, Canvas *canvas) {
    canvas_set_view(canvas, (Point){0, 0}, 1);
    collect_hooks(scene, true);
    array_each (hook, &scene->hooks)
        call_hook(scene, canvas, hook->component, true);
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
    Box view = box_union(scene->view, box_around(point.x, point.y, 1, 1));
    const FigureList *figures = figures_in(scene->figures, view, scene->blend);
    for (size_t i = figures->count; i-- > 0;) {
        const Render *render = figures->items[i].render;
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
