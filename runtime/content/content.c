#include "content/content.h"

#include "content/locale/translations.h"
#include "content/prototypes.h"

#include <string.h>

/* A broken edit leaves the game as it was. */
static void read_game(Content *content) {
    Name outer = diagnostics_begin(content->diagnostics, names_intern(content->names, "game.xml"));
    Game game = {0};
    bool fine = game_read(&game, content->files, content->names, content->diagnostics);
    diagnostics_end(content->diagnostics, outer);
    if (!fine && content->own_game.id) {
        game_free(&game);
        return;
    }
    game_free(&content->own_game);
    content->own_game = game;
    files_name_package(files_package(content->files, LAYER_GAME), game.id);
}

static void refresh_mods(Content *content, FileList *changed) {
    mods_refresh(content->mods, &content->own_game, changed);
    Name outer = diagnostics_begin(content->diagnostics, names_intern(content->names, "actions"));
    Game *game = &content->game;
    game_free(game);
    Game emptied = *game;
    *game = content->own_game;
    game->actions = emptied.actions;
    game->globals = emptied.globals;
    game_merge(game, &content->own_game, content->diagnostics);
    for (size_t layer = LAYER_FIRST_MOD; layer < files_package_count(content->files); layer++) {
        const Mod *mod = mods_find(content->mods, files_package(content->files, layer)->id);
        game_merge(game, &mod->manifest.additions, content->diagnostics);
    }
    diagnostics_end(content->diagnostics, outer);
}

Content *content_open(Names *names, Diagnostics *diagnostics, const ContentOptions *options) {
    Files *files = files_open(names, diagnostics, options->game);
    if (!files) return NULL;
    Content *content = memory_zeroed(1, sizeof *content);
    *content = (Content){names, diagnostics, files, schemas_create(names)};
    read_game(content);
    content->mods =
        mods_create(names, diagnostics, files, options->mods, options->mod_count, options->choices);
    refresh_mods(content, NULL);
    content->translations = translations_create(files, names, diagnostics);
    content->assets = assets_create(names, diagnostics, files);
    content->prototypes = prototypes_create(names, diagnostics, files, content->schemas,
                                            content->assets, content->mods);
    return content;
}

static void forget_plain_blueprints(Content *content) {
    Map *plain = &content->plain_blueprints;
    for (size_t i = 0; i < plain->capacity; i++)
        if (plain->slots[i].key) blueprint_release(plain->slots[i].pointer);
    map_free(plain);
}

void content_close(Content *content) {
    forget_plain_blueprints(content);
    array_free(&content->replacements);
    prototypes_destroy(content->prototypes);
    assets_destroy(content->assets);
    translations_destroy(content->translations);
    mods_destroy(content->mods);
    game_free(&content->game);
    game_free(&content->own_game);
    schemas_destroy(content->schemas);
    files_close(content->files);
    free(content);
}

void content_refresh(Content *content, const char *const *disk_paths, size_t count,
                     FileList *changed) {
    files_refresh(content->files, disk_paths, count, changed);
    array_each (file, changed)
        if (strcasecmp((*file)->label, "game.xml") == 0) read_game(content);
    refresh_mods(content, changed);
    if (!changed->count) return;
    translations_refresh(content->translations, changed);
    assets_refresh(content->assets, changed);
    prototypes_refresh(content->prototypes, changed);
}

static void check_globals(Content *content) {
    Name outer = diagnostics_begin(content->diagnostics, names_intern(content->names, "globals"));
    array_each (global, &content->game.globals) {
        if (prototypes_defines(content->prototypes, global->type)) continue;
        Buffer why = {0};
        content_explain_prototype(content, global->type, &why);
        report_error(content->diagnostics, global->source, "%s", buffer_text(&why));
        buffer_free(&why);
    }
    diagnostics_end(content->diagnostics, outer);
}

void content_resolve(Content *content) {
    prototypes_resolve(content->prototypes, &content->replacements);
    check_globals(content);
    content->level_patch_hash = 0;
    const XmlNode *patch;
    for (size_t i = 0; (patch = prototypes_level_patch(content->prototypes, i)); i++)
        content->level_patch_hash = xml_hash(patch, content->level_patch_hash);
}

Blueprint *content_prototype(Content *content, const char *type) {
    return prototypes_find(content->prototypes, type);
}

void content_explain_prototype(Content *content, const char *type, Buffer *why) {
    prototypes_explain(content->prototypes, type, why);
}

size_t content_prototype_count(const Content *content) {
    return prototypes_count(content->prototypes);
}

Blueprint *content_prototype_at(const Content *content, size_t index) {
    return prototypes_at(content->prototypes, index);
}

Blueprint *content_plain_blueprint(Content *content, Name type) {
    if (!type) type = names_intern(content->names, "Actor");
    MapSlot *slot = map_insert(&content->plain_blueprints, map_key(type));
    Composer composer = prototypes_composer(content->prototypes);
    if (!slot->pointer) slot->pointer = compose_start(&composer, NULL, type, NO_SOURCE);
    return blueprint_retain(slot->pointer);
}

const Image *content_image(Content *content, Name name, Source asked_by) {
    return assets_image(content->assets, name, asked_by);
}

void content_define_image(Content *content, Name name, const ImageFrame *frames, size_t count) {
    assets_define_image(content->assets, name, frames, count);
}

const File *content_sound(Content *content, Name name, Source asked_by) {
    return assets_sound(content->assets, name, asked_by);
}
