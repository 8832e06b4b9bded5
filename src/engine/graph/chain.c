/* Building a chain: explore the graph, settle its open choices, order what is left as a Markov chain, and make from
 * that what the chain's uses need. Each stage frees what the next no longer needs, to keep the peak low. */
#include <stdlib.h>

#include "engine/graph/chances.h"
#include "engine/graph/parts.h"
#include "engine/graph/policy.h"

enum { READS_ROWS = EK_CHAIN_SOLVE | EK_CHAIN_CHANCES | EK_CHAIN_DECISIONS };

static bool make_markov_chain(ek_work *work, ek_chain *chain) {
    unsigned uses = chain->options.uses;
    ek_markov *markov = &chain->markov;
    if (!ek_markov_make(work, &chain->graph, markov)) return false;
    if (uses & EK_CHAIN_CHANCES) {
        chain->chances = ek_chances_find(work, markov, &chain->graph.endings, chain->setup->side_count);
        if (chain->chances == NULL) return false;
    }
    if (uses & EK_CHAIN_PLAY) {
        if (!ek_dice_make(work, markov, &chain->dice)) return false;
        chain->turns_guess = ek_guess_turns(&chain->dice);
    }
    if (!(uses & EK_CHAIN_CHANCES)) {
        ek_work_free(work, markov->places);
        ek_work_free(work, chain->dice.of_state);
        markov->places = NULL;
        chain->dice.of_state = NULL;
    }
    if (!(uses & READS_ROWS)) ek_rows_free(work, &markov->states);
    return true;
}

static bool build(ek_work *work, ek_chain *chain, const ek_lineup *lineup) {
    unsigned uses = chain->options.uses;
    ek_graph *graph = &chain->graph;
    if (!ek_graph_explore(work, chain->setup, lineup, &chain->options, graph)) return false;
    if (!(uses & (EK_CHAIN_PICK | EK_CHAIN_CHANCES))) ek_keys_free(work, &graph->state_keys);
    if (graph->open_sides != 0 && !ek_policy_find(work, chain->setup, lineup, graph, &chain->picks)) return false;
    if (uses & (READS_ROWS | EK_CHAIN_PLAY)) return make_markov_chain(work, chain);
    ek_graph_free_nodes(work, graph);
    return true;
}

ek_chain *ek_chain_build(const ek_setup *setup, const ek_lineup *lineup, const ek_chain_options *options,
                         const ek_budget *budget, ek_error *error) {
    ek_chain *chain = malloc(sizeof *chain);
    if (chain == NULL) {
        ek_fail_memory(error);
        return NULL;
    }
    *chain = (ek_chain){.setup = setup, .options = *options};
    ek_work work = ek_work_open(budget, 0, options->max_steps, error);
    if (build(&work, chain, lineup)) {
        chain->pool = work.pool;
        return chain;
    }
    ek_work_close(&work, false);
    free(chain);
    return NULL;
}

unsigned ek_chain_choosers(const ek_chain *chain) { return chain->graph.choosers; }

bool ek_chain_serves(const ek_chain *chain, unsigned use, ek_error *error) {
    return (chain->options.uses & use) != 0 ||
           ek_fail(error, EK_INTERNAL, NULL, "The state graph was not built for this use.");
}

void ek_chain_free(ek_chain *chain) {
    if (chain == NULL) return;
    ek_pool_free(&chain->pool);
    free(chain);
}
