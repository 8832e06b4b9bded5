#include "engine/copycat/search.h"

#include <math.h>

#include "engine/copycat/survey.h"
#include "engine/copycat/verify.h"

enum {
    GAMES_BEFORE_SEARCH = 6,
    GAMES_WITHOUT_PROOF = 200,
    MOST_REJECTED = 12,
    MOST_HELD = 6,
    INSTRUCTIONS_PER_TURN = 500, /* of a plain one */
    MOVES_MAPPED_PER_UNIT = 2
};

typedef struct {
    ek_driver driver;
    ek_copycat_effort effort;
    uint64_t limit, spent_on_proofs;
    ek_arena *arena;
    ek_copycats *result;
    ek_copycat **end;
    size_t rejected, held;
    ek_move_survey survey;
    ek_move_maps maps;
    ek_keys actions; /* of the maps tried with the opening in hand */
} search;

static bool has_win(const search *self) {
    return self->result->best != NULL && self->result->best->worth == EK_COPYCAT_WINS;
}

static bool goes_on(search *self) {
    if ((self->effort.wins_only && has_win(self)) || (self->held >= MOST_HELD && has_win(self))) return false;
    /* Most games have no copycat, so a look in passing keeps most of its work for one that seems to hold. */
    bool has_looked_enough = self->effort.wins_only && self->driver.spent - self->spent_on_proofs >= self->limit / 4;
    self->result->ran_out = self->driver.spent >= self->limit || has_looked_enough;
    return !self->result->ran_out;
}

static const char *take_text(search *self, ek_bytes *words) {
    const char *text = ek_arena_text(self->arena, ek_bytes_text(words));
    self->arena->failed |= words->failed;
    ek_bytes_free(words);
    return text;
}

static const char *describe(search *self, ek_copier *copier) {
    ek_bytes words = {0};
    ek_bytes_add_text(&words, "by ");
    if (copier->opening != NULL)
        ek_bytes_format(&words, "playing %s and then ", ek_bytes_text(&self->survey.opening_name));
    ek_bytes_add_text(&words, "copying: it answers each move with ");
    if (copier->maps != NULL) {
        ek_maps_describe(copier->maps, &self->driver.names, &words);
    } else {
        ek_bytes_add_text(&words, "its twin");
    }
    if (copier->has_copied)
        ek_bytes_format(&words, ", so that %s is met by %s", ek_bytes_text(&copier->example[0]),
                        ek_bytes_text(&copier->example[1]));
    return take_text(self, &words);
}

static const char *explain_failure(search *self, ek_copier *copier, ek_copy_result result) {
    if (result == EK_COPY_LOSES) return "The opponent has a line of play that beats it.";
    if (result == EK_COPY_MEETS_CHANCE) return "A line of play comes to a roll or a draw.";
    if (result < EK_COPY_LOSES) return "It never comes to copy a move.";
    if (copier->pending == 0) return "It comes to choose with no move to copy.";
    ek_bytes words = {0};
    ek_bytes_add_text(&words, "The move ");
    ek_copier_name_move(copier, &words);
    ek_bytes_add_text(&words, " has no answer in some line of play, since its image is not offered.");
    return take_text(self, &words);
}

static void note_twin(search *self, ek_copier *copier, ek_copy_result result) {
    if (copier->maps != NULL || self->result->twin_note != NULL) return;
    if (result != EK_COPY_TWIN_FAILS && (result != EK_COPY_HAS_NO_ANSWER || copier->pending == 0)) return;
    ek_bytes move = {0};
    ek_copier_name_move(copier, &move);
    const char *name = take_text(self, &move);
    self->result->twin_note =
        copier->twin_fault.code != EK_OK
            ? ek_arena_format(self->arena, "twin was skipped where it failed, for the move %s: %s", name,
                              copier->twin_fault.detail)
            : ek_arena_format(self->arena, "twin was skipped where it returned none of the options, for the move %s.",
                              name);
}

static void keep(search *self, ek_copier *copier, ek_copycat_worth worth, const ek_copy_record *record) {
    ek_copycats *result = self->result;
    bool fails = worth == EK_COPYCAT_FAILS, is_best = !fails && (result->best == NULL || worth > result->best->worth);
    bool listed = fails ? copier->opening == NULL && !self->effort.wins_only && self->rejected++ < MOST_REJECTED
                        : self->held++ < MOST_HELD || is_best;
    result->tried++;
    result->unlisted += !listed && !fails;
    ek_copycat *kept = listed ? ek_arena_alloc(self->arena, 1, sizeof *kept) : NULL;
    if (kept == NULL) return;
    *kept = (ek_copycat){.side = copier->side,
                         .worth = worth,
                         .map = copier->maps != NULL ? ek_maps_name(copier->maps) : "twin",
                         .opening = copier->opening != NULL
                                        ? ek_arena_text(self->arena, ek_bytes_text(&self->survey.opening_name))
                                        : NULL,
                         .how = describe(self, copier),
                         .reason = fails ? explain_failure(self, copier, record->worst) : NULL,
                         .games = record->games,
                         .wins = record->wins,
                         .positions = record->positions};
    *self->end = kept;
    self->end = &kept->next;
    if (is_best) result->best = kept;
    if (is_best && copier->maps == NULL && worth == EK_COPYCAT_WINS)
        result->twin_note = NULL; /* it was of use after all */
}

/* A search takes at most half of the work that is left, so that one hopeless candidate does not starve the rest. */
static ek_copycat_worth judge(search *self, ek_copier *copier, ek_copy_record *record) {
    ek_copy_result acceptable = self->effort.wins_only ? EK_COPY_WINS : EK_COPY_DRAWS;
    ek_copier_play(copier, GAMES_BEFORE_SEARCH, acceptable, self->limit, record);
    if (record->worst > acceptable) return EK_COPYCAT_FAILS;
    uint64_t spent = self->driver.spent, left = spent < self->limit ? self->limit - spent : 0;
    ek_copier_search(copier, acceptable, spent + left / 2, record);
    self->spent_on_proofs += self->driver.spent - spent;
    if (record->worst <= acceptable && copier->has_copied)
        return record->worst == EK_COPY_WINS ? EK_COPYCAT_WINS : EK_COPYCAT_DRAWS;
    if (record->worst != EK_COPY_TOO_DEEP || self->effort.wins_only) return EK_COPYCAT_FAILS;
    ek_copier_play(copier, GAMES_WITHOUT_PROOF, acceptable, spent + 3 * (left / 4), record);
    return record->worst <= acceptable && copier->has_copied && record->games > 0 ? EK_COPYCAT_UNPROVEN
                                                                                  : EK_COPYCAT_FAILS;
}

static bool try_copier(search *self, size_t side, const ek_odometer *opening, const ek_move_maps *maps) {
    ek_random random = ek_random_stream(self->result->tried, EK_STREAM_PLAYOUT, 1);
    ek_copier copier = {.driver = &self->driver, .side = side, .opening = opening, .maps = maps, .random = &random};
    ek_copy_record record = {0};
    ek_copycat_worth worth = judge(self, &copier, &record);
    if (record.worst != EK_COPY_FAILED) {
        if (opening == NULL || record.worst == EK_COPY_TWIN_FAILS) note_twin(self, &copier, record.worst);
        keep(self, &copier, worth, &record);
    }
    self->driver.chooser = NULL;
    ek_copier_free(&copier);
    return record.worst != EK_COPY_FAILED;
}

/* With the survey that followed this opening. */
static bool try_maps(search *self, size_t side, const ek_odometer *opening) {
    ek_work *work = &self->driver.work;
    if (self->driver.setup->game->traits.has_twin && !try_copier(self, side, opening, NULL)) return false;
    if (has_win(self)) return true;
    ek_keys_free(work, &self->actions);
    if (!ek_maps_list(work, &self->maps, &self->survey.moves)) return false;
    for (size_t i = 0; i < self->maps.count && goes_on(self); i++) {
        uint64_t action;
        uint32_t known = self->actions.count;
        self->driver.spent += 1 + self->survey.moves.count / MOVES_MAPPED_PER_UNIT;
        if (!ek_budget_check(work->budget, work->error) || !ek_maps_select(work, &self->maps, i, &action) ||
            ek_keys_add(work, &self->actions, &action, sizeof action) == EK_NO_KEY)
            return false;
        if (self->actions.count > known && !try_copier(self, side, opening, &self->maps)) return false;
    }
    return true;
}

static bool try_openings(search *self) {
    ek_odometer opening = {.length = 0};
    do {
        self->result->openings++;
        self->survey.has_chance = false;
        if (!ek_survey_moves(&self->driver, &opening, &self->survey)) return false;
        bool worth_trying = self->survey.has_reply && !self->survey.has_chance;
        if (worth_trying && !try_maps(self, self->result->first_mover, &opening)) return false;
    } while (!has_win(self) && ek_odometer_advance(&opening) && goes_on(self));
    return true;
}

static bool weigh_turns(search *self) {
    ek_driver *driver = &self->driver;
    double instructions = 0;
    const ek_game *game = driver->setup->game;
    if (game->turn_work != NULL &&
        !game->turn_work(driver->setup, &instructions, driver->work.budget, driver->work.error))
        return false;
    driver->step_cost = (uint64_t)(EK_STEP_COST * fmax(1, instructions / INSTRUCTIONS_PER_TURN));
    return true;
}

static const char *obstacle_in_rules(const ek_setup *setup) {
    if (setup->side_count != 2) return setup->side_count == 1 ? "it has one side" : "it has more than two sides";
    if (setup->game->traits.has_secrets || setup->game->traits.has_views) return "it has hidden information";
    return NULL;
}

static const char *obstacle_in_play(const ek_move_survey *survey) {
    if (survey->has_chance) return "it has chance";
    if (survey->is_simultaneous) return "a side chooses before the other's choice shows in the state";
    return survey->has_reply ? NULL : "its sides do not answer each other's moves";
}

static bool run(search *self) {
    ek_copycats *result = self->result;
    if (!ek_survey_moves(&self->driver, NULL, &self->survey)) return false;
    result->obstacle = obstacle_in_play(&self->survey);
    if (result->obstacle != NULL) return true;
    result->first_mover = self->survey.first_mover;
    if (!weigh_turns(self) || !try_maps(self, 1 - result->first_mover, NULL)) return false;
    return has_win(self) || !goes_on(self) || try_openings(self);
}

bool ek_find_copycats(const ek_setup *setup, ek_copycat_effort effort, ek_arena *arena, ek_copycats *copycats,
                      const ek_budget *budget, ek_error *error) {
    *copycats = (ek_copycats){.obstacle = obstacle_in_rules(setup)};
    if (copycats->obstacle != NULL) return true;
    search self = {.effort = effort,
                   .limit = effort.turns * EK_STEP_COST,
                   .arena = arena,
                   .result = copycats,
                   .end = &copycats->found};
    bool searched = ek_driver_open(&self.driver, setup, budget, error) && run(&self);
    ek_driver_close(&self.driver);
    ek_bytes_free(&self.survey.opening_name);
    return searched && (!arena->failed || ek_fail_memory(error));
}
