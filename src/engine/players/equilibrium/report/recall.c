#include "engine/players/equilibrium/report/recall.h"

#include "base/value/flat_forms.h"
#include "engine/players/equilibrium/explore/explore.h"
#include "engine/players/equilibrium/report/wording.h"

eq_recall eq_recall_open(ek_work *work) {
    return (eq_recall){.work = work, .sights = EQ_TABLE(eq_sight, sizeof(uint32_t))};
}

bool eq_recall_want(eq_recall *recall, uint32_t observation) {
    return eq_table_add(recall->work, &recall->sights, &(eq_sight){.observation = observation}) != EQ_NONE;
}

static ek_value *put_name(ek_arena *arena, ek_value *parent, const ek_flat_node *value) {
    ek_bytes name = {0};
    ek_flat_name(value, &name);
    ek_value *text = ek_put_text(arena, parent, NULL, ek_bytes_text(&name));
    arena->failed |= name.failed;
    ek_bytes_free(&name);
    return text;
}

static void copy_decision(ek_arena *arena, const ek_flat *shown, eq_sight *sight) {
    const ek_flat_node *tag = shown->nodes, *view = ek_flat_next(tag);
    ek_value *options = ek_put_list(arena, NULL, NULL), *names = ek_put_list(arena, NULL, NULL);
    for (const ek_flat_node *option = ek_flat_next(view); option < shown->nodes + shown->count;
         option = ek_flat_next(option)) {
        ek_put_flat(arena, options, NULL, option);
        put_name(arena, names, option);
    }
    sight->tag = ek_put_flat(arena, NULL, NULL, tag);
    sight->tag_name = ek_text(put_name(arena, NULL, tag), "");
    sight->options = options;
    sight->option_names = names;
}

static bool is_full(const eq_recall *recall) {
    return recall->arena.size > recall->work->budget->limits.solve_bytes / 4;
}

static void see(void *context, uint32_t observation, const ek_flat *shown) {
    eq_recall *recall = context;
    uint32_t number = eq_table_find(&recall->sights, &observation);
    if (number == EQ_NONE || is_full(recall)) return;
    eq_sight *sight = (eq_sight *)recall->sights.records + number;
    bool is_decision = ek_flat_next(shown->nodes) < shown->nodes + shown->count;
    const ek_flat_node *view = is_decision ? ek_flat_next(shown->nodes) : shown->nodes;
    sight->view = ek_put_flat(&recall->arena, NULL, NULL, view);
    sight->phrases = eq_view_phrases(&recall->arena, view);
    if (is_decision) copy_decision(&recall->arena, shown, sight);
}

bool eq_recall_run(eq_recall *recall, const eq_turn_graph *original) {
    eq_turn_graph graph;
    ek_error *error = recall->work->error;
    bool explored = eq_explore(recall->work, &original->seats, original->has_loops, (eq_listener){see, recall}, &graph);
    eq_scores_free(&graph.scores);
    if (!explored) return false;
    eq_turn_graph_trim(recall->work, &graph);
    if (is_full(recall)) {
        return ek_fail(error, EK_BEYOND_LIMIT, "explain",
                       "This game's views and options are too large to list with its strategy. Leave out explain.");
    }
    return !recall->arena.failed || ek_fail_memory(error);
}

const eq_sight *eq_recall_sight(const eq_recall *recall, uint32_t observation) {
    return (const eq_sight *)recall->sights.records + eq_table_find(&recall->sights, &observation);
}
