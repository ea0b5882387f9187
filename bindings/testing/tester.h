/* The `t` that a test is given. */
#pragma once
#include "bindings/host.h"

typedef struct {
    Host *host;
    InputFrame input;
    Buffer typed; /* what no tick has shown yet */
    lua_Integer steps;
    int events; /* a table: from an event's name to the list of those delivered */
    int link;   /* the userdata through which its methods find it */
    ARRAY(char *) expected_errors;
} Tester;

void tester_begin(Tester *tester); /* starts to record events, and pushes `t` */
void tester_end(Tester *tester);

/* For the methods of `t`. */
Tester *check_tester(lua_State *L);
Tester *check_driver(lua_State *L); /* for one that changes the game, which no hook may call */
void tester_run_ticks(lua_State *L, Tester *tester, lua_Integer count);
void tester_dismiss(Tester *tester, PlayerSet players);
extern const luaL_Reg TESTER_INPUT_METHODS[];
