#include "world/components/animation.h"

#include "world/components/clips.h"
#include "world/internal.h"

#include <math.h>

static const char CLIP_ENDED[] = "clip_ended";

struct Animation {
    Component base;
    const ClipSet *set;
    Name clip;      /* by name, so that it outlasts an edit of the clips */
    Name resting;   /* the clip to come back to after a one-shot */
    double started; /* on the component's clock */
    double speed;
    uint64_t steps_cued;    /* how many of the clip's steps have sent their events */
    uint64_t steps_skipped; /* came and went in this tick, so their areas are live for it */
    bool ended;
};

enum { CLIPS, FPS, START, SPEED, CLIP, FRAME, PLAYING };

static const Property PROPERTIES[] = {
    [CLIPS] = {"clips", PROPERTY_LIST, "Without any, it loops every frame of the image.",
               .item_type = PROPERTY_TABLE, .element = "Clip", .fields = CLIP_FIELDS,
               .field_count = CLIP_FIELD_COUNT, SHARED(ClipSet, records)},
    [FPS] = {"fps", PROPERTY_NUMBER, "Frames a second, when there are no clips.", "10",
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
};

static const Clip *current_clip(const Animation *animation) {
    return clips_find(animation->set, animation->clip);
}

static double steps_a_tick(const Animation *animation, const Clip *clip) {
    return clip->fps * animation->speed / TICKS_PER_SECOND;
}

static double ticks_played(const World *world, const Animation *animation) {
    return greater((double)world_clock(world, &animation->base) - animation->started, 0);
}

static uint64_t steps_played(const World *world, const Animation *animation, const Clip *clip) {
    return (uint64_t)lesser(ticks_played(world, animation) * steps_a_tick(animation, clip) + 1e-6,
                            0x1p62);
}

static size_t clip_length(const World *world, const Animation *animation, const Clip *clip) {
    if (clip->frames.count) return clip->frames.count;
    const Render *render = clip->image ? NULL : render_find(world, animation->base.actor);
    const Image *image = render ? render->look->image : clip->image;
    return image && image->frame_count ? image->frame_count : 1;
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

static void switch_areas(World *world, const Animation *animation) {
    if (!world->physics.switch_area) return;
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
    double ticks = (double)step / steps_a_tick(animation, clip) - ticks_played(world, animation);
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
    if (clip && (clip->cues.count || !clip->loops)) {
        size_t length = clip_length(world, animation, clip);
        uint64_t steps = steps_played(world, animation, clip);
        send_cues(world, animation, clip, steps, length);
        if (animation->steps_skipped && is_area_live(world, animation, clip, NULL)) {
            timers_start(world, &animation->base, &(Timer){.seconds = TICK_SECONDS});
        } else if (!clip->loops && steps >= length) {
            end_clip(world, animation, clip);
        } else {
            wake_at_step(world, animation, clip, clip->cues.count ? steps + 1 : length);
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
    picture->frame = clip->frames.count ? clip->frames.items[step] : step;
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
    (void)context;
    ((Animation *)self)->speed = value_as_number(spec->values[SPEED]);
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
    if (!clip || !clip->cues.count) return 0;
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

static void reload(void *context, Component *self) {
    switch_areas(context, (Animation *)self);
}

static void written(void *context, Component *self, const Property *property) {
    (void)property;
    Animation *animation = (Animation *)self;
    const Clip *clip = current_clip(animation);
    if (clip && is_resting(clip)) animation->resting = clip->name;
    if (clip && clip->loops && animation->ended) {
        begin(context, animation, clip);
    } else if (clip) {
        advance(context, animation);
    } else {
        begin(context, animation, clips_first(animation->set));
    }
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
