/* What game.xml says, with the defaults and with what mods add. */
#pragma once
#include "base/diagnostics.h"

enum { MAX_ACTIONS = 64 };

typedef struct {
    Name name;
    Name keys, buttons; /* separated by spaces, as written; media/ knows the names */
    Source source;
} ActionDef;

typedef struct {
    Name type;
    Source source;
} GlobalDef;

typedef struct {
    Name id, title;
    Name start; /* NULL: the world starts empty */
    Source source;
    int width, height;
    double gravity;
    uint32_t background;
    double script_seconds;    /* the limit on one call */
    size_t script_bytes;      /* the limit on Lua's memory */
    bool developer_tools;     /* false in a packed game */
    ARRAY(ActionDef) actions; /* the defaults first: left right up down jump attack pause click */
    ARRAY(GlobalDef) globals;
} Game;
