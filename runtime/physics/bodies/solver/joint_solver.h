/* Chipmunk's steps for joints, run over all those of an island. */
#pragma once
#include "physics/bodies/solver/chipmunk_internals.h"

typedef struct Link Link;
typedef struct End End;

typedef struct {
    ARRAY(End) ends;            /* one for each body that has joints */
    ARRAY(uint32_t) end_places; /* by a body's place in the island */
    ARRAY(Link) links;          /* one for each joint */
    ARRAY(cpConstraint *) constraints;
} JointSolver;

void joint_solver_fill(JointSolver *solver, const Solving *solving);
void joint_solver_follow_stances(JointSolver *solver, const Solving *solving); /* after a substep */
void joint_solver_prepare(JointSolver *solver, const Solving *solving);
void joint_solver_apply_last_impulses(JointSolver *solver);
void joint_solver_iterate(JointSolver *solver, const Solving *solving, int count);
void joint_solver_take_impulses(const JointSolver *solver, const Island *island);
void joint_solver_free(JointSolver *solver);
