#include "study/request.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

ek_request *ek_request_new(ek_task task) {
    ek_request *request = malloc(sizeof *request);
    if (request == NULL) return NULL;
    *request =
        (ek_request){.task = task, .method = ek_tasks[task]->method, .confidence = 0.95, .tolerance = -1, .top = 5};
    if (ek_tasks[task]->aims_at_fair) request->target.kind = EK_TARGET_FAIR;
    return request;
}

static const char *largest_field(const ek_request *request, bool of_all_work) {
    if (of_all_work && request->axis_count > 0) return "vary";
    if (of_all_work && ek_tasks[request->task]->method == EK_METHOD_SIMULATION)
        return request->precision > 0 ? "precision" : "games";
    return strcmp(request->game->name, EK_OWN_SCRIPT) == 0 ? "script" : "rules";
}

const char *ek_describe_replaced(const ek_replaced_table *table, ek_arena *arena) {
    return ek_arena_format(
        arena,
        "%.80s replaced the whole table %s, which dropped %zu of its entries. To change one entry and "
        "keep the rest, write set.%.80s.",
        table->example, table->rule, table->dropped, table->example);
}

static void mention_replaced_table(const ek_request *request, ek_error *error) {
    if (request->replaced_count == 0 || error->code != EK_BAD_SCRIPT) return;
    ek_arena scratch = {0};
    const char *note = ek_describe_replaced(request->replaced, &scratch);
    size_t length = strlen(error->detail);
    if (strstr(error->detail, note) == NULL)
        ek_error_append(error, "%s The cause may lie in the request: %s",
                        length > 0 && strchr(".?", error->detail[length - 1]) != NULL ? "" : ".", note);
    ek_arena_free(&scratch);
}

void ek_relate_error(const ek_request *request, ek_error *error) {
    mention_replaced_table(request, error);
    bool of_all_work = error->code == EK_BEYOND_SERVER;
    if (error->field[0] == '\0' && (of_all_work || error->code == EK_BEYOND_LIMIT))
        snprintf(error->field, sizeof error->field, "%s", largest_field(request, of_all_work));
    if (of_all_work && ek_request_is_solve(request) && request->method == EK_METHOD_EXACT)
        ek_offer_remedies(&(ek_budget){0}, EK_TRY_SIMULATE, error);
}

void ek_request_free(ek_request *request) {
    if (request == NULL) return;
    ek_game_release(request->game);
    ek_arena_free(&request->arena);
    free(request);
}
