#pragma once
#include "content/content.h"

/* How far below its centre an actor ends: its Mover or Physics shape, or else its image. */
double depth_of_feet(Content *content, const Blueprint *blueprint);
