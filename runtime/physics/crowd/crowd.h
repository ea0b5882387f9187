/* The CrowdMember component: steers a Mover to the nearest target by a flow field, and keeps it
 * apart from the other members.
 *
 * A member takes part while it has a way to a target. One with no target in range sleeps, and each
 * target wakes those around it. Waking one too many changes nothing, so saves do not record sleep.
 */
#pragma once
#include "physics/mover/mover.h"

typedef struct Crowd Crowd;

typedef enum { CROWD_SEEK, CROWD_STAND, CROWD_OFF } CrowdMode;
typedef enum { GAIT_NONE, GAIT_STILL, GAIT_SIDEWAYS, GAIT_UP, GAIT_DOWN } Gait;

enum { MEMBER_AWAKE = COMPONENT_FIRST_OWN_FLAG };

typedef struct {
    Component base;
    double speed, range, distance, spacing;
    Name tag;
    uint8_t mode;      /* a CrowdMode */
    uint8_t gait;      /* a Gait; none unless it takes part */
    Point heading;     /* follows the way smoothly; at most 1 long */
    double insistence; /* grows while it is caught on a corner */
    Mover *mover;      /* as last found; check it before use */
} CrowdMember;

/* ---- member.c ---- */

ComponentType *crowd_member_register(Physics *physics);

/* ---- crowd.c ---- */

Crowd *crowd_create(Physics *physics);
void crowd_destroy(Crowd *crowd);
void crowd_wake(Crowd *crowd, CrowdMember *member); /* also after its properties change */
void crowd_note_gone(Crowd *crowd);
void crowd_step(Crowd *crowd); /* sets velocities, before the Movers' step */
