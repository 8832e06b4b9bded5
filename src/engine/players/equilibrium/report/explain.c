#include "engine/players/equilibrium/report/explain.h"

#include <string.h>

#include "engine/players/equilibrium/report/recall.h"
#include "engine/players/equilibrium/report/situations.h"
#include "engine/players/equilibrium/report/wording.h"

enum { MAX_ROWS = 10000, STEPS_PER_ROW = 2000, MAX_OPTIONS_COMPARED = 100 };

#define REPEATED (-1.0) /* in place of a chance */

typedef struct {
    const eq_subgames *game;
    const eq_situation *situations;
    size_t count; /* to list */
    eq_recall recall;
    ek_value *common[EQ_SEATS]; /* the phrases that all of a seat's situations have, which no sentence needs */
    double *chances;
    ek_bytes words, past;
} explaining;

static size_t memories_to_show(const explaining *rows, const eq_situation *situation, eq_memory *memories) {
    size_t count = eq_list_memories(rows->game, situation, memories);
    return situation->ambiguous ? count : 1;
}

static bool recall_sights(explaining *rows) {
    for (size_t i = 0; i < rows->count; i++) {
        eq_memory memories[EQ_MAX_MEMORIES];
        for (size_t left = memories_to_show(rows, &rows->situations[i], memories); left > 0; left--) {
            if (!eq_recall_want(&rows->recall, memories[left - 1].observation)) return false;
        }
    }
    return eq_recall_run(&rows->recall, &rows->game->graph);
}

static const eq_sight *sight_of(const explaining *rows, const eq_situation *situation) {
    const eq_seat_tree *tree = &rows->game->trees[situation->seat];
    return eq_recall_sight(&rows->recall, eq_history_at(tree, tree->infosets[situation->infoset].history)->observation);
}

static void find_common_phrases(explaining *rows) {
    for (size_t i = 0; i < rows->count; i++) {
        const ek_value *phrases = sight_of(rows, &rows->situations[i])->phrases;
        ek_value **common = &rows->common[rows->situations[i].seat];
        if (*common == NULL) *common = ek_put_copy(&rows->recall.arena, NULL, NULL, phrases);
        for (const ek_value *phrase = ek_first(*common), *next; phrase != NULL; phrase = next) {
            next = phrase->next;
            if (strcmp(phrase->text, ek_text(ek_get(phrases, phrase->name), "")) != 0) ek_remove(*common, phrase->name);
        }
    }
}

static void put_step(explaining *rows, ek_arena *arena, ek_value *history) {
    ek_put_text(arena, history, NULL, ek_bytes_text(&rows->words));
    ek_bytes_format(&rows->past, "%s%s", rows->past.size > 0 ? ", then " : "", ek_bytes_text(&rows->words));
}

/* Each earlier view is told by how it differs from the one before, and the first by how it differs from the present. */
static void put_history(explaining *rows, const eq_situation *situation, ek_arena *arena, ek_value *row) {
    eq_memory memories[EQ_MAX_MEMORIES];
    const ek_value *present = sight_of(rows, situation)->phrases, *known = present;
    ek_value *history = ek_put_list(arena, row, "history");
    for (size_t i = memories_to_show(rows, situation, memories); i-- > 1;) {
        const eq_sight *sight = eq_recall_sight(&rows->recall, memories[i].observation);
        rows->words.size = 0;
        ek_bytes_add_text(&rows->words, "saw ");
        bool is_present = i == 1 && memories[i].answer == EQ_NONE && ek_value_equal(sight->phrases, present);
        if (!is_present && eq_write_news(sight->phrases, known, known != present, &rows->words) > 0)
            put_step(rows, arena, history);
        known = sight->phrases;
        if (memories[i].answer == EQ_NONE) continue;
        rows->words.size = 0;
        ek_bytes_format(&rows->words, "picked %s", ek_text(ek_at(sight->option_names, memories[i].answer), ""));
        put_step(rows, arena, history);
    }
}

static const char *side_of(const explaining *rows, const eq_situation *situation) {
    const eq_seats *seats = &rows->game->graph.seats;
    return seats->setup->outcomes[seats->sides[situation->seat]];
}

static const char *write_sentence(explaining *rows, const eq_situation *situation) {
    const eq_sight *sight = sight_of(rows, situation);
    ek_bytes *words = &rows->words;
    words->size = 0;
    ek_bytes_add_text(words, "With ");
    if (eq_write_news(sight->phrases, rows->common[situation->seat], false, words) == 0) words->size = 0;
    if (rows->past.size > 0)
        ek_bytes_format(words, "%s it %s", words->size > 0 ? ", after" : "After", ek_bytes_text(&rows->past));
    if (sight->tag_name[0] != '\0')
        ek_bytes_format(words, "%s its %s", words->size > 0 ? ", for" : "For", sight->tag_name);
    ek_bytes_format(words, "%s %s ", words->size > 0 ? "," : "The side", side_of(rows, situation));
    eq_write_mix(sight->option_names, rows->chances, words);
    ek_bytes_add_byte(words, '.');
    return ek_bytes_text(words);
}

static size_t first_equal(const ek_value *options, const ek_value *option) {
    size_t index = 0;
    for (const ek_value *other = options->first; !ek_value_equal(other, option); other = other->next) index++;
    return index;
}

/* Fills `chances` too. An option that is offered twice, as from a hand with a pair, is listed once. */
static void put_options(explaining *rows, const eq_sight *sight, const double *meant, double slips, ek_arena *arena,
                        ek_value *row) {
    size_t count = sight->options->count, index = 0;
    EK_EACH (option, sight->options) {
        size_t first = count <= MAX_OPTIONS_COMPARED ? first_equal(sight->options, option) : index;
        rows->chances[index] = first == index ? 0 : REPEATED;
        rows->chances[first] += (1 - slips) * meant[index++] + slips / (double)count;
    }
    ek_value *options = ek_put_list(arena, row, "options");
    const double *chance = rows->chances;
    for (const ek_value *option = sight->options->first; option != NULL; option = option->next, chance++) {
        if (*chance == REPEATED) continue;
        ek_value *item = ek_put_object(arena, options, NULL);
        ek_put_copy(arena, item, "option", option);
        ek_put_real(arena, item, "probability", *chance);
    }
}

static bool put_row(explaining *rows, const eq_situation *situation, ek_arena *arena, ek_value *policy) {
    const eq_sight *sight = sight_of(rows, situation);
    const eq_seat_tree *tree = &rows->game->trees[situation->seat];
    const eq_infoset *set = &tree->infosets[situation->infoset];
    const double *meant =
        tree->policy + rows->game->subgames[situation->subgame].first_sequence[situation->seat] + set->first;
    if (!EK_RESERVE(rows->recall.work, rows->chances, set->option_count)) return false;
    ek_value *row = ek_put_object(arena, policy, NULL);
    ek_put_text(arena, row, "side", side_of(rows, situation));
    ek_put_copy(arena, row, "view", sight->view);
    ek_put_copy(arena, row, "tag", sight->tag);
    ek_put_real(arena, row, "reach", situation->reach);
    put_options(rows, sight, meant, eq_seat_slips(&rows->game->graph.seats, situation->seat), arena, row);
    rows->past.size = 0;
    if (situation->ambiguous) put_history(rows, situation, arena, row);
    ek_put_text(arena, row, "summary", write_sentence(rows, situation));
    return ek_work_spend(rows->recall.work, STEPS_PER_ROW);
}

static bool put_rows(explaining *rows, const eq_solution *solution, ek_arena *arena, ek_value *report) {
    ek_work *work = rows->recall.work;
    size_t total, listed = 0, full = arena->size + work->budget->limits.reply_bytes / 2;
    rows->situations = eq_list_situations(work, solution, &total);
    rows->count = total < MAX_ROWS ? total : MAX_ROWS;
    if (rows->situations == NULL || !recall_sights(rows)) return false;
    find_common_phrases(rows);
    ek_value *policy = ek_put_list(arena, report, "policy");
    for (; listed < rows->count && arena->size < full; listed++) {
        if (!put_row(rows, &rows->situations[listed], arena, policy)) return false;
    }
    if (listed < total) ek_put_integer(arena, report, "policy_left_out", (int64_t)(total - listed));
    return !(rows->words.failed || rows->past.failed || rows->recall.arena.failed) || ek_fail_memory(work->error);
}

bool eq_put_policy(const eq_solution *solution, ek_arena *arena, ek_value *report, const ek_budget *budget,
                   ek_error *error) {
    ek_work work = eq_work_open(budget, error);
    explaining rows = {.game = &solution->game, .recall = eq_recall_open(&work)};
    bool listed = put_rows(&rows, solution, arena, report);
    ek_bytes_free(&rows.words);
    ek_bytes_free(&rows.past);
    ek_arena_free(&rows.recall.arena);
    ek_pool_free(&work.pool);
    return listed;
}
