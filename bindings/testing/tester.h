/* The `t` that a test is given. */
#pragma once
#include "bindings/host.h"

typedef struct {
    Host *host;
    InputFrame input;
    lua_Integer steps;
    int events; /* a table: from an event's name to the list of those delivered */
    int link;   /* the userdata through which its methods find it */
    ARRAY(char *) expected_errors;
} Tester;

void tester_begin(Tester *tester); /* starts to record events, and pushes `t` */
void tester_end(Tester *tester);
