/* Checkpoints and remote workers trust that one engine version means one result for a seed. This fails when a change
 * breaks that: raise EK_ENGINE_VERSION, and put the new pair here. A change that only speeds things up keeps both. */
#include "ask.h"
#include "evenkeel/version.h"

TestSuite(signature, .timeout = 300, .fini = forget_replies);

static void hash_record(void *context, uint64_t key, const uint8_t *record, size_t size) {
    uint64_t *hash = context;
    *hash ^= key;
    for (size_t i = 0; i < size; i++) *hash = (*hash ^ record[i]) * 0x100000001b3U;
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
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < EK_COUNT(requests); i++) {
        ek_study *study = open_study(EK_TASK_SIMULATE, "{%s, 'games': 1e9, 'seed': 1}", requests[i]);
        run_units(study, 4);
        uint64_t before = hash;
        ek_study_checkpoint(study, hash_record, &hash);
        cr_expect_neq(hash, before, "no checkpoint for %s", requests[i]);
        ek_study_free(study);
    }
    cr_expect(EK_ENGINE_VERSION == 1 && hash == 0xbaac6f5925f26d1dU, "engine version %d has the signature 0x%lxU",
              EK_ENGINE_VERSION, hash);
}
