#include "study/tasks/tournament/reply.h"

#include "study/scores/contrast.h"
#include "study/words.h"

#define LEAST_SHARE_NAMED 0.005

static void add_leader(ek_bytes *words, const ek_tournament *tournament) {
    const ek_standings *standings = &tournament->standings;
    size_t top = standings->ranking[0], rival = standings->ranking[1];
    if (standings->dominant == standings->count) {
        bool is_level = standings->scores[top] - standings->scores[rival] < 2 * EK_EXACT_BOUND;
        ek_bytes_format(words, "No strategy %s all the others. ",
                        tournament->games > 0 ? "was shown to beat" : "beats");
        ek_bytes_format(words,
                        is_level ? "None does better overall than %s, which wins " : "Overall %s does best, and wins ",
                        tournament->names[top]);
        ek_add_percent(words, standings->scores[top]);
        ek_bytes_add_text(words, " against the rest.");
        return;
    }
    for (size_t other = 0; other < standings->count; other++)
        if (other != top && standings->matrix[top][other].value < standings->matrix[top][rival].value) rival = other;
    ek_bytes_format(words, "The strategy %s beats every other: it wins ", tournament->names[top]);
    ek_add_percent(words, standings->matrix[top][rival].value);
    ek_bytes_format(words, " %sagainst %s%s.", standings->count > 2 ? "even " : "",
                    standings->side_count > 2 ? "a table of " : "", tournament->names[rival]);
}

static void add_circle(ek_bytes *words, const ek_tournament *tournament, const ek_circle *circle) {
    ek_bytes_add_text(words, " There is a circle, as in rock, paper, scissors: ");
    for (size_t i = 0; i < circle->length; i++) {
        ek_add_separator(words, i, circle->length);
        ek_bytes_format(words, "%s beats %s", tournament->names[circle->members[i]],
                        tournament->names[circle->members[(i + 1) % circle->length]]);
    }
    ek_bytes_add_byte(words, '.');
}

static void add_mix(ek_bytes *words, const ek_tournament *tournament) {
    const ek_standings *standings = &tournament->standings;
    size_t used = 0, said = 0;
    for (size_t i = 0; i < standings->count; i++) used += standings->mix[i] >= LEAST_SHARE_NAMED;
    if (used < 2) return;
    ek_bytes_add_text(words, " None of them beats a player who picks, for each game, ");
    for (size_t i = 0; i < standings->count; i++) {
        if (standings->mix[i] < LEAST_SHARE_NAMED) continue;
        ek_add_separator(words, said++, used);
        ek_bytes_format(words, "%s ", tournament->names[i]);
        ek_add_percent(words, standings->mix[i]);
    }
    ek_bytes_add_text(words, " of the time.");
}

static void put_summary(ek_arena *arena, ek_value *document, const ek_tournament *tournament) {
    const ek_standings *standings = &tournament->standings;
    ek_bytes words = {0};
    add_leader(&words, tournament);
    if (standings->circle_count > 0) add_circle(&words, tournament, &standings->circles[0]);
    if (standings->side_count == 2) add_mix(&words, tournament);
    ek_bytes_add_text(&words, " Each took every seat, and a game that nobody wins is split evenly");
    if (standings->side_count > 2) {
        ek_bytes_add_text(&words, "; an even share is ");
        ek_add_percent(&words, 1 / (double)standings->side_count);
    }
    ek_bytes_format(&words, ".%s%s", tournament->restrictions,
                    tournament->has_training ? " This holds for the level of play that training reached." : "");
    if (tournament->measure != NULL)
        ek_bytes_format(&words, " Skilled play aims at the mean of %s, but these are shares of the wins.",
                        tournament->measure);
    ek_put_words(arena, document, "summary", &words);
}

static void put_standings(ek_arena *arena, ek_value *document, const ek_tournament *tournament) {
    const ek_standings *standings = &tournament->standings;
    const char *const *names = tournament->names;
    ek_value *matrix = ek_put_object(arena, document, "matrix"), *ranking = ek_put_list(arena, document, "ranking");
    ek_value *scores = ek_put_object(arena, document, "scores");
    for (size_t a = 0; a < standings->count; a++) {
        ek_value *row = ek_put_object(arena, matrix, names[a]);
        for (size_t b = 0; b < standings->count; b++) ek_put_figure(arena, row, names[b], standings->matrix[a][b]);
        ek_put_text(arena, ranking, NULL, names[standings->ranking[a]]);
        ek_put_real(arena, scores, names[a], standings->scores[a]);
    }
    if (standings->dominant == standings->count) ek_put_null(arena, document, "dominant");
    if (standings->dominant < standings->count) ek_put_text(arena, document, "dominant", names[standings->dominant]);
    ek_value *circles = ek_put_list(arena, document, "circles");
    for (const ek_circle *circle = standings->circles; circle < standings->circles + standings->circle_count;
         circle++) {
        ek_value *members = ek_put_list(arena, circles, NULL);
        for (size_t i = 0; i < circle->length; i++) ek_put_text(arena, members, NULL, names[circle->members[i]]);
    }
    if (standings->side_count != 2) return;
    ek_value *mix = ek_put_object(arena, document, "mix");
    for (size_t a = 0; a < standings->count; a++) ek_put_real(arena, mix, names[a], standings->mix[a]);
}

static ek_columns columns_of_cell(const ek_row_table *table, size_t index, ek_arena *arena) {
    static const char *const headings[] = {"strategy", "against", "share", "share.low", "share.high"};
    const ek_tournament *tournament = table->rows;
    ek_columns columns = {ek_arena_alloc(arena, EK_COUNT(headings), sizeof(ek_column)), 0};
    if (columns.items == NULL) return columns;
    for (; columns.count < EK_COUNT(headings); columns.count++)
        columns.items[columns.count] = (ek_column){.name = headings[columns.count], .is_listed = true};
    if (index == table->row_count) return columns;
    size_t a = index / tournament->standings.count, b = index % tournament->standings.count;
    ek_estimate share = tournament->standings.matrix[a][b];
    columns.items[0].cell = (ek_value){.kind = EK_TEXT, .text = tournament->names[a]};
    columns.items[1].cell = (ek_value){.kind = EK_TEXT, .text = tournament->names[b]};
    columns.items[2].cell = (ek_value){.kind = EK_REAL, .real = share.value};
    columns.items[3].cell = (ek_value){.kind = EK_REAL, .real = share.low};
    columns.items[4].cell = (ek_value){.kind = EK_REAL, .real = share.high};
    return columns;
}

void ek_write_tournament(const ek_request *request, const ek_tournament *tournament, const ek_warning *warnings,
                         ek_result *reply) {
    ek_arena *arena = &reply->arena;
    ek_value *document = reply->document = ek_put_object(arena, NULL, NULL);
    size_t count = tournament->standings.count;
    ek_put_text(arena, document, "game", request->game->name);
    put_summary(arena, document, tournament);
    ek_put_copy(arena, document, "rules", tournament->rules);
    ek_put_text(arena, document, "method", ek_scores_method(tournament->games > 0, tournament->has_equilibrium));
    if (tournament->games > 0) {
        ek_put_integer(arena, document, "games", (int64_t)tournament->games);
        ek_put_integer(arena, document, "seed", (int64_t)request->seed);
        ek_put_real(arena, document, "confidence", request->confidence);
    }
    put_standings(arena, document, tournament);
    ek_put_reply_warnings(arena, document, request, warnings);
    reply->table =
        (ek_row_table){.rows = tournament, .row_count = count * count, .key_count = 2, .columns = columns_of_cell};
}
