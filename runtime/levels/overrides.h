/* Writing a placement's overrides, for the readers whose files do not hold them as XML. */
#pragma once
#include "files/files.h"
#include "xml/xml.h"

typedef struct {
    Arena *arena;
    Names *names;
    XmlNode *spawn;
} Overrider;

/* The parent's child of that name, which is added if there is none. */
XmlNode *override_child(Arena *arena, XmlNode *parent, Name name, Source source);
/* These leave alone a property that is overridden already. */
void override_text(const Overrider *overrider, const char *component, const char *property,
                   const char *text);
void override_number(const Overrider *overrider, const char *component, const char *property,
                     double number);
/* A path that starts from a map's file, as a property takes it: images and sounds are named from
 * assets/, and levels from the game's root. `from` may be NULL. */
void override_append_path(Files *files, const File *from, const char *path, Buffer *text);
