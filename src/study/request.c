#include "study/request.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

ek_request *ek_request_new(ek_task task) {
    ek_request *request = malloc(sizeof *request);
    if (request == NULL) return NULL;
    *request =
        (ek_request){.task = task, .method = ek_tasks[task]->method, .confidence = 0.95, .tolerance = -1, .top = 5};
    return request;
}

static const char *largest_field(const ek_request *request, bool of_all_work) {
    if (of_all_work && request->axis_count > 0) return "vary";
    if (of_all_work && request->task == EK_TASK_SIMULATE) return request->precision > 0 ? "precision" : "games";
    return strcmp(request->game->name, EK_OWN_SCRIPT) == 0 ? "script" : "rules";
}

void ek_blame_limit(const ek_request *request, ek_error *error) {
    bool of_all_work = error->code == EK_BEYOND_SERVER;
    if (error->field[0] == '\0' && (of_all_work || error->code == EK_BEYOND_LIMIT))
        snprintf(error->field, sizeof error->field, "%s", largest_field(request, of_all_work));
    if (of_all_work && request->task == EK_TASK_SOLVE && request->method == EK_METHOD_EXACT)
        ek_offer_remedies(&(ek_budget){0}, EK_TRY_SIMULATE, error);
}

void ek_request_free(ek_request *request) {
    if (request == NULL) return;
    ek_game_release(request->game);
    ek_arena_free(&request->arena);
    free(request);
}
