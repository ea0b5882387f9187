/* How the inspector looks through what a script keeps on `self`, without knowing Lua. */
#pragma once
#include "world/component.h"

typedef struct {
    const char *key;  /* such as "count" or "[2]" */
    const char *path; /* from `self`, in Lua: ".bag[2].count"; NULL if no Lua can name it */
    const char *text; /* its value on one line; Lua for a boolean, a number or a string */
    Value plain;      /* a boolean or a number; else nil */
    bool is_table;
    int depth; /* zero for a field of `self` itself */
} StateField;

struct StateVisitor {
    void *context;
    /* True to go into a table. It must run no script. */
    bool (*visit)(void *context, const StateField *field);
};
