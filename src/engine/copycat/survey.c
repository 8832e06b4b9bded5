#include "engine/copycat/survey.h"

#include "base/value/flat_forms.h"

enum { GAMES = 3, TURNS_PER_GAME = 24, MOST_MOVES = 1024 };

typedef struct {
    ek_driver *driver;
    ek_move_survey *survey;
    ek_odometer *opening;
    ek_random random;

    /* The game in hand. */
    size_t last_side, opening_choices;
    bool replied;
    bool hides_choice; /* the last side chose in this turn, and `view` is what was to be seen before it did */
    uint64_t view;
    ek_parsed_move move;     /* so far */
    ek_parsed_move *endings; /* that move with each option of its last choice */
    size_t ending_count;
} surveyor;

static bool keep_moves(surveyor *self) {
    ek_keys *moves = &self->survey->moves;
    for (size_t i = 0; i < self->ending_count && moves->count < MOST_MOVES; i++)
        if (ek_keys_add(&self->driver->work, moves, &self->endings[i], sizeof *self->endings) == EK_NO_KEY)
            return false;
    self->ending_count = 0;
    self->move = (ek_parsed_move){0};
    return true;
}

static bool note_options(surveyor *self, const ek_decision *decision, size_t pick) {
    if (self->move.choice_count == EK_MOST_CHOICES) return true;
    self->ending_count = decision->option_count < MOST_MOVES ? decision->option_count : MOST_MOVES;
    if (!EK_RESERVE(&self->driver->work, self->endings, self->ending_count)) return false;
    for (size_t option = 0; option < self->ending_count; option++) {
        self->endings[option] = self->move;
        if (!ek_driver_parse(self->driver, decision, option, &self->endings[option])) return false;
    }
    return ek_driver_parse(self->driver, decision, pick, &self->move);
}

static bool check_view(surveyor *self, const ek_decision *decision) {
    ek_driver *driver = self->driver;
    if (self->opening != NULL || driver->setup->game->traits.declares_open) return true;
    ek_flat_clear(&driver->flat);
    if (!decision->details->view(decision, &driver->flat, driver->work.error)) return false;
    uint64_t view = ek_flat_hash(driver->flat.nodes);
    bool unseen = self->hides_choice && view == self->view;
    self->survey->is_simultaneous |= unseen && decision->side != self->last_side && decision->option_count > 1;
    self->hides_choice = decision->option_count > 1;
    self->view = view;
    return true;
}

static ek_answer open_with(surveyor *self, const ek_decision *decision, bool names_it) {
    if (self->opening_choices == EK_MOST_PICKS) return EK_STOP;
    size_t pick = ek_odometer_pick(self->opening, self->opening_choices++, decision->option_count);
    const ek_flat_node *option = ek_driver_option(self->driver, decision, pick);
    if (option == NULL) return EK_STOP;
    if (names_it && self->opening_choices > 1) ek_bytes_add_text(&self->survey->opening_name, ", ");
    if (names_it) ek_flat_name(option, &self->survey->opening_name);
    return (ek_answer)pick;
}

static ek_answer choose(void *chooser, const ek_decision *decision) {
    surveyor *self = chooser;
    ek_move_survey *survey = self->survey;
    if (self->last_side == EK_NOBODY) survey->first_mover = decision->side;
    self->replied |= decision->side != survey->first_mover;
    bool fine = check_view(self, decision) && (decision->side == self->last_side || keep_moves(self));
    self->last_side = decision->side;
    if (fine && self->opening != NULL && !self->replied) return open_with(self, decision, !survey->has_reply);
    survey->has_reply |= self->replied;
    size_t pick = ek_random_below(&self->random, decision->option_count);
    self->driver->failed = !fine || !note_options(self, decision, pick);
    return self->driver->failed ? EK_STOP : (ek_answer)pick;
}

static bool play_game(surveyor *self) {
    self->last_side = EK_NOBODY;
    self->opening_choices = 0;
    self->replied = false;
    ek_step_result result = EK_RESULT_PLAYING;
    for (unsigned turn = 0; turn <= TURNS_PER_GAME && result == EK_RESULT_PLAYING; turn++) {
        self->hides_choice = false;
        result = ek_driver_step(self->driver, turn == 0);
    }
    self->survey->has_chance |= result == EK_RESULT_CHANCE;
    return result != EK_RESULT_FAILED && keep_moves(self);
}

bool ek_survey_moves(ek_driver *driver, ek_odometer *opening, ek_move_survey *survey) {
    surveyor self = {
        .driver = driver, .survey = survey, .opening = opening, .random = ek_random_stream(0, EK_STREAM_PLAYOUT, 0)};
    ek_keys_free(&driver->work, &survey->moves);
    survey->has_reply = false;
    survey->opening_name.size = 0;
    driver->choose = choose;
    driver->chooser = &self;
    bool fine = true;
    for (unsigned game = 0; fine && game < GAMES && !survey->has_chance; game++) {
        fine = play_game(&self);
        if (opening != NULL && !survey->has_reply) break;
    }
    driver->chooser = NULL;
    ek_work_free(&driver->work, self.endings);
    return fine && (!survey->opening_name.failed || ek_fail_memory(driver->work.error));
}
