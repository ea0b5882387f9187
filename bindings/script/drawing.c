/* Draw hooks are plain Lua. The calls that would change the world refuse to run in one. */
#include "bindings/script/faults.h"
#include "bindings/script/instance.h"

void instance_draw(Instance *instance, Hook hook) {
    Host *host = instance->type->host;
    int function = instance_behaviour(instance)->hooks[hook];
    if (!function || !(instance->flags & INSTANCE_READY) || faults_stop_drawing(instance)) return;
    lua_State *L = call_begin(instance, function);
    vm_set_drawing(host->vm, true);
    call_finish(L, instance, 0, CALL_OWN);
    vm_set_drawing(host->vm, false);
}
