/* Chipmunk's narrow phase and solver, without a cpSpace. A space keeps its pairs in an order, and
 * its impulses in places, that no save can reach. So the files of this folder fill in Chipmunk's
 * structs for one island and one tick, and take the results out again. No others see those structs.
 */
#pragma once
#include "physics/bodies/body_state.h"

#include <assert.h>
#include <chipmunk/chipmunk_private.h>

static_assert(CP_VERSION_MAJOR == 7 && CP_VERSION_MINOR == 0 && CP_VERSION_RELEASE == 3,
              "check which fields cpCollide, cpArbiter's steps and the joints' classes read");
static_assert(sizeof(cpFloat) == sizeof(double), "bodies and saves hold doubles");
static_assert(CP_MAX_CONTACTS_PER_ARBITER == MAX_CONTACT_POINTS, "cpCollide fills that many");
static_assert(sizeof(cpCollisionID) == sizeof(uint32_t), "a pair's hint is one");

/* What an iteration needs of a body. It fills one line of the cache, where a cpBody takes four. */
typedef struct {
    cpVect v, v_bias;
    double w, w_bias;
    double m_inv, i_inv;
} Motion;

typedef struct {
    cpVect centre;
    double radians;
} Stance;

/* An island while it is solved. Its motions and stances are in the order of its bodies, and one
 * more of each, after them, stands for all that contacts cannot move. */
typedef struct {
    const Island *island;
    Motion *motions;
    Stance *stances;
    double tick_seconds;
    double seconds; /* of a substep */
    double share;   /* of a tick, likewise */
} Solving;

/* What is kept is for a whole tick, since the next may have other substeps. */
static inline double impulse_to_keep(const Island *island, double impulse) {
    double whole = impulse * island->substeps;
    return fabs(whole) <= MAX_IMPULSE ? whole : 0;
}
