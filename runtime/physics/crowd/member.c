#include "physics/crowd/crowd.h"
#include "physics/internal.h"

static const char *const MODES[] = {"seek", "stand", "off", NULL};
static const char *const GAITS[] = {"none", "still", "sideways", "up", "down", NULL};

static const Property PROPERTIES[] = {
    {"speed", PROPERTY_NUMBER, "Its speed.", "60", .max = MAX_SPEED, STORED(CrowdMember, speed)},
    {"tag", PROPERTY_STRING, "It goes to the nearest actor with this tag that is not tagged dead.",
     "player", STORED(CrowdMember, tag)},
    {"range", PROPERTY_NUMBER, "The longest way that it sets out on, unless 0.",
     .max = COORDINATE_LIMIT, STORED(CrowdMember, range)},
    {"distance", PROPERTY_NUMBER, "It stops this far from the target.", "4",
     .max = COORDINATE_LIMIT, STORED(CrowdMember, distance)},
    {"spacing", PROPERTY_NUMBER, "Pixels between two middles; 0 takes its Mover's longer side.",
     .max = MAX_SIZE, STORED(CrowdMember, spacing)},
    {"mode", PROPERTY_ENUM,
     "With stand it leaves its Mover alone and the others go round it. With off they ignore it.",
     .choices = MODES, STORED(CrowdMember, mode)},
    {"gait", PROPERTY_ENUM, "How it is going; none while it has no way to a target.",
     .choices = GAITS, .read_only = true, STORED(CrowdMember, gait)},
};

static void wake(void *context, Component *self) {
    crowd_wake(((Physics *)context)->crowd, (CrowdMember *)self);
}

static void written(void *context, Component *self, const Property *property) {
    (void)property;
    wake(context, self);
}

static void leave(void *context, Component *self) {
    (void)self;
    crowd_note_gone(((Physics *)context)->crowd);
}

static void save(void *context, Component *self, Buffer *out) {
    (void)context;
    const CrowdMember *member = (const CrowdMember *)self;
    buffer_put_unsigned(out, member->gait);
    buffer_put_double(out, member->heading.x);
    buffer_put_double(out, member->heading.y);
    buffer_put_double(out, member->insistence);
}

static void load(void *context, Component *self, Reader *in) {
    (void)context;
    CrowdMember *member = (CrowdMember *)self;
    uint64_t gait = reader_unsigned(in);
    member->gait = gait <= GAIT_DOWN ? (uint8_t)gait : GAIT_NONE;
    member->heading.x = reader_finite(in, 2);
    member->heading.y = reader_finite(in, 2);
    member->insistence = reader_finite(in, 1);
}

ComponentType *crowd_member_register(Physics *physics) {
    static const char *const REQUIRES[] = {"Mover", NULL};
    ComponentTypeDef def = {
        .schema = {.name = "CrowdMember",
                   .doc = "Steers a weightless Mover round walls and other members to a target. "
                          "Sends gait_changed. Swarm sets it up, and shares the Mover with other "
                          "components.",
                   .properties = PROPERTIES,
                   .property_count = COUNT_OF(PROPERTIES),
                   .requires = REQUIRES},
        .size = sizeof(CrowdMember),
        .context = physics,
        .gives_way = true,
        .hooks = {.attach = wake,
                  .written = written,
                  .retire = leave,
                  .release = leave,
                  .save = save,
                  .load = load},
    };
    return world_define_type(physics->world, &def);
}
