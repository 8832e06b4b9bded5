#include "games/script/compile/native/cache.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "games/script/compile/native/cc.h"

enum { MOST_IDLE_SOURCE = 16 << 20, WAIT_NANOSECONDS = 2000000 };

struct code_module {
    code_module *next; /* less recently acquired */
    ek_bytes source;
    size_t holders;
    double seconds;
    enum { UNASKED, QUEUED, BUILDING, DONE } stage;
    native_library library;
    const char *reason;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static code_module *modules;
static bool has_builder;
static uint64_t builds;

/* Under the lock. Gives those that are to be freed. */
static code_module *unlink_surplus(void) {
    code_module *surplus = NULL;
    size_t idle = 0, bytes = 0;
    for (code_module **link = &modules; *link != NULL;) {
        code_module *module = *link;
        if (module->holders == 0) idle++, bytes += module->source.capacity;
        if (module->holders > 0 || (idle <= CACHE_IDLE_MODULES && bytes <= MOST_IDLE_SOURCE)) {
            link = &module->next;
            continue;
        }
        *link = module->next;
        module->next = surplus;
        surplus = module;
    }
    return surplus;
}

void cache_release(code_module *module) {
    if (module == NULL) return;
    pthread_mutex_lock(&lock);
    module->holders--;
    code_module *surplus = unlink_surplus();
    pthread_mutex_unlock(&lock);
    for (code_module *next = NULL; surplus != NULL; surplus = next) {
        next = surplus->next;
        cc_unload(&surplus->library);
        ek_bytes_free(&surplus->source);
        free(surplus);
    }
}

/* Under the lock. */
static code_module *unlink_same(const ek_bytes *source) {
    for (code_module **link = &modules; *link != NULL; link = &(*link)->next) {
        code_module *module = *link;
        if (module->source.size != source->size || memcmp(module->source.data, source->data, source->size) != 0)
            continue;
        *link = module->next;
        return module;
    }
    return NULL;
}

code_module *cache_acquire(ek_bytes *source) {
    pthread_mutex_lock(&lock);
    code_module *module = unlink_same(source);
    if (module == NULL && (module = malloc(sizeof *module)) != NULL) {
        *module = (code_module){.source = *source, .library.file = -1};
        *source = (ek_bytes){0};
    }
    if (module != NULL) {
        module->holders++;
        module->next = modules;
        modules = module;
    }
    pthread_mutex_unlock(&lock);
    ek_bytes_free(source);
    return module;
}

double cache_add_seconds(code_module *module, double seconds) {
    pthread_mutex_lock(&lock);
    double total = module->seconds += seconds;
    pthread_mutex_unlock(&lock);
    return total;
}

/* Holds the one that has cost Lua the most time. Those that nobody is playing any more wait to be asked for again. */
static code_module *take_next_to_build(void) {
    pthread_mutex_lock(&lock);
    code_module *next = NULL;
    for (code_module *module = modules; module != NULL; module = module->next) {
        if (module->stage == QUEUED && module->holders == 0) module->stage = UNASKED;
        if (module->stage == QUEUED && (next == NULL || module->seconds > next->seconds)) next = module;
    }
    has_builder = next != NULL;
    if (next != NULL) {
        next->stage = BUILDING;
        next->holders++;
        builds++;
    }
    pthread_mutex_unlock(&lock);
    return next;
}

static void *build_queued(void *unused) {
    for (code_module *module = NULL; (module = take_next_to_build()) != NULL; cache_release(module)) {
        native_library library;
        const char *reason = cc_build(&module->source, &library);
        pthread_mutex_lock(&lock);
        module->library = library;
        module->reason = reason;
        module->stage = DONE;
        pthread_mutex_unlock(&lock);
    }
    return unused;
}

/* The thread takes no signals, which are for the program's own threads. */
static bool start_builder(void) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t thread;
    bool started = pthread_create(&thread, NULL, build_queued, NULL) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (started) pthread_detach(thread);
    return started;
}

void cache_request_build(code_module *module) {
    pthread_mutex_lock(&lock);
    if (module->stage == UNASKED) {
        has_builder = has_builder || start_builder();
        module->stage = has_builder ? QUEUED : DONE;
        module->reason = has_builder ? NULL : "the C compiler could not be started";
    }
    pthread_mutex_unlock(&lock);
}

const void *cache_entry_points(code_module *module, const char **reason) {
    pthread_mutex_lock(&lock);
    const void *entry_points = module->library.entry_points;
    *reason = module->reason;
    pthread_mutex_unlock(&lock);
    return entry_points;
}

bool cache_wait(code_module *module, const ek_budget *budget, ek_error *error) {
    const char *reason = NULL;
    while (cache_entry_points(module, &reason) == NULL && reason == NULL) {
        if (!ek_budget_check(budget, error)) return false;
        nanosleep(&(struct timespec){.tv_nsec = WAIT_NANOSECONDS}, NULL);
    }
    return true;
}

cache_counts cache_count(void) {
    pthread_mutex_lock(&lock);
    cache_counts counts = {.builds = builds};
    for (const code_module *module = modules; module != NULL; module = module->next) counts.modules++;
    pthread_mutex_unlock(&lock);
    return counts;
}
