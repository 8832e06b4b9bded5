#include "engine/graph/sample/counting_walk.h"

enum {
    BLOCK_TURNS = 200000,  /* about 2 ms */
    TURNS_PER_MEASURE = 5, /* what it costs to add one to a tally */
    TURNS_PER_CHECK = 1 << 14
};

typedef struct {
    const ek_walk_tables *tables;
    ek_tally *tally;
    const ek_budget *budget;
    ek_error *error;
    ek_random random;
    ek_counters counters; /* numbered as the rewards number them */
    uint64_t unchecked;   /* turns' worth of work */
} walker;

static uint64_t turns_to_end_a_game(const ek_walk_tables *tables) {
    return TURNS_PER_MEASURE * (1 + tables->endings->measure_count + tables->rewards->counter_count);
}

uint64_t ek_counting_walk_block_games(const ek_walk_tables *tables, uint64_t max_turns) {
    double turns = fmin(tables->turns_guess, (double)max_turns) + (double)turns_to_end_a_game(tables);
    return (uint64_t)fmax(1, BLOCK_TURNS / turns);
}

static bool name_counters(walker *playing) {
    const ek_rewards *rewards = playing->tables->rewards;
    for (size_t i = 0; i < rewards->counter_count; i++) {
        ek_symbol name = ek_symbol_of(rewards->names[i].text);
        ek_counters_add(&playing->counters, &name, 0);
    }
    return !playing->counters.out_of_memory || ek_fail_memory(playing->error);
}

static bool collect(walker *playing, uint32_t reward) {
    const ek_rewards *rewards = playing->tables->rewards;
    size_t count;
    const ek_increment *list = ek_rewards_at(rewards, reward, &count);
    playing->unchecked += count;
    for (size_t i = 0; i < count; i++)
        if (ek_counters_add_to(&playing->counters, (size_t)list[i].counter, list[i].amount) != EK_COUNTED)
            return ek_fail_counter_overflow(rewards->names[list[i].counter].text, playing->error);
    return true;
}

static bool play_game(walker *playing, uint64_t most_steps) {
    const ek_alias_tables *dice = &playing->tables->dice;
    ek_counters_clear(&playing->counters);
    ek_die die = dice->beginning;
    uint64_t steps = 0;
    for (; !ek_is_stop(die) && steps < most_steps; steps++) {
        ek_throw thrown = ek_throw_die(dice->faces, die, ek_random_next(&playing->random));
        uint32_t reward = dice->rewards[thrown.face - dice->faces][ek_thrown_result(thrown)];
        die = ek_read_throw(thrown);
        if (reward != EK_NO_REWARD && !collect(playing, reward)) return false;
        if (++playing->unchecked < TURNS_PER_CHECK) continue;
        playing->unchecked = 0;
        if (!ek_budget_check(playing->budget, playing->error)) return false;
    }
    if (!ek_is_stop(die) || ek_stop_number(die) == 0) {
        playing->tally->unfinished++;
        return true;
    }
    ek_ending ending;
    ek_endings_read(playing->tables->endings, ek_stop_number(die) - 1, &ending);
    ek_tally_add_counted_game(playing->tally, &ending, playing->tables->setup->turns_before + steps - 1,
                              &playing->counters);
    playing->unchecked += turns_to_end_a_game(playing->tables);
    return true;
}

bool ek_counting_walk_play(const ek_walk_tables *tables, const ek_block *block, ek_tally *tally,
                           const ek_budget *budget, ek_error *error) {
    walker playing = {.tables = tables,
                      .tally = tally,
                      .budget = budget,
                      .error = error,
                      .random = ek_random_stream(block->seed, EK_STREAM_DICE, block->first_game)};
    bool fine = name_counters(&playing);
    for (uint64_t played = 0; fine && played < block->games; played++)
        fine = play_game(&playing, 1 + ek_turns_allowed(tables, block));
    ek_counters_free(&playing.counters);
    return fine;
}
