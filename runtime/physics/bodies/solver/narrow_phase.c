/* Where two outlines meet. */
#include "physics/bodies/solver/chipmunk_internals.h"

void outlines_meet(cpShape *other, cpShape *own, uint32_t *hint, Meeting *meeting) {
    /* A contact's hash is made of these and its corners' numbers, by products and exclusive ors. So
     * its low half is the same whatever the size of a pointer. */
    other->hashid = 1009;
    own->hashid = 2003;
    struct cpContact contacts[MAX_CONTACT_POINTS];
    struct cpCollisionInfo info = cpCollide(other, own, *hint, contacts);
    bool swapped = info.a == own;
    *hint = info.id;
    meeting->count = info.count;
    meeting->normal = swapped ? cpvneg(info.n) : info.n;
    for (int i = 0; i < info.count; i++) {
        meeting->points[i].on_other = swapped ? contacts[i].r2 : contacts[i].r1;
        meeting->points[i].on_body = swapped ? contacts[i].r1 : contacts[i].r2;
        meeting->points[i].feature = (uint32_t)contacts[i].hash;
    }
}
