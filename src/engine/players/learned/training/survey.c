#include "engine/players/learned/training/survey.h"

#include <stdlib.h>

#include "engine/players/learned/features/inference.h"
#include "engine/players/learned/training/host.h"

enum {
    MIN_GAMES = 4,
    BRIEF_GAMES = 200,
    MAX_GAMES = 2000,
    MAX_WORK = 40000000,
    OPTION_BUCKETS = 64,
    MAX_FACES = 64,
    FEW_TAGS = 32,
    /* What training spends on each, in about nanoseconds. */
    WORK_PER_GAME = 300,
    WORK_PER_TURN = 80,
    WORK_PER_DECISION = 400,
    WORK_PER_MEMORY = 500,
    WORK_PER_VIEW_NODE = 3,
    WORK_PER_VIEW_NUMBER = 18,
    WORK_PER_OPTION_NODE = 50,
    WORK_PER_OPTION_NUMBER = 70,
    INSTRUCTIONS_PER_WORK = 3
};

typedef struct {
    learned_census *census;
    ek_flat flat;
    learned_dictionary situations, tags;
    uint64_t histories[EK_MAX_SIDES];
    uint64_t decisions, views, view_nodes, rolls, work, work_per_turn;
    uint32_t options[EK_MAX_SIDES][OPTION_BUCKETS]; /* how often each side was offered options of each hash */
    struct {
        uint64_t faces, rolls;
    } dice[MAX_FACES];
} survey;

static void note(survey *self, learned_dictionary *set, uint64_t digest) {
    uint64_t name = learned_name(digest, NAME_WHOLE);
    if (learned_dictionary_find(set, name) == 0 && set->count < DICTIONARY_MAX_NAMES)
        self->census->failed |= learned_dictionary_add(set, name) == 0;
}

static bool start_game(void *agent, size_t replica, bool resumed, ek_error *error) {
    (void)replica, (void)resumed, (void)error;
    survey *self = agent;
    learned_census_start_game(self->census);
    for (size_t side = 0; side < EK_MAX_SIDES; side++) self->histories[side] = 0;
    self->work += WORK_PER_GAME;
    return true;
}

static uint64_t work_of(const ek_flat_node *value, uint64_t per_node, uint64_t per_number) {
    uint64_t work = 0;
    for (const ek_flat_node *node = value; node < ek_flat_next(value); node++)
        work += per_node + (learned_is_number(node) ? per_number : 0);
    return work;
}

static void see_view(survey *self, const ek_flat_node *view, size_t side) {
    uint64_t before = self->census->schema->has_views ? self->histories[side] : side;
    self->histories[side] = learned_name(before, learned_census_view(self->census, view, side));
    self->work += work_of(view, WORK_PER_VIEW_NODE, WORK_PER_VIEW_NUMBER);
    if (self->census->schema->has_views) self->work += WORK_PER_MEMORY;
}

static bool see_turn(void *agent, ek_instance *instance, ek_error *error) {
    survey *self = agent;
    learned_schema *schema = self->census->schema;
    self->work += self->work_per_turn;
    size_t viewers = schema->has_views ? schema->sides : 1;
    for (size_t side = 0; side < viewers; side++) {
        ek_flat_clear(&self->flat);
        if (!instance->setup->game->view(instance, side, &self->flat, error)) return false;
        if (self->flat.failed) return ek_fail_memory(error);
        if (schema->has_views) see_view(self, self->flat.nodes, side);
        if (!schema->has_views) learned_census_end_turn(self->census, self->flat.nodes);
        self->views++;
        self->view_nodes += self->flat.count;
    }
    return true;
}

static bool choose(void *agent, const ek_choice *choice, size_t *pick, ek_error *error) {
    (void)agent, (void)error;
    *pick = ek_random_below(choice->random, choice->decision->option_count);
    return true;
}

static bool see_choice(void *agent, const ek_decision *decision, size_t pick, ek_error *error) {
    survey *self = agent;
    size_t side = decision->side;
    ek_flat_clear(&self->flat);
    if (!ek_decision_flatten(decision, &self->flat, error)) return false;
    if (self->flat.failed) return ek_fail_memory(error);
    const ek_flat_node *tag = self->flat.nodes, *view = ek_flat_next(tag), *option = ek_flat_next(view);
    see_view(self, view, side);
    uint64_t situation = learned_name(self->histories[side], learned_census_tag(self->census, tag));
    for (size_t i = 0; i < decision->option_count; i++, option = ek_flat_next(option)) {
        uint64_t digest = learned_census_option(self->census, tag, option);
        self->options[side][learned_name(digest, NAME_OPTION) >> 58] += decision->option_count > 1;
        self->work += work_of(option, WORK_PER_OPTION_NODE, WORK_PER_OPTION_NUMBER);
        situation = learned_name(situation, digest);
    }
    self->histories[side] = learned_name(situation, pick);
    if (decision->option_count == 1) return true;
    self->census->schema->choosers |= 1U << side;
    self->decisions++;
    self->work += WORK_PER_DECISION;
    note(self, &self->situations, situation);
    note(self, &self->tags, learned_tag_key(tag));
    return true;
}

static void see_roll(void *agent, uint64_t faces, uint64_t result) {
    (void)result;
    survey *self = agent;
    size_t at = 0;
    while (at < MAX_FACES && self->dice[at].faces != faces && self->dice[at].faces != 0) at++;
    if (faces == 0 || at == MAX_FACES) return;
    self->dice[at].faces = faces;
    self->dice[at].rolls++;
    self->rolls++;
}

static void find_dice(const survey *self, learned_schema *schema) {
    bool are_few = self->dice[SCHEMA_MAX_DICE].faces == 0;
    for (size_t at = 0, found = 0; at < MAX_FACES && found < SCHEMA_MAX_DICE; at++)
        if (are_few || self->dice[at].rolls * 6 > self->rolls) schema->dice[found++] = self->dice[at].faces;
}

/* Whether some side's options are mostly ones that the next side never has. */
static bool options_differ(const survey *self, size_t sides) {
    for (size_t side = 0; side < sides; side++) {
        uint64_t all = 0, own = 0;
        for (size_t bucket = 0; bucket < OPTION_BUCKETS; bucket++) {
            uint64_t mine = self->options[side][bucket], next = self->options[(side + 1) % sides][bucket];
            all += mine;
            own += next * 20 < mine ? mine : 0;
        }
        if (own * 10 > all * 6 && sides == 2) return true;
        if (own * 10 > all * 9) return true;
    }
    return false;
}

static void conclude(const survey *self, learned_schema *schema) {
    learned_infer_patterns(self->census);
    find_dice(self, schema);
    schema->is_unequal = options_differ(self, schema->sides);
    schema->is_small = self->situations.count * UINT64_C(3) < self->decisions;
    schema->has_few_tags = self->tags.count <= FEW_TAGS;
    schema->nodes_per_view = (float)self->view_nodes / (float)(self->views + 1);
    schema->decisions_per_game = (float)self->decisions / (float)self->census->games;
    schema->work_per_game = (double)self->work / (double)self->census->games;
}

static bool play_games(survey *self, const ek_policy_request *request, uint64_t games, const ek_budget *budget,
                       ek_error *error) {
    static const ek_agent_type type = {.choose = choose,
                                       .start_game = start_game,
                                       .see_turn = see_turn,
                                       .see_choice = see_choice,
                                       .see_roll = see_roll};
    learned_schema *schema = self->census->schema;
    const ek_game *rules = request->setup->game;
    double instructions = 0;
    if (rules->turn_work != NULL && !rules->turn_work(request->setup, &instructions, budget, error)) return false;
    self->work_per_turn = WORK_PER_TURN + (uint64_t)instructions / INSTRUCTIONS_PER_WORK;
    learned_host host;
    bool fine = learned_host_open(&host, request, &type, self, request->max_turns, budget, error);
    for (uint64_t game = 0; fine && game < games && (game < MIN_GAMES || self->work + self->view_nodes < MAX_WORK);
         game++) {
        learned_result result;
        fine = learned_host_play(&host, ek_game_seed(learned_seed(0, SEEDS_OF_SURVEY, 0), game), &result, error);
        if (fine && ek_match_turns(host.match) > schema->longest_game)
            schema->longest_game = ek_match_turns(host.match);
    }
    learned_host_close(&host);
    return fine && (!self->census->failed || ek_fail_memory(error));
}

learned_schema *learned_survey(const ek_policy_request *request, uint64_t games, const ek_budget *budget,
                               ek_error *error) {
    const ek_setup *setup = request->setup;
    learned_schema *schema = learned_schema_new(setup->side_count, setup->game->traits.has_views);
    survey self = {.census = schema != NULL ? learned_census_new(schema, setup->outcomes) : NULL};
    bool opened =
        self.census != NULL && learned_dictionary_open(&self.situations) && learned_dictionary_open(&self.tags);
    if (!opened) ek_fail_memory(error);
    games = games == 0 || games > MAX_GAMES ? MAX_GAMES : games < BRIEF_GAMES ? BRIEF_GAMES : games;
    bool fine = opened && play_games(&self, request, games, budget, error);
    if (fine) conclude(&self, schema);
    free(self.census);
    ek_flat_free(&self.flat);
    learned_dictionary_free(&self.situations);
    learned_dictionary_free(&self.tags);
    if (fine) return schema;
    learned_schema_free(schema);
    return NULL;
}
