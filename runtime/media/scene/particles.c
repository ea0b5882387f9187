#include "media/scene/particles.h"

#include "base/floats.h"
#include "base/hash.h"
#include "media/gfx/canvas_target.h"
#include "media/scene/picture.h"

#define SWAYS_PER_SECOND 0.4F
#define LONGEST_SIDE 4e6F /* of a square that is snapped as a float, in pixels */

/* Each step is taken for so many fours before the next, so that the processor can work on several
 * at once. */
enum { GROUP = 16 };

/* Values that are spread evenly over a life, as the first and its changes. */
typedef struct {
    Floats first; /* red, green, blue and alpha, or a size and three zeros */
    float steps;
    int count;
    struct {
        float start;
        Floats amount;
    } changes[MAX_LIFE_STEPS];
} Ramp;

/* What is worked out once for a cloud. Angles are in whole turns. */
typedef struct {
    const Burst *burst;
    float life, life_variation, speed, speed_variation, size_variation;
    float first_angle, spread, radius, drag;
    Corner pull; /* half the acceleration */
    bool scatters;
    Ramp colors, sizes;
} Motion;

/* Four particles. Their places are from the first point of the trail. */
typedef struct {
    Bits luck;
    Floats age, facing, x, y;
    Floats progress, speed, heading_x, heading_y, scale;
    Floats red, green, blue, alpha; /* up to 255 */
} Particles;

/* ---- Where they are ---- */

static inline Bits shuffled(Bits bits) {
    bits = (bits ^ bits >> 16) * 0x7feb352dU;
    bits = (bits ^ bits >> 15) * 0x846ca68bU;
    return bits ^ bits >> 16;
}

/* Each luck has three of these, from 0 to 1. */
static inline Floats chance(Bits luck, int which) {
    return floats_of((Ints)(luck >> 10 * which & 0x3ff)) * (1.0F / 0x400);
}

/* To the nearest whole number, as `snap` does it. */
static inline Floats rounded(Floats numbers) {
    const float huge = 0x1.8p23F;
    return (numbers + huge) - huge;
}

/* It is right to a thousandth, which no eye can tell. */
static inline Floats sine(Floats turns) {
    Floats within = turns - rounded(turns);
    Floats rough = within * (8 - 16 * floats_abs(within));
    return rough * (0.775F + 0.225F * floats_abs(rough));
}

static void scatter(const Burst *burst, Particles *four) {
    Bits luck = shuffled(four->luck + 2);
    Floats swing = sine(four->age * SWAYS_PER_SECOND + chance(luck, 0));
    four->x += (float)burst->width * (chance(luck, 1) - 0.5F) + (float)burst->sway * swing;
    four->y += (float)burst->height * (chance(luck, 2) - 0.5F);
}

static inline void aim(const Motion *motion, Particles *four) {
    Floats angle = motion->first_angle + chance(four->luck, 1) * motion->spread;
    four->heading_x = sine(angle + 0.25F) * four->facing;
    four->heading_y = sine(angle);
}

static inline void fly(const Motion *motion, Particles *four) {
    Floats age = four->age;
    Floats life = motion->life * (1 - chance(four->luck, 0) * motion->life_variation);
    four->progress = floats_lesser(age / life, floats_all(1));
    four->speed = motion->speed * (1 - chance(four->luck, 2) * motion->speed_variation);
    Floats flown = four->speed * age * (1 - four->progress * (motion->drag / 2));
    if (motion->radius > 0) flown += motion->radius * chance(shuffled(four->luck + 1), 0);
    four->x += four->heading_x * flown + motion->pull.x * age * age;
    four->y += four->heading_y * flown + motion->pull.y * age * age;
    if (motion->scatters) scatter(motion->burst, four);
}

/* ---- How they look ---- */

static void ramp_through(Ramp *ramp, const Floats *values, int count) {
    ramp->first = values[0];
    ramp->steps = (float)(count - 1);
    ramp->count = 0;
    for (int i = 1; i < count; i++) {
        Floats amount = values[i] - values[i - 1];
        if (amount[0] == 0 && amount[1] == 0 && amount[2] == 0 && amount[3] == 0) continue;
        ramp->changes[ramp->count].start = (float)(i - 1);
        ramp->changes[ramp->count++].amount = amount;
    }
}

/* How much of one of its changes has been made. */
static inline Floats ramp_part(const Ramp *ramp, int change, Floats progress) {
    return floats_up_to_one(progress * ramp->steps - ramp->changes[change].start);
}

static inline void tint(const Ramp *ramp, Particles *four) {
    four->red = floats_all(ramp->first[0]);
    four->green = floats_all(ramp->first[1]);
    four->blue = floats_all(ramp->first[2]);
    four->alpha = floats_all(ramp->first[3]);
    for (int i = 0; i < ramp->count; i++) {
        Floats part = ramp_part(ramp, i, four->progress);
        four->red += part * ramp->changes[i].amount[0];
        four->green += part * ramp->changes[i].amount[1];
        four->blue += part * ramp->changes[i].amount[2];
        four->alpha += part * ramp->changes[i].amount[3];
    }
}

static inline void resize(const Motion *motion, Particles *four) {
    const Ramp *ramp = &motion->sizes;
    four->scale = floats_all(ramp->first[0]);
    for (int i = 0; i < ramp->count; i++)
        four->scale += ramp_part(ramp, i, four->progress) * ramp->changes[i].amount[0];
    if (!motion->burst->size_count && !motion->burst->image)
        four->scale -= four->progress * four->progress;
    if (motion->size_variation > 0)
        four->scale *= 1 - chance(shuffled(four->luck + 1), 1) * motion->size_variation;
}

static inline Bits packed(Floats highest, Floats second, Floats third, Floats lowest) {
    return (Bits)floats_truncated(highest + 0.5F) << 24 |
           (Bits)floats_truncated(second + 0.5F) << 16 | (Bits)floats_truncated(third + 0.5F) << 8 |
           (Bits)floats_truncated(lowest + 0.5F);
}

/* A square is a whole number of the world's pixels wide. */
static inline Floats sides_of(const Burst *burst, const Particles *four) {
    return floats_of(floats_truncated(four->scale * (float)burst->size + 0.999F));
}

static double degrees_of(const Motion *motion, const Particles *four, int i) {
    const Burst *burst = motion->burst;
    if (burst->aligned) {
        float speed = four->speed[i] * (1 - four->progress[i] * motion->drag);
        double across = four->heading_x[i] * speed + 2 * motion->pull.x * four->age[i];
        double down = four->heading_y[i] * speed + 2 * motion->pull.y * four->age[i];
        return atan2(down, across) * (180 / M_PI);
    }
    if (burst->spin == 0) return 0;
    Bits luck = shuffled(four->luck + 3);
    return 360 * chance(luck, 0)[i] + burst->spin * (2 * chance(luck, 1)[i] - 1) * four->age[i];
}

/* ---- Drawing ---- */

static void draw_square(Canvas *canvas, Point at, double side, double degrees, uint32_t color) {
    Point arm = transform_turning(degrees + 45).across;
    arm = (Point){arm.x * side / M_SQRT2, arm.y * side / M_SQRT2};
    const Point corners[] = {{at.x + arm.x, at.y + arm.y},
                             {at.x - arm.y, at.y + arm.x},
                             {at.x - arm.x, at.y - arm.y},
                             {at.x + arm.y, at.y - arm.x}};
    canvas_fill_polygon(canvas, corners, COUNT_OF(corners), color);
}

static void draw_each(Canvas *canvas, const Motion *motion, const Particles *four, Point origin) {
    const Burst *burst = motion->burst;
    Bits colors = packed(four->red, four->green, four->blue, four->alpha);
    Floats sides = sides_of(burst, four);
    for (int i = 0; i < FOUR; i++) {
        if (four->progress[i] >= 1) continue;
        Point at = {origin.x + four->x[i], origin.y + four->y[i]};
        if (burst->image) {
            size_t frame = (size_t)(four->progress[i] * (float)burst->image->frame_count);
            picture_draw(canvas, (Picture){burst->image, frame},
                         &(Posture){at, .anchor = {0.5, 0.5}, .scale_x = four->scale[i],
                                    .scale_y = four->scale[i], .angle = degrees_of(motion, four, i),
                                    .tint = colors[i]});
        } else if (burst->round) {
            canvas_fill_circle(canvas, at, sides[i] / 2, colors[i]);
        } else {
            draw_square(canvas, at, sides[i], degrees_of(motion, four, i), colors[i]);
        }
    }
}

/* Squares that stand upright on the screen become quads four at a time. */
static void draw_upright_squares(Canvas *canvas, const Burst *burst, const Particles *group,
                                 int count, Point origin) {
    float scale = (float)canvas->state.scale;
    Corner pixel = corner_of(canvas_pixel_of(canvas, origin));
    PixelBox clip = canvas->state.pipeline.clip;
    struct {
        Floats left, top, side;
        Bits tints;
        Ints shows;
    } squares[GROUP];
    for (int i = 0; i < count; i++) {
        const Particles *four = &group[i];
        Floats side = floats_lesser(sides_of(burst, four) * scale, floats_all(LONGEST_SIDE));
        Floats x = pixel.x + four->x * scale - side * 0.5F;
        Floats y = pixel.y + four->y * scale - side * 0.5F;
        squares[i].shows = (four->progress < 1) & (side > 0) & (x < (float)clip.right) &
                           (y < (float)clip.bottom) & (x + side > (float)clip.left) &
                           (y + side > (float)clip.top);
        squares[i].left = rounded(x + (float)SNAP_BIAS);
        squares[i].top = rounded(y + (float)SNAP_BIAS);
        squares[i].side = rounded(floats_greater(side, floats_all(1)) + (float)SNAP_BIAS);
    }
    for (int i = 0; i < count; i++) {
        const Particles *four = &group[i];
        Floats opacity = four->alpha * (1.0F / 255);
        squares[i].tints =
            packed(four->alpha, four->red * opacity, four->green * opacity, four->blue * opacity);
    }
    Quad quads[GROUP * FOUR];
    Quad *end = quads;
    for (int i = 0; i < count; i++) {
        Floats left = squares[i].left;
        Floats top = squares[i].top;
        Floats right = left + squares[i].side;
        Floats bottom = top + squares[i].side;
#pragma GCC unroll 4
        for (int lane = 0; lane < FOUR; lane++) {
            quad_set_box(end, (Floats){left[lane], top[lane], right[lane], bottom[lane]});
            quad_set_rest(end, QUAD_FILL, true, squares[i].tints[lane], 0, 0);
            end -= squares[i].shows[lane];
        }
    }
    canvas_draw_quads(canvas, NULL, quads, (int)(end - quads));
}

/* ---- A cloud ---- */

static Floats channels_of(uint32_t color) {
    return floats_of((Ints)((Bits){color >> 24, color >> 16, color >> 8, color} & 0xff));
}

static void find_ramps(Motion *motion, const Burst *burst) {
    Floats values[MAX_LIFE_STEPS];
    const uint32_t fading[] = {burst->color, burst->color, burst->color, burst->color & ~0xffU};
    const uint32_t *colors = burst->color_count ? burst->colors : fading;
    int count = burst->color_count ? burst->color_count : (int)COUNT_OF(fading);
    values[0] = channels_of(colors[0]);
    for (int i = 1; i < count; i++)
        values[i] = channels_of(colors[i]);
    ramp_through(&motion->colors, values, count);

    values[0] = (Floats){1};
    for (int i = 0; i < burst->size_count; i++)
        values[i] = (Floats){burst->sizes[i]};
    ramp_through(&motion->sizes, values, burst->size_count);
}

static void find_motion(Motion *motion, const Burst *burst) {
    double first_angle = (burst->angle - burst->spread / 2) / 360;
    motion->burst = burst;
    motion->life = (float)burst->life;
    motion->life_variation = (float)burst->life_variation;
    motion->speed = (float)burst->speed;
    motion->speed_variation = (float)burst->speed_variation;
    motion->size_variation = (float)burst->size_variation;
    motion->first_angle = (float)(first_angle - floor(first_angle));
    motion->spread = (float)burst->spread / 360;
    motion->radius = (float)burst->radius;
    motion->drag = (float)burst->drag;
    motion->pull = (Corner){(float)burst->wind / 2, (float)burst->gravity / 2};
    motion->scatters = burst->width > 0 || burst->height > 0 || burst->sway > 0;
    find_ramps(motion, burst);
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

/* Starts each where the source was at its birth. `*point` goes along the trail with them. */
static void start_on_trail(const Cloud *cloud, const TrailPoint **point, Particles *four) {
    const TrailPoint *last = &cloud->trail[cloud->trail_count - 1];
    for (int i = 0; i < FOUR; i++) {
        double birth = cloud->age - four->age[i];
        while (*point < last && (*point)[1].age <= birth)
            ++*point;
        const TrailPoint *from = *point;
        const TrailPoint *to = from < last && birth > from->age ? from + 1 : from;
        double part = to == from ? 0 : (birth - from->age) / (to->age - from->age);
        four->x[i] = (float)(from->x + (to->x - from->x) * part - cloud->trail->x);
        four->y[i] = (float)(from->y + (to->y - from->y) * part - cloud->trail->y);
        four->facing[i] = (float)from->facing;
    }
}

/* The particles that may be alive. They are numbered in the order of their birth. */
typedef struct {
    uint32_t first;
    int count;
    float first_age, interval, life;
} Brood;

static Brood brood_of(const Burst *burst, const Cloud *cloud) {
    Brood brood = {(uint32_t)hash_integer(cloud->seed), (int)burst->count, (float)cloud->age,
                   .life = (float)burst->life};
    if (burst->rate == 0) return cloud->age < burst->life ? brood : (Brood){0};
    double end = floor(lesser(cloud->age, cloud->stopped) * burst->rate) + 1;
    double first = ceil(greater(cloud->age - burst->life, 0) * burst->rate);
    first = greater(first, end - MAX_PARTICLES);
    brood.first += (uint32_t)(uint64_t)first;
    brood.count = (int)greater(end - first, 0);
    brood.first_age = (float)(cloud->age - first / burst->rate);
    brood.interval = (float)lesser(1 / burst->rate, COORDINATE_LIMIT);
    return brood;
}

/* The four from `index` on. Any past the last are given an age at which they have ended. */
static inline void begin(Particles *four, const Brood *brood, int index) {
    Floats indexes = COUNTING + (float)index;
    Floats age = brood->first_age - indexes * brood->interval;
    four->luck = shuffled((Bits){0, 1, 2, 3} + (brood->first + (uint32_t)index));
    four->age = floats_where(age > 0, age);
    four->age += floats_where(indexes >= (float)brood->count, floats_all(brood->life));
    four->x = four->y = floats_all(0);
}

static void draw_brood(Canvas *canvas, const Motion *motion, const Cloud *cloud, Brood brood) {
    const Burst *burst = motion->burst;
    const TrailPoint *point = cloud->trail;
    Point origin = {point->x, point->y};
    bool are_upright_squares = !burst->image && !burst->round && !burst->aligned &&
                               burst->spin == 0 && !canvas->state.is_transformed;
    for (int index = 0; index < brood.count;) {
        Particles group[GROUP];
        int count = 0;
        for (; count < GROUP && index < brood.count; count++, index += FOUR) {
            begin(&group[count], &brood, index);
            group[count].facing = floats_all((float)point->facing);
            if (cloud->trail_count > 1) start_on_trail(cloud, &point, &group[count]);
        }
        for (int i = 0; i < count; i++)
            aim(motion, &group[i]);
        for (int i = 0; i < count; i++)
            fly(motion, &group[i]);
        for (int i = 0; i < count; i++) {
            tint(&motion->colors, &group[i]);
            resize(motion, &group[i]);
        }
        if (are_upright_squares) draw_upright_squares(canvas, burst, group, count, origin);
        for (int i = 0; !are_upright_squares && i < count; i++)
            draw_each(canvas, motion, &group[i], origin);
    }
}

void particles_draw(Canvas *canvas, const Burst *burst, const Cloud *cloud) {
    if (!may_show(canvas, burst, cloud)) return;
    Motion motion;
    find_motion(&motion, burst);
    Blend before = canvas->state.pipeline.blend;
    if (burst->blend != before) canvas_set_blend(canvas, burst->blend);
    draw_brood(canvas, &motion, cloud, brood_of(burst, cloud));
    if (burst->blend != before) canvas_set_blend(canvas, before);
}
