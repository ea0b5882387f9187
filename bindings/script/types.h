/* A Declaration is one run of `component "Name" { ... }`. A ScriptType is the name itself, and
 * lasts as long as the host. Of the declarations that stand for a name, the latest layer's is in
 * force. */
#pragma once
#include "bindings/script/behaviour.h"

struct Declaration {
    ScriptType *type;
    Script *script;
    Schema *schema;
    Phase phase;
    int class, vars; /* tables */
    ARRAY(Name) var_names;
    Behaviour behaviour;
    bool standing; /* among its type's candidates */
};

struct ScriptType {
    Host *host;
    ComponentType *type;  /* NULL until it is first defined */
    Declaration *current; /* the last one in force, even if it no longer stands */
    ARRAY(Declaration *) candidates;
    int class_link; /* the metatable through which instances reach the current class */
    uint32_t version;
    Map var_versions;        /* for each var, the version that added it */
    ARRAY(Name) state_names; /* by StateId - 1 */

    Name fault_topic;
    ARRAY(Name) fault_files;
    int costly_faults, costly_draw_faults; /* time-outs, and running out of memory */
    Source first_fault_source;             /* of the first that paused an instance, for saves */
    Buffer first_fault;
};

void open_component(lua_State *L);                                     /* `component` and `prop` */
bool declaration_has_field(const Declaration *declaration, Name name); /* a property or a var */

ScriptType *types_obtain(Host *host, Name name);
ScriptType *script_type_of(const ComponentType *type); /* NULL for a C type */
/* Makes it a candidate, and puts it in force if it wins. Again, after another `behaviour_read`. */
void declaration_stand(Declaration *declaration);
void declaration_drop(Declaration *declaration); /* frees it, once it is not in force */
void types_settle(Host *host); /* after drops: finds successors, or forgets the types */
/* For declarations made outside a reload: brings the prototypes and the actors up to date. */
void types_publish(Host *host);
void script_types_free(Host *host);
