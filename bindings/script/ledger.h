/* A ledger notes the fields of tables and the upvalues of functions, so that what a script does to
 * them can be found and undone. It keeps them on the stack of a thread that never runs, so noting
 * makes no garbage. All zero is an empty one. None of this raises, or runs a script. */
#pragma once
#include "bindings/api/api.h"

/* Indexes in the thread's stack. An object is followed by its keys and values, or its upvalues. */
typedef struct {
    int object, last;
    int found_at;     /* where an earlier entry holds the object; zero for a root */
    const char *name; /* of a root */
} LedgerEntry;

typedef struct {
    lua_State *thread;
    int reference;
    ARRAY(LedgerEntry) entries;
    Map noted; /* by address, while it follows */
    int reach; /* set it first: what the roots hold is followed until this many values are noted */
} Ledger;

/* Notes the value on top as a root, if it is a table or a function. The name must outlast it. */
void ledger_note(Ledger *ledger, lua_State *L, const char *name);
int ledger_size(const Ledger *ledger); /* in values */
/* Puts back all that was noted. True if anything had changed, with the path to one such field
 * appended, as in "self.items[1].count". */
bool ledger_undo(Ledger *ledger, Buffer *path);
void ledger_clear(Ledger *ledger);
void ledger_free(Ledger *ledger, lua_State *L);
