/* Chipmunk's source is compiled here, as it is, so that each step is inlined into a loop over the
 * lanes of a bundle. Its structs then vanish into registers, and the compiler makes one vector
 * instruction of each operation. That changes no arithmetic, so a target without them agrees. */
#define NDEBUG /* as for the rest of Chipmunk */
#include "physics/bodies/solver/contact_solver.h"

// NOLINTBEGIN(readability-redundant-declaration, bugprone-suspicious-include)
ALWAYS_INLINE void cpArbiterPreStep(cpArbiter *arb, cpFloat dt, cpFloat slop, cpFloat bias);
ALWAYS_INLINE void cpArbiterApplyCachedImpulse(cpArbiter *arb, cpFloat dt_coef);
ALWAYS_INLINE void cpArbiterApplyImpulse(cpArbiter *arb);
#include <cpArbiter.c>
// NOLINTEND(readability-redundant-declaration, bugprone-suspicious-include)

/* GCC makes vectors of a loop, but hardly of one that it has unrolled first. */
#define KEEP_AS_LOOP _Pragma("GCC unroll 1")

/* How much of an overlap is undone in a tick. */
#define CORRECTION 0.3
#define FASTEST_SWELLING 10.0

typedef double Lanes[LANES] __attribute__((aligned(LANES * sizeof(double))));

typedef struct {
    Lanes x, y;
} VectorLanes;

typedef struct {
    Lanes push, rub, bias_push;
} Impulses;

/* Points of contact that share no body: what the steps read of a cpArbiter and its cpContact. */
struct Bundle {
    Motion *others[LANES], *bodies[LANES];
    VectorLanes normal, r1, r2;
    Lanes friction, surface_speed;
    Lanes normal_mass, tangent_mass, bounce, bias;
    Impulses sum;
};

/* The bodies on one side of a bundle. */
typedef struct {
    VectorLanes v, v_bias;
    Lanes w, w_bias, m_inv, i_inv;
} Side;

/* One lane of a bundle, as Chipmunk takes it. */
typedef struct {
    cpArbiter arbiter;
    struct cpContact contact;
    cpBody other, body;
} Lane;

typedef enum { APPLY_SUM, SOLVE, FIND_CHANGE, APPLY_CHANGE } Step;

static_assert(LANES <= 2, "a wave has at most one point left over");

static ALWAYS_INLINE cpVect vector_in(const VectorLanes *lanes, int lane) {
    return cpv(lanes->x[lane], lanes->y[lane]);
}

static ALWAYS_INLINE void set_vector(VectorLanes *lanes, int lane, cpVect vector) {
    lanes->x[lane] = vector.x;
    lanes->y[lane] = vector.y;
}

static ALWAYS_INLINE void gather(Side *side, Motion *const *motions, int width) {
#pragma GCC unroll 2
    for (int lane = 0; lane < width; lane++) {
        const Motion *motion = motions[lane];
        set_vector(&side->v, lane, motion->v);
        set_vector(&side->v_bias, lane, motion->v_bias);
        side->w[lane] = motion->w;
        side->w_bias[lane] = motion->w_bias;
        side->m_inv[lane] = motion->m_inv;
        side->i_inv[lane] = motion->i_inv;
    }
}

static ALWAYS_INLINE void scatter(const Side *side, Motion *const *motions, int width) {
#pragma GCC unroll 2
    for (int lane = 0; lane < width; lane++) {
        Motion *motion = motions[lane];
        motion->v = vector_in(&side->v, lane);
        motion->v_bias = vector_in(&side->v_bias, lane);
        motion->w = side->w[lane];
        motion->w_bias = side->w_bias[lane];
    }
}

static ALWAYS_INLINE void fill_body(cpBody *body, const Side *side, int lane) {
    body->v = vector_in(&side->v, lane);
    body->v_bias = vector_in(&side->v_bias, lane);
    body->w = side->w[lane];
    body->w_bias = side->w_bias[lane];
    body->m_inv = side->m_inv[lane];
    body->i_inv = side->i_inv[lane];
}

static ALWAYS_INLINE void take_speeds(Side *side, int lane, const cpBody *body) {
    set_vector(&side->v, lane, body->v);
    set_vector(&side->v_bias, lane, body->v_bias);
    side->w[lane] = body->w;
    side->w_bias[lane] = body->w_bias;
}

static ALWAYS_INLINE void fill_lane(Lane *filled, const Bundle *bundle, const Side *others,
                                    const Side *bodies, int lane) {
    fill_body(&filled->other, others, lane);
    fill_body(&filled->body, bodies, lane);
    struct cpContact *contact = &filled->contact;
    contact->r1 = vector_in(&bundle->r1, lane);
    contact->r2 = vector_in(&bundle->r2, lane);
    contact->nMass = bundle->normal_mass[lane];
    contact->tMass = bundle->tangent_mass[lane];
    contact->bounce = bundle->bounce[lane];
    contact->bias = bundle->bias[lane];
    contact->jnAcc = bundle->sum.push[lane];
    contact->jtAcc = bundle->sum.rub[lane];
    contact->jBias = bundle->sum.bias_push[lane];
    cpArbiter *arbiter = &filled->arbiter;
    arbiter->state = CP_ARBITER_STATE_NORMAL;
    arbiter->body_a = &filled->other;
    arbiter->body_b = &filled->body;
    arbiter->n = vector_in(&bundle->normal, lane);
    arbiter->e = 0;
    arbiter->u = bundle->friction[lane];
    arbiter->surface_vr = cpvmult(cpvperp(arbiter->n), -bundle->surface_speed[lane]);
    arbiter->count = 1;
    arbiter->contacts = contact;
}

/* ---- Filling in ---- */

static ALWAYS_INLINE void add_point(Bundle *restrict bundle, int lane, const OrderedPoint *ordered,
                                    const Solving *solving) {
    const Meeting *meeting = ordered->meeting;
    const ContactPoint *point = &meeting->points[ordered->index];
    const Load *load = &meeting->loads[ordered->index];
    bundle->others[lane] = &solving->motions[ordered->other];
    bundle->bodies[lane] = &solving->motions[ordered->body];
    set_vector(&bundle->normal, lane, meeting->normal);
    set_vector(&bundle->r1, lane, cpvsub(point->on_other, solving->stances[ordered->other].centre));
    set_vector(&bundle->r2, lane, cpvsub(point->on_body, solving->stances[ordered->body].centre));
    bundle->friction[lane] = meeting->friction;
    bundle->surface_speed[lane] = meeting->surface_speed;
    bundle->bounce[lane] = -point->least_speed;
    bundle->sum.push[lane] = load->push * solving->share;
    bundle->sum.rub[lane] = load->rub * solving->share;
}

static ALWAYS_INLINE void fill_bundle(Bundle *restrict bundle, const OrderedPoint *points,
                                      const Solving *solving) {
    VectorLanes other_centres;
    VectorLanes centres;
#pragma GCC unroll 2
    for (int lane = 0; lane < LANES; lane++) {
        add_point(bundle, lane, &points[lane], solving);
        set_vector(&other_centres, lane, solving->stances[points[lane].other].centre);
        set_vector(&centres, lane, solving->stances[points[lane].body].centre);
    }
    Side others;
    Side bodies;
    gather(&others, bundle->others, LANES);
    gather(&bodies, bundle->bodies, LANES);
    double tick_seconds = solving->tick_seconds;
    double swelling = solving->island->swelling;
    KEEP_AS_LOOP
    for (int lane = 0; lane < LANES; lane++) {
        Lane filled;
        fill_lane(&filled, bundle, &others, &bodies, lane);
        filled.other.p = vector_in(&other_centres, lane);
        filled.body.p = vector_in(&centres, lane);
        cpArbiterPreStep(&filled.arbiter, tick_seconds, SLOP, CORRECTION);
        bundle->normal_mass[lane] = filled.contact.nMass;
        bundle->tangent_mass[lane] = filled.contact.tMass;
        bundle->bias[lane] = filled.contact.bias;
        bundle->sum.bias_push[lane] = filled.contact.jBias;
        double speed = filled.contact.bias * swelling * (1 / CORRECTION);
        bundle->bounce[lane] -= lesser(speed, FASTEST_SWELLING);
    }
}

void contact_solver_fill(ContactSolver *solver, const Solving *solving) {
    contact_order_find(&solver->order, solving->island);
    size_t count = solver->order.points.count / LANES;
    array_reserve(&solver->bundles, count);
    solver->bundles.count = count;
    for (size_t i = 0; i < count; i++)
        fill_bundle(&solver->bundles.items[i], &solver->order.points.items[i * LANES], solving);
}

/* ---- Solving ---- */

static ALWAYS_INLINE void keep_sum(Impulses *sum, int lane, const struct cpContact *contact) {
    sum->push[lane] = contact->jnAcc;
    sum->rub[lane] = contact->jtAcc;
    sum->bias_push[lane] = contact->jBias;
}

static ALWAYS_INLINE void note_change(Impulses *change, const Impulses *sum, int lane,
                                      const struct cpContact *contact) {
    change->push[lane] = contact->jnAcc - sum->push[lane];
    change->rub[lane] = contact->jtAcc - sum->rub[lane];
    change->bias_push[lane] = contact->jBias - sum->bias_push[lane];
}

static ALWAYS_INLINE void apply_change(Lane *filled, const Impulses *change, int lane) {
    struct cpContact *contact = &filled->contact;
    apply_bias_impulses(&filled->other, &filled->body, contact->r1, contact->r2,
                        cpvmult(filled->arbiter.n, change->bias_push[lane]));
    contact->jnAcc = change->push[lane];
    contact->jtAcc = change->rub[lane];
    cpArbiterApplyCachedImpulse(&filled->arbiter, 1);
}

/* Takes the step in the first `width` lanes. The compiler drops whatever is not kept. */
static ALWAYS_INLINE void take_step(Step step, Bundle *restrict bundle, Impulses *restrict change,
                                    int width) {
    Side others;
    Side bodies;
    gather(&others, bundle->others, width);
    gather(&bodies, bundle->bodies, width);
    KEEP_AS_LOOP
    for (int lane = 0; lane < width; lane++) {
        Lane filled;
        fill_lane(&filled, bundle, &others, &bodies, lane);
        if (step == APPLY_SUM) {
            cpArbiterApplyCachedImpulse(&filled.arbiter, 1);
        } else if (step == APPLY_CHANGE) {
            apply_change(&filled, change, lane);
        } else {
            cpArbiterApplyImpulse(&filled.arbiter);
            if (step == FIND_CHANGE) note_change(change, &bundle->sum, lane, &filled.contact);
            keep_sum(&bundle->sum, lane, &filled.contact);
        }
        take_speeds(&others, lane, &filled.other);
        take_speeds(&bodies, lane, &filled.body);
    }
    if (step == FIND_CHANGE) return;
    scatter(&others, bundle->others, width);
    scatter(&bodies, bundle->bodies, width);
}

void contact_solver_apply_last_impulses(ContactSolver *solver) {
    array_each (wave, &solver->order.waves) {
        Bundle *bundles = &solver->bundles.items[wave->first / LANES];
        size_t full = wave->count / LANES;
        for (size_t i = 0; i < full; i++)
            take_step(APPLY_SUM, &bundles[i], NULL, LANES);
        if (wave->count % LANES) take_step(APPLY_SUM, &bundles[full], NULL, 1);
    }
}

enum { BUNDLES_AT_ONCE = 16 };

/* Solving a point is too long a chain of sums for the processor to begin the next meanwhile. So
 * the impulses of several are found first, and then applied while they are still in the cache. */
static ALWAYS_INLINE void solve_bundles(Bundle *bundles, size_t count) {
    Impulses changes[BUNDLES_AT_ONCE];
    for (size_t i = 0; i < count; i++)
        take_step(FIND_CHANGE, &bundles[i], &changes[i], LANES);
    for (size_t i = 0; i < count; i++)
        take_step(APPLY_CHANGE, &bundles[i], &changes[i], LANES);
}

void contact_solver_iterate(ContactSolver *solver) {
    array_each (wave, &solver->order.waves) {
        Bundle *bundles = &solver->bundles.items[wave->first / LANES];
        size_t full = wave->count / LANES;
        for (size_t i = 0; i < full; i += BUNDLES_AT_ONCE)
            solve_bundles(&bundles[i], full - i < BUNDLES_AT_ONCE ? full - i : BUNDLES_AT_ONCE);
        if (wave->count % LANES) take_step(SOLVE, &bundles[full], NULL, 1);
    }
}

void contact_solver_take_loads(const ContactSolver *solver, const Island *island) {
    array_each (wave, &solver->order.waves) {
        for (size_t at = wave->first; at < wave->first + wave->count; at++) {
            const OrderedPoint *point = &solver->order.points.items[at];
            const Impulses *sum = &solver->bundles.items[at / LANES].sum;
            Load *load = &point->meeting->loads[point->index];
            load->push = impulse_to_keep(island, sum->push[at % LANES]);
            load->rub = impulse_to_keep(island, sum->rub[at % LANES]);
        }
    }
}

void contact_solver_free(ContactSolver *solver) {
    contact_order_free(&solver->order);
    array_free(&solver->bundles);
}
