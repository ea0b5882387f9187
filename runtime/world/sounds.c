#include "world/world.h"

int64_t sounds_new_handle(World *world) {
    return ++world->sounds.last_handle;
}

bool loop_has_ended(const World *world, const Sound *loop) {
    return loop->at.bits && !actor_alive(world, loop->at);
}

Sound *sounds_find_loop(World *world, int64_t handle) {
    array_each (loop, &world->sounds.loops)
        if (loop->handle == handle && !loop_has_ended(world, loop)) return loop;
    return NULL;
}

Sound *sounds_find_alike(World *world, const Sound *loop) {
    array_each (other, &world->sounds.loops)
        if (other->file == loop->file && other->at.bits == loop->at.bits &&
            !loop_has_ended(world, other))
            return other;
    return NULL;
}

static void forget_ended_loops(World *world) {
    Sounds *sounds = &world->sounds;
    size_t kept = 0;
    array_each (loop, &sounds->loops)
        if (!loop_has_ended(world, loop)) sounds->loops.items[kept++] = *loop;
    sounds->loops.count = kept;
}

bool sounds_add_loop(World *world, const Sound *loop) {
    forget_ended_loops(world);
    if (world->sounds.loops.count == MAX_LOOPS) return false;
    array_push(&world->sounds.loops, *loop);
    return true;
}

bool sound_matches(const Sound *sound, SoundFilter filter) {
    return (!filter.handle || sound->handle == filter.handle) &&
           (!filter.file || sound->file == filter.file);
}

void sounds_stop_loops(World *world, SoundFilter filter) {
    Sounds *sounds = &world->sounds;
    size_t kept = 0;
    array_each (loop, &sounds->loops)
        if (!sound_matches(loop, filter)) sounds->loops.items[kept++] = *loop;
    sounds->loops.count = kept;
}

void sounds_leave_level(World *world) {
    Sounds *sounds = &world->sounds;
    size_t kept = 0;
    array_each (loop, &sounds->loops)
        if (actor_alive(world, loop->at)) sounds->loops.items[kept++] = *loop;
    sounds->loops.count = kept;
}

static BusMix *find_mix(const World *world, Name bus) {
    array_each (mix, &world->sounds.mixes)
        if (mix->bus == bus) return mix;
    return NULL;
}

BusMix sounds_mix(const World *world, Name bus) {
    const BusMix *mix = find_mix(world, bus);
    return mix ? *mix : (BusMix){.bus = bus, .volume = 1};
}

void sounds_set_mix(World *world, BusMix mix) {
    BusMix *known = find_mix(world, mix.bus);
    if (known)
        *known = mix;
    else
        array_push(&world->sounds.mixes, mix);
}

void sounds_clear(World *world) {
    world->sounds.last_handle = 0;
    array_free(&world->sounds.loops);
    array_free(&world->sounds.mixes);
}

/* ---- Saves ---- */

static void put_loop(const Sound *loop, Buffer *out) {
    buffer_put_unsigned(out, loop->handle);
    buffer_put_name(out, loop->name);
    buffer_put_name(out, loop->bus);
    buffer_put_double(out, loop->volume);
    buffer_put_double(out, loop->pan);
    buffer_put_double(out, loop->pitch);
    buffer_put_unsigned(out, loop->at.bits);
}

void sounds_save(const World *world, Buffer *out) {
    const Sounds *sounds = &world->sounds;
    buffer_put_unsigned(out, sounds->last_handle);
    buffer_put_name(out, sounds->music.name);
    buffer_put_double(out, sounds->music.volume);
    buffer_put_unsigned(out, sounds->music.loop);
    buffer_put_unsigned(out, sounds->mixes.count);
    array_each (mix, &sounds->mixes) {
        buffer_put_name(out, mix->bus);
        buffer_put_double(out, mix->volume);
    }
    array_each (loop, &sounds->loops)
        if (!loop_has_ended(world, loop)) put_loop(loop, out);
    buffer_put_unsigned(out, 0);
}

static double read_between(Reader *in, double least, double most) {
    double number = reader_finite(in, most);
    if (number < least) in->failed = true;
    return number;
}

static int64_t read_handle(Reader *in) {
    uint64_t handle = reader_unsigned(in);
    if (handle > INT64_MAX / 2) in->failed = true;
    return in->failed ? 0 : (int64_t)handle;
}

static const File *find_file(World *world, Name name) {
    return name ? content_sound(world->content, name, NO_SOURCE) : NULL;
}

static void read_music(World *world, Reader *in) {
    MusicChoice music = {.name = reader_name(in, world->names)};
    music.volume = read_between(in, 0, 1);
    music.loop = reader_unsigned(in);
    if (in->failed) return;
    music.file = find_file(world, music.name);
    world->sounds.music = music;
}

static void read_mixes(World *world, Reader *in) {
    size_t count = reader_count(in);
    for (size_t i = 0; i < count && !in->failed; i++) {
        BusMix mix = {.bus = reader_name(in, world->names)};
        mix.volume = read_between(in, 0, 1);
        if (bus_find(&world->content->game, mix.bus) >= 0) sounds_set_mix(world, mix);
    }
}

static void read_loops(World *world, Reader *in) {
    for (int64_t handle; (handle = read_handle(in));) {
        Sound loop = {.handle = handle, .name = reader_name(in, world->names), .loop = true};
        loop.bus = reader_name(in, world->names);
        loop.volume = read_between(in, 0, 1);
        loop.pan = read_between(in, -1, 1);
        loop.pitch = read_between(in, 1.0 / MAX_PITCH, MAX_PITCH);
        loop.at.bits = reader_unsigned(in);
        if (in->failed) return;
        loop.file = find_file(world, loop.name);
        if (loop.file && !sounds_add_loop(world, &loop)) in->failed = true;
    }
}

void sounds_load(World *world, Reader *in) {
    world->sounds.last_handle = read_handle(in);
    read_music(world, in);
    read_mixes(world, in);
    read_loops(world, in);
}
