/* What world_save.c and actor_load.c agree on. */
#pragma once

/* An actor's first number. */
enum {
    SAVED_GLOBAL = 1 << 0,
    SAVED_POSITIONED = 1 << 1,
    SAVED_PLACED = 1 << 2, /* the index of its placement follows */
    SAVED_PLAIN = 1 << 3,  /* it never had a prototype */
    SAVED_EXTRAS = 1 << 4,
};

/* A component's. */
enum { SAVED_ADDED = 1 << 0, SAVED_REMOVED = 1 << 1 };
