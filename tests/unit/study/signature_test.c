/* Checkpoints and remote workers trust that one engine version means one result for a seed. This fails when a change
 * breaks that: raise EK_ENGINE_VERSION, and put the new pair here. A change that only speeds things up keeps both. */
#include "ask.h"
#include "base/version.h"

TestSuite(signature, .timeout = 300, .fini = forget_replies);

#define EMPTY_HASH 0xcbf29ce484222325U

static void hash_record(void *context, uint64_t key, const uint8_t *record, size_t size) {
    uint64_t *hash = context;
    *hash ^= key;
    for (size_t i = 0; i < size; i++) *hash = (*hash ^ record[i]) * 0x100000001b3U;
}

static void hash_text(const char *text, uint64_t *hash) { hash_record(hash, 0, (const uint8_t *)text, strlen(text)); }

static void hash_first_blocks(ek_study *study, uint64_t *hash) {
    uint64_t before = *hash;
    run_units(study, 4);
    ek_study_checkpoint(study, hash_record, hash);
    cr_expect_neq(*hash, before, "a request left no checkpoint");
    ek_study_free(study);
}

static void expect_signature(uint64_t hash, uint64_t known) {
    cr_expect(EK_ENGINE_VERSION == 1 && hash == known, "engine version %d has the signature 0x%lxU", EK_ENGINE_VERSION,
              hash);
}

Test(signature, the_first_blocks_of_each_kind_of_play_are_those_of_this_engine_version) {
    const char *const requests[] = {
        "'board_length': 11",
        "'preset': 'box', 'strategy': 'front', 'precision': 0.001",
        "'preset': 'box', 'strategy': 'best:90'",
        "'board_length': 200, 'colours': 60",
        "'game': 'five-colours'",
        "'game': 'five-colours', 'width': 4, 'height': 3, 'strategy': {'first': 'mcts:50', 'second': 'mirror'}",
        "'game': 'craps'",
        "'game': 'pig', 'preset': 'short', 'strategy': {'first': 'mcts:5'}",
    };
    uint64_t hash = EMPTY_HASH;
    for (size_t i = 0; i < EK_COUNT(requests); i++)
        hash_first_blocks(open_study(EK_TASK_SIMULATE, "{%s, 'games': 1e9, 'seed': 1}", requests[i]), &hash);
    expect_signature(hash, 0xbaac6f5925f26d1dU);
}

Test(signature, scripts_of_real_size_give_the_tallies_of_this_engine_version) {
    const struct {
        const char *name, *fields;
    } requests[] = {
        {"cauldron", "'games': 300"},
        {"cauldron", "'games': 300, 'players': 4, 'strategy': {'*': 'careful', 'brewer2': 'random'}"},
        {"cauldron", "'games': 4, 'rounds': 3, 'strategy': {'brewer1': 'mcts:8'}"},
        {"flip", "'games': 100, 'strategy': {'light': 'greedy'}"},
        {"flip", "'games': 4, 'size': 4, 'strategy': 'mcts:10'"},
    };
    uint64_t hash = EMPTY_HASH;
    for (size_t i = 0; i < EK_COUNT(requests); i++) {
        const ek_value *report =
            ask(EK_TASK_SIMULATE, "{'script': %s, %s, 'seed': 1}", script_field(requests[i].name), requests[i].fields);
        hash_text(json_of(at(report, "outcomes")), &hash);
        hash_text(json_of(at(report, "measures")), &hash);
    }
    expect_signature(hash, 0xe0e0b7bf45566472U);
}
