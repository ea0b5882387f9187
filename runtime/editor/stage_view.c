/* The designer's own view of the level, which the game's camera knows nothing of. */
#include "editor/inspector.h"

#include <math.h>

#define ZOOM_PER_NOTCH 1.25
#define LEAST_ZOOM 0.1
#define MOST_ZOOM 16.0

Point stage_to_world(const Inspector *inspector, Point in_window) {
    return media_window_to_world(inspector->session->media, in_window);
}

Box stage_to_window(const Inspector *inspector, Box in_world) {
    const Media *media = inspector->session->media;
    Point from = media_world_to_window(media, (Point){in_world.left, in_world.top});
    Point to = media_world_to_window(media, (Point){in_world.right, in_world.bottom});
    return (Box){from.x, from.y, to.x, to.y};
}

Box stage_view(const Inspector *inspector) {
    Box viewport = media_viewport(inspector->session->media);
    Point from = stage_to_world(inspector, (Point){viewport.left, viewport.top});
    Point to = stage_to_world(inspector, (Point){viewport.right, viewport.bottom});
    return (Box){from.x, from.y, to.x, to.y};
}

static void look_at(Inspector *inspector, Point centre, double width) {
    const Game *game = &inspector->session->content->game;
    Box view = box_around(clamp(centre.x, -COORDINATE_LIMIT, COORDINATE_LIMIT),
                          clamp(centre.y, -COORDINATE_LIMIT, COORDINATE_LIMIT), width,
                          width * game->height / game->width);
    inspector->has_own_view = true;
    media_look_at(inspector->session->media, &view);
}

void stage_centre_on(Inspector *inspector, Point centre) {
    Box view = stage_view(inspector);
    look_at(inspector, centre, view.right - view.left);
}

void stage_follow_camera(Inspector *inspector) {
    inspector->has_own_view = false;
    media_look_at(inspector->session->media, NULL);
}

/* Puts this point of the world under the mouse, in a view that is so many times as wide. */
static void hold_under(Inspector *inspector, Point point, Point mouse, double widening) {
    Box view = stage_view(inspector);
    double usual = inspector->session->content->game.width;
    double width = view.right - view.left;
    if (widening != 1)
        widening = clamp(width * widening, usual / MOST_ZOOM, usual / LEAST_ZOOM) / width;
    Point under = stage_to_world(inspector, mouse);
    Point centre = {point.x + ((view.left + view.right) / 2 - under.x) * widening,
                    point.y + ((view.top + view.bottom) / 2 - under.y) * widening};
    look_at(inspector, centre, width * widening);
}

void stage_steer(Inspector *inspector, Ui *ui, Box viewport) {
    const void *widget = &inspector->has_own_view;
    Point under = stage_to_world(inspector, ui->mouse);
    const WindowEvent *wheel = ui_hovers(ui, viewport) ? ui_take(ui, WINDOW_WHEEL) : NULL;
    if (wheel) hold_under(inspector, under, ui->mouse, pow(ZOOM_PER_NOTCH, -wheel->wheel));
    if (ui_hovers(ui, viewport) && ui_take(ui, WINDOW_OTHER_PRESS)) {
        ui->held = widget;
        inspector->drag.from = under;
    }
    if (ui->held != widget) return;
    if (ui_take(ui, WINDOW_MOTION)) hold_under(inspector, inspector->drag.from, ui->mouse, 1);
    if (ui->event && ui->event->type == WINDOW_OTHER_RELEASE) ui->held = NULL;
}
