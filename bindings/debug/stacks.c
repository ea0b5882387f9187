/* Threads and their stacks. To the editor, the game is one thread, with the frames of all the
 * coroutines that have resumed one another, and each waiting `run` is another. */
#include "base/text.h"
#include "bindings/debug/debugger.h"
#include "bindings/script/instance.h"

enum { MOST_LEVELS = 500, MOST_RUNS = 1000, LONGEST_HEADING = 100 };

bool frame_describe(StackFrame frame, const char *what, lua_Debug *info) {
    return frame.thread && lua_checkstack(frame.thread, 2) &&
           lua_getstack(frame.thread, frame.level, info) && lua_getinfo(frame.thread, what, info);
}

bool frame_find(const Debugger *debugger, const json_t *arguments, StackFrame *frame, Buffer *why) {
    json_int_t id = json_integer_at(arguments, "frameId");
    if (id < 1 || (uint64_t)id > debugger->frames.count) {
        buffer_append_text(why, "there is no such frame now");
        return false;
    }
    *frame = debugger->frames.items[id - 1];
    return true;
}

int thread_keep(const Debugger *debugger, lua_State *thread) {
    if (!lua_checkstack(thread, 1)) return 0;
    lua_pushthread(thread);
    lua_xmove(thread, debugger->work, 1);
    return keep(debugger->work);
}

/* ---- Runs ---- */

static uint64_t key_of(const Instance *instance) {
    return actor_serial(instance->base.actor) << 16 | instance->base.type;
}

static lua_State *run_thread(const Debugger *debugger, const Instance *instance) {
    if (!instance || !instance->thread) return NULL;
    push_kept(debugger->work, instance->thread);
    lua_State *thread = lua_tothread(debugger->work, -1);
    lua_pop(debugger->work, 1);
    return thread;
}

uint64_t run_key(const Debugger *debugger, const lua_State *thread) {
    const Instance *instance = debugger->host->resuming;
    return thread == run_thread(debugger, instance) ? key_of(instance) : 0;
}

static lua_State *thread_if_waiting(const Debugger *debugger, const Component *component) {
    if (!component || !script_type_of(component_type(debugger->session->world, component)))
        return NULL;
    lua_State *thread = run_thread(debugger, (const Instance *)component);
    return thread && lua_status(thread) == LUA_YIELD ? thread : NULL;
}

uint64_t run_key_of_id(const Debugger *debugger, json_int_t thread_id) {
    for (size_t i = 0; i < debugger->run_ids.capacity; i++) {
        const MapSlot *slot = &debugger->run_ids.slots[i];
        if (slot->key && (json_int_t)slot->number == thread_id) return slot->key;
    }
    return 0;
}

lua_State *waiting_run(Debugger *debugger, json_int_t thread_id) {
    const World *world = debugger->session->world;
    uint64_t key = run_key_of_id(debugger, thread_id);
    if (!key) return NULL;
    ActorId actor = world_id_of_serial(world, (uint32_t)(key >> 16));
    const ComponentType *type = world->types.items[key & UINT16_MAX];
    return thread_if_waiting(debugger, component_find(world, actor, type));
}

static json_t *describe_run(Debugger *debugger, const Instance *instance, lua_State *thread) {
    Buffer name = {0};
    buffer_printf(&name, "%s of ", instance->type->type->name);
    actor_describe(debugger->session->world, instance->base.actor, &name);
    buffer_append_text(&name, " waits");
    if (instance->awaited) buffer_printf(&name, " for %s", instance->awaited);
    lua_Debug info;
    for (int level = 0; frame_describe((StackFrame){thread, level}, "Sl", &info); level++) {
        if (info.source[0] != '@') continue;
        buffer_printf(&name, " at %s:%d", info.source + 1, info.currentline);
        break;
    }
    MapSlot *id = map_insert(&debugger->run_ids, key_of(instance));
    if (!id->number) id->number = (uint64_t)++debugger->last_id;
    json_t *run = json_pack("{si so}", "id", (int)id->number, "name", json_of_text(name.bytes));
    buffer_free(&name);
    return run;
}

static void add_runs(Debugger *debugger, json_t *threads) {
    array_each (actor, &debugger->session->world->actors) {
        if (!actor->id.bits) continue;
        for (const Component *each = (const Component *)actor->position; each; each = each->next) {
            lua_State *thread = thread_if_waiting(debugger, each);
            if (thread && json_array_size(threads) <= MOST_RUNS)
                json_array_append_new(threads,
                                      describe_run(debugger, (const Instance *)each, thread));
        }
    }
}

json_t *on_threads(Debugger *debugger, const json_t *arguments, Buffer *why) {
    (void)arguments;
    (void)why;
    json_t *threads = json_pack("[{si ss}]", "id", GAME_THREAD_ID, "name", "The game");
    if (debugger->is_stopped) add_runs(debugger, threads);
    return json_pack("{so}", "threads", threads);
}

/* ---- Stacks ---- */

/* The line that begins the function, or NULL. */
static json_t *heading_of(const Debugger *debugger, const lua_Debug *info) {
    const File *file = info->source[0] == '@' ? source_of_label(debugger, info->source + 1) : NULL;
    Buffer text = {0};
    if (file) files_read(debugger->session->content->files, file, &text);
    const char *at = buffer_text(&text);
    for (int line = 1; line < info->linedefined && *at; at++)
        line += *at == '\n';
    Span heading = text_trim(at, (size_t)(text_until(at, '\n') - at));
    bool is_usable = heading.length && heading.length <= LONGEST_HEADING;
    json_t *name = is_usable ? json_stringn(heading.start, heading.length) : NULL;
    buffer_free(&text);
    return name;
}

/* Lua has no name for a function that the engine called. */
static json_t *frame_name(const Debugger *debugger, const lua_Debug *info) {
    if (info->name) return json_of_text(info->name);
    if (info->what[0] == 'm') return json_string("the main chunk");
    json_t *heading = heading_of(debugger, info);
    return heading ? heading : json_sprintf("the function at line %d", info->linedefined);
}

static void add_frame(Debugger *debugger, json_t *frames, StackFrame frame, json_t *fields) {
    array_push(&debugger->frames, frame);
    json_object_set_new(fields, "id", json_integer((json_int_t)debugger->frames.count));
    json_array_append_new(frames, fields);
}

static void add_frames(Debugger *debugger, json_t *frames, lua_State *thread) {
    array_push(&debugger->anchors, thread_keep(debugger, thread));
    lua_Debug info;
    for (StackFrame frame = {thread};
         frame.level < MOST_LEVELS && frame_describe(frame, "Sln", &info); frame.level++) {
        if (info.what[0] == 'C') continue;
        json_t *source = info.source[0] == '@' ? source_describe(debugger, info.source + 1) : NULL;
        add_frame(debugger, frames, frame,
                  json_pack("{so so* si si}", "name", frame_name(debugger, &info), "source", source,
                            "line", info.currentline + debugger->line_offset, "column",
                            1 + debugger->column_offset));
    }
}

static void add_game_frames(Debugger *debugger, json_t *frames) {
    lua_State *innermost = debugger->stopped_thread;
    if (!innermost) {
        json_t *name = json_sprintf("after tick %.0f", (double)debugger->session->world->tick);
        add_frame(debugger, frames, (StackFrame){0},
                  json_pack("{so si si}", "name", name, "line", 0, "column", 0));
        return;
    }
    add_frames(debugger, frames, innermost);
    for (size_t i = debugger->threads.count; i-- > 0;)
        if (debugger->threads.items[i] != innermost)
            add_frames(debugger, frames, debugger->threads.items[i]);
}

/* A count of zero means all. */
static void keep_page(json_t *list, json_int_t start, json_int_t count) {
    for (; start > 0 && json_array_size(list); start--)
        json_array_remove(list, 0);
    while (count > 0 && json_array_size(list) > (uint64_t)count)
        json_array_remove(list, json_array_size(list) - 1);
}

json_t *on_stack_trace(Debugger *debugger, const json_t *arguments, Buffer *why) {
    json_int_t id = json_integer_at(arguments, "threadId");
    lua_State *run = waiting_run(debugger, id);
    if (!run && id != GAME_THREAD_ID) {
        buffer_append_text(why, "there is no such thread now");
        return NULL;
    }
    json_t *frames = json_array();
    if (run)
        add_frames(debugger, frames, run);
    else
        add_game_frames(debugger, frames);
    int total = (int)json_array_size(frames);
    keep_page(frames, json_integer_at(arguments, "startFrame"),
              json_integer_at(arguments, "levels"));
    return json_pack("{so si}", "stackFrames", frames, "totalFrames", total);
}
