#include "engine/players/learned/features/turn_log.h"

enum { ROLLS_BY_POSITION = 8, MAX_NAMED_RESULT = 128 };

void learned_turn_log_choice(learned_turn_log *log, size_t side, uint64_t option) {
    size_t at = log->choice_count++ % TURN_LOG_CHOICES;
    log->choices[at].side = side;
    log->choices[at].option = option;
    log->rolls_before_choice = log->roll_count;
}

static bool is_die(const learned_schema *schema, uint64_t faces) {
    bool found = faces == 0;
    for (size_t i = 0; i < SCHEMA_MAX_DICE; i++) found |= schema->dice[i] == faces;
    return found;
}

static void add_result(learned_encoder *encoder, uint64_t name, uint64_t result, float scale) {
    float amount = (float)(int64_t)result * scale;
    if (result < MAX_NAMED_RESULT) learned_encoder_add(encoder, learned_name(name, result), 0.5F, FEATURE_PLAIN);
    if (amount > -8 && amount < 8) learned_encoder_add(encoder, learned_name(name, NAME_AMOUNT), amount, FEATURE_PLAIN);
}

/* A place in a shrinking pile says little, so only the last one is read. */
static void recall_rolls(const learned_turn_log *log, learned_encoder *encoder) {
    uint64_t root = learned_encoder_root(encoder, NAME_ROLLED), sums[2] = {0}, dice[2] = {0};
    for (size_t i = log->roll_count > TURN_LOG_ROLLS ? log->roll_count - TURN_LOG_ROLLS : 0; i < log->roll_count; i++) {
        uint64_t faces = log->rolls[i % TURN_LOG_ROLLS].faces, result = log->rolls[i % TURN_LOG_ROLLS].result;
        bool is_die_roll = is_die(encoder->schema, faces), is_fresh = i >= log->rolls_before_choice;
        if (i + 1 == log->roll_count && is_fresh)
            add_result(encoder, learned_name(root, NAME_LAST), result, faces > 0 ? 2 / (float)faces : 0.2F);
        if (!is_die_roll) continue;
        sums[is_fresh] += result + 1;
        dice[is_fresh]++;
        uint64_t name =
            learned_name(learned_name(root, faces), faces > MAX_NAMED_RESULT ? result / (faces / 32) : result);
        if (i < ROLLS_BY_POSITION) learned_encoder_add(encoder, learned_name(name, i), 0.5F, FEATURE_PLAIN);
        if (is_fresh) learned_encoder_add(encoder, learned_name(name, NAME_BAG), 0.5F, FEATURE_PLAIN);
    }
    if (dice[1] > 1) add_result(encoder, learned_name(root, NAME_BAG), sums[1], 0.05F);
    if (dice[0] + dice[1] > 0) add_result(encoder, learned_name(root, NAME_SUM), sums[0] + sums[1], 0.05F);
}

uint64_t learned_turn_log_recall(const learned_turn_log *log, learned_encoder *encoder) {
    if (log->roll_count > 0) recall_rolls(log, encoder);
    uint64_t root = learned_encoder_root(encoder, NAME_CHOSEN), digest = 0, name = 0;
    size_t count = log->choice_count;
    for (size_t i = count > TURN_LOG_CHOICES ? count - TURN_LOG_CHOICES : 0; i < count; i++) {
        size_t seat =
            learned_relative_seat(log->choices[i % TURN_LOG_CHOICES].side, encoder->seat, encoder->schema->sides);
        name = learned_name(learned_name(root, seat), log->choices[i % TURN_LOG_CHOICES].option);
        learned_encoder_add(encoder, name, 1, FEATURE_RARE);
        digest = learned_name(digest, name);
    }
    if (count == 0) return digest;
    learned_encoder_add(encoder, learned_name(name, NAME_LAST), 0.5F, FEATURE_RARE);
    add_result(encoder, learned_name(root, NAME_LENGTH), count, 0.25F);
    return digest;
}
