/* The mods that a game could load, and which of them do: those that are wanted and whose
 * dependencies are met and that conflict with no other, each after its dependencies and otherwise
 * in order of id. */
#pragma once
#include "content/game.h"
#include "content/mod_setting.h"

enum { MODS_MAX_COUNT = 1000, MOD_MAX_SETTINGS = 200 };

typedef struct {
    Name id;
    Name min_version; /* NULL: any */
    Source source;
    bool optional;
} Dependency;

typedef struct {
    Name id;
    Source source;
} Conflict;

/* What mod.xml says. */
typedef struct {
    Name id, version, title;
    Name author, description; /* may be NULL */
    Source source;
    ARRAY(Dependency) dependencies;
    ARRAY(Conflict) conflicts;
    ARRAY(ModSetting) settings;
    Game additions;
} Manifest;

typedef struct {
    Manifest manifest; /* without an id while it cannot be read */
    Package *package;
    Name path;   /* as given, or within the game */
    bool forced; /* by the command line */
    bool wanted, loaded;
    char *problem;   /* why it is wanted but not loaded; else NULL */
    char *objection; /* see `mods_object_to` */
    Source objection_source;
} Mod;

/* Asks whether the player has turned a mod on or off. `otherwise` is the game's default. */
typedef struct {
    void *context;
    bool (*is_on)(void *context, Name game, Name mod, bool otherwise);
} ModChoices;

extern const ModChoices ALL_MODS_ON;

typedef struct Mods Mods;

/* Opens those at these paths on disk. None is loaded until `mods_refresh`. */
Mods *mods_create(Names *names, Diagnostics *diagnostics, Files *files, const char *const *paths,
                  size_t count, ModChoices choices);
void mods_destroy(Mods *mods);
/* Looks in the game's mods/, reads the manifests that are new or in `changed`, and sets the layers.
 * Appends the Files that this brings or takes away. At the start, `changed` is NULL. */
void mods_refresh(Mods *mods, const Game *game, FileList *changed);

/* The paths on disk to look at again, which the caller frees. There are none if the game's mods/
 * is as the last refresh found it. */
FolderList mods_find_changes(const Mods *mods);
/* The paths in mods/ that hold no mod that could be used, each once. NULL past the last. */
Name mods_rejected(const Mods *mods, size_t index);

/* Keeps a mod from loading at the next `mods_refresh`, and from then on, for this reason. */
void mods_object_to(Mods *mods, const char *id, Source source, const char *reason);
bool mods_drop_objections(Mods *mods); /* false if there was none */

size_t mods_count(const Mods *mods);                    /* with those that are off */
const Mod *mods_at(const Mods *mods, size_t index);     /* in order of id */
const Mod *mods_find(const Mods *mods, const char *id); /* NULL if there is none */

/* Fills in an all-zero Manifest from a package's mod.xml. False after a report. */
bool manifest_read(Manifest *manifest, Files *files, Names *names, Diagnostics *diagnostics,
                   const File *file);
void manifest_free(Manifest *manifest);
const Dependency *manifest_dependency(const Manifest *manifest, const char *id); /* or NULL */
const Conflict *manifest_conflict(const Manifest *manifest, const char *id);     /* or NULL */
const ModSetting *manifest_setting(const Manifest *manifest, const char *name);  /* or NULL */
int version_compare(const char *a, const char *b); /* as numbers: 1.10 is after 1.9, 1 is 1.0 */

extern const struct SchemaDef MOD_ATTRIBUTES;
