/* What the registers of a Lua function hold at some point of its code. */
#pragma once
#include "bindings/vm/lua_private.h"

enum { MOST_REGISTERS = 256 };

/* The local variable in a register while the operation at `pc` runs. False if there is none. */
bool register_local(const Proto *proto, int number, int pc, ProtoLocal *local);
/* How many registers still matter once the metamethod that this frame has called returns. The rest
 * hold whatever earlier calls left there. */
int registers_in_use(const Proto *proto, const CallFrame *frame);
