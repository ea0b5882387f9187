#include "cli/profile_table.h"

#include "base/geometry.h"

#include <inttypes.h>
#include <stdio.h>

void profile_table_print(const Profile *profile) {
    size_t count = profile->rows.count;
    ProfileRow *rows = memory_copy(profile->rows.items, count * sizeof *rows);
    sort_items(rows, count, sizeof *rows, profile_costliest_first);
    double ticks = greater((double)profile->ticks, 1);
    double seconds = 0;
    double bytes = 0;
    for (size_t i = 0; i < count; i++) {
        seconds += rows[i].seconds;
        bytes += (double)rows[i].bytes;
    }
    printf("%-28s %-9s %10s %6s %12s\n", "name", "kind", "ms/tick", "share", "bytes/tick");
    for (const ProfileRow *row = rows; row < rows + count; row++) {
        printf("%-28s %-9s %10.4f %5.1f%% %12.0f\n", row->name,
               row->is_type ? "component" : "stage", row->seconds * 1000 / ticks,
               row->seconds * 100 / greater(seconds, 1e-9), (double)row->bytes / ticks);
    }
    printf("%-38s %10.4f %6s %12.0f  (%" PRIu64 " ticks)\n", "total", seconds * 1000 / ticks, "",
           bytes / ticks, profile->ticks);
    free(rows);
}
