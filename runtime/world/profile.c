#include "world/profile.h"

#include "platform/platform.h"

static void charge_open_section(Profile *profile) {
    double now = clock_seconds();
    uint64_t bytes = profile->allocated ? *profile->allocated : 0;
    if (profile->open.count) {
        ProfileRow *row = &profile->rows.items[array_last(&profile->open)];
        row->seconds += now - profile->marked_time;
        row->bytes += bytes - profile->marked_bytes;
    }
    profile->marked_time = now;
    profile->marked_bytes = bytes;
}

void profile_push(Profile *profile, const char *name, bool is_type) {
    charge_open_section(profile);
    MapSlot *slot = map_insert(&profile->row_by_name, map_key(name));
    if (!slot->number) {
        array_push(&profile->rows, (ProfileRow){.name = name, .is_type = is_type});
        slot->number = profile->rows.count;
    }
    profile->rows.items[slot->number - 1].calls++;
    array_push(&profile->open, slot->number - 1);
}

void profile_pop(Profile *profile) {
    charge_open_section(profile);
    if (profile->open.count) profile->open.count--;
}

int profile_costliest_first(const void *a, const void *b) {
    double left = ((const ProfileRow *)a)->seconds;
    double right = ((const ProfileRow *)b)->seconds;
    return (left < right) - (left > right);
}

void profile_free(Profile *profile) {
    array_free(&profile->rows);
    array_free(&profile->open);
    map_free(&profile->row_by_name);
}
