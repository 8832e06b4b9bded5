#include "engine/players/learned/training/self_play.h"

#include "engine/players/learned/network/softmax.h"
#include "engine/players/learned/training/trainer.h"

enum { MIN_MAX_TURNS = 1000 };

static const float DETOURS_PER_GAME = 1.5F;
static const float MAX_LAMBDA = 0.87F;
static const float MIXING_RATE = 0.375F; /* an exact mixture needs finer steps */

/* The pulls of learned_lesson: at the end of training, and what they have more at its start. */
static const float LAST_ENTROPY = 0.007F;
static const float EXTRA_ENTROPY = 0.08F;
static const float LAST_BARRIER = 0.005F;
static const float EXTRA_BARRIER = 0.03F;
static const float EXTRA_VIEW_ENTROPY = 0.15F;
static const float ANCHORING = 0.5F;
static const float LARGE_ANCHORING = 0.2F;

typedef struct {
    learned_trainer trainer;
    const learned_course *course;
    learned_host host;
} self_play;

uint64_t learned_course_max_turns(const learned_course *course) {
    uint64_t ample = 4 * course->schema->longest_game + MIN_MAX_TURNS;
    return ample < course->request->max_turns ? ample : course->request->max_turns;
}

/* Without dice a good player meets few positions, and would forget how to answer any other play. So about one choice a
 * game is made at random. Not with views, where that would mislead the others about what this side holds. */
static bool takes_detour(const learned_schema *schema, ek_random *random) {
    return !schema->has_views &&
           (float)ek_random_below(random, 1000) * (schema->decisions_per_game + 4) < 1000 * DETOURS_PER_GAME;
}

/* With secrets, each side's best answer to the last is a step round the equilibrium and no nearer. A pull towards the
 * recent mean, as in magnetic mirror descent, turns that circle into a spiral inwards. */
static bool is_anchored(const self_play *self) {
    return learned_seeks_equilibrium(self->course->schema) && self->trainer.replica->mean.capacity > 0;
}

static bool find_anchors(learned_trainer *trainer, const learned_step *step, ek_error *error) {
    const float *logits = learned_actor_outputs(&trainer->actor, &trainer->replica->mean, error);
    if (logits != NULL) learned_softmax(logits, step->options, 1, trainer->episode.anchors + step->first_output);
    return logits != NULL;
}

static bool choose(void *agent, const ek_choice *choice, size_t *pick, ek_error *error) {
    self_play *self = agent;
    learned_trainer *trainer = &self->trainer;
    if (!learned_observer_describe(&trainer->actor.observer, choice->decision, true, error)) return false;
    learned_step *step = learned_trainer_step(trainer, choice->decision->side, error);
    if (step == NULL) return false;
    step->points = learned_host_points(&self->host);
    step->is_detour = takes_detour(self->course->schema, choice->random);
    step->pick = step->is_detour
                     ? ek_random_below(choice->random, step->options)
                     : learned_sample(trainer->episode.chances + step->first_output, step->options, choice->random);
    *pick = step->pick;
    return !is_anchored(self) || find_anchors(trainer, step, error);
}

/* A longer game needs a longer look ahead, or errors in the estimates would settle its strategy. A lone
 * player's points are the easiest to estimate. */
static float lambda_of(const learned_schema *schema, const ek_objective *objective) {
    float steps = schema->decisions_per_game / (schema->has_views ? (float)schema->sides : 1);
    float lambda = 1 - (objective->measure != NULL && schema->sides == 1 ? 10.0F : 3) / (steps + 1);
    return lambda < 0.5F ? 0.5F : lambda > MAX_LAMBDA ? MAX_LAMBDA : lambda;
}

static learned_lesson lesson_of(const self_play *self) {
    const learned_schema *schema = self->course->schema;
    float left = (1 - self->trainer.progress) * (self->course->is_refresher ? 0.5F : 1);
    return (learned_lesson){
        .schema = schema,
        .objective = &self->host.lineup.objective,
        .replica = self->trainer.replica,
        .vectors = self->trainer.actor.vectors,
        .by_side = schema->has_views,
        .lambda = lambda_of(schema, &self->host.lineup.objective),
        .entropy_bonus =
            LAST_ENTROPY + (schema->has_views && !schema->is_small ? EXTRA_VIEW_ENTROPY : EXTRA_ENTROPY) * left,
        .barrier = LAST_BARRIER + EXTRA_BARRIER * left,
        .anchoring = !is_anchored(self) ? 0
                     : schema->is_small ? ANCHORING
                                        : LARGE_ANCHORING,
    };
}

static learned_schedule schedule_of(const learned_course *course) {
    return (learned_schedule){
        .games = course->games,
        .seed = learned_seed(course->request->seed, SEEDS_OF_WEIGHTS, course->replica),
        .rate = (course->is_refresher ? 0.5F : 1) *
                (course->schema->has_views && course->schema->is_small ? MIXING_RATE : 1),
        .is_refresher = course->is_refresher,
        .keeps_recent_mean = learned_seeks_equilibrium(course->schema),
    };
}

static bool practise(self_play *self, uint64_t game, bool is_last, ek_error *error) {
    uint64_t seed = learned_seed(self->course->request->seed, SEEDS_OF_PRACTICE, self->course->replica);
    learned_trainer_start_game(&self->trainer, game);
    learned_lesson lesson = lesson_of(self);
    learned_result result;
    return learned_host_play(&self->host, ek_game_seed(seed, game), &result, error) &&
           learned_trainer_end_game(&self->trainer, &lesson, &result, is_last, error);
}

bool learned_self_play(const learned_course *course, uint64_t first, uint64_t end, learned_replica *replica,
                       const ek_budget *budget, ek_error *error) {
    ek_agent_type type = learned_actor_type;
    type.choose = choose;
    self_play self = {.course = course};
    bool fine =
        learned_trainer_open(&self.trainer, course->schema, replica, schedule_of(course), error) &&
        learned_host_open(&self.host, course->request, &type, &self, learned_course_max_turns(course), budget, error);
    for (uint64_t game = first; fine && game < end; game++) fine = practise(&self, game, game + 1 == end, error);
    learned_host_close(&self.host);
    learned_trainer_close(&self.trainer);
    return fine;
}
