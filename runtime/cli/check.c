/* troupe check: reports every error without playing. Opening the game has already run the scripts
 * and resolved the prototypes. */
#include "base/text.h"
#include "cli/authoring.h"
#include "cli/check_census.h"
#include "cli/check_mods.h"
#include "cli/check_names.h"
#include "cli/check_text.h"
#include "content/locale/translations.h"
#include "content/prototypes.h"
#include "media/audio/audio.h"
#include "media/input/controls.h"

#include <string.h>

/* Some mistakes show only in a whole actor, which a prototype need not be: its heirs, placements
 * and spawns may give the rest. */
typedef struct {
    World *world;
    Phrases *phrases;
    Map completed; /* the Names of the prototypes that something adds to */
    Map tried;     /* the prototypes' Blueprints */
} Trials;

static void try_prototype(Trials *trials, Blueprint *blueprint) {
    if (!map_find(&trials->tried, map_key(blueprint))) actor_try_out(trials->world, blueprint);
    map_insert(&trials->tried, map_key(blueprint));
}

static void try_placements(Trials *trials, const Level *level) {
    Content *content = trials->world->content;
    array_each (placement, &level->placements) {
        Blueprint *blueprint = content_placed_blueprint(content, placement);
        if (!blueprint) continue;
        map_insert(&trials->completed, map_key(blueprint->type));
        if (blueprint == content_prototype(content, blueprint->type)) {
            try_prototype(trials, blueprint);
        } else {
            actor_try_out(trials->world, blueprint);
            phrases_take_blueprint(trials->phrases, blueprint);
        }
        blueprint_release(blueprint);
    }
    world_clear(trials->world, 0);
}

static void try_other_prototypes(Trials *trials) {
    Content *content = trials->world->content;
    for (size_t i = 0; i < content_prototype_count(content); i++) {
        const char *type = content_prototype_at(content, i)->type;
        const char *parent_name = prototypes_parent(content->prototypes, type);
        const Blueprint *parent = parent_name ? content_prototype(content, parent_name) : NULL;
        if (parent) map_insert(&trials->completed, map_key(parent->type));
    }
    for (size_t i = 0; i < content_prototype_count(content); i++) {
        Blueprint *blueprint = content_prototype_at(content, i);
        if (!map_find(&trials->completed, map_key(blueprint->type)) &&
            !label_is_standard(blueprint->source.file))
            try_prototype(trials, blueprint);
    }
    world_clear(trials->world, 0);
}

typedef struct {
    Census *census;
    Trials *trials;
} LevelCheck;

static void check_level(void *context, Level *level) {
    const LevelCheck *check = context;
    array_each (placement, &level->placements)
        if (placement->details && placement->details->overrides)
            census_take_xml(check->census, placement->details->overrides);
    try_placements(check->trials, level);
}

static void check_levels(Census *census, Trials *trials) {
    Content *content = census->content;
    const Game *game = &content->game;
    if (game->start && !content_has_level(content, game->start))
        level_free(content_load_level(content, game->start, game->source)); /* to say why */
    for (size_t layer = LAYER_GAME; layer < files_package_count(content->files); layer++)
        content_visit_levels(content, files_package(content->files, layer), check_level,
                             &(LevelCheck){census, trials});
}

/* Files that were surely meant to be read: in the wrong folder, or saved by an editor as text. */
static void check_unread_files(Content *content, const char *folder, const char *extension,
                               const char *advice) {
    FileList files = {0};
    files_list(content->files, folder, extension, &files);
    array_each (file, &files)
        report_warning(content->diagnostics, (Source){(*file)->label}, "not read: %s", advice);
    array_free(&files);
}

/* The images, sounds and prototypes that a script's properties have as their defaults. */
static void check_defaults(Content *content, const Schema *schema) {
    for (size_t i = 0; i < schema->property_count; i++) {
        const Property *property = &schema->properties[i];
        const char *name = value_text(property->initial);
        if (!name) continue;
        if (property->type == PROPERTY_IMAGE || property->type == PROPERTY_SOUND)
            assets_check(content->assets, content->diagnostics, property->type, name,
                         schema->source);
        if (property->type != PROPERTY_PROTOTYPE || prototypes_defines(content->prototypes, name))
            continue;
        Buffer why = {0};
        content_explain_prototype(content, name, &why);
        report_warning(content->diagnostics, schema->source, "the default of %s.%s is an %s",
                       schema->name, property->name, buffer_text(&why));
        buffer_free(&why);
    }
}

static void check_requirements(Content *content, const Schema *schema) {
    for (const Name *required = schema->requires; *required; required++) {
        if (schemas_find(content->schemas, *required)) continue;
        Buffer why = {0};
        schemas_explain_unknown(content->schemas, *required, &why);
        report_error(content->diagnostics, schema->source, "%s requires an %s", schema->name,
                     buffer_text(&why));
        buffer_free(&why);
    }
}

/* Unrelated mods both keep a script or an actor file, but only one level or asset can win. */
static void check_rival_files(Content *content, const char *folder) {
    FileList files = {0};
    files_list(content->files, folder, NULL, &files);
    array_each (file, &files) {
        const File *winner = files_find(content->files, (*file)->path);
        bool adds_up = text_starts_with((*file)->path, LOCALE_FOLDER "/");
        if (winner && winner != *file && !adds_up)
            report_warning(content->diagnostics, (Source){winner->label},
                           "the unrelated mods '%s' and '%s' both have this file; this one wins",
                           (*file)->package->id, winner->package->id);
    }
    array_free(&files);
}

void check_and_gather(Session *session, Phrases *phrases) {
    Content *content = session->content;
    Census census = {content};
    Trials trials = {session->world, phrases};
    phrases_take_files(phrases);
    for (size_t i = 0; i < schemas_count(content->schemas); i++) {
        check_defaults(content, schemas_at(content->schemas, i));
        check_requirements(content, schemas_at(content->schemas, i));
        census_take_defaults(&census, schemas_at(content->schemas, i));
    }
    controls_check(&content->game, content->diagnostics);
    check_levels(&census, &trials);
    assets_check_images(content->assets);
    audio_check_files(session->world);
    media_prepare_shaders(session->media);
    check_unread_files(content, "actors", ".lua", "scripts go in scripts/");
    check_unread_files(content, "scripts", ".xml", "prototypes go in actors/");
    check_unread_files(content, "actors", ".xml.txt", "its name must end in .xml");
    check_unread_files(content, "scripts", ".lua.txt", "its name must end in .lua");
    check_rival_bindings(content);
    check_rival_files(content, "assets");
    check_rival_files(content, "levels");
    const XmlNode *document;
    for (size_t i = 0; prototypes_document(content->prototypes, i, &document); i++)
        if (document) census_take_xml(&census, document);
    FileList scripts = {0};
    files_list(content->files, "scripts", ".lua", &scripts);
    array_each (script, &scripts)
        census_take_script(&census, *script);
    check_literal_names(session->world, &scripts, &trials.completed);
    array_free(&scripts);
    try_other_prototypes(&trials);
    map_free(&trials.completed);
    map_free(&trials.tried);
    census_report(&census, &session->world->engine_events);
    census_free(&census);
}

Session *open_and_check(const Options *options) {
    Session *session = open_with_all_mods(options);
    if (!session) return NULL;
    Phrases phrases = {session->content};
    check_and_gather(session, &phrases);
    check_text(&phrases, media_fonts(session->media));
    phrases_free(&phrases);
    return session;
}

int command_check(const Options *options) {
    Session *session = open_and_check(options);
    return session ? command_close(session) : EXIT_REPORTED;
}
