/* A schema declares a component's properties, once, for XML, Lua, reloads, saves, the inspector,
 * editors and the manual. C components write a SchemaDef as static data; the bindings build one
 * from a script. `schemas_declare` copies it into a Schema, which is immutable and counted, since
 * blueprints keep an older version alive across a reload. */
#pragma once
#include "base/arena.h"
#include "base/diagnostics.h"
#include "base/value.h"

typedef enum {
    PROPERTY_NUMBER,
    PROPERTY_INTEGER,
    PROPERTY_BOOLEAN,
    PROPERTY_STRING,
    PROPERTY_ENUM,
    PROPERTY_COLOR,
    PROPERTY_IMAGE,
    PROPERTY_SOUND,
    PROPERTY_PROTOTYPE,
    PROPERTY_ACTOR,
    PROPERTY_PATH,
    PROPERTY_LIST,
    PROPERTY_TABLE,
} PropertyType;

/* How the editor shows a property over the game, for dragging; see docs/live-editing.md. Zero is by
 * its type: a path and an actor have handles, and a number has none. */
typedef enum {
    DRAG_BY_TYPE,
    DRAG_NONE,
    DRAG_OUTLINE,
    DRAG_X,
    DRAG_AHEAD,
    DRAG_Y,
    DRAG_WIDTH,
    DRAG_HEIGHT,
    DRAG_RADIUS,
    DRAG_SPAN,
    DRAG_RISE,
} DragKind;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the order is for initialisers
typedef struct Property {
    const char *name; /* a Name once declared */
    PropertyType type;
    const char *doc;
    /* The default: as it would be written in XML, or else as a Value. Declaring fills `initial`
     * from the text; with neither it is 0, false, white, the first choice, an empty list, path or
     * table, or nil. */
    const char *initial_text;
    Value initial;
    double min, max;            /* both zero: any finite number, which declaring writes out */
    const char *const *choices; /* an enum's, ending in NULL */
    PropertyType item_type;     /* a list's */
    /* A list of PROPERTY_TABLE with `fields` holds records, each written as a child element called
     * `element`, as in <Clip name="run"/>. A record's Value is a table with every field. */
    const char *element;
    const char *key; /* the field by which a patch knows a record; NULL: "name", if it has one */
    const struct Property *fields;
    size_t field_count;
    /* A list of PROPERTY_TABLE with `kinds` holds a tree. Each kind is a table with `fields`, named
     * as its element, and the default of its field `children` lists the kinds that it may hold. An
     * element's Value has its `kind`, its `children` and only the fields that are written. */
    const struct Property *kinds;
    size_t kind_count;
    bool read_only; /* state that scripts and the inspector may read; XML cannot set it */
    /* Optional: a further condition on a value of the right type. False, and the cause, refuses it.
     */
    bool (*check)(Value value, Buffer *why);
    /* Where a C component keeps it; see world/component.h. */
    uint16_t offset, size;
    bool shared;
    bool translated; /* its text is for `troupe strings` */
    bool as_written; /* a table that keeps its XML's order, mixed text and strings */
    uint8_t handle;  /* a DragKind */
} Property;

typedef struct SchemaDef {
    const char *name;
    const char *doc;
    Source source; /* of the script; none for a C component */
    const Property *properties;
    size_t property_count;
    const char *const *requires; /* component names, ending in NULL; may be NULL */
    const char *excludes;        /* a component that cannot be on the same actor */
    const char *const *before; /* siblings that are called after it, ending in NULL; may be NULL */
    const char *extends;       /* the component that it is built on, if any */
    const Source *extensions;  /* where scripts `extend` it, innermost first */
    size_t extension_count;
} SchemaDef;

typedef struct Schema {
    Name name;
    const char *doc;
    Source source;
    const Property *properties;
    size_t property_count;
    const Name *requires; /* ends in NULL; never NULL */
    const Name *before;   /* as `requires` */
    Name excludes, extends;
    const Source *extensions;
    size_t extension_count;
    size_t references;
    Arena arena;
} Schema;

typedef struct Schemas Schemas;

Schemas *schemas_create(Names *names);
void schemas_destroy(Schemas *schemas);
uint64_t schemas_version(const Schemas *schemas); /* grows with each change */
/* Replaces any of the same name. The result is borrowed until that is replaced or forgotten. */
Schema *schemas_declare(Schemas *schemas, const SchemaDef *def);
void schemas_forget(Schemas *schemas, Name name);
/* Ignores case, underscores and a Component suffix, and knows ActorRender. NULL if unknown. */
Schema *schemas_find(const Schemas *schemas, const char *name);
size_t schemas_count(const Schemas *schemas);
Schema *schemas_at(const Schemas *schemas, size_t index); /* in name order */
void schemas_explain_unknown(const Schemas *schemas, const char *name,
                             Buffer *why); /* with a suggestion */
/* Whether the first names the other in its `before`. */
bool schema_comes_before(const Schemas *schemas, const Schema *schema, const Schema *other);
Schema *schema_create(Names *names, const SchemaDef *def); /* in no table; the caller releases it */
Schema *schema_retain(Schema *schema);
void schema_release(Schema *schema);

const Property *schema_property(const Schema *schema,
                                const char *name); /* by `names_alike`; NULL if unknown */
void schema_explain_unknown(const Schema *schema, const char *name, Buffer *why);

/* The same two, for a schema's properties or a record's fields. */
const Property *properties_find(const Property *properties, size_t count, const char *name);
void properties_explain_unknown(const Property *properties, size_t count, const char *owner,
                                const char *name, Buffer *why);

const char *property_type_name(PropertyType type); /* as in `prop.number` */
bool property_is_text(PropertyType type);          /* a string, or the name of something */
static inline bool property_is_word(PropertyType type) {
    return property_is_text(type) || type == PROPERTY_ENUM;
}

static inline bool property_has_items(const Property *property) {
    return property->type == PROPERTY_LIST || property->type == PROPERTY_PATH ||
           property->type == PROPERTY_TABLE;
}
Value property_guess(const char *text); /* a number, a boolean or else a string, by its looks */
Property property_of_items(const Property *list); /* what each of a list's items must be */
Value property_blank(const Property *property);   /* the default when none is declared */

/* Each of these gives a new Value in the property's own form, or false and the cause, which
 * reads on from the property's name: "must be a number, not 'fast'". */
bool property_parse(const Property *property, const char *text, Value *value, Buffer *why);
/* From a script or a save: checks type and range, and converts (2.0 to 2, "#f80" to a colour,
 * { { x, y }, ... } or { { x = , y = }, ... } to a path, "a b" to a list, a partial record to a
 * full one). */
bool property_accept(const Property *property, Value given, Value *value, Buffer *why);
void property_format(const Property *property, Value value,
                     Buffer *text); /* what `property_parse` reads */
