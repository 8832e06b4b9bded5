/* Chances that a network has learned from a trial's own games, and how good they proved on other games. Reading them
 * costs about as much as a turn, where playouts cost hundreds of games. */
#ifndef EK_STUDY_CHANCES_LEARNED_ODDS_H
#define EK_STUDY_CHANCES_LEARNED_ODDS_H

#include "engine/players/learned/chances.h"
#include "study/chances/survey.h"

enum { EK_CALIBRATION_BINS = 10 };

typedef struct {
    uint64_t games; /* that they were learned from; 0 where the chances are not learned */
    /* Their root-mean-square distance from the chances that playouts find. A network that said "even" throughout would
     * be well calibrated, and this is what shows it up. */
    double error;
    struct {
        uint64_t count;
        double predicted, observed;
    } bins[EK_CALIBRATION_BINS];
} ek_odds_quality;

/* Whether the trial's chances may be learned; and whether playouts are ruled out, since its players would lose what
 * they remember, or were trained several times over. */
bool ek_can_learn_odds(const ek_trial *trial);
bool ek_must_learn_odds(const ek_trial *trial);

/* How many games the trial can afford to learn from. */
uint64_t ek_games_to_learn_from(const ek_trial *trial, const ek_survey *survey);

/* The trial is ready for live play. */
ek_learned_chances *ek_learn_odds(const ek_trial *trial, uint64_t max_turns, uint64_t games, ek_odds_quality *quality,
                                  const ek_budget *budget, ek_error *error);

/* The mean distance between what the chances said and how often that came about. */
double ek_calibration_error(const ek_odds_quality *quality);

void ek_put_calibration(ek_arena *arena, ek_value *parent, const ek_odds_quality *quality);
void ek_code_odds_quality(ek_codec *codec, ek_odds_quality *quality);

#endif
