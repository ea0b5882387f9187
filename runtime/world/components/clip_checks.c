/* Warns of what an Animation asks for that its actor does not have. Only the whole actor can tell,
 * since heirs and placements give one set of clips different images and Triggers. */
#include "base/suggestion.h"
#include "content/images/sheet.h"
#include "world/components/clips.h"
#include "world/components/render.h"
#include "world/world.h"

#include <string.h>

typedef struct {
    World *world;
    const Component *animation;
    const Image *image; /* the Render's, or NULL */
    const Image *from;  /* the Animation's, or NULL */
} Check;

static Source source_of(const Check *check, const char *property) {
    const ComponentSpec *spec = component_baseline(check->world, check->animation);
    Source source =
        spec->sources[schema_property(spec->schema, property) - spec->schema->properties];
    return source.file ? source : spec->source;
}

/* The records of the Trigger's areas, or nil. The caller releases them. */
static Value areas_of(World *world, ActorId actor) {
    const ComponentType *type = world_find_type(world, "Trigger");
    Component *trigger = type ? component_find(world, actor, type) : NULL;
    if (!trigger) return NIL_VALUE;
    return component_get(world, trigger, schema_property(type->schema, "areas"));
}

static void check_area(const Check *check, const Clip *clip, Name area) {
    Value areas = areas_of(check->world, check->animation->actor);
    Suggestion suggestion = {.wrong = area};
    bool found = false;
    for (size_t i = 0; !found && i < value_count(areas); i++) {
        const char *name = value_text(value_field(value_item(areas, i), "name"));
        found = name && strcmp(name, area) == 0;
        if (name && !found) suggestion_offer(&suggestion, name);
    }
    for (size_t i = 0; !found && check->from && i < check->from->sheet->slices.count; i++) {
        Name name = check->from->sheet->slices.items[i].name;
        found = name == area;
        if (!found) suggestion_offer(&suggestion, name);
    }
    /* A Trigger that is dropped, or not added yet, is no slip of the pen. */
    if (!found && areas.type != VALUE_NIL)
        report_warning(check->world->diagnostics, source_of(check, "clips"),
                       "clip '%s': Trigger has no area '%s'%s", clip->name, area,
                       suggestion_text(&suggestion));
    value_release(areas);
}

static void check_clip(const Check *check, const Clip *clip) {
    const Image *image = clip->image ? clip->image : check->image;
    size_t image_frames = image ? image->frame_count : 0;
    if (image_frames && clip->highest_frame >= image_frames)
        report_warning(check->world->diagnostics, source_of(check, "clips"),
                       "clip '%s' shows frame %u, but the image '%s' has %zu", clip->name,
                       clip->highest_frame + 1, image->name, image_frames);
    size_t length = clip->frames.count ? clip->frames.count : image_frames;
    array_each (cue, &clip->cues) {
        if (length && cue->step >= length)
            report_warning(check->world->diagnostics, source_of(check, "clips"),
                           "clip '%s' never reaches its Frame %zu: index counts from 1 to %zu",
                           clip->name, cue->step + 1, length);
        if (cue->area) check_area(check, clip, cue->area);
    }
}

/* A <Clip> with no frames of its own would otherwise play the whole file, for a slip of the pen. */
static void check_tag(const Check *check, const Clip *clip) {
    const Sheet *sheet = check->from->sheet;
    if (clip->image != check->from || clip->frames.count || !sheet->tags.count) return;
    Suggestion suggestion = {.wrong = clip->name};
    array_each (tag, &sheet->tags)
        suggestion_offer(&suggestion, tag->name);
    report_warning(check->world->diagnostics, source_of(check, "clips"),
                   "clip '%s' has no frames, and '%s' has no tag of that name%s", clip->name,
                   check->from->name, suggestion_text(&suggestion));
}

static void check_from(const Check *check) {
    const Image *from = check->from;
    Diagnostics *diagnostics = check->world->diagnostics;
    if (!check->image)
        report_warning(diagnostics, source_of(check, "from"),
                       "nothing shows this Animation: add <Render image=\"%s\"/>", from->name);
    if (from->frame_count && !from->frames[0].milliseconds && !from->sheet->tags.count)
        report_warning(diagnostics, source_of(check, "from"),
                       "'%s' is %s, which has no tags or durations", from->name,
                       from->frames[0].file->label);
}

void clips_check(World *world, const Component *animation, const ClipSet *set) {
    const Render *render = render_find(world, animation->actor);
    Check check = {world, animation, render ? render->look->image : NULL, set->from};
    if (set->from) check_from(&check);
    array_each (clip, &set->clips) {
        check_clip(&check, clip);
        if (set->from) check_tag(&check, clip);
    }
    if (!set->start || !*set->start || clips_find(set, set->start)) return;
    Buffer why = {0};
    clips_explain_unknown(set, set->start, &why);
    report_warning(world->diagnostics, source_of(&check, "start"), "%s", buffer_text(&why));
    buffer_free(&why);
}
