#include "study/tasks/tune/optimiser/space.h"

#include <math.h>

double ek_coordinate(const ek_variable *variable, int32_t level) {
    double pivot = variable->pivot, along = pivot > 0 ? 2 * (sqrt(pivot * fmax(0, pivot + level)) - pivot) : level;
    return along / variable->stride;
}

int32_t ek_clamp_level(const ek_variable *variable, double level) {
    return (int32_t)fmax(variable->low, fmin(variable->high, round(level)));
}

size_t ek_rival(const ek_space *space, const int32_t *levels, size_t variable) {
    unsigned group = space->variables[variable].group;
    for (size_t i = 0; group != 0 && i < space->variable_count; i++)
        if (space->variables[i].group == group && levels[i] != 0) return i;
    return variable;
}
