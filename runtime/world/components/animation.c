#include "world/components/animation.h"

#include "world/components/clips.h"
#include "world/internal.h"

#include <math.h>

static const char CLIP_ENDED[] = "clip_ended";

struct Animation {
    Component base;
    ClipSet *set;
    Name clip;      /* by name, so that it outlasts an edit of the clips */
    Name resting;   /* the clip to come back to after a one-shot */
    double started; /* on the component's clock */
    double speed;
    uint64_t steps_cued;    /* how many of the clip's steps have sent their events */
    uint64_t steps_skipped; /* came and went in this tick, so their areas are live for it */
    uint32_t revision;      /* of the assets that its timer was set by */
    bool ended;
};

enum { CLIPS, FPS, START, SPEED, CLIP, FRAME, PLAYING, FROM };

static const Property PROPERTIES[] = {
    [CLIPS] = {"clips", PROPERTY_LIST, "Without any, it loops every frame of the image.",
               .item_type = PROPERTY_TABLE, .element = "Clip", .fields = CLIP_FIELDS,
               .field_count = CLIP_FIELD_COUNT, SHARED(ClipSet, records)},
    [FPS] = {"fps", PROPERTY_NUMBER, "Frames a second, without a Clip or a file that says.", "10",
             .min = 0.001, .max = 1000, SHARED(ClipSet, fps)},
    [START] = {"start", PROPERTY_STRING,
               "The first clip. Left out: idle, else the first that loops and has no `on`.",
               SHARED(ClipSet, start)},
    [SPEED] = {"speed", PROPERTY_NUMBER, "Multiplies every clip's fps.", "1", .min = 0.001,
               .max = 100},
    [CLIP] = {"clip", PROPERTY_STRING, "The name of the clip on show.", .read_only = true},
    [FRAME] = {"frame", PROPERTY_INTEGER, "Which of the clip's frames is on show, from 1.",
               .read_only = true},
    [PLAYING] = {"playing", PROPERTY_BOOLEAN,
                 "False without a clip, and on a last frame that is held.", .read_only = true},
    [FROM] = {"from", PROPERTY_IMAGE,
              "An Aseprite file or an atlas, whose tags are clips and whose slices are areas.",
              SHARED(ClipSet, from_name)},
};

static const Clip *current_clip(const Animation *animation) {
    return clips_find(animation->set, animation->clip);
}

static double beats_a_tick(const Animation *animation, const Clip *clip) {
    return clip->fps * animation->speed / TICKS_PER_SECOND;
}

static double ticks_played(const World *world, const Animation *animation) {
    return greater((double)world_clock(world, &animation->base) - animation->started, 0);
}

static const Image *clip_image(const World *world, const Animation *animation, const Clip *clip) {
    const Render *render = clip->image ? NULL : render_find(world, animation->base.actor);
    return render ? render->look->image : clip->image;
}

static size_t clip_length(const World *world, const Animation *animation, const Clip *clip) {
    if (clip->frames.count) return clip->frames.count;
    const Image *image = clip_image(world, animation, clip);
    return image && image->frame_count ? image->frame_count : 1;
}

static uint64_t steps_played(const World *world, const Animation *animation, const Clip *clip) {
    const Image *image = clip->is_bare ? clip_image(world, animation, clip) : NULL;
    if (image && image->frame_count && image->frames[0].milliseconds)
        return image_step_at(image,
                             ticks_played(world, animation) * animation->speed * TICK_SECONDS);
    double beats = ticks_played(world, animation) * beats_a_tick(animation, clip) + 1e-6;
    return clip_step_at(clip, clip->ends.count ? clip_length(world, animation, clip) : 1, beats);
}

static size_t frame_of_step(const Clip *clip, size_t step) {
    return clip->frames.count ? clip->frames.items[step] : step;
}

/* Whether anything but the picture changes from one step to the next. */
static bool has_busy_steps(const Clip *clip) {
    return clip->cues.count || clip->moves_slices;
}

static size_t step_on_show(const World *world, const Animation *animation, const Clip *clip) {
    size_t length = clip_length(world, animation, clip);
    uint64_t steps = steps_played(world, animation, clip);
    if (clip->loops) return steps % length;
    return steps < length && !animation->ended ? steps : length - 1;
}

/* Whether the step on show, or one that was skipped to reach it, names the area; NULL for any. */
static bool is_area_live(const World *world, const Animation *animation, const Clip *clip,
                         Name area) {
    size_t length = clip_length(world, animation, clip);
    uint64_t steps = steps_played(world, animation, clip);
    array_each (cue, &clip->cues) {
        if (!cue->area || (area && cue->area != area)) continue;
        if (cue->step >= length || cue->step > steps) continue;
        uint64_t since = steps - cue->step;
        if ((clip->loops ? since % length : since) <= animation->steps_skipped) return true;
    }
    return false;
}

static bool has_slices(const Animation *animation) {
    return animation->set->from && animation->set->from->sheet->slices.count;
}

static void tell_of_slices(World *world, const Animation *animation) {
    if (world->physics.slices_moved)
        world->physics.slices_moved(world->physics.context, animation->base.actor);
}

/* Where the slice is on the frame on show, or else on one that was skipped to reach it. */
static const SliceKey *live_key(const World *world, const Animation *animation, const Slice *slice,
                                size_t frame) {
    const Image *image = animation->set->from;
    const SliceKey *key = slice_at(image->sheet, slice, frame);
    const Clip *clip = animation->ended ? NULL : current_clip(animation);
    if (key || !clip) return key;
    size_t length = clip_length(world, animation, clip);
    uint64_t steps = steps_played(world, animation, clip);
    for (uint64_t back = 1; !key && back <= animation->steps_skipped; back++) {
        if (back > steps || back > length) break;
        if (!clip->loops && steps - back >= length) continue;
        key = slice_at(image->sheet, slice, frame_of_step(clip, (steps - back) % length));
    }
    return key;
}

Box slice_box(const SliceKey *key, const ImageFrame *frame, const Look *look) {
    double x = key->x + (key->width - frame->width) / 2.0 - frame->pivot_x;
    double y = key->y + (key->height - frame->height) / 2.0 - frame->pivot_y;
    return box_around(look->offset_x + x * look->scale_x, look->offset_y + y * look->scale_y,
                      key->width * fabs(look->scale_x), key->height * fabs(look->scale_y));
}

void animation_place_slices(const World *world, ActorId actor, PlacedSlices *placed) {
    static const Look PLAIN = {.scale_x = 1, .scale_y = 1};
    const Animation *animation = animation_find(world, actor);
    if (!animation || (animation->base.flags & COMPONENT_REMOVED) || !has_slices(animation)) return;
    const Render *render = render_find(world, actor);
    Picture picture = {0};
    if (render)
        picture = render_picture(world, render);
    else
        animation_apply(world, animation, &picture);
    const Image *image = animation->set->from;
    size_t frame = picture.frame % image->frame_count;
    array_each (slice, &image->sheet->slices) {
        const SliceKey *key =
            picture.image == image ? live_key(world, animation, slice, frame) : NULL;
        PlacedSlice place = {slice->name, .is_there = key};
        if (key) place.box = slice_box(key, &image->frames[frame], render ? render->look : &PLAIN);
        array_push(placed, place);
    }
}

void animation_note_look(World *world, ActorId actor) {
    const Animation *animation = animation_find(world, actor);
    if (animation && has_slices(animation)) tell_of_slices(world, animation);
}

static void switch_areas(World *world, const Animation *animation) {
    if (!world->physics.switch_area) return;
    if (has_slices(animation)) tell_of_slices(world, animation);
    const Clip *playing = animation->ended ? NULL : current_clip(animation);
    array_each (clip, &animation->set->clips) {
        array_each (cue, &clip->cues) {
            if (!cue->area) continue;
            bool live = playing && is_area_live(world, animation, playing, cue->area);
            world->physics.switch_area(world->physics.context, animation->base.actor, cue->area,
                                       live);
        }
    }
}

static void send_cues(World *world, Animation *animation, const Clip *clip, uint64_t steps,
                      size_t length) {
    uint64_t reached = clip->loops || steps < length ? steps + 1 : length;
    /* After a jump in time, one round of the clip is enough. */
    uint64_t first =
        reached > animation->steps_cued + length ? reached - length : animation->steps_cued;
    for (uint64_t step = first; clip->cues.count && step < reached; step++) {
        array_each (cue, &clip->cues) {
            if (!cue->event || cue->step != step % length) continue;
            events_send(world, &(Event){.name = cue->event,
                                        .target = animation->base.actor,
                                        .facts = EVENT_CLIP,
                                        .label = clip->name});
        }
    }
    animation->steps_cued = reached;
}

static void wake_at_step(World *world, Animation *animation, const Clip *clip, uint64_t step) {
    double beats = clip_beats_before(clip, clip_length(world, animation, clip), step);
    double ticks = beats / beats_a_tick(animation, clip) - ticks_played(world, animation);
    timers_start(world, &animation->base, &(Timer){.seconds = ticks * TICK_SECONDS});
}

static void begin(World *world, Animation *animation, const Clip *clip);

static void end_clip(World *world, Animation *animation, const Clip *clip) {
    animation->ended = true;
    Name name = names_intern(world->names, CLIP_ENDED);
    events_send(world, &(Event){.name = name,
                                .target = animation->base.actor,
                                .facts = EVENT_CLIP,
                                .label = clip->name});
    const Clip *resting = clips_find(animation->set, animation->resting);
    if (resting && resting != clip) begin(world, animation, resting);
}

/* Does what is due by now, and sets a timer for the next thing. */
static void advance(World *world, Animation *animation) {
    timers_cancel(world, &animation->base, (TimerFilter){0});
    const Clip *clip = animation->ended ? NULL : current_clip(animation);
    if (clip && (has_busy_steps(clip) || !clip->loops)) {
        size_t length = clip_length(world, animation, clip);
        uint64_t steps = steps_played(world, animation, clip);
        send_cues(world, animation, clip, steps, length);
        if (animation->steps_skipped &&
            (clip->moves_slices || is_area_live(world, animation, clip, NULL))) {
            timers_start(world, &animation->base, &(Timer){.seconds = TICK_SECONDS});
        } else if (!clip->loops && steps >= length) {
            end_clip(world, animation, clip);
        } else {
            wake_at_step(world, animation, clip, has_busy_steps(clip) ? steps + 1 : length);
        }
    }
    switch_areas(world, animation);
}

static bool is_resting(const Clip *clip) {
    return clip->loops || clip->holds;
}

static void begin(World *world, Animation *animation, const Clip *clip) {
    animation->clip = clip ? clip->name : NULL;
    if (!clip || is_resting(clip)) animation->resting = animation->clip;
    animation->started = (double)world_clock(world, &animation->base);
    animation->steps_cued = animation->steps_skipped = 0;
    animation->ended = false;
    advance(world, animation);
    position_touch(world, position_find(world, animation->base.actor), WATCHER_DRAWING);
}

Animation *animation_find(const World *world, ActorId actor) {
    return (Animation *)component_find(world, actor, world->animation_type);
}

Name animation_from(const Animation *animation) {
    return animation->set->from_name;
}

bool animation_has_clip(const Animation *animation, const char *clip) {
    return clips_find(animation->set, clip);
}

void animation_explain_unknown(const Animation *animation, const char *name, Buffer *why) {
    clips_explain_unknown(animation->set, name, why);
}

bool animation_play(World *world, Animation *animation, const char *name, bool restart) {
    const Clip *clip = clips_find(animation->set, name);
    if (!clip) return false;
    bool running = animation->clip == clip->name && (!animation->ended || clip->holds);
    if (restart || !running) begin(world, animation, clip);
    return true;
}

void animation_stop(World *world, Animation *animation) {
    begin(world, animation, NULL);
}

void animation_apply(const World *world, const Animation *animation, Picture *picture) {
    const Clip *clip = current_clip(animation);
    if (!clip) return;
    size_t step = step_on_show(world, animation, clip);
    if (clip->image) picture->image = clip->image;
    picture->frame = frame_of_step(clip, step);
}

static void play_for_event(World *world, Animation *animation, const Clip *clip) {
    const Clip *playing = animation->ended ? NULL : current_clip(animation);
    if (clip->loops && playing && !is_resting(playing)) {
        animation->resting = clip->name;
        return;
    }
    animation_play(world, animation, clip->name, !is_resting(clip));
}

static void on_event(void *context, Component *self, Event *event) {
    World *world = context;
    Animation *animation = (Animation *)self;
    /* A new Trigger starts with every area live. */
    if (event->name == world->internals->added_event) switch_areas(world, animation);
    array_each (clip, &animation->set->clips) {
        array_each (name, &clip->events) {
            if (*name != event->name) continue;
            play_for_event(world, animation, clip);
            return;
        }
    }
}

static void create(void *context, Component *self, ComponentSpec *spec) {
    Animation *animation = (Animation *)self;
    animation->speed = value_as_number(spec->values[SPEED]);
    clips_follow_images(animation->set, ((World *)context)->content);
    animation->revision = animation->set->revision;
}

static void init(void *context, Component *self) {
    Animation *animation = (Animation *)self;
    if (!animation->clip) begin(context, animation, clips_first(animation->set));
}

static void post_init(void *context, Component *self) {
    clips_check(context, self, ((Animation *)self)->set);
}

static void edited(void *context, Component *self, const Property *property) {
    (void)property;
    post_init(context, self);
}

/* A blow that is cut short does not leave its areas live. */
static void depart(void *context, Component *self) {
    Animation *animation = (Animation *)self;
    if (!(self->flags & COMPONENT_REMOVED)) return;
    animation->ended = true;
    switch_areas(context, animation);
}

/* A clip may begin after triggers have looked, so a first step of one tick counts as skipped. */
static uint64_t count_skipped_steps(const World *world, const Animation *animation) {
    const Clip *clip = current_clip(animation);
    if (!clip || !has_busy_steps(clip)) return 0;
    uint64_t steps = steps_played(world, animation, clip);
    uint64_t seen = ticks_played(world, animation) <= 1 ? 0 : animation->steps_cued;
    return steps > seen ? steps - seen : 0;
}

static void on_timer(void *context, Component *self, const Timer *timer) {
    (void)timer;
    Animation *animation = (Animation *)self;
    animation->steps_skipped = count_skipped_steps(context, animation);
    advance(context, animation);
}

/* The clips are not what they were. */
static void carry_on(World *world, Animation *animation) {
    const Clip *clip = current_clip(animation);
    if (clip && is_resting(clip)) animation->resting = clip->name;
    if (clip && clip->loops && animation->ended) {
        begin(world, animation, clip);
    } else if (clip) {
        advance(world, animation);
    } else {
        begin(world, animation, clips_first(animation->set));
    }
}

static void reload(void *context, Component *self) {
    World *world = context;
    Animation *animation = (Animation *)self;
    clips_follow_images(animation->set, world->content);
    const Clip *clip = current_clip(animation);
    bool has_changed = animation->revision != animation->set->revision;
    animation->revision = animation->set->revision;
    if (has_changed && animation->clip && (!clip || clip->image)) carry_on(world, animation);
    if (has_changed && animation->set->from) post_init(world, self);
    switch_areas(world, animation);
}

static void written(void *context, Component *self, const Property *property) {
    (void)property;
    Animation *animation = (Animation *)self;
    clips_follow_images(animation->set, ((World *)context)->content);
    carry_on(context, animation);
    tell_of_slices(context, animation);
}

static Value get(void *context, Component *self, const Property *property) {
    const World *world = context;
    const Animation *animation = (Animation *)self;
    const Clip *clip = current_clip(animation);
    switch (property - world->animation_type->schema->properties) {
    case SPEED: return value_number(animation->speed);
    case CLIP: return value_string(clip ? clip->name : NULL);
    case FRAME: return value_integer(clip ? (int64_t)step_on_show(world, animation, clip) + 1 : 0);
    default: return value_boolean(clip && !animation->ended);
    }
}

/* Only the speed is kept this way. The clip goes on from where it is. */
static void set(void *context, Component *self, const Property *property, Value value) {
    (void)property;
    Animation *animation = (Animation *)self;
    double speed = value_as_number(value);
    if (speed == animation->speed) return;
    double played = ticks_played(context, animation);
    animation->started += played - played * animation->speed / speed;
    animation->speed = speed;
    if (animation->clip) advance(context, animation);
}

static void save(void *context, Component *self, Buffer *out) {
    (void)context;
    const Animation *animation = (Animation *)self;
    buffer_put_name(out, animation->clip);
    buffer_put_name(out, animation->resting);
    buffer_put_double(out, animation->started);
    buffer_put_unsigned(out, animation->steps_cued);
    buffer_put_unsigned(out, animation->ended);
    if (animation->steps_skipped) buffer_put_unsigned(out, animation->steps_skipped);
}

static void load(void *context, Component *self, Reader *in) {
    const World *world = context;
    Animation *animation = (Animation *)self;
    animation->clip = reader_name(in, world->names);
    animation->resting = reader_name(in, world->names);
    animation->started = reader_finite(in, 0x1p62);
    animation->steps_cued = reader_unsigned(in) & INT64_MAX;
    animation->ended = reader_unsigned(in);
    if (reader_left(in)) animation->steps_skipped = reader_unsigned(in);
}

static void prepare_clips(void *context, void *shared) {
    clips_read(shared, ((World *)context)->content);
}

static void release_clips(void *shared) {
    clips_free(shared);
}

void animation_register(World *world) {
    events_declare(world, CLIP_ENDED);
    ComponentTypeDef def = {
        .schema =
            {.name = "Animation",
             .doc =
                 "Plays clips of the actor's image, when asked or on events. Sends `clip_ended`.",
             .properties = PROPERTIES,
             .property_count = COUNT_OF(PROPERTIES)},
        .size = sizeof(Animation),
        .shared_size = sizeof(ClipSet),
        .hooks = {.create = create,
                  .init = init,
                  .post_init = post_init,
                  .edited = edited,
                  .depart = depart,
                  .on_event = on_event,
                  .on_timer = on_timer,
                  .get = get,
                  .set = set,
                  .prepare_shared = prepare_clips,
                  .release_shared = release_clips,
                  .written = written,
                  .reload = reload,
                  .save = save,
                  .load = load},
        .context = world,
    };
    world->animation_type = world_define_type(world, &def);
}
