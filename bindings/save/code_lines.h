/* Finds in compiled code the lines at which states change, for an actor's history. Where the code
 * does not tell, each gives the first line of what holds it. */
#pragma once
#include "bindings/host.h"

Source returning_source(lua_State *L, int function, int result); /* the result is a string */
Source after_source(const Host *host, Source component, Name state);
