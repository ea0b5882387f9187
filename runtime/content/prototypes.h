/* The prototypes that the files under actors/ define, with their parents and patches folded in.
 * content.h says how they behave across edits. Their names ignore case. */
#pragma once
#include "content/assets.h"
#include "content/compose.h"
#include "content/content.h"

enum { PROTOTYPE_MAX_ANCESTORS = 200 };

typedef struct Prototypes Prototypes;

Prototypes *prototypes_create(Names *names, Diagnostics *diagnostics, Files *files,
                              const Schemas *schemas, Assets *assets, const Mods *mods);
void prototypes_destroy(Prototypes *prototypes);
void prototypes_refresh(Prototypes *prototypes, const FileList *changed);
void prototypes_resolve(Prototypes *prototypes, Replacements *first_time);

Blueprint *prototypes_find(Prototypes *prototypes,
                           const char *type); /* NULL if unknown or broken */
bool prototypes_defines(const Prototypes *prototypes, const char *type);
const char *prototypes_parent(const Prototypes *prototypes, const char *type); /* or NULL */
void prototypes_explain(const Prototypes *prototypes, const char *type, Buffer *why);
size_t prototypes_count(const Prototypes *prototypes);
Blueprint *prototypes_at(const Prototypes *prototypes, size_t index);
/* One that checks the images, sounds and prototypes that are named. */
Composer prototypes_composer(Prototypes *prototypes);
/* Every <Patch level="...">, in layer order. NULL past the last. */
const XmlNode *prototypes_level_patch(const Prototypes *prototypes, size_t index);
/* The root of each file under actors/, which is NULL if it is malformed. False past the last. */
bool prototypes_document(const Prototypes *prototypes, size_t index, const XmlNode **root);
