#include "media/scene/particles.h"

#include "base/hash.h"
#include "media/gfx/canvas_target.h"
#include "media/scene/picture.h"

#define SWAYS_PER_SECOND 0.4F

/* What is worked out once for a cloud. Angles are in whole turns. */
typedef struct {
    const Burst *burst;
    float life, life_variation, speed, speed_variation, size_variation;
    float first_angle, spread, radius, drag;
    Corner pull; /* half the acceleration */
    bool scatters;
} Motion;

/* Its place is from where its source was at its birth. */
typedef struct {
    uint64_t luck; /* five chances, of 12 bits each */
    float age, progress, facing, speed;
    Corner heading, at;
} Particle;

static inline float chance(uint64_t luck, int which) {
    return (float)(int)(luck >> 12 * which & 0xfff) / 0x1000;
}

/* Right to a thousandth, which no eye can tell, in a tenth of the time. */
static inline float sine(float turns) {
    float within = turns - (float)(int)(turns + 1024.5F) + 1024;
    float rough = within * (8 - 16 * fabsf(within));
    return rough * (0.775F + 0.225F * fabsf(rough));
}

static inline float part_of_turn(double turns) {
    return (float)(turns - floor(turns));
}

static inline void scatter(const Burst *burst, Particle *particle) {
    uint64_t luck = hash_integer(particle->luck);
    float swing = sine(part_of_turn(particle->age * SWAYS_PER_SECOND) + chance(luck, 2));
    particle->at.x += (float)(burst->width * (chance(luck, 0) - 0.5) + burst->sway * swing);
    particle->at.y += (float)(burst->height * (chance(luck, 1) - 0.5));
}

/* False once its life is over. */
static inline bool fly(const Motion *motion, Particle *particle) {
    uint64_t luck = particle->luck;
    float age = particle->age;
    particle->progress = age / (motion->life * (1 - chance(luck, 0) * motion->life_variation));
    if (!(particle->progress < 1)) return false;
    float angle = motion->first_angle + chance(luck, 1) * motion->spread;
    particle->heading = (Corner){sine(angle + 0.25F) * particle->facing, sine(angle)};
    particle->speed = motion->speed * (1 - chance(luck, 2) * motion->speed_variation);
    float flown = motion->radius * chance(luck, 3) +
                  particle->speed * age * (1 - particle->progress * motion->drag / 2);
    particle->at = (Corner){particle->heading.x * flown + motion->pull.x * age * age,
                            particle->heading.y * flown + motion->pull.y * age * age};
    if (motion->scatters) scatter(motion->burst, particle);
    return true;
}

/* ---- Its looks ---- */

/* Where a particle is among values that are spread evenly over its life. */
typedef struct {
    int step, next;
    float part;
} Between;

static inline Between between_steps(int count, float progress) {
    float place = progress * (float)(count - 1);
    int step = (int)place;
    return (Between){step, step + (step < count - 1), place - (float)step};
}

static inline uint32_t color_of(const Burst *burst, float progress) {
    if (!burst->color_count) {
        if (progress < 2.0F / 3) return burst->color;
        return (burst->color & ~0xffU) |
               (uint32_t)((float)(burst->color & 0xff) * (3 - 3 * progress));
    }
    Between at = between_steps(burst->color_count, progress);
    uint32_t share = (uint32_t)(at.part * 255);
    return pixel_scale(burst->colors[at.step], 255 - share) +
           pixel_scale(burst->colors[at.next], share);
}

static inline float scale_of(const Motion *motion, const Particle *particle) {
    const Burst *burst = motion->burst;
    float own = 1 - chance(particle->luck, 4) * motion->size_variation;
    if (!burst->size_count)
        return burst->image ? own : own * (1 - particle->progress * particle->progress);
    Between at = between_steps(burst->size_count, particle->progress);
    return own * (burst->sizes[at.step] * (1 - at.part) + burst->sizes[at.next] * at.part);
}

static double degrees_of(const Motion *motion, const Particle *particle) {
    const Burst *burst = motion->burst;
    if (burst->aligned) {
        float speed = particle->speed * (1 - particle->progress * motion->drag);
        float across = particle->heading.x * speed + 2 * motion->pull.x * particle->age;
        float down = particle->heading.y * speed + 2 * motion->pull.y * particle->age;
        return atan2(down, across) * (180 / M_PI);
    }
    if (burst->spin == 0) return 0;
    uint64_t luck = hash_integer(particle->luck);
    return 360 * chance(luck, 3) + burst->spin * (2 * chance(luck, 4) - 1) * particle->age;
}

static void draw_turned_square(Canvas *canvas, Point at, double side, double degrees,
                               uint32_t color) {
    Point arm = transform_turning(degrees + 45).across;
    arm = (Point){arm.x * side / M_SQRT2, arm.y * side / M_SQRT2};
    const Point corners[] = {{at.x + arm.x, at.y + arm.y},
                             {at.x - arm.y, at.y + arm.x},
                             {at.x - arm.x, at.y - arm.y},
                             {at.x + arm.y, at.y - arm.x}};
    canvas_fill_polygon(canvas, corners, COUNT_OF(corners), color);
}

static inline void draw_particle(Canvas *canvas, const Motion *motion, const Particle *particle,
                                 Point source) {
    const Burst *burst = motion->burst;
    Point at = {source.x + particle->at.x, source.y + particle->at.y};
    uint32_t color = color_of(burst, particle->progress);
    float scale = scale_of(motion, particle);
    if (burst->image) {
        Picture picture = {burst->image,
                           (size_t)(particle->progress * (float)burst->image->frame_count)};
        picture_draw(canvas, picture,
                     &(Posture){at, .anchor = {0.5, 0.5}, .scale_x = scale, .scale_y = scale,
                                .angle = degrees_of(motion, particle), .tint = color});
        return;
    }
    double side = (int)(burst->size * scale + 0.999);
    if (burst->round)
        canvas_fill_circle(canvas, at, side / 2, color);
    else if (burst->aligned || burst->spin != 0)
        draw_turned_square(canvas, at, side, degrees_of(motion, particle), color);
    else
        canvas_fill_box(canvas, box_around(at.x, at.y, side, side), color);
}

/* ---- A cloud ---- */

static Motion motion_of(const Burst *burst) {
    return (Motion){burst,
                    .life = (float)burst->life,
                    .life_variation = (float)burst->life_variation,
                    .speed = (float)burst->speed,
                    .speed_variation = (float)burst->speed_variation,
                    .size_variation = (float)burst->size_variation,
                    .first_angle = part_of_turn((burst->angle - burst->spread / 2) / 360),
                    .spread = (float)burst->spread / 360,
                    .radius = (float)burst->radius,
                    .drag = (float)burst->drag,
                    .pull = {(float)burst->wind / 2, (float)burst->gravity / 2},
                    .scatters = burst->width > 0 || burst->height > 0 || burst->sway > 0};
}

static double largest_side(const Burst *burst) {
    double scale = burst->size_count ? 0 : 1;
    for (int i = 0; i < burst->size_count; i++)
        scale = greater(scale, burst->sizes[i]);
    const Image *image = burst->image;
    return scale * (image ? image->width + image->height : burst->size + 1);
}

static bool may_show(const Canvas *canvas, const Burst *burst, const Cloud *cloud) {
    double age = lesser(cloud->age, burst->life);
    double reach = burst->radius + burst->speed * age + largest_side(burst);
    double width = burst->width + 2 * (reach + burst->sway) + fabs(burst->wind) * age * age;
    double height = burst->height + 2 * reach + fabs(burst->gravity) * age * age;
    Box box = box_around(cloud->trail[0].x, cloud->trail[0].y, width, height);
    for (size_t i = 1; i < cloud->trail_count; i++)
        box = box_union(box, box_around(cloud->trail[i].x, cloud->trail[i].y, width, height));
    return boxes_overlap(box, canvas_visible(canvas));
}

/* `*point` moves on to the last one that is not after `age`. */
static inline Point source_at(const Cloud *cloud, const TrailPoint **point, double age) {
    const TrailPoint *last = &cloud->trail[cloud->trail_count - 1];
    while (*point < last && (*point)[1].age <= age)
        ++*point;
    const TrailPoint *from = *point;
    if (from == last || age <= from->age) return (Point){from->x, from->y};
    double part = (age - from->age) / (from[1].age - from->age);
    return (Point){from->x + (from[1].x - from->x) * part, from->y + (from[1].y - from->y) * part};
}

void particles_draw(Canvas *canvas, const Burst *burst, const Cloud *cloud) {
    if (!may_show(canvas, burst, cloud)) return;
    Motion motion = motion_of(burst);
    int64_t first = 0;
    int64_t end = (int64_t)burst->count;
    double interval = 0;
    if (burst->rate > 0) {
        interval = 1 / burst->rate;
        end = (int64_t)floor(lesser(cloud->age, cloud->stopped) * burst->rate) + 1;
        first = (int64_t)ceil(greater(cloud->age - burst->life, 0) * burst->rate);
        if (end - first > MAX_PARTICLES) first = end - MAX_PARTICLES;
    }
    Blend before = canvas->state.pipeline.blend;
    if (burst->blend != before) canvas_set_blend(canvas, burst->blend);
    const TrailPoint *point = cloud->trail;
    uint64_t seed = hash_integer(cloud->seed);
    for (int64_t number = first; number < end; number++) {
        double birth = (double)number * interval;
        Point source = source_at(cloud, &point, birth);
        Particle particle = {hash_integer(seed + (uint64_t)number),
                             (float)greater(cloud->age - birth, 0), .facing = (float)point->facing};
        if (fly(&motion, &particle)) draw_particle(canvas, &motion, &particle, source);
    }
    if (burst->blend != before) canvas_set_blend(canvas, before);
}
