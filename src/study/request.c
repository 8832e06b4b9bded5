#include "study/request.h"

#include <stdlib.h>

const char *const ek_task_names[EK_TASK_COUNT] = {"simulate", "solve",    "sweep",  "tune",
                                                  "replay",   "symmetry", "profile"};

ek_request *ek_request_new(ek_task task) {
    ek_request *request = malloc(sizeof *request);
    if (request == NULL) return NULL;
    ek_method method = task == EK_TASK_SIMULATE ? EK_METHOD_SIMULATION
                       : task == EK_TASK_SOLVE  ? EK_METHOD_EXACT
                                                : EK_METHOD_AUTO;
    *request = (ek_request){.task = task, .method = method, .confidence = 0.95, .tolerance = -1, .top = 5};
    return request;
}

void ek_request_free(ek_request *request) {
    if (request == NULL) return;
    ek_game_release(request->game);
    ek_arena_free(&request->arena);
    free(request);
}
