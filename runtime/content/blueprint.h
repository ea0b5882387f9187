/* A blueprint is everything that the files say about one kind of actor: a prototype with its
 * parents and patches folded in, perhaps with one placement's overrides on top. It is the actor's
 * baseline. Blueprints and their parts are immutable and counted, and share unchanged parts. */
#pragma once
#include "content/schema.h"

typedef struct ComponentSpec {
    Schema *schema;
    Source source;
    Value *values;   /* one for each of the schema's properties, defaults included */
    Source *sources; /* likewise; no file where the default holds */
    size_t references;
    /* For the component type to keep what all its instances share. Freed with the spec. */
    void *cache;
    void (*free_cache)(void *cache);
} ComponentSpec;

typedef struct Blueprint {
    Name type;
    Source source;
    ComponentSpec **components; /* Position first, then in XML order, the parent's first */
    size_t component_count;
    Name *tags;
    size_t tag_count;
    size_t references;
    Source spawner; /* not from the files: a script that has made many of them, if any, to blame */
} Blueprint;

ComponentSpec *spec_of_defaults(Schema *schema);
ComponentSpec *spec_copy(const ComponentSpec *spec); /* to be changed before it is shared */
void spec_set(ComponentSpec *spec, const Property *property, Value value,
              Source source); /* takes it */
ComponentSpec *spec_retain(ComponentSpec *spec);
void spec_release(ComponentSpec *spec);

ComponentSpec *blueprint_component(const Blueprint *blueprint, Name component); /* NULL if absent */
/* The same values under today's schemas, less what they no longer take. The caller releases it. */
Blueprint *blueprint_adapt(const Schemas *schemas, Blueprint *blueprint);
Blueprint *blueprint_retain(Blueprint *blueprint);
void blueprint_release(Blueprint *blueprint);

/* For building one, before it is shared. */
Blueprint *blueprint_derive(const Blueprint *base, Name type, Source source); /* base may be NULL */
void blueprint_put(Blueprint *blueprint, ComponentSpec *spec); /* takes it; replaces or appends */
void blueprint_drop(Blueprint *blueprint, Name component);
void blueprint_move_before(Blueprint *blueprint, Name component, Name later); /* it has both */
/* Moves each component ahead of those that its schema says it comes before. */
void blueprint_order(Blueprint *blueprint, const Schemas *schemas);
void blueprint_add_tag(Blueprint *blueprint, Name tag);
void blueprint_drop_tag(Blueprint *blueprint, Name tag);
/* Takes `fresh` and gives its equal, made of the parts of `old` wherever they are the same. */
Blueprint *blueprint_reuse(Blueprint *fresh, Blueprint *old);
