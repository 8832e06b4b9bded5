#include "engine/tally/counters.h"

#include <stdlib.h>

static ek_counter *used_counter(const ek_counters *counters, size_t name) {
    uint32_t place = counters->places[name];
    return place < counters->used_count && counters->used[place].name == name ? &counters->used[place] : NULL;
}

ek_count_result ek_counters_add_to(ek_counters *counters, size_t number, int64_t amount) {
    ek_counter *counter = used_counter(counters, number);
    int64_t before = counter != NULL ? counter->total : 0;
    if (amount > EK_MAX_MEASURE_VALUE - before || amount < -EK_MAX_MEASURE_VALUE - before) return EK_COUNT_OVERFLOWS;
    if (counter == NULL) {
        counters->places[number] = (uint32_t)counters->used_count;
        counter = &counters->used[counters->used_count++];
    }
    *counter = (ek_counter){(uint32_t)number, before + amount};
    return EK_COUNTED;
}

static bool add_name(ek_counters *counters, const ek_symbol *name) {
    if (counters->used == NULL) counters->used = malloc(EK_MAX_COUNTERS * sizeof *counters->used);
    if (counters->places == NULL) counters->places = calloc(EK_MAX_COUNTERS, sizeof *counters->places);
    return counters->used != NULL && counters->places != NULL && ek_names_add(&counters->names, name);
}

ek_count_result ek_counters_add(ek_counters *counters, const ek_symbol *name, int64_t amount) {
    size_t number = ek_names_find(&counters->names, name);
    if (number == EK_NO_NAME) {
        number = counters->names.count;
        if (number == EK_MAX_COUNTERS) return EK_COUNT_TOO_MANY;
        if (!add_name(counters, name)) {
            counters->out_of_memory = true;
            return EK_COUNTED;
        }
    }
    return ek_counters_add_to(counters, number, amount);
}

const ek_counter *ek_counters_find(const ek_counters *counters, const char *name) {
    if (counters->used_count == 0) return NULL;
    ek_symbol symbol = ek_symbol_of(name);
    size_t number = ek_names_find(&counters->names, &symbol);
    return number != EK_NO_NAME ? used_counter(counters, number) : NULL;
}

int64_t ek_counters_value(const ek_counters *counters, const char *name) {
    const ek_counter *counter = ek_counters_find(counters, name);
    return counter != NULL ? counter->total : 0;
}

void ek_counters_free(ek_counters *counters) {
    ek_names_free(&counters->names);
    free(counters->used);
    free(counters->places);
    *counters = (ek_counters){0};
}
