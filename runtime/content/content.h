/* Everything that a game's files say, checked and resolved. It owns the files, the schemas, the
 * prototypes and the images, and knows nothing of a running world. */
#pragma once
#include "content/blueprint.h"
#include "content/game.h"
#include "content/images.h"
#include "content/mods.h"

typedef struct {
    const char *game;        /* a folder or a zip; NULL for the standard library alone */
    const char *const *mods; /* from the command line */
    size_t mod_count;
    ModChoices choices; /* which of those in the game's mods/ the player wants; may be all zero */
} ContentOptions;

/* A mod's own prototype or component, in place of one of the game's or the standard library's. */
typedef struct {
    const char *kind; /* "prototype" or "component" */
    Name name;
    Source source;
} Replacement;

typedef ARRAY(Replacement) Replacements;

typedef struct Content {
    Names *names;             /* borrowed */
    Diagnostics *diagnostics; /* borrowed */
    Files *files;
    Schemas *schemas;
    Game game;
    Mods *mods;
    struct Translations *translations;
    Replacements replacements; /* all that were met until the first `content_resolve` was over */
    uint64_t level_patch_hash; /* changes when any <Patch level> does, as of `content_resolve` */

    Game own_game; /* without what mods add */
    struct Assets *assets;
    struct Prototypes *prototypes;
    Map plain_blueprints;
} Content;

/* NULL, after a report, only if the game cannot be opened at all. */
Content *content_open(Names *names, Diagnostics *diagnostics, const ContentOptions *options);
void content_close(Content *content);

/* Resolves every prototype against today's schemas, and reports what is wrong. A prototype that was
 * whole and is now broken stays as it was, adapted; so does all of a file that has a new error. */
void content_resolve(Content *content);
/* Takes in what changed at these paths on disk, and the player's choice of mods, and appends the
 * Files that are now different. Run the changed scripts afterwards, and then `content_resolve`. */
void content_refresh(Content *content, const char *const *disk_paths, size_t count,
                     FileList *changed);

/* Borrowed; NULL if unknown or broken. It also works before `content_resolve`, for scripts that
 * spawn as they load, by resolving quietly against the schemas declared so far. */
Blueprint *content_prototype(Content *content, const char *type);
void content_explain_prototype(Content *content, const char *type,
                               Buffer *why); /* why that was NULL */
size_t content_prototype_count(const Content *content);
Blueprint *content_prototype_at(const Content *content,
                                size_t index); /* the whole ones, in name order */
/* An actor with nothing but a Position. The caller releases it. */
Blueprint *content_plain_blueprint(Content *content, Name type);

const Image *content_image(Content *content, Name name,
                           Source asked_by); /* never NULL; warns if missing */
/* Names frames that a level cut from its tilesets. It copies them, and a refresh leaves them alone.
 */
void content_define_image(Content *content, Name name, const ImageFrame *frames, size_t count);
const File *content_sound(Content *content, Name name,
                          Source asked_by); /* NULL, with a warning, if missing */
