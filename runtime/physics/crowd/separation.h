/* Keeps walkers apart. Of two that touch, the one behind gives way more, so the pressure in a crowd
 * has a limit however deep it is. A push is a speed and not a force, so nothing swings. */
#pragma once
#include "base/array.h"
#include "base/geometry.h"

#include <stdint.h>

typedef struct {
    Point at;
    Point heading;
    double reach;    /* it is pushed by those whose middle is nearer than the mean of two reaches */
    double softness; /* about this far inside that, the push equals its own speed */
    double insistence; /* from 0 to 1: others give way to it, and of two such the later does */
    bool stands;       /* everyone gives way to it */
    Point push;        /* the answer, as a share of its speed */
    double firmness;   /* and how much that would change with each pixel that it moved */
} Walker;

typedef ARRAY(Walker) Walkers;

typedef struct {
    uint32_t x, y, cell; /* see WrappedGrid */
} GridSpot;

/* Memory that one call leaves for the next. All zero is a valid start. */
typedef struct {
    ARRAY(uint32_t) cell_starts;
    ARRAY(GridSpot) spots;
    ARRAY(uint32_t) ranks; /* in the order of cells, as are the next: places in the list */
    ARRAY(uint32_t) xs, ys;
    ARRAY(float) reaches;
    ARRAY(uint32_t) firsts, seconds; /* of the pairs that touch: places in the order of cells */
} Separation;

void separation_push(Separation *separation, Walkers *walkers);
void separation_free(Separation *separation);
