#include "media/gfx/transform.h"

Transform transform_turning(double degrees) {
    double sine = sin(degrees * M_PI / 180);
    double cosine = cos(degrees * M_PI / 180);
    if (fabs(sine) < 1e-12) sine = 0;
    if (fabs(cosine) < 1e-12) cosine = 0;
    return (Transform){{cosine, sine}, {-sine, cosine}};
}

Transform transform_inverse(const Transform *transform) {
    double area = transform_area(transform);
    Transform inverse = {{transform->down.y / area, -transform->across.y / area},
                         {-transform->down.x / area, transform->across.x / area}};
    inverse.origin = transform_step(&inverse, (Point){-transform->origin.x, -transform->origin.y});
    return inverse;
}

Box transform_bounds(const Transform *transform, Box box) {
    Box bounds = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        Point corner = {i % 2 ? box.right : box.left, i / 2 ? box.bottom : box.top};
        corner = transform_point(transform, corner);
        bounds = box_union(bounds, (Box){corner.x, corner.y, corner.x, corner.y});
    }
    return bounds;
}
