/* Fuzzes the encoding of a script's state from both ends. The input is first taken as a saved state, which must load
 * or be refused. It then steers a script that builds a state, which must encode or be refused as the script's fault.
 * Whatever is accepted must survive a load unchanged, as bytes and as a replay shows it. */
#include <stdlib.h>
#include <string.h>

#include "games/script/script.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char builder[] =
    "sides = { 'a' }\n"
    "local fixed = { 1, { 0.5 } }\n"
    "local odd = { false, true, 'a', '', 0.5, 2.0, -0.0, math.mininteger, math.maxinteger, roll, fixed, fixed[2] }\n"
    "local function value()\n"
    "  local kind = roll(4)\n"
    "  if kind == 1 then return roll(8) elseif kind == 2 then return (roll(256) - 128) << roll(64) - 1 end\n"
    "  return kind == 3 and string.char(roll(256) - 1):rep(roll(50)) or odd[roll(#odd)]\n"
    "end\n"
    "function setup()\n"
    "  local path = { {} }\n"
    "  while true do\n"
    "    local step, here = roll(8), path[#path]\n"
    "    if step == 1 then return path[1]\n"
    "    elseif step == 2 then path[#path + 1] = {} here[value()] = path[#path]\n"
    "    elseif step == 3 then path[math.max(#path, 2)] = nil\n"
    "    elseif step == 4 then here[value()] = nil\n"
    "    elseif step == 5 then for i = roll(256), 1, -1 do here[i] = i end\n"
    "    elseif step == 6 then here[value()] = path[roll(#path)]\n"
    "    else here[value()] = value() end\n"
    "  end\n"
    "end\n"
    "function turn() end\n";

typedef struct {
    ek_oracle oracle;
    const uint8_t *data;
    size_t left;
} byte_oracle;

static ek_answer roll(ek_oracle *oracle, ek_stream stream, uint64_t faces) {
    (void)stream;
    byte_oracle *bytes = (byte_oracle *)oracle;
    if (bytes->left == 0) return 0;
    bytes->left--;
    return (ek_answer)(*bytes->data++ % faces);
}

static void require(bool holds) {
    if (!holds) abort();
}

static void record(ek_instance *table, ek_bytes *saved, ek_bytes *shown) {
    ek_arena arena = {0};
    ek_error error;
    ek_value *holder = ek_put_object(&arena, NULL, NULL);
    require(table->setup->game->save(table, saved, &error));
    require(table->setup->game->show_state(table, &arena, holder, "state", &error));
    ek_value_pack(holder, shown);
    ek_arena_free(&arena);
}

static bool same_bytes(const ek_bytes *a, const ek_bytes *b) {
    return a->size == b->size && memcmp(a->data, b->data, a->size) == 0;
}

/* The script's turn changes nothing, but has the state encoded afresh. */
static void encode_again(ek_instance *table) {
    ek_oracle silent = {0};
    ek_ending ending;
    ek_error error;
    require(table->setup->game->turn(table, &silent, &ending, &error) == EK_STEP_PLAYING);
}

static void check_round_trip(ek_instance *from, ek_instance *to) {
    ek_bytes saved[2] = {0}, shown[2] = {0};
    ek_error error;
    record(from, &saved[0], &shown[0]);
    require(to->setup->game->load(to, saved[0].data, saved[0].size, &error));
    encode_again(to);
    record(to, &saved[1], &shown[1]);
    require(same_bytes(&saved[0], &saved[1]) && same_bytes(&shown[0], &shown[1]));
    for (size_t i = 0; i < 2; i++) {
        ek_bytes_free(&saved[i]);
        ek_bytes_free(&shown[i]);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const ek_budget budget = {0};
    static const ek_lineup lineup = {0};
    static const ek_game *game;
    static ek_instance *tables[2];
    ek_error error;
    if (game == NULL) {
        game = ek_script_load("script", builder, strlen(builder), &budget, &error);
        const ek_setup *setup = game != NULL ? ek_setup_open(game, NULL, &budget, &error) : NULL;
        if (setup == NULL) abort();
        for (size_t i = 0; i < 2; i++) tables[i] = game->open_instance(setup, &lineup, &budget, &error);
    }

    if (game->load(tables[0], data, size, &error)) {
        encode_again(tables[0]);
        check_round_trip(tables[0], tables[1]);
    }

    byte_oracle steering = {{.roll = roll}, data, size};
    ek_ending ending;
    if (game->begin(tables[0], &steering.oracle, &ending, &error) == EK_STEP_PLAYING)
        check_round_trip(tables[0], tables[1]);
    else
        require(error.code == EK_BAD_SCRIPT && strstr(error.detail, "after setup") != NULL);
    return 0;
}
