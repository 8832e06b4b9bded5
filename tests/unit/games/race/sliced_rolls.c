#include "sliced_rolls.h"

#include <criterion/criterion.h>

#include "games/race/kernel/sliced/words.h"

#include "games/race/kernel/sliced/choice.h"
#include "games/race/kernel/sliced/die.h"

enum { NO_FACE = -1 };

/* One step's face for each game of a word, numbered as the instance numbers them. */
static void roll_faces(const race_plan *plan, generator *dice, int faces[WORD_GAMES]) {
    plane shown[RACE_MAX_COLOURS];
    plane rolled = roll_die(plan, plan->race->colours, dice, shown);
    for (unsigned game = 0; game < WORD_GAMES; game++) faces[game] = rolled >> game & 1 ? 0 : NO_FACE;
    for (unsigned i = 0; i < plan->race->fish; i++) {
        for (plane games = shown[i]; games != 0; games &= games - 1) {
            faces[__builtin_ctzll(games)] = (int)(plan->race->fishers + i);
        }
    }
}

typedef struct {
    ek_oracle base;
    int face;
    size_t strategy;
} set_oracle;

static ek_answer give_face(ek_oracle *oracle, ek_stream stream, uint64_t faces) {
    (void)stream, (void)faces;
    return ((set_oracle *)oracle)->face;
}

static ek_answer give_strategy(ek_oracle *oracle, const ek_decision *decision) {
    (void)decision;
    return ek_answer_own(((set_oracle *)oracle)->strategy);
}

static void replay_word(const race_plan *plan, generator *dice, uint64_t games, uint64_t max_turns, ek_tally *tally) {
    set_oracle oracle = {.base = {.roll = give_face, .choose = give_strategy},
                         .strategy = plan->pick == RACE_PICK_FRONT ? RACE_FRONT : RACE_BACK};
    race_instance instances[WORD_GAMES];
    uint64_t turns[WORD_GAMES] = {0};
    plane running = first_games(games);
    ek_ending ending;
    for (unsigned game = 0; game < WORD_GAMES; game++) {
        instances[game].base.setup = &plan->race->base;
        ek_race_game.begin(&instances[game].base, &oracle.base, &ending, NULL);
    }
    while (running != 0) {
        int faces[WORD_GAMES];
        roll_faces(plan, dice, faces);
        for (plane left = running; left != 0; left &= left - 1) {
            int game = __builtin_ctzll(left);
            oracle.face = faces[game];
            if (oracle.face == NO_FACE) continue;
            turns[game]++;
            if (ek_race_game.turn(&instances[game].base, &oracle.base, &ending, NULL) == EK_STEP_ENDED) {
                ek_tally_add_game(tally, &ending, turns[game]);
            } else if (turns[game] == max_turns) {
                tally->unfinished++;
            } else {
                continue;
            }
            running ^= UINT64_C(1) << game;
        }
    }
}

ek_tally replay_sliced_rolls(const race_rules *rules, ek_block block) {
    ek_setup *setup = open_race(rules);
    race_plan plan = plan_for(setup, rules->strategy);
    cr_assert_neq(plan.pick, RACE_PICK_RANDOM);
    seeder seeds;
    open_seeder(&seeds, &block, EK_STREAM_DICE);
    ek_tally tally = {0};
    for (uint64_t word = 0; word * WORD_GAMES < block.games; word++) {
        generator dice;
        seed_generator(&dice, &seeds, word);
        replay_word(&plan, &dice, block.games - word * WORD_GAMES, block.max_turns, &tally);
    }
    ek_setup_free(setup);
    return tally;
}

static generator seeded_generator(uint64_t seed) {
    seeder seeds;
    generator random;
    open_seeder(&seeds, &(ek_block){.seed = seed}, EK_STREAM_DICE);
    seed_generator(&random, &seeds, 0);
    return random;
}

void count_face_pairs(unsigned colours, unsigned steps, uint64_t *pairs) {
    ek_setup *setup = open_race(&(race_rules){.colours = colours, .fishers = 1});
    race_plan plan = plan_for(setup, NULL);
    generator dice = seeded_generator(colours);
    for (unsigned step = 0; step < steps; step += 2) {
        int first[WORD_GAMES], second[WORD_GAMES];
        roll_faces(&plan, &dice, first);
        roll_faces(&plan, &dice, second);
        for (unsigned game = 0; game < WORD_GAMES; game++) {
            if (first[game] != NO_FACE && second[game] != NO_FACE) pairs[first[game] * colours + second[game]]++;
        }
    }
    ek_setup_free(setup);
}

void count_random_picks(unsigned fish, uint64_t swimming, unsigned steps, uint64_t *picks) {
    race_setup race = {.fish = fish};
    race_plan plan = {.race = &race, .pick = RACE_PICK_RANDOM};
    sliced_fish river[RACE_MAX_FISH];
    for (unsigned i = 0; i < fish; i++) river[i].swimming = all_if(swimming >> i & 1);
    generator strategy = seeded_generator(swimming);
    for (unsigned step = 0; step < steps; step++) {
        plane moves[RACE_MAX_FISH] = {0};
        pick_fish(&plan, river, &strategy, ALL_GAMES, moves);
        for (unsigned i = 0; i < fish; i++) picks[i] += count_games(&moves[i]);
    }
}
