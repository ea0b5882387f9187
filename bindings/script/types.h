/* A Declaration is one run of `component "Name" { ... }` or of `extend`. A ScriptType is the name
 * itself, and lasts as long as the host. Of the declarations that stand for a name, the latest
 * layer's is in force, or else a composition of it with what extends it: see chains.h. */
#pragma once
#include "bindings/script/behaviour.h"

typedef ARRAY(Declaration *) Declarations;

struct Declaration {
    ScriptType *type;
    Script *script;
    Schema *schema;
    Phase phase;
    int class, vars; /* tables */
    ARRAY(Name) var_names;
    Behaviour behaviour;
    Name extends;
    Declarations mixins; /* its own script's `extend(class)`s, which it owns */
    bool standing;       /* among its type's candidates or extensions */
    bool is_extension, is_mixin, is_composed;
    bool gives_phase;
};

struct ScriptType {
    Host *host;
    ComponentType *type;  /* NULL until it is first defined */
    Declaration *current; /* the last one in force, even if it no longer stands */
    Declarations candidates, extensions;
    bool stale;     /* one of those, or what it extends, has changed since `current` was chosen */
    int class_link; /* the metatable through which instances reach the current class */
    uint32_t version;
    size_t usual_fields;     /* see `self_note_size` */
    Map var_versions;        /* for each var, the version that added it */
    ARRAY(Name) state_names; /* by StateId - 1 */

    Name chain_topic, fault_topic;
    ARRAY(Name) fault_files;
    int costly_faults, costly_draw_faults; /* time-outs, and running out of memory */
    Source first_fault_source;             /* of the first that paused an instance, for saves */
    Buffer first_fault;
};

void open_component(lua_State *L); /* `component`, `extend` and `prop` */
bool declaration_has_field(const Declaration *declaration, Name name); /* a property or a var */

ScriptType *types_obtain(Host *host, Name name);
ScriptType *script_type_of(const ComponentType *type); /* NULL for a C type */
Declaration *types_winner(const ScriptType *type);     /* of its candidates; NULL without any */
/* Reads the class as it is now, and sees that it fits with its chain. False after a report. */
bool declaration_check(Declaration *declaration);
/* Makes it a candidate or an extension. Call it again after another `declaration_check`, and follow
 * with `types_put_in_force`. */
void declaration_stand(Declaration *declaration);
void declaration_drop(Declaration *declaration); /* frees it, once it is not in force */
void declaration_free(Declaration *declaration); /* one that neither stands nor is in force */
void types_put_in_force(Host *host);
/* Once the scripts have run: forgets the types that nothing declares, and reports loose ends. */
void types_settle(Host *host);
/* For declarations made outside a reload: brings the prototypes and the actors up to date. */
void types_publish(Host *host);
void script_types_free(Host *host);
