/* A circular list of links that live inside their owners. */
#ifndef NEW21_BASE_LIST_H
#define NEW21_BASE_LIST_H

#include <stdbool.h>
#include <stddef.h>

/* The struct of which `pointer` is this member. */
#define OWNER_OF(pointer, type, member) ((type *)((char *)(pointer)-offsetof(type, member)))

/* A list is a link of its own. As the first member of a struct, a link can be cast to it. */
struct link {
    struct link *previous, *next;
};

static inline void list_init(struct link *list)
{
    list->previous = list->next = list;
}

static inline bool list_is_empty(const struct link *list)
{
    return list->next == list;
}

static inline void list_append(struct link *list, struct link *link)
{
    *link = (struct link){list->previous, list};
    list->previous->next = link;
    list->previous = link;
}

static inline void list_remove(struct link *link)
{
    link->previous->next = link->next;
    link->next->previous = link->previous;
}

#endif
