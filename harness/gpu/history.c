#include "gpu/history.h"

#include <stdlib.h>

typedef struct {
    guint64 value;
    gint64 balance; /* steps that leave it, less steps that arrive */
    gsize group;
} Node;

static int by_value(const void *a, const void *b) {
    guint64 x = ((const Node *)a)->value, y = ((const Node *)b)->value;
    return (x > y) - (x < y);
}

static gsize group_of(Node *nodes, gsize count, guint64 value) {
    const Node *found = bsearch(&(Node){.value = value}, nodes, count, sizeof *nodes, by_value);
    gsize at = (gsize)(found - nodes);
    while (nodes[at].group != at)
        at = nodes[at].group = nodes[nodes[at].group].group;
    return at;
}

/* Values are nodes and steps are edges. A serial order is a path from `initial` to `final` over every edge,
 * and Euler showed that one exists if the graph is connected and is balanced once `final` leads to `initial`.
 */
bool history_is_serial(const Step *steps, gsize count, guint64 initial, guint64 final) {
    g_autofree Node *nodes = g_new(Node, 2 * count + 2);
    for (gsize i = 0; i <= count; i++) {
        nodes[2 * i] = (Node){i < count ? steps[i].before : final, 1, 0};
        nodes[2 * i + 1] = (Node){i < count ? steps[i].after : initial, -1, 0};
    }
    qsort(nodes, 2 * count + 2, sizeof *nodes, by_value);
    gsize distinct = 0;
    for (gsize i = 0; i < 2 * count + 2; i++) {
        if (distinct > 0 && nodes[distinct - 1].value == nodes[i].value) {
            nodes[distinct - 1].balance += nodes[i].balance;
        } else {
            nodes[distinct] = nodes[i];
            nodes[distinct].group = distinct;
            distinct++;
        }
    }
    for (gsize i = 0; i < distinct; i++)
        if (nodes[i].balance != 0)
            return false;
    gsize groups = distinct;
    for (gsize i = 0; i < count; i++) {
        gsize a = group_of(nodes, distinct, steps[i].before), b = group_of(nodes, distinct, steps[i].after);
        nodes[a].group = b;
        groups -= a != b;
    }
    return groups == 1;
}
