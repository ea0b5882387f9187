#include "world/world.h"

void camera_reset(World *world) {
    const Game *game = &world->content->game;
    world->camera = (Camera){.x = game->width / 2.0, .y = game->height / 2.0, .zoom = 1};
    camera_begin_tick(&world->camera);
}

void camera_begin_tick(Camera *camera) {
    camera->previous_x = camera->x;
    camera->previous_y = camera->y;
    camera->shake_left = greater(camera->shake_left - TICK_SECONDS, 0);
}

Box camera_view(const World *world, double blend) {
    const Camera *camera = &world->camera;
    const Game *game = &world->content->game;
    double x = camera->x - (camera->x - camera->previous_x) * (1 - blend);
    double y = camera->y - (camera->y - camera->previous_y) * (1 - blend);
    return box_around(x, y, game->width / camera->zoom, game->height / camera->zoom);
}
