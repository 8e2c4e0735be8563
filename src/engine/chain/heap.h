/* A binary heap, which gives back the item with the least key first. */
#ifndef NEW21_ENGINE_CHAIN_HEAP_H
#define NEW21_ENGINE_CHAIN_HEAP_H

#include <stddef.h>
#include <stdint.h>

struct heap_item {
    int64_t key;
    uint32_t state, detail; /* The heap only carries these. */
};

/* A zeroed heap is empty. The least item is `items[0]`, and the owner frees `items`. */
struct heap {
    struct heap_item *items;
    size_t count, capacity;
};

void heap_push(struct heap *heap, struct heap_item item);

/* The heap must not be empty. */
struct heap_item heap_pop(struct heap *heap);

#endif
