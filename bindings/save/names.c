/* Gives each entry of a baseline a path, and follows the paths that a save holds. Any path that
 * leads to an entry finds it. The one that is written is the likeliest to outlast an edit: through
 * whatever the entry was made as a part of, and not through what only refers to it. */
#include "base/hash.h"
#include "bindings/save/state.h"

enum { DIGEST_DEPTH = 4 };

/* These go into the hashes of steps, which are in saves: never change one. */
typedef enum {
    STEP_ORIGIN, /* and the next few, by OriginKind */
    STEP_KEY = 8,
    STEP_METATABLE,
    STEP_VALUE,
    STEP_UPVALUE,
    STEP_ITEM,
    STEP_ITEM_WORDS,
    STEP_OBJECT_KEY,
    STEP_UNDER_OBJECT_KEY,
} StepKind;

typedef struct {
    Step step;
    uint32_t to;
    bool is_item;
    uint32_t parent; /* a path; for seeds, as are these: */
    uint64_t age;
    int rank;
} Edge;

typedef ARRAY(Edge) Edges;

typedef struct {
    lua_State *L;
    Baseline *baseline;
    const CodeIndex *code;
} Naming;

static uint64_t step_hash(unsigned kind, uint64_t detail) {
    return hash_integer(detail + hash_integer(kind + 1)) | 1;
}

static Step named_step(unsigned kind, const char *name) {
    return (Step){step_hash(kind, hash_bytes(name, strlen(name), 0)), 0, name};
}

/* Of a closure that runs today's code, since only then is there one cell for the variable. */
static FileLocal file_local_of(const Naming *naming, Raw closure, int upvalue) {
    const Code *code = code_of(naming->code, closure);
    return code && code->chunk->is_current ? code_file_local(code, upvalue) : (FileLocal){0};
}

/* ---- Contents ---- */

static uint64_t digest_of(const Naming *naming, Raw value, int depth);

static uint64_t digest_closure(const Naming *naming, const Entry *entry, int depth) {
    const Code *code = code_of(naming->code, entry->object);
    uint64_t digest = code ? code->name.hash : 0;
    RawList cells = baseline_contents(naming->baseline, entry);
    for (size_t i = 0; code && i < cells.count; i++)
        if (!code_file_local(code, (int)i).step)
            digest = hash_integer(digest + digest_of(naming, cells.items[i], depth));
    return digest;
}

static uint64_t digest_entry(const Naming *naming, const Entry *entry, int depth) {
    RawList contents = baseline_contents(naming->baseline, entry);
    if (entry->flags & ENTRY_BARE || !contents.count)
        return entry->path ? baseline_path(naming->baseline, entry->path)->step.hash : 0;
    if (entry->object.tag == RAW_CLOSURE) return digest_closure(naming, entry, depth);
    if (entry->object.tag == RAW_CELL) return digest_of(naming, contents.items[0], depth);
    uint64_t digest = 0;
    for (size_t i = CONTENTS_FIRST_ITEM; i < contents_first_pair(contents); i++)
        digest = hash_integer(digest + digest_of(naming, contents.items[i], depth));
    for (size_t i = contents_first_pair(contents); i < contents.count; i += 2)
        digest += hash_integer(hash_integer(digest_of(naming, contents.items[i], depth)) +
                               digest_of(naming, contents.items[i + 1], depth));
    return digest;
}

/* A fixed depth makes it the same whichever part of a cycle is asked for first. */
static uint64_t digest_of(const Naming *naming, Raw value, int depth) {
    if (!raw_is_object(value)) return value.tag == RAW_ID ? 0 : raw_hash(value);
    uint32_t number = baseline_find(naming->baseline, value);
    if (!number || number > naming->baseline->made_count || !depth) return 0;
    uint64_t *known = &naming->baseline->digests[(size_t)(number - 1) * DIGEST_DEPTH + depth - 1];
    if (!*known)
        *known = hash_integer(
                     digest_entry(naming, baseline_entry(naming->baseline, number), depth - 1)) |
                 1;
    return *known;
}

/* An item keeps its strings, such as its name, when its numbers are tuned. */
static uint64_t words_of(const Baseline *baseline, const Entry *entry) {
    if (entry->object.tag != RAW_TABLE) return 0;
    RawList contents = baseline_contents(baseline, entry);
    uint64_t words = 0;
    for (size_t i = CONTENTS_FIRST_ITEM; i < contents.count; i++) {
        bool is_pair = i >= contents_first_pair(contents);
        Raw key = is_pair ? contents.items[i++] : raw_integer((int64_t)i);
        if (raw_is_string(contents.items[i]) && !raw_is_object(key))
            words += hash_integer(raw_hash(key) + hash_integer(raw_hash(contents.items[i])));
    }
    return words ? step_hash(STEP_ITEM_WORDS, words) : 0;
}

/* ---- The steps that lead from an entry ---- */

static uint32_t made_entry(const Naming *naming, Raw value) {
    uint32_t number = baseline_find(naming->baseline, value);
    return number <= naming->baseline->made_count ? number : 0;
}

static void add_edge(const Naming *naming, Edges *edges, Raw to, Step step) {
    uint32_t number = made_entry(naming, to);
    if (number) array_push(edges, (Edge){step, number});
}

/* Those with equal contents are told apart by their order. */
static uint64_t next_digest(const Naming *naming, Map *counts, Raw item) {
    uint64_t digest = digest_of(naming, item, DIGEST_DEPTH);
    return digest + map_insert(counts, digest)->number++;
}

static void add_items(const Naming *naming, RawList contents, Edges *edges) {
    Map counts = {0};
    size_t first = edges->count;
    for (size_t i = CONTENTS_FIRST_ITEM; i < contents_first_pair(contents); i++) {
        uint32_t item = made_entry(naming, contents.items[i]);
        if (!item) continue;
        Step step = {step_hash(STEP_ITEM, next_digest(naming, &counts, contents.items[i])),
                     words_of(naming->baseline, baseline_entry(naming->baseline, item))};
        if (step.words) map_insert(&counts, step.words)->number++;
        array_push(edges, (Edge){step, item, true});
    }
    for (size_t i = first; i < edges->count; i++) {
        Step *step = &edges->items[i].step;
        if (step->words && map_find(&counts, step->words)->number > 1) step->words = 0;
    }
    map_free(&counts);
}

typedef struct {
    uint64_t age;
    Raw key, value;
} ObjectPair;

static int compare_ages(const void *a, const void *b) {
    uint64_t left = ((const ObjectPair *)a)->age;
    uint64_t right = ((const ObjectPair *)b)->age;
    return (left > right) - (left < right);
}

static void add_pairs(const Naming *naming, RawList contents, Edges *edges) {
    ARRAY(ObjectPair) by_object = {0};
    for (size_t i = contents_first_pair(contents); i < contents.count; i += 2) {
        Raw key = contents.items[i];
        Raw value = contents.items[i + 1];
        if (made_entry(naming, key))
            array_push(&by_object, (ObjectPair){raw_serial(naming->L, key), key, value});
        else if (raw_is_object(value) && !raw_is_object(key))
            add_edge(naming, edges, value,
                     (Step){step_hash(STEP_KEY, raw_hash(key)), 0,
                            raw_is_string(key) ? raw_text(key, NULL) : NULL});
    }
    array_sort(&by_object, compare_ages);
    Map counts = {0};
    array_each (pair, &by_object) {
        uint64_t digest = next_digest(naming, &counts, pair->key);
        add_edge(naming, edges, pair->key, (Step){step_hash(STEP_OBJECT_KEY, digest)});
        add_edge(naming, edges, pair->value, (Step){step_hash(STEP_UNDER_OBJECT_KEY, digest)});
    }
    map_free(&counts);
    array_free(&by_object);
}

/* Replaces what `edges` held. */
static void find_edges(const Naming *naming, uint32_t number, Edges *edges) {
    const Entry *entry = baseline_entry(naming->baseline, number);
    RawList contents = baseline_contents(naming->baseline, entry);
    edges->count = 0;
    if (entry->object.tag == RAW_TABLE) {
        add_edge(naming, edges, contents.items[CONTENTS_METATABLE],
                 (Step){step_hash(STEP_METATABLE, 0), 0, "<metatable>"});
        add_items(naming, contents, edges);
        add_pairs(naming, contents, edges);
    } else if (entry->object.tag == RAW_CELL) {
        add_edge(naming, edges, contents.items[0], (Step){step_hash(STEP_VALUE, 0)});
    }
    for (int i = 0; entry->object.tag == RAW_CLOSURE && i < (int)contents.count; i++)
        if (!file_local_of(naming, entry->object, i).step)
            add_edge(naming, edges, contents.items[i],
                     named_step(STEP_UPVALUE, proto_upvalue(closure_proto(entry->object), i).name));
}

/* ---- Following ---- */

static uint64_t step_key(uint32_t from, uint64_t hash) {
    return hash_integer(hash + from) | 1;
}

static void note_step(Baseline *baseline, uint32_t from, const Edge *edge) {
    map_insert(&baseline->steps, step_key(from, edge->step.hash))->number = edge->to;
    if (edge->step.words)
        map_insert(&baseline->steps, step_key(from, edge->step.words))->number = edge->to;
}

uint32_t baseline_follow(lua_State *L, Baseline *baseline, uint32_t from, Step step) {
    if (from > baseline->made_count) return 0;
    if (from && !baseline->has_steps[from - 1]) {
        Edges edges = {0};
        find_edges(&(Naming){L, baseline, &host_of(L)->saves->code}, from, &edges);
        array_each (edge, &edges)
            note_step(baseline, from, edge);
        array_free(&edges);
        baseline->has_steps[from - 1] = true;
    }
    const MapSlot *found = map_find(&baseline->steps, step_key(from, step.hash));
    if (!found && step.words) found = map_find(&baseline->steps, step_key(from, step.words));
    return found ? (uint32_t)found->number : 0;
}

/* ---- Naming ---- */

static int compare_edges(const void *a, const void *b) {
    const Edge *left = a;
    const Edge *right = b;
    if (left->age != right->age) return left->age < right->age ? -1 : 1;
    if (left->rank != right->rank) return left->rank < right->rank ? -1 : 1;
    if (left->is_item || right->is_item) return left->is_item - right->is_item;
    return (left->step.hash > right->step.hash) - (left->step.hash < right->step.hash);
}

static uint32_t give_path(Baseline *baseline, uint32_t parent, const Edge *edge) {
    Entry *entry = baseline_entry(baseline, edge->to);
    if (!entry->path) {
        array_push(&baseline->paths, (NamePath){edge->step, parent, edge->to});
        entry->path = (uint32_t)baseline->paths.count;
    }
    return entry->path;
}

static bool leads_to_unnamed(const Naming *naming, uint32_t number) {
    RawList contents =
        baseline_contents(naming->baseline, baseline_entry(naming->baseline, number));
    for (size_t i = 0; i < contents.count; i++) {
        uint32_t held = made_entry(naming, contents.items[i]);
        if (held && !baseline_entry(naming->baseline, held)->path) return true;
    }
    return false;
}

static void name_parts(const Naming *naming, uint32_t path, bool of_any_script, Edges *edges) {
    Baseline *baseline = naming->baseline;
    uint32_t number = baseline_path(baseline, path)->entry;
    if (!leads_to_unnamed(naming, number)) return;
    find_edges(naming, number, edges);
    array_sort(edges, compare_edges);
    const Entry *owner = baseline_entry(baseline, number);
    array_each (edge, edges)
        if (of_any_script || baseline_entry(baseline, edge->to)->script == owner->script)
            give_path(baseline, path, edge);
}

/* Names the parts of the paths from `first` on, and the parts of those, nearest first. */
static void spread(const Naming *naming, size_t first, bool to_any_script) {
    Edges edges = {0};
    for (size_t path = first; path <= naming->baseline->paths.count; path++)
        name_parts(naming, (uint32_t)path, to_any_script, &edges);
    array_free(&edges);
}

/* Of seeds for the same object, the earliest declared wins. */
enum { RANK_MODULE = -1, RANK_GLOBAL = INT_MAX };

static void add_seed(const Naming *naming, Edges *seeds, Edge edge) {
    const Entry *entry = baseline_entry(naming->baseline, edge.to);
    Raw object = entry->object;
    if (object.tag == RAW_CELL) object = baseline_contents(naming->baseline, entry).items[0];
    edge.age = made_entry(naming, object) ? raw_serial(naming->L, object) : 0;
    array_push(seeds, edge);
}

static void seed_file_locals(const Naming *naming, Edges *seeds) {
    Baseline *baseline = naming->baseline;
    array_each (entry, &baseline->entries) {
        for (int i = 0; entry->object.tag == RAW_CLOSURE && i < (int)entry->count; i++) {
            FileLocal local = file_local_of(naming, entry->object, i);
            uint32_t cell = made_entry(naming, baseline_contents(baseline, entry).items[i]);
            if (!local.step || !cell || baseline_entry(baseline, cell)->flags & ENTRY_FILE_LOCAL)
                continue;
            baseline_entry(baseline, cell)->flags |= ENTRY_FILE_LOCAL;
            const char *name = proto_upvalue(closure_proto(entry->object), i).name;
            Edge edge = {{local.step, 0, name}, cell, .rank = local.order};
            note_step(baseline, 0, &edge);
            add_seed(naming, seeds, edge);
        }
    }
}

static void seed_globals(const Naming *naming, uint32_t path, Edges *seeds) {
    Edges globals = {0};
    find_edges(naming, baseline_path(naming->baseline, path)->entry, &globals);
    array_each (edge, &globals) {
        if (baseline_entry(naming->baseline, edge->to)->path) continue;
        edge->parent = path;
        edge->rank = RANK_GLOBAL;
        add_seed(naming, seeds, *edge);
    }
    array_free(&globals);
}

static void seed_origins(const Naming *naming, Edges *seeds) {
    Baseline *baseline = naming->baseline;
    array_each (origin, &baseline->origins) {
        Edge edge = {named_step(STEP_ORIGIN + origin->kind, origin->name),
                     baseline_find(baseline, origin->value), .rank = RANK_MODULE};
        if (!edge.to) continue;
        note_step(baseline, 0, &edge);
        if (origin->kind == ORIGIN_MODULE) {
            add_seed(naming, seeds, edge);
            continue;
        }
        uint32_t path = give_path(baseline, 0, &edge);
        if (origin->kind == ORIGIN_ENGINE) spread(naming, path, true);
        if (origin->kind == ORIGIN_GLOBALS) seed_globals(naming, path, seeds);
    }
}

/* A table is made before its parts, so the oldest seeds go first. They keep to their own script's
 * objects, since a list of handlers, say, is older than what other scripts put in it. */
void baseline_name(lua_State *L, Baseline *baseline, const CodeIndex *code) {
    if (baseline->is_named) return;
    baseline->is_named = true;
    baseline->has_steps = memory_zeroed(baseline->made_count, sizeof(bool));
    baseline->digests = memory_zeroed(baseline->made_count, DIGEST_DEPTH * sizeof(uint64_t));
    Naming naming = {L, baseline, code};
    Edges seeds = {0};
    seed_origins(&naming, &seeds);
    seed_file_locals(&naming, &seeds);
    array_sort(&seeds, compare_edges);
    array_each (seed, &seeds) {
        size_t first = baseline->paths.count + 1;
        give_path(baseline, seed->parent, seed);
        spread(&naming, first, false);
    }
    array_free(&seeds);
    spread(&naming, 1, false);
    spread(&naming, 1, true);
    baseline->made_path_count = baseline->paths.count;
}

void baseline_forget_names(Baseline *baseline) {
    array_each (entry, &baseline->entries) {
        entry->path = 0;
        entry->flags &= ~(unsigned)ENTRY_FILE_LOCAL;
    }
    array_free(&baseline->paths);
    map_free(&baseline->steps);
    free(baseline->has_steps);
    free(baseline->digests);
    baseline->has_steps = NULL;
    baseline->digests = NULL;
    baseline->made_path_count = 0;
    baseline->is_named = false;
}

uint32_t baseline_add_path(lua_State *L, Baseline *baseline, uint32_t parent, Step step) {
    if (step.label) {
        step.label = lua_pushstring(L, step.label);
        pins_add(L, &baseline->ghost_pins, raw_at(L, -1));
        lua_pop(L, 1);
    }
    array_push(&baseline->paths, (NamePath){step, parent});
    return (uint32_t)baseline->paths.count;
}

void baseline_describe_path(const Baseline *baseline, uint32_t path, Buffer *text) {
    enum { MOST_SHOWN = 8 };
    const char *labels[MOST_SHOWN];
    size_t count = 0;
    for (; path && count < MOST_SHOWN; path = baseline_path(baseline, path)->parent) {
        Step step = baseline_path(baseline, path)->step;
        if (step.hash != step_hash(STEP_VALUE, 0))
            labels[count++] = step.label ? step.label : "<item>";
    }
    if (path) buffer_append_text(text, "...");
    for (size_t i = count; i > 0; i--)
        buffer_printf(text, "%s%s", labels[i - 1], i > 1 ? "." : "");
}
