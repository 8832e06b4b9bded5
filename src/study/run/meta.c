#include "study/run/meta.h"

#include <string.h>

#include "base/version.h"

void ek_add_work_facts(ek_work_facts *facts, const ek_trial *trial) {
    facts->nodes += trial->facts.nodes;
    if (trial->facts.kernel != NULL) facts->kernel = trial->facts.kernel;
    if (trial->setup->game->compilation == NULL) return;
    ek_compilation compilation = trial->setup->game->compilation(trial->setup);
    compilation.compiled |= facts->compilation.compiled;
    facts->can_compile = true;
    facts->compilation.compiled = compilation.compiled;
    if (compilation.reason != NULL) facts->compilation = compilation;
}

static void put_compilation(ek_arena *arena, ek_value *meta, const ek_compilation *compilation) {
    ek_put_boolean(arena, meta, "compiled", compilation->compiled);
    if (compilation->reason == NULL) return;
    ek_value *why = ek_put_object(arena, meta, "not_compiled");
    if (compilation->line > 0) ek_put_integer(arena, why, "line", compilation->line);
    ek_put_text(arena, why, "reason", compilation->reason);
}

void ek_put_meta(ek_result *reply, const ek_request *request, const ek_work_facts *facts, double seconds) {
    ek_arena *arena = &reply->arena;
    ek_value *meta = ek_put_object(arena, reply->document, "meta");
    ek_put_text(arena, meta, "version", EK_VERSION);
    ek_put_real(arena, meta, "elapsed_ms", round(seconds * 1e6) / 1e3);
    if (facts->kernel != NULL) {
        bool ran_compiled = facts->compilation.compiled && strcmp(facts->kernel, EK_LIVE_KERNEL) == 0;
        ek_put_text(arena, meta, "kernel", ran_compiled ? "compiled" : facts->kernel);
    }
    if (facts->can_compile) put_compilation(arena, meta, &facts->compilation);
    if (facts->nodes > 0) ek_put_integer(arena, meta, "nodes", (int64_t)facts->nodes);
    if (ek_first(request->unused) != NULL) ek_put_copy(arena, meta, "unused", request->unused);
}
