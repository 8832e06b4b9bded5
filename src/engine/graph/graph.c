#include "engine/graph/graph.h"

#include <string.h>

#include "base/text/text.h"

void ek_graph_free_nodes(ek_work *work, ek_graph *graph) {
    ek_rows_free(work, &graph->nodes);
    ek_work_free(work, graph->owners);
    ek_work_free(work, graph->decisions);
    ek_work_free(work, graph->state_nodes);
    ek_work_free(work, graph->node_rewards);
    graph->owners = NULL;
    graph->decisions = NULL;
    graph->state_nodes = graph->node_rewards = NULL;
}

void ek_graph_free(ek_work *work, ek_graph *graph) {
    ek_graph_free_nodes(work, graph);
    ek_keys_free(work, &graph->state_keys);
    ek_keys_free(work, &graph->choice_keys);
    ek_work_free(work, graph->choice_nodes);
    ek_keys_free(work, &graph->endings.records);
    ek_rewards_free(work, &graph->rewards);
    *graph = (ek_graph){0};
}

void ek_name_choice(ek_bytes *name, uint32_t state, const ek_answer *answers, size_t answer_count) {
    name->size = 0;
    ek_pack_unsigned(name, state);
    for (size_t i = 0; i < answer_count; i++) ek_pack_signed(name, answers[i]);
}

ek_measure_source ek_graph_measure(const ek_graph *graph, const char *name) {
    if (strcmp(name, EK_TURNS) == 0) return (ek_measure_source){EK_FROM_TURNS, 0};
    for (size_t i = 0; i < graph->endings.measure_count; i++)
        if (strcmp(name, graph->endings.measure_names[i]) == 0) return (ek_measure_source){EK_FROM_ENDINGS, i};
    for (size_t i = 0; i < graph->rewards.counter_count; i++)
        if (strcmp(name, graph->rewards.names[i].text) == 0) return (ek_measure_source){EK_FROM_COUNTER, i};
    return (ek_measure_source){EK_FROM_NOWHERE, 0};
}

bool ek_graph_check_measure(const ek_graph *graph, const ek_setup *setup, const char *name, const char *field,
                            ek_error *error) {
    if (ek_graph_measure(graph, name).kind != EK_FROM_NOWHERE) return true;
    for (size_t i = 0; i < setup->measure_count; i++)
        if (strcmp(name, setup->measures[i]) == 0) return true;
    const char *names[EK_MAX_ALL_MEASURES + 1] = {EK_TURNS};
    size_t count = 1;
    if (strcmp(field, "by") == 0) names[count++] = EK_BY_OUTCOME;
    for (size_t i = 0; i < graph->endings.measure_count; i++) names[count++] = graph->endings.measure_names[i];
    for (size_t i = 0; i < graph->rewards.counter_count; i++) names[count++] = graph->rewards.names[i].text;
    ek_fail(error, EK_BAD_REQUEST, field, "No game has a measure called \"%.64s\".", name);
    return ek_suggest_name(error, name, names, count);
}
