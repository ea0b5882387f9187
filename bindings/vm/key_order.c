#include "bindings/vm/key_order.h"

#include <math.h>
#include <string.h>

#include "bindings/vm/internal.h"
#include "bindings/vm/keys.h"

enum {
    FEW_PLACES = 32,   /* the order of such a table is cheap enough to lose and to make again */
    RECENT_BITS = 6,   /* so many tables' orders are at hand */
    MOST_SEARCHES = 8, /* for the first key of a large table, before sorting would have been less */
    FEW_ARRIVALS = 2,
    MOST_ARRIVALS = 64 /* of keys at places between two steps, before the order is made again */
};

typedef struct {
    uint32_t place;
    uint32_t key_bits; /* only a hint, for sorting again */
    uint32_t stamp;    /* its place's; once they differ, another key has come there */
} Entry;

typedef struct {
    Entry *entries;
    uint32_t count, capacity;
    uint32_t first;    /* all entries before this one have been cleared */
    uint32_t latest;   /* the entry that was given last */
    uint32_t searches; /* while it is not sorted */
    bool is_sorted;
    uint64_t generation;
    /* Only a large table's order takes in new keys. */
    uint32_t *stamps; /* by place: how many keys have come there since it was sorted */
    Entry *arrivals;  /* which are not yet among the entries */
    uint32_t stamp_count, arrival_count;
} Order;

typedef struct {
    const Table *table; /* it may be gone; another at its address has keys that are not seen */
    Order *order;
    Order few;
    Entry few_entries[FEW_PLACES];
} Recent;

struct KeyOrders {
    Recent recent[1 << RECENT_BITS];
    int large; /* in the registry: from a large table to a userdata with its Order */
    uint64_t generation;
};

/* ---- Keeping orders ---- */

KeyOrders *key_orders_create(lua_State *L) {
    KeyOrders *orders = memset(lua_newuserdatauv(L, sizeof *orders, 0), 0, sizeof *orders);
    luaL_ref(L, LUA_REGISTRYINDEX);
    push_weak_table(L, "k");
    orders->large = luaL_ref(L, LUA_REGISTRYINDEX);
    return orders;
}

void key_orders_forget(KeyOrders *orders) {
    orders->generation++;
}

static inline Recent *recent_of(KeyOrders *orders, const Table *table) {
    uint64_t mixed = (uintptr_t)table * UINT64_C(0x9e3779b97f4a7c15);
    return &orders->recent[mixed >> (64 - RECENT_BITS)];
}

/* Gives the table at `index` a new order, with the entries of its old one if it had any. */
static Order *keep_large_order(lua_State *L, int index, const Order *old, uint32_t capacity,
                               uint32_t stamp_count) {
    KeyOrders *orders = vm_of(L)->key_orders;
    lua_rawgeti(L, LUA_REGISTRYINDEX, orders->large);
    lua_pushvalue(L, index);
    size_t size =
        ((size_t)capacity + MOST_ARRIVALS) * sizeof(Entry) + stamp_count * sizeof(uint32_t);
    Order *order = lua_newuserdatauv(L, sizeof *order + size, 0);
    *order = (Order){(Entry *)(order + 1), .capacity = capacity, .generation = orders->generation};
    order->arrivals = order->entries + capacity;
    order->stamps = (uint32_t *)(order->arrivals + MOST_ARRIVALS);
    order->stamp_count = stamp_count;
    if (old) {
        order->count = old->count;
        memcpy(order->entries, old->entries, old->count * sizeof(Entry));
    }
    lua_rawset(L, -3);
    lua_pop(L, 1);
    return order;
}

static Order *large_order(lua_State *L, int index) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, vm_of(L)->key_orders->large);
    lua_pushvalue(L, index);
    lua_rawget(L, -2);
    Order *order = lua_touserdata(L, -1);
    lua_pop(L, 2);
    return order ? order : keep_large_order(L, index, NULL, 0, 0);
}

static Order *fetch_order(lua_State *L, int index, TablePlaces places) {
    KeyOrders *orders = vm_of(L)->key_orders;
    Recent *recent = recent_of(orders, places.table);
    Order *order = places.count > FEW_PLACES ? large_order(L, index) : &recent->few;
    recent->few = (Order){recent->few_entries, .capacity = FEW_PLACES};
    if (!table_keys_are_seen(places.table) || order->generation != orders->generation) {
        order->is_sorted = false;
        order->searches = order->arrival_count = 0;
    }
    order->generation = orders->generation;
    table_see_keys(places.table);
    recent->table = places.table;
    recent->order = order;
    return order;
}

static inline Order *order_of(lua_State *L, int index, TablePlaces places) {
    KeyOrders *orders = vm_of(L)->key_orders;
    const Recent *recent = recent_of(orders, places.table);
    bool is_at_hand = recent->table == places.table && table_keys_are_seen(places.table) &&
                      recent->order->generation == orders->generation;
    return is_at_hand ? recent->order : fetch_order(L, index, places);
}

/* ---- Hearing of new keys ---- */

static uint32_t count_keys(TablePlaces places, uint32_t first_place) {
    uint32_t count = 0;
    for (uint32_t place = first_place; place < places.count; place++)
        count += place_is_filled(places, place);
    return count;
}

/* For a table whose keys were seen until it gained this one. If no more than two places changed,
 * its order is told of them, and is not lost. */
static void note_new_key(lua_State *L, Table *table, TableLayout before, const TValue *key) {
    const Recent *recent = recent_of(vm_of(L)->key_orders, table);
    Order *order = recent->order;
    if (recent->table != table || order == &recent->few) return;
    if (order->arrival_count + 2 > MOST_ARRIVALS) return;
    uint32_t changed[2];
    int count = table_changed_places(table, before, key, changed);
    for (int i = 0; i < count; i++) {
        uint32_t stamp = order->is_sorted ? ++order->stamps[changed[i]] : 0;
        order->arrivals[order->arrival_count++] = (Entry){changed[i], .stamp = stamp};
    }
    if (count) table_see_keys(table);
}

/* Lua fits a hash part to its keys with no room to spare. So one whose keys come and go, while
 * their number stays just under a power of two, would be laid out and sorted again every few
 * stores. */
static void leave_room(lua_State *L, Table *table) {
    TablePlaces places = table_places(table);
    uint32_t nodes = places.count - places.array_size;
    if (count_keys(places, places.array_size) > nodes - nodes / 4) table_double_nodes(L, table);
}

/* `old` is what the table has for the key now. */
static void store_and_watch(lua_State *L, Table *table, const TValue *key, const TValue *old,
                            TValue *value) {
    TableLayout before = table_layout(table);
    bool was_seen = table_keys_are_seen(table);
    bool is_new = table_note_store(table, old, value);
    plain_luaH_finishset(L, table, key, old, value);
    if (table_was_only_tidied(table, before))
        leave_room(L, table);
    else if (is_new && was_seen)
        note_new_key(L, table, before, key);
}

static inline bool is_watched(const Table *table, const TValue *old) {
    return table_keys_are_seen(table) || table_may_tidy(table, old);
}

void luaH_finishset(lua_State *L, Table *t, const TValue *key, const TValue *slot, TValue *value) {
    if (is_watched(t, slot))
        store_and_watch(L, t, key, slot, value);
    else
        plain_luaH_finishset(L, t, key, slot, value);
}

void luaH_set(lua_State *L, Table *t, const TValue *key, TValue *value) {
    luaH_finishset(L, t, key, luaH_get(t, key), value);
}

void luaH_setint(lua_State *L, Table *t, lua_Integer key, TValue *value) {
    TValue boxed = raw_to_tvalue((Raw){(uint64_t)key, RAW_INTEGER});
    luaH_finishset(L, t, &boxed, table_item(t, key), value);
}

/* ---- Sorting ---- */

static inline Key key_at(lua_State *L, TablePlaces places, uint32_t place) {
    Key key = key_of(L, place_key(places, place));
    key.place = place;
    return key;
}

/* The keys of the last order come first, as they were, so that a few new ones take linear time. */
static uint32_t gather_keys(lua_State *L, TablePlaces places, const Order *last, Key *keys,
                            bool *is_taken) {
    uint32_t count = 0;
    memset(is_taken, 0, places.count);
    for (uint32_t i = 0; i < last->count; i++) {
        Entry entry = last->entries[i];
        if (entry.place >= places.count || !place_is_filled(places, entry.place)) continue;
        if (is_taken[entry.place]) continue;
        if ((uint32_t)place_key_bits(places, entry.place) != entry.key_bits) continue;
        is_taken[entry.place] = true;
        keys[count++] = key_at(L, places, entry.place);
    }
    for (uint32_t place = 0; place < places.count; place++)
        if (!is_taken[place] && place_is_filled(places, place))
            keys[count++] = key_at(L, places, place);
    return count;
}

/* `keys` has room for one and a half times the table's, and one. */
static void sort_with(lua_State *L, TablePlaces places, Order *order, Key *keys, bool *is_taken) {
    uint32_t count = gather_keys(L, places, order, keys, is_taken);
    keys_sort(keys, count, keys + count);
    for (uint32_t i = 0; i < count; i++)
        order->entries[i] = (Entry){keys[i].place, (uint32_t)place_key_bits(places, keys[i].place)};
    order->count = count;
    order->first = order->latest = order->arrival_count = 0;
    order->is_sorted = true;
}

/* A weak table may lose keys to the allocations, which does no harm. */
static Order *sort_large(lua_State *L, int index, TablePlaces places, Order *order) {
    uint32_t count = count_keys(places, 0);
    if (count + count / 16 > order->capacity || places.count > order->stamp_count) {
        uint32_t most = count > order->count ? count : order->count;
        order = keep_large_order(L, index, order, most + count / 8 + MOST_ARRIVALS, places.count);
        recent_of(vm_of(L)->key_orders, places.table)->order = order;
    }
    size_t room = (size_t)count + count / 2 + 1;
    Key *keys = lua_newuserdatauv(L, room * sizeof *keys + places.count, 0);
    sort_with(L, places, order, keys, (bool *)(keys + room));
    memset(order->stamps, 0, places.count * sizeof *order->stamps);
    lua_pop(L, 1);
    return order;
}

static Order *sort(lua_State *L, int index, TablePlaces places, Order *order) {
    if (places.count > FEW_PLACES) return sort_large(L, index, places, order);
    Key keys[FEW_PLACES + FEW_PLACES / 2 + 1];
    bool is_taken[FEW_PLACES];
    sort_with(L, places, order, keys, is_taken);
    return order;
}

/* ---- Finding and adding entries ---- */

static inline bool is_cleared(TablePlaces places, const Order *order, Entry entry) {
    return !place_is_filled(places, entry.place) ||
           (order->stamps && order->stamps[entry.place] != entry.stamp);
}

static inline uint32_t skip_cleared(TablePlaces places, const Order *order, uint32_t entry,
                                    uint32_t end) {
    while (entry < end && is_cleared(places, order, order->entries[entry]))
        entry++;
    return entry;
}

/* The filled entries from this one on come after the key, and no others do. */
static uint32_t search_for_entry_after(lua_State *L, TablePlaces places, const Order *order,
                                       Key wanted) {
    if (wanted.kind == KEY_FLOAT && isnan(wanted.number)) luaL_error(L, "invalid key to 'next'");
    uint32_t low = order->first, high = order->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        uint32_t filled = skip_cleared(places, order, middle, high);
        Key key = filled < high ? key_at(L, places, order->entries[filled].place) : wanted;
        if (filled == high || key_before(&wanted, &key)) {
            high = middle;
        } else {
            low = filled + 1;
        }
    }
    return low;
}

/* It takes over a cleared entry if one is beside its own spot. The order must have room for one. */
static void add_entry(lua_State *L, TablePlaces places, Order *order, Entry entry) {
    Entry *entries = order->entries;
    uint32_t at = search_for_entry_after(L, places, order, key_at(L, places, entry.place));
    if (at > 0 && is_cleared(places, order, entries[at - 1])) {
        at--;
    } else if (at == order->count || !is_cleared(places, order, entries[at])) {
        memmove(entries + at + 1, entries + at, (order->count++ - at) * sizeof *entries);
    }
    entry.key_bits = (uint32_t)place_key_bits(places, entry.place);
    entries[at] = entry;
    if (at < order->first) order->first = at;
}

static Order *bring_up_to_date(lua_State *L, int index, TablePlaces places, Order *order) {
    if (!order->is_sorted || order->count + order->arrival_count > order->capacity)
        return sort(L, index, places, order);
    for (uint32_t i = 0; i < order->arrival_count; i++)
        if (!is_cleared(places, order, order->arrivals[i]))
            add_entry(L, places, order, order->arrivals[i]);
    order->arrival_count = 0;
    order->latest = order->count;
    return order;
}

size_t vm_push_keys(lua_State *L, int index) {
    index = lua_absindex(L, index);
    luaL_checkstack(L, 6, NULL);
    TablePlaces places = table_places((Table *)lua_topointer(L, index));
    Order *order = order_of(L, index, places);
    if (!order->is_sorted || order->arrival_count)
        order = bring_up_to_date(L, index, places, order);
    lua_createtable(L, (int)order->count, 0);
    size_t count = 0;
    for (uint32_t i = order->first; i < order->count; i++) {
        if (is_cleared(places, order, order->entries[i])) continue;
        place_push_key(L, places, order->entries[i].place);
        lua_rawseti(L, -2, (lua_Integer)++count);
    }
    return count;
}

/* ---- The next key ---- */

/* A place past the table's last stands for the end. */
static inline int push_pair(lua_State *L, TablePlaces places, uint32_t place) {
    if (place >= places.count) {
        lua_pushnil(L);
        return 1;
    }
    place_push_key(L, places, place);
    place_push_value(L, places, place);
    return 2;
}

/* `least` starts at a place past the table's last. */
static inline void keep_least(lua_State *L, TablePlaces places, uint32_t place, Key *least) {
    Key key = key_at(L, places, place);
    if (least->place == places.count || key_before(&key, least)) *least = key;
}

static uint32_t search_for_first_place(lua_State *L, TablePlaces places) {
    Key least = {.place = places.count};
    for (uint32_t place = 0; place < places.count; place++)
        if (place_is_filled(places, place)) keep_least(L, places, place, &least);
    return least.place;
}

static void drop_cleared_arrivals(TablePlaces places, Order *order) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < order->arrival_count; i++)
        if (!is_cleared(places, order, order->arrivals[i]))
            order->arrivals[kept++] = order->arrivals[i];
    order->arrival_count = kept;
}

static inline uint32_t place_of_entry(TablePlaces places, const Order *order, uint32_t entry) {
    return entry < order->count ? order->entries[entry].place : places.count;
}

/* A few arrivals are only compared with the first entry, since they may soon be gone again. */
static uint32_t first_place(lua_State *L, TablePlaces places, Order *order) {
    if (!order->is_sorted && places.count > FEW_PLACES && order->searches++ < MOST_SEARCHES) {
        order->arrival_count = 0;
        return search_for_first_place(L, places);
    }
    if (order->is_sorted) drop_cleared_arrivals(places, order);
    if (!order->is_sorted || order->arrival_count > FEW_ARRIVALS)
        order = bring_up_to_date(L, 1, places, order);
    order->latest = order->first = skip_cleared(places, order, order->first, order->count);
    uint32_t place = place_of_entry(places, order, order->first);
    if (!order->arrival_count) return place;
    Key least = {.place = places.count};
    if (place < places.count) keep_least(L, places, place, &least);
    for (uint32_t i = 0; i < order->arrival_count; i++)
        keep_least(L, places, order->arrivals[i].place, &least);
    return least.place;
}

static int push_next_by_order(lua_State *L, TablePlaces places) {
    Order *order = order_of(L, 1, places);
    if (tvalue_is_nil(argument_value(L, 2)))
        return push_pair(L, places, first_place(L, places, order));
    if (!order->is_sorted || order->arrival_count) order = bring_up_to_date(L, 1, places, order);
    bool goes_on = order->latest < order->count &&
                   place_has_key(places, order->entries[order->latest].place, argument_value(L, 2));
    uint32_t entry = goes_on ? order->latest + 1
                             : search_for_entry_after(L, places, order, key_of(L, raw_at(L, 2)));
    order->latest = skip_cleared(places, order, entry, order->count);
    return push_pair(L, places, place_of_entry(places, order, order->latest));
}

/* A table that is all array is in order as it stands. But to drain one, looking for its first key
 * from the start each time would take quadratic time. */
int key_order_push_next(lua_State *L, Table *table) {
    TablePlaces places = table_places(table);
    if (places.count > places.array_size) return push_next_by_order(L, places);
    const TValue *key = argument_value(L, 2);
    lua_Integer after = 0;
    bool starts_at_once = tvalue_is_nil(key) && (!places.count || place_is_filled(places, 0));
    if (!starts_at_once && (!tvalue_to_integer(key, &after) || after < 0))
        return push_next_by_order(L, places);
    uint32_t place = after < places.count ? (uint32_t)after : places.count;
    while (place < places.count && !place_is_filled(places, place))
        place++;
    return push_pair(L, places, place);
}
