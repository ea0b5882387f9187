#include "base/blend.h"
#include "world/components/animation.h"
#include "world/components/shaders.h"
#include "world/world.h"

#define ANY_COORDINATE .min = -COORDINATE_LIMIT, .max = COORDINATE_LIMIT
#define ANY_FACTOR .min = -1000, .max = 1000

static const Property PROPERTIES[] = {
    {"image", PROPERTY_IMAGE, "A file under assets/, a folder of frames, or a part: `items#key`.",
     SHARED(Look, image_name)},
    {"frame", PROPERTY_INTEGER, "Which frame to show, from 1, while no clip plays.", "1", .min = 1,
     .max = INT32_MAX, STORED(Render, frame)},
    {"z", PROPERTY_NUMBER, "Higher is drawn in front.", ANY_COORDINATE, SHARED(Look, z)},
    {"offset_x", PROPERTY_NUMBER, "From the actor's centre to the image's; mirrored by facing.",
     ANY_COORDINATE, SHARED(Look, offset_x)},
    {"offset_y", PROPERTY_NUMBER, "From the actor's centre to the image's.", ANY_COORDINATE,
     SHARED(Look, offset_y)},
    {"scale_x", PROPERTY_NUMBER, "Stretches the image; negative mirrors it.", "1", ANY_FACTOR,
     SHARED(Look, scale_x)},
    {"scale_y", PROPERTY_NUMBER, "Stretches the image; negative turns it over.", "1", ANY_FACTOR,
     SHARED(Look, scale_y)},
    {"tint", PROPERTY_COLOR, "Multiplies the image's colours.", SHARED(Look, tint)},
    {"alpha", PROPERTY_NUMBER, "0 is clear, 1 is opaque.", "1", .max = 1, SHARED(Look, alpha)},
    {"flash", PROPERTY_NUMBER, "How far towards plain white, from 0 to 1.", .max = 1,
     SHARED(Look, flash)},
    {"glow", PROPERTY_NUMBER, "How much of its colour it keeps in the dark, from 0 to 1.", .max = 1,
     SHARED(Look, glow)},
    {"blend", PROPERTY_ENUM, "How it is mixed with what is under it.", .choices = BLEND_NAMES,
     SHARED(Look, blend)},
    {"shader", PROPERTY_STRING, "A shader file under assets/, to draw it through.",
     SHARED(Look, shader)},
    {"visible", PROPERTY_BOOLEAN, "Whether it is drawn.", "true", SHARED(Look, visible)},
    {"parallax_x", PROPERTY_NUMBER, "1 moves with the world, 0 stays on the screen.", "1",
     ANY_FACTOR, SHARED(Look, parallax_x)},
    {"parallax_y", PROPERTY_NUMBER, "As parallax_x, up and down.", "1", ANY_FACTOR,
     SHARED(Look, parallax_y)},
    {"repeat_x", PROPERTY_BOOLEAN, "Repeats the image across the whole view.",
     SHARED(Look, repeat_x)},
    {"repeat_y", PROPERTY_BOOLEAN, "Repeats the image down the whole view.",
     SHARED(Look, repeat_y)},
};

static void prepare_look(void *context, void *shared) {
    const World *world = context;
    Look *look = shared;
    if (look->image && look->image->name == look->image_name) return;
    bool named = look->image_name && look->image_name[0];
    look->image = named ? content_image(world->content, look->image_name, NO_SOURCE) : NULL;
}

static void touch(void *context, Component *self) {
    position_touch(context, position_find(context, self->actor), WATCHER_DRAWING);
}

static void take_look(void *context, Component *self) {
    touch(context, self);
    const Look *look = ((Render *)self)->look;
    if (look->shader) shader_check_property(context, self, look->shader);
}

static void written(void *context, Component *self, const Property *property) {
    take_look(context, self);
    bool moves_picture = !property->shared || property->offset < offsetof(Look, alpha);
    if (moves_picture) animation_note_look(context, self->actor);
}

void render_register(World *world) {
    ComponentTypeDef def = {
        .schema = {.name = "Render",
                   .doc = "Draws an image at the actor's position.",
                   .properties = PROPERTIES,
                   .property_count = COUNT_OF(PROPERTIES)},
        .size = sizeof(Render),
        .shared_size = sizeof(Look),
        .hooks = {.attach = take_look,
                  .retire = touch,
                  .reload = touch,
                  .written = written,
                  .prepare_shared = prepare_look},
        .context = world,
    };
    world->render_type = world_define_type(world, &def);
}

Render *render_find(const World *world, ActorId actor) {
    return (Render *)component_find(world, actor, world->render_type);
}

Picture render_picture(const World *world, const Render *render) {
    Picture picture = {render->look->image, render->frame - 1};
    const Animation *animation = animation_find(world, render->base.actor);
    if (animation) animation_apply(world, animation, &picture);
    if (picture.image && picture.image->frame_count) picture.frame %= picture.image->frame_count;
    return picture;
}
