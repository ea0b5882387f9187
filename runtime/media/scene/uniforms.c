#include "media/scene/uniforms.h"

#include "media/gfx/canvas_target.h"
#include "media/scene/picture.h"

#include <string.h>

static Sprite sprite_named(Scene *scene, Value value) {
    Name name = value_filled_name(value, scene_world(scene)->names);
    const Image *image = name ? scene_image(scene, name, NO_SOURCE) : NULL;
    if (!image || !image->frame_count) return (Sprite){0};
    return frame_piece(scene_textures(scene), &image->frames[0], (Box){0}, 0).sprite;
}

static float as_float(Value value) {
    return (float)clamp(value_as_number(value), -COORDINATE_LIMIT, COORDINATE_LIMIT);
}

void shading_set(Shading *shading, Scene *scene, const Uniform *uniform, int index, Value value) {
    float *numbers = &shading->numbers[uniform->place];
    if (uniform->kind == UNIFORM_IMAGE) {
        shading->images[uniform->place] = sprite_named(scene, value);
    } else if (uniform->kind == UNIFORM_COLOR) {
        for (int i = 0; i < uniform->width; i++)
            numbers[i] = (float)(value.integer >> (24 - 8 * i) & 0xff) / 255;
    } else if (uniform->length) {
        for (size_t i = 0; i < (size_t)uniform_number_count(uniform); i++)
            numbers[i] = i < value_count(value) ? as_float(value_item(value, i)) : 0;
    } else {
        numbers[index] = uniform->kind == UNIFORM_BOOLEAN ? (float)value.boolean : as_float(value);
    }
}

bool shading_begin(Shading *shading, Scene *scene, const Canvas *canvas, const Shader *shader,
                   ActorId actor) {
    if (!shader || !shader->version) return false;
    World *world = scene_world(scene);
    shading->shader = shader;
    shading->origin = canvas->state.offset;
    shading->scale = canvas->state.scale;
    shading->clamps = false;
    memset(shading->images, 0, sizeof shading->images);
    Component *tuning = shader->type ? component_find(world, actor, shader->type) : NULL;
    const Property *properties =
        tuning ? shader->type->schema->properties : shader->code.properties.items;
    const Texture *size = &canvas->state.pipeline.target->texture;
    array_each (uniform, &shader->code.uniforms) {
        float *numbers = &shading->numbers[uniform->place];
        if (uniform->kind == UNIFORM_TIME) numbers[0] = (float)scene_time(scene, actor);
        if (uniform->kind == UNIFORM_RESOLUTION) {
            numbers[0] = (float)size->width / (float)canvas->grain;
            numbers[1] = (float)size->height / (float)canvas->grain;
        }
        for (int i = 0; i < uniform_property_count(uniform); i++) {
            const Property *property = &properties[uniform->property + i];
            Value value = tuning ? component_get(world, tuning, property) : property->initial;
            shading_set(shading, scene, uniform, i, value);
            if (tuning) value_release(value);
        }
    }
    return true;
}

/* ---- Effects ---- */

enum { MAX_EFFECTS = 32 }; /* in one pass; each draws the whole screen twice */

static void copy_whole(Canvas *to, Canvas *from) {
    Texture *texture = canvas_texture(from);
    texture->filter = FILTER_AS_GAME;
    canvas_sprite(to, &(Sprite){texture, 0, 0, texture->width, texture->height}, canvas_visible(to),
                  0, COLOR_WHITE);
}

static void apply(Scene *scene, Canvas *canvas, Canvas **spare, const Effect *effect) {
    Shading shading;
    const Shader *shader = shader_find(scene_world(scene), effect->shader);
    if (!shading_begin(&shading, scene, canvas, shader, effect->base.actor)) return;
    shading.clamps = true;
    const Texture *size = canvas_texture(canvas);
    *spare = canvas_renew(*spare, canvas, size->width, size->height, 1);
    copy_whole(*spare, canvas);
    canvas_set_shading(canvas, &shading);
    copy_whole(canvas, *spare);
    canvas_set_shading(canvas, NULL);
}

static int compare_effects(const void *a, const void *b) {
    const Effect *left = *(const Effect *const *)a;
    const Effect *right = *(const Effect *const *)b;
    if (left->z != right->z) return left->z < right->z ? -1 : 1;
    return left->base.actor.bits < right->base.actor.bits ? -1 : 1;
}

void effects_apply(Scene *scene, Canvas *canvas, Canvas **spare, bool over_ui) {
    ComponentType *type = world_shaders(scene_world(scene))->effect_type;
    if (!type->count || !canvas->renderer->backend->compile) return;
    const ComponentList *instances = type_instances(type);
    ARRAY(const Effect *) effects = {0};
    for (size_t i = 0; i < instances->count; i++) {
        const Effect *effect = (const Effect *)instances->items[i].component;
        if (effect->enabled && effect->shader && effect->covers_ui == over_ui)
            array_push(&effects, effect);
    }
    array_sort(&effects, compare_effects);
    for (size_t i = 0; i < effects.count && i < MAX_EFFECTS; i++)
        apply(scene, canvas, spare, effects.items[i]);
    array_free(&effects);
}
