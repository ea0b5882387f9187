/* One tick of an island: its substeps, and the iterations in each. */
#include "physics/bodies/solver/contact_solver.h"
#include "physics/bodies/solver/joint_solver.h"

#include <math.h>

/* The solver leaves a stack slightly springy, so slow sway is damped, or it would never sleep. */
#define SWAY_SPEED 10.0
#define SWAY_KEPT 0.85

/* An island is solved once a round of iterations changes no speed by more than this. */
#define SOLVED_SPEED 1e-3
enum { ITERATIONS_A_ROUND = 4 };

typedef struct {
    cpVect velocity;
    double spin;
} Speeds;

/* What a substep does to a body's speeds, contacts and joints aside. */
typedef struct {
    double kept;
    Speeds gained;
} Drive;

struct Solver {
    Solving solving;
    ARRAY(char) motion_bytes;
    ARRAY(Stance) stances;
    ARRAY(Drive) drives;
    ARRAY(Speeds) speeds; /* as a round began */
    ContactSolver contacts;
    JointSolver joints;
};

Solver *solver_create(void) {
    return memory_zeroed(1, sizeof(Solver));
}

void solver_destroy(Solver *solver) {
    array_free(&solver->motion_bytes);
    array_free(&solver->stances);
    array_free(&solver->drives);
    array_free(&solver->speeds);
    contact_solver_free(&solver->contacts);
    joint_solver_free(&solver->joints);
    free(solver);
}

/* ---- Filling in ---- */

static Motion *reserve_motions(Solver *solver, size_t count) {
    array_reserve(&solver->motion_bytes, count * sizeof(Motion) + CACHE_LINE);
    char *bytes = solver->motion_bytes.items;
    return (Motion *)(bytes + -(uintptr_t)bytes % CACHE_LINE);
}

static Drive drive_of(const Body *body, const Motion *motion, double gravity, double seconds) {
    const BodySettings *settings = body_settings(body);
    cpVect pull = cpvmult(body->force, motion->m_inv);
    pull.y += gravity * settings->gravity_scale;
    return (Drive){settings->damping > 0 ? exp(-settings->damping * seconds) : 1,
                   {cpvmult(pull, seconds), body->torque * motion->i_inv * seconds}};
}

static void damp_sway(Motion *motion, const Body *body) {
    if (!body->stacked || cpvlengthsq(motion->v) >= SWAY_SPEED * SWAY_SPEED) return;
    motion->v = cpvmult(motion->v, SWAY_KEPT);
    motion->w *= SWAY_KEPT;
}

static void fill(Solver *solver, const Island *island, double gravity, double seconds) {
    size_t count = island->bodies.count;
    array_reserve(&solver->stances, count + 1);
    array_reserve(&solver->drives, count);
    array_reserve(&solver->speeds, count);
    Solving *solving = &solver->solving;
    *solving = (Solving){.island = island,
                         .motions = reserve_motions(solver, count + 1),
                         .stances = solver->stances.items,
                         .tick_seconds = seconds,
                         .seconds = seconds / island->substeps,
                         .share = 1.0 / island->substeps};
    for (size_t i = 0; i < count; i++) {
        const Body *body = island->bodies.items[i];
        Motion *motion = &solving->motions[i];
        *motion = (Motion){.v = body->velocity,
                           .w = body->spin,
                           .m_inv = 1 / body->mass,
                           .i_inv = 1 / body->moment};
        damp_sway(motion, body);
        solving->stances[i] = (Stance){body->centre, body->radians};
        solver->drives.items[i] = drive_of(body, motion, gravity, solving->seconds);
    }
    solving->motions[count] = (Motion){0};
    solving->stances[count] = (Stance){0};
    contact_solver_fill(&solver->contacts, solving);
    joint_solver_fill(&solver->joints, solving);
}

/* ---- A substep ---- */

static void accelerate(Motion *motion, const Drive *drive) {
    motion->v = cpvadd(cpvmult(motion->v, drive->kept), drive->gained.velocity);
    motion->w = motion->w * drive->kept + drive->gained.spin;
}

static void advance(Stance *stance, const Motion *motion, double seconds) {
    stance->centre = cpvadd(stance->centre, cpvmult(cpvadd(motion->v, motion->v_bias), seconds));
    stance->radians += (motion->w + motion->w_bias) * seconds;
}

static void iterate(Solver *solver, int count) {
    const Island *island = solver->solving.island;
    if (!island->meetings.count) {
        joint_solver_iterate(&solver->joints, &solver->solving, count);
        return;
    }
    for (; count > 0; count--) {
        contact_solver_iterate(&solver->contacts);
        if (island->joints.count) joint_solver_iterate(&solver->joints, &solver->solving, 1);
    }
}

/* Notes the speeds, and gives whether they are what they were when it last did. */
static bool speeds_have_settled(Solver *solver) {
    const Island *island = solver->solving.island;
    bool settled = true;
    for (size_t i = 0; i < island->bodies.count; i++) {
        const Motion *motion = &solver->solving.motions[i];
        Speeds now = {cpvadd(motion->v, motion->v_bias), motion->w + motion->w_bias};
        Speeds *before = &solver->speeds.items[i];
        settled = settled && cpvnear(now.velocity, before->velocity, SOLVED_SPEED) &&
                  fabs(now.spin - before->spin) * island->bodies.items[i]->reach < SOLVED_SPEED;
        *before = now;
    }
    return settled;
}

static void converge(Solver *solver) {
    const Island *island = solver->solving.island;
    int left = island->most_iterations;
    if (left > 2 * ITERATIONS_A_ROUND) {
        for (size_t i = 0; i < island->bodies.count; i++)
            solver->speeds.items[i] = (Speeds){.spin = INFINITY};
        speeds_have_settled(solver);
    }
    for (; left > 2 * ITERATIONS_A_ROUND; left -= ITERATIONS_A_ROUND) {
        iterate(solver, ITERATIONS_A_ROUND);
        if (speeds_have_settled(solver)) return;
    }
    iterate(solver, left);
}

/* Only joints look at a body's new place within a tick. Contacts stay as they were found. */
static void take_substep(Solver *solver) {
    const Solving *solving = &solver->solving;
    const Island *island = solving->island;
    if (island->joints.count) joint_solver_prepare(&solver->joints, solving);
    for (size_t i = 0; i < island->bodies.count; i++)
        accelerate(&solving->motions[i], &solver->drives.items[i]);
    contact_solver_apply_last_impulses(&solver->contacts);
    if (island->joints.count) joint_solver_apply_last_impulses(&solver->joints);
    if (island->meetings.count || island->joints.count) converge(solver);
    for (size_t i = 0; i < island->bodies.count; i++)
        advance(&solving->stances[i], &solving->motions[i], solving->seconds);
}

/* ---- Taking the results, within what the next step and a save can work with ---- */

static void take_motion(Body *body, const Motion *motion, const Stance *stance) {
    const double furthest = MAX_SPEED * TICK_SECONDS;
    const double most_turn = MAX_SPIN * RADIANS_PER_DEGREE * TICK_SECONDS;
    cpVect stride = cpvsub(stance->centre, body->centre);
    body->stride = cpv(clamp(stride.x, -furthest, furthest), clamp(stride.y, -furthest, furthest));
    body->turn = clamp(stance->radians - body->radians, -most_turn, most_turn);
    body->velocity = motion->v;
    body->spin = motion->w;
    body_limit_speed(body);
}

void solver_solve(Solver *solver, const Island *island, double gravity, double seconds) {
    const Solving *solving = &solver->solving;
    fill(solver, island, gravity, seconds);
    for (int substep = 0; substep < island->substeps; substep++) {
        if (substep > 0 && island->joints.count)
            joint_solver_follow_stances(&solver->joints, solving);
        take_substep(solver);
    }
    for (size_t i = 0; i < island->bodies.count; i++)
        take_motion(island->bodies.items[i], &solving->motions[i], &solving->stances[i]);
    contact_solver_take_loads(&solver->contacts, island);
    joint_solver_take_impulses(&solver->joints, island);
}
