#include "media/lighting/lighting.h"

#include "base/floats.h"
#include "media/gfx/canvas_target.h"
#include "media/lighting/pools.h"
#include "physics/geometry/convex.h"

#include <string.h>

enum { MOST_CELLS = 1 << 16, FLICKERS_PER_SECOND = 11 };

#define THICKEST_HAZE 0.5F /* the most that light beyond white adds to the picture */
#define EDITING_FLOOR 0.6F /* the least ambient light for the editor */
#define LEFT_AT_DEPTH 0.2  /* of the light on a wall's face, one tile into it */

/* In the order of a pixel's bytes: blue, green, red, and one that is unused. 1 is white. */
typedef Floats Shine;

struct Lighting {
    const World *world;
    Pools pools;
    LitArea area;
    Field cover;
    ARRAY(Shine) shines; /* by cell of the area: the sum of the lights */
    uint32_t ambient;
    bool is_lit, is_hazy, has_glow;
    Texture *light, *haze;
    Canvas *glow;
};

Lighting *lighting_create(const World *world) {
    Lighting *lighting = memory_zeroed(1, sizeof *lighting);
    lighting->world = world;
    lighting->light = texture_create(1, 1);
    lighting->haze = texture_create(1, 1);
    return lighting;
}

void lighting_destroy(Lighting *lighting) {
    pools_free(&lighting->pools);
    field_free(&lighting->cover);
    array_free(&lighting->shines);
    texture_free(lighting->light);
    texture_free(lighting->haze);
    canvas_destroy(lighting->glow);
    free(lighting);
}

static Shine shine_of(uint32_t color) {
    return (Shine){(float)(color >> 8 & 0xff), (float)(color >> 16 & 0xff), (float)(color >> 24)} /
           255;
}

static inline uint32_t pixel_of(Shine shine) {
    Ints bytes = floats_truncated(shine * 255 + 0.5F);
    return 0xff000000U | (uint32_t)(bytes[2] << 16 | bytes[1] << 8 | bytes[0]);
}

/* ---- Summing the lights ---- */

static double wall_depth(const World *world) {
    return clamp(world->tiles.grid.cell_height, 16, 64);
}

/* It has a margin, as light from outside the view soaks into the walls inside it. */
static LitArea area_for(const World *world, Box view, double blend) {
    double size = 1;
    while ((view.right - view.left) * (view.bottom - view.top) > MOST_CELLS * size * size)
        size *= 2;
    Box box = box_grown(view, 2 * wall_depth(world) + size);
    return (LitArea){world, blend, cells_over(box, size), size};
}

/* From 0 to 1, smoothly, and differently for each actor. */
static double flame(const World *world, ActorId actor) {
    Random random = random_seeded(actor_serial(actor));
    double time = world_time(world) * FLICKERS_PER_SECOND + random_fraction(&random);
    uint64_t seed = random.state + (uint64_t)time;
    Random now = random_seeded(seed);
    Random next = random_seeded(seed + 1);
    double part = time - floor(time);
    return random_fraction(&now) * (1 - part) + random_fraction(&next) * part;
}

static void add_light(Lighting *lighting, const Light *light) {
    const Field *pool = pool_of(&lighting->pools, &lighting->area, light);
    if (!pool) return;
    PixelBox all = lighting->area.cells;
    size_t width = all.right - all.left;
    if (!lighting->is_lit) {
        size_t count = width * (all.bottom - all.top);
        array_reserve(&lighting->shines, count);
        memset(lighting->shines.items, 0, count * sizeof(Shine));
        lighting->is_lit = true;
    }
    const LightSettings *settings = light->settings;
    double strength = settings->intensity * (settings->color & 0xff) / 255;
    strength *= 1 - settings->flicker * flame(lighting->world, light->base.actor);
    Shine shine = shine_of(settings->color) * (float)strength;
    PixelBox cells = pixel_box_intersection(pool->cells, all);
    for (int row = cells.top; row < cells.bottom; row++) {
        Shine *sums = &lighting->shines.items[(row - all.top) * width + (cells.left - all.left)];
        const float *shares = field_at(pool, cells.left, row);
        for (int column = 0; column < cells.right - cells.left; column++)
            sums[column] += shine * shares[column];
    }
}

/* Each solid cell takes the light of its neighbour `step` before it, a little dimmed. */
static void soak(Shine *shines, const float *cover, ptrdiff_t count, ptrdiff_t step, float kept) {
    for (ptrdiff_t i = 0, direction = step > 0 ? 1 : -1; count-- > 0; i += direction)
        if (cover[i] > 0)
            shines[i] = floats_greater(shines[i], shines[i - step] * (kept * cover[i]));
}

/* Shadows begin at a solid's very edge. This lights its face, and lets nothing through. */
static void light_faces(Lighting *lighting) {
    const LitArea *area = &lighting->area;
    Field *field = &lighting->cover;
    field_reset(field, area->cells, area->cell_size);
    if (!field_cover_solids(field, area->world, area->blend, NO_ACTOR)) return;
    float kept = (float)pow(LEFT_AT_DEPTH, area->cell_size / wall_depth(area->world));
    Shine *shines = lighting->shines.items;
    const float *cover = field->values.items;
    ptrdiff_t width = field->width;
    ptrdiff_t below_first = (ptrdiff_t)field->values.count - width;
    soak(shines + width, cover + width, below_first, width, kept);
    soak(shines + below_first - 1, cover + below_first - 1, below_first, -width, kept);
    for (ptrdiff_t row = 0; row <= below_first; row += width) {
        soak(shines + row + 1, cover + row + 1, width - 1, 1, kept);
        soak(shines + row + width - 2, cover + row + width - 2, width - 1, -1, kept);
    }
}

/* It only grows, as each new texture takes new room on a graphics card. */
static void fit_texture(Texture **texture, int width, int height) {
    if ((*texture)->width < width || (*texture)->height < height) {
        int wider = (int)greater((*texture)->width, width + 1);
        int taller = (int)greater((*texture)->height, height + 1);
        texture_free(*texture);
        *texture = texture_create(wider, taller);
        (*texture)->filter = FILTER_SMOOTH;
    }
    texture_touch(*texture, (PixelBox){0, 0, width, height});
}

/* It levels off, so that many lights in one place do not wash the picture out. */
static inline uint32_t haze_of(Shine excess) {
    float most = excess[0] > excess[1] ? excess[0] : excess[1];
    most = most > excess[2] ? most : excess[2];
    return most > 0 ? pixel_of(excess * (THICKEST_HAZE / (1 + most))) : 0;
}

static void paint_textures(Lighting *lighting) {
    int width = lighting->cover.width;
    int height = lighting->cover.height;
    fit_texture(&lighting->light, width, height);
    fit_texture(&lighting->haze, width, height);
    Shine ambient = shine_of(lighting->ambient);
    const Shine *shine = lighting->shines.items;
    uint32_t any_haze = 0;
    for (int row = 0; row < height; row++) {
        uint32_t *light = lighting->light->pixels + (size_t)row * lighting->light->width;
        uint32_t *haze = lighting->haze->pixels + (size_t)row * lighting->haze->width;
        for (int column = 0; column < width; column++) {
            Shine total = ambient + *shine++;
            Shine shown = floats_lesser(total, floats_all(1));
            light[column] = pixel_of(shown);
            haze[column] = haze_of(total - shown);
            any_haze |= haze[column];
        }
    }
    lighting->is_hazy = any_haze & 0xffffff;
}

void lighting_prepare(Lighting *lighting, Box view, double blend, bool for_editing) {
    const World *world = lighting->world;
    lighting->ambient = world_ambient(world) | 0xff;
    if (for_editing) {
        Shine lifted = shine_of(lighting->ambient) * (1 - EDITING_FLOOR) + EDITING_FLOOR;
        lighting->ambient = pixel_of(lifted) << 8 | 0xff;
    }
    lighting->is_lit = lighting->is_hazy = lighting->has_glow = false;
    lighting->area = area_for(world, view, blend);
    const ComponentList *lights = type_instances(world->light_type);
    for (size_t i = 0; i < lights->count; i++) {
        const Light *light = (const Light *)lights->items[i].component;
        if (light->active && light->settings->intensity > 0) add_light(lighting, light);
    }
    pools_drop_unused(&lighting->pools);
    if (!lighting->is_lit) return;
    light_faces(lighting);
    paint_textures(lighting);
}

bool lighting_darkens(const Lighting *lighting) {
    return lighting->ambient != COLOR_WHITE;
}

/* ---- Drawing ---- */

Canvas *lighting_begin_glow(Lighting *lighting, Canvas *canvas) {
    const Texture *size = canvas_texture(canvas);
    Canvas *glow = canvas_renew(lighting->glow, canvas, size->width, size->height, canvas->grain);
    CanvasState state = canvas->state;
    state.pipeline.target = glow->state.pipeline.target;
    canvas_restore(glow, &state);
    canvas_clear(glow, 0x000000ff);
    lighting->has_glow = true;
    return lighting->glow = glow;
}

static void stretch(const Lighting *lighting, Canvas *canvas, Texture *texture) {
    Sprite sprite = {texture, 0, 0, lighting->cover.width, lighting->cover.height};
    Box box = box_of_cells(lighting->area.cells, lighting->area.cell_size);
    canvas_sprite(canvas, &sprite, box, 0, COLOR_WHITE);
}

static void draw_light(const Lighting *lighting, Canvas *canvas, Blend blend) {
    canvas_set_blend(canvas, blend);
    if (lighting->is_lit)
        stretch(lighting, canvas, lighting->light);
    else
        canvas_fill_box(canvas, canvas_visible(canvas), lighting->ambient);
}

static void draw_light_with_glow(const Lighting *lighting, Canvas *canvas) {
    draw_light(lighting, lighting->glow, BLEND_SCREEN);
    Texture *texture = canvas_texture(lighting->glow);
    Box pixels = {0, 0, texture->width, texture->height};
    CanvasState in_world = canvas->state;
    canvas->state.offset = (Point){0, 0};
    canvas->state.scale = 1;
    canvas_set_blend(canvas, BLEND_MULTIPLY);
    canvas_sprite(canvas, &(Sprite){texture, 0, 0, texture->width, texture->height}, pixels, 0,
                  COLOR_WHITE);
    canvas_restore(canvas, &in_world);
}

void lighting_apply(Lighting *lighting, Canvas *canvas) {
    if (lighting->has_glow)
        draw_light_with_glow(lighting, canvas);
    else if (lighting_darkens(lighting))
        draw_light(lighting, canvas, BLEND_MULTIPLY);
    canvas_set_blend(canvas, BLEND_ADD);
    if (lighting->is_hazy) stretch(lighting, canvas, lighting->haze);
    canvas_set_blend(canvas, BLEND_ALPHA);
}
