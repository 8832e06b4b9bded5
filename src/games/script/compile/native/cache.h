/* The process's compiled code, by its source. It keeps a few dozen modules that nobody holds, and unloads the rest. A
 * thread of its own runs the C compiler, for one module at a time. Any thread may call these. */
#ifndef EK_SCRIPT_COMPILE_CACHE_H
#define EK_SCRIPT_COMPILE_CACHE_H

#include "base/budget.h"
#include "base/bytes.h"

typedef struct code_module code_module;

enum { CACHE_IDLE_MODULES = 32 };

/* Finds or adds a module, which is not built until that is asked for. It takes over `source`. NULL without memory. */
code_module *cache_acquire(ek_bytes *source);
void cache_release(code_module *module); /* accepts NULL */

/* Adds to the time that Lua has spent for want of this module, and gives the total. */
double cache_add_seconds(code_module *module, double seconds);

void cache_request_build(code_module *module);

/* Until its build has ended either way. False only if the budget ends first. */
bool cache_wait(code_module *module, const ek_budget *budget, ek_error *error);

/* Its entry points, which last while it is held; or NULL, with a `reason` if there never will be any. */
const void *cache_entry_points(code_module *module, const char **reason);

typedef struct {
    size_t modules;
    uint64_t builds; /* that have been started, ever */
} cache_counts;

cache_counts cache_count(void);

#endif
