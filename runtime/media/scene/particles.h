/* Draws a cloud of particles. Nothing is kept for each one: all of it follows from the cloud's
 * seed, its number and its age. So particles cost nothing in a tick or a save, and they stop, slow
 * down and go back with the world's clock. */
#pragma once
#include "media/gfx/canvas.h"

enum { MAX_LIFE_STEPS = 16, MAX_PARTICLES = 100000 }; /* in one cloud at one time */

/* The fields of a <Burst>, which scripts/std/feel/particles.lua describes. */
typedef struct {
    double count, rate, life, life_variation, speed, speed_variation, size, size_variation;
    double angle, spread, radius, width, height, gravity, wind, drag, sway, spin;
    bool aligned, round;
    Blend blend;
    const Image *image; /* NULL for squares or discs */
    uint32_t color;
    int color_count, size_count;
    uint32_t colors[MAX_LIFE_STEPS];
    float sizes[MAX_LIFE_STEPS];
} Burst;

/* Where the source of a cloud was, so many seconds after the cloud began. */
typedef struct {
    double age, x, y, facing;
} TrailPoint;

typedef struct {
    uint64_t seed;
    double age;
    double stopped;          /* the age at which a burst with a rate gave its last particle */
    const TrailPoint *trail; /* at least one, from the oldest */
    size_t trail_count;
} Cloud;

void particles_draw(Canvas *canvas, const Burst *burst, const Cloud *cloud);
