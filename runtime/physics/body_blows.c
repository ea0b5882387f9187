/* Takes the sudden part of this step's impacts before the substeps.
 *
 * Each substep starts from the impulses of the last, which suits a steady load. A blow would be
 * struck again and again, and a crate would bounce off the one that it fell on. So blows are solved
 * first, along with the impacts that pass them on, and their impulses are not kept. */
#include "physics/body_state.h"

/* A heavy body on a light one takes many passes, which a few blows can afford. */
enum { BLOW_DEPTH = 5, FEWEST_PASSES = 6, MOST_PASSES = 200, SOLVES_TO_SPEND = 3000 };

static bool was_struck(const Body *body, int depth) {
    return body && body->blow_depth > 0 && body->blow_depth < depth;
}

static void add_blow(Bodies *bodies, Impact *impact, int depth) {
    Blow blow = {impact};
    for (int i = 0; i < impact->arbiter.count; i++) {
        blow.push[i] = impact->contacts[i].jnAcc;
        blow.rub[i] = impact->contacts[i].jtAcc;
        impact->contacts[i].jnAcc = impact->contacts[i].jtAcc = 0;
    }
    array_push(&bodies->blows, blow);
    impact->is_blow = true;
    if (!impact->owner->blow_depth) impact->owner->blow_depth = depth;
    if (impact->other && !impact->other->blow_depth) impact->other->blow_depth = depth;
}

static void gather_blows(Bodies *bodies) {
    bodies->blows.count = 0;
    array_each (impact, &bodies->impacts)
        if (impact->is_blow) add_blow(bodies, impact, 1);
    size_t before = 0;
    for (int depth = 2; depth <= BLOW_DEPTH && bodies->blows.count > before; depth++) {
        before = bodies->blows.count;
        array_each (impact, &bodies->impacts)
            if (!impact->is_blow &&
                (was_struck(impact->owner, depth) || was_struck(impact->other, depth)))
                add_blow(bodies, impact, depth);
    }
}

void bodies_take_blows(Bodies *bodies) {
    gather_blows(bodies);
    if (!bodies->blows.count) return;
    size_t passes = SOLVES_TO_SPEND / bodies->blows.count;
    for (int pass = (int)clamp((double)passes, FEWEST_PASSES, MOST_PASSES); pass > 0; pass--)
        array_each (blow, &bodies->blows)
            cpArbiterApplyImpulse(&blow->impact->arbiter);
    array_each (blow, &bodies->blows) {
        Impact *impact = blow->impact;
        for (int i = 0; i < impact->arbiter.count; i++) {
            impact->contacts[i].jnAcc = blow->push[i];
            impact->contacts[i].jtAcc = blow->rub[i];
        }
        impact->owner->blow_depth = 0;
        if (impact->other) impact->other->blow_depth = 0;
    }
}
