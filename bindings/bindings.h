/* Lua, as the session's script host. Nothing outside this folder names a Lua type. */
#pragma once
#include "session/session.h"

ScriptHost *bindings_create(Session *session);
