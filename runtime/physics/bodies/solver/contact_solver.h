/* Chipmunk's steps for contacts, run over all those of an island. */
#pragma once
#include "physics/bodies/solver/chipmunk_internals.h"
#include "physics/bodies/solver/contact_order.h"

typedef struct Bundle Bundle;

typedef struct {
    ContactOrder order;
    ARRAY(Bundle) bundles;
} ContactSolver;

void contact_solver_fill(ContactSolver *solver, const Solving *solving);
void contact_solver_apply_last_impulses(ContactSolver *solver);
void contact_solver_iterate(ContactSolver *solver);
void contact_solver_take_loads(const ContactSolver *solver, const Island *island);
void contact_solver_free(ContactSolver *solver);
