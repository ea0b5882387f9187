#include "bindings/script/payloads.h"

#include "bindings/vm/lua_private.h"

enum { MOST_SPARES = 1024 }; /* of each size */

static bool is_reusable_size(int size) {
    return size >= 0 && size < PAYLOAD_SIZES;
}

uint32_t payload_copy(lua_State *L, int index) {
    Host *host = host_of(L);
    Table *original = table_at(L, index);
    int size = record_size(original);
    if (!is_reusable_size(size) || !host->spare_payloads[size].count) {
        table_push_copy(L, original);
        return (uint32_t)keep(L);
    }
    int spare = array_pop(&host->spare_payloads[size]);
    push_kept(L, spare);
    record_overwrite(L, table_at(L, -1), original);
    /* As a key, it must sort as a new table would. */
    vm_set_serial(L, -1, vm_last_serial(host->vm) + 1);
    lua_pop(L, 1);
    return (uint32_t)spare;
}

void payload_release(void *context, const Event *event) {
    Host *host = context;
    lua_State *L = host_state(host);
    int reference = (int)event->payload;
    Table *payload = registry_table(L, reference);
    int size = event->is_payload_seen ? -1 : record_size(payload);
    if (is_reusable_size(size) && host->spare_payloads[size].count < MOST_SPARES) {
        record_clear(payload);
        array_push(&host->spare_payloads[size], reference);
    } else {
        forget(L, &reference);
    }
}

void payloads_free(Host *host) {
    for (int size = 0; size < PAYLOAD_SIZES; size++)
        array_free(&host->spare_payloads[size]);
}
