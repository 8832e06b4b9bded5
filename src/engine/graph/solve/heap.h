/* A binary heap of numbers, lowest first. */
#ifndef EK_GRAPH_HEAP_H
#define EK_GRAPH_HEAP_H

#include "engine/graph/work.h"

/* All zeros is empty. */
typedef struct {
    uint64_t *numbers;
    uint32_t count;
} ek_heap;

static inline bool ek_heap_push(ek_work *work, ek_heap *heap, uint64_t number) {
    if (!EK_RESERVE(work, heap->numbers, heap->count + 1)) return false;
    uint32_t place = heap->count++;
    for (; place > 0 && heap->numbers[(place - 1) / 2] > number; place = (place - 1) / 2)
        heap->numbers[place] = heap->numbers[(place - 1) / 2];
    heap->numbers[place] = number;
    return true;
}

/* It must not be empty. */
static inline uint64_t ek_heap_pop(ek_heap *heap) {
    uint64_t *numbers = heap->numbers, lowest = numbers[0], last = numbers[--heap->count];
    uint32_t place = 0;
    for (uint32_t child = 1; child < heap->count; place = child, child = 2 * child + 1) {
        child += child + 1 < heap->count && numbers[child + 1] < numbers[child];
        if (numbers[child] >= last) break;
        numbers[place] = numbers[child];
    }
    numbers[place] = last;
    return lowest;
}

#endif
