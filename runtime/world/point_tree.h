/* A quadtree of actors' positions that finds the nearest one. It divides as finely as they crowd,
 * so it stays quick whether they are spread over a map or stand on one spot. */
#pragma once
#include "base/actor_id.h"
#include "base/geometry.h"

typedef struct PointTree PointTree;

typedef struct {
    Point from;
    ActorId except;
    double distance_squared; /* of `found`; start with the radius squared */
    ActorId found;
} NearestSearch;

/* Takes the actor if it is nearer than the one found, or as near and older. */
void nearest_consider(NearestSearch *search, ActorId id, Point place);

PointTree *point_tree_create(void);
void point_tree_place(PointTree *tree, ActorId id, Point place); /* inserts or moves */
void point_tree_remove(PointTree *tree, ActorId id);
void point_tree_search(PointTree *tree, NearestSearch *search);
void point_tree_destroy(PointTree *tree); /* takes NULL */
