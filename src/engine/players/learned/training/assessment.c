#include "engine/players/learned/training/assessment.h"

#include "engine/players/learned/actor.h"
#include "engine/players/learned/training/lesson.h"

typedef struct {
    learned_actor actor;
    learned_host host;
    const learned_course *course;
    bool is_contested;
} assessor;

static bool open_assessor(assessor *self, const ek_budget *budget, ek_error *error) {
    const learned_course *course = self->course;
    return learned_actor_open(&self->actor, course->schema, ~0U, error) &&
           learned_host_open(&self->host, course->request, &learned_actor_type, &self->actor,
                             learned_course_max_turns(course), budget, error);
}

static void close_assessor(assessor *self) {
    learned_host_close(&self->host);
    learned_actor_close(&self->actor);
}

/* Takes the sides that have choices in turn. */
static size_t seat_for(const learned_schema *schema, uint64_t game) {
    unsigned seats = schema->choosers != 0 ? schema->choosers : 1;
    for (uint64_t skipped = game % (uint64_t)__builtin_popcount(seats); skipped > 0; skipped--) seats &= seats - 1;
    return (size_t)__builtin_ctz(seats);
}

/* Small beside the training, and the same from every seat. */
static uint64_t game_count(const learned_course *course, uint64_t divisor, uint64_t least, uint64_t most) {
    uint64_t games = course->games / divisor, sides = course->schema->sides;
    games = games < least ? least : games > most ? most : games;
    return (games + sides - 1) / sides * sides;
}

static bool play(assessor *self, uint64_t seed, size_t seat, const learned_network *own, const learned_network *others,
                 learned_result *result, ek_error *error) {
    for (size_t side = 0; side < EK_MAX_SIDES; side++) self->actor.networks[side] = side == seat ? own : others;
    return learned_host_play(&self->host, seed, result, error);
}

bool learned_assess_against_random(const learned_course *course, size_t step, learned_replica *replica,
                                   const ek_budget *budget, ek_error *error) {
    assessor self = {.course = course};
    bool for_points = course->request->lineup->objective.measure != NULL, fine = open_assessor(&self, budget, error);
    size_t sides = course->schema->sides;
    uint64_t seed = learned_seed(course->request->seed, SEEDS_OF_CURVE, course->replica);
    uint64_t games = game_count(course, 250, 8, 250);
    double won = 0, undecided = 0;
    for (uint64_t game = 0; fine && game < games; game++) {
        size_t seat = seat_for(course->schema, for_points ? 0 : game);
        learned_result result;
        fine = play(&self, ek_game_seed(seed, game), seat, &replica->network, NULL, &result, error);
        if (!fine) break;
        replica->scales.is_contested |= result.is_contested;
        won += for_points ? result.points : result.wins[seat];
        undecided += for_points ? 0 : result.wins[sides];
    }
    /* A team's share is that of the games that it wins. */
    double total = for_points                     ? won
                   : replica->scales.is_contested ? won + undecided / (double)sides
                                                  : won * (double)sides;
    replica->curve[step] = total / (double)games;
    close_assessor(&self);
    return fine;
}

static double reward(const assessor *self, const learned_result *result, size_t seat) {
    const ek_objective *objective = &self->host.lineup.objective;
    size_t sides = self->course->schema->sides;
    if (objective->measure != NULL) return ek_objective_sign(objective, seat) * result->points;
    return learned_worth(result->wins, seat, sides, self->is_contested) * (self->is_contested ? 1 : (double)sides);
}

static void add(learned_moments *moments, double value) {
    moments->count++;
    moments->sum += value;
    moments->sum_of_squares += value * value;
}

bool learned_assess_gain(const learned_course *course, learned_replica *replica, const ek_budget *budget,
                         ek_error *error) {
    assessor self = {.course = course, .is_contested = replica->scales.is_contested};
    bool for_points = course->request->lineup->objective.measure != NULL, fine = open_assessor(&self, budget, error);
    bool has_rivals = (self.is_contested || for_points) && __builtin_popcount(course->schema->choosers) > 1;
    const learned_network *now = &replica->network, *then = &replica->halfway;
    uint64_t seed = learned_seed(course->request->seed, SEEDS_OF_SETTLING, course->replica);
    for (uint64_t game = 0, games = game_count(course, 80, 24, 500); fine && game < games; game++) {
        size_t seat = seat_for(course->schema, game);
        learned_result later, earlier;
        fine = play(&self, ek_game_seed(seed, game), seat, now, has_rivals ? then : now, &later, error) &&
               play(&self, ek_game_seed(seed, game), seat, then, has_rivals ? now : then, &earlier, error);
        if (!fine) break;
        /* Between rivals the difference counts the gain twice. */
        add(&replica->gain, (reward(&self, &later, seat) - reward(&self, &earlier, seat)) / (has_rivals ? 2 : 1));
        add(&replica->rewards, later.points);
    }
    close_assessor(&self);
    return fine;
}
