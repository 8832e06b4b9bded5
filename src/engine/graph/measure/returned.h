/* The figures of the measures that a game returns when it ends. Their distributions are read off the endings. */
#ifndef EK_GRAPH_RETURNED_H
#define EK_GRAPH_RETURNED_H

#include "engine/graph/measure/partition.h"

/* Appends to `figures` those measures that some game of the group has. */
bool ek_measure_returned(const ek_measuring *measuring, const ek_ending_group *group, ek_figures *figures);

/* The ending's value of one of them, or EK_NO_VALUE. The objective is 0 where it is missing. */
int64_t ek_returned_value(const ek_measuring *measuring, uint32_t ending, size_t measure);

#endif
