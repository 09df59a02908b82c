#include "kinds/atomic/history.h"

#include "warpmark/abi.h"

typedef struct Node {
    gint64 balance;     /* steps that leave it, less steps that arrive */
    struct Node *group; /* leads to one node for all that are connected */
} Node;

typedef struct {
    GHashTable *by_value;
    Node *nodes;
    gsize count;
} Graph;

G_STATIC_ASSERT(sizeof(gpointer) == sizeof(guint64));

/* GLib hashes the low half of a key, and that of a whole double is zero. Scrambling keeps keys distinct. */
static Node *node_of(Graph *graph, guint64 value) {
    gpointer key = GSIZE_TO_POINTER(wm_scramble(value));
    Node *node = g_hash_table_lookup(graph->by_value, key);
    if (!node) {
        node = &graph->nodes[graph->count++];
        *node = (Node){0, node};
        g_hash_table_insert(graph->by_value, key, node);
    }
    return node;
}

static Node *group_of(Node *node) {
    while (node->group != node)
        node = node->group = node->group->group;
    return node;
}

/* Values are nodes and steps are edges. A serial order is a path from `initial` to `final` over every edge,
 * and Euler showed that one exists if the graph is connected and is balanced once `final` leads to `initial`.
 */
bool history_is_serial(const Step *steps, gsize count, guint64 initial, guint64 final) {
    g_autoptr(GHashTable) by_value = g_hash_table_new(NULL, NULL);
    g_autofree Node *nodes = g_new(Node, 2 * count + 2);
    Graph graph = {by_value, nodes, 0};
    node_of(&graph, final)->balance++;
    node_of(&graph, initial)->balance--;
    for (const Step *step = steps; step < steps + count; step++) {
        Node *from = node_of(&graph, step->before), *to = node_of(&graph, step->after);
        from->balance++;
        to->balance--;
        Node *joined = group_of(to);
        group_of(from)->group = joined;
    }
    for (Node *node = nodes; node < nodes + graph.count; node++)
        if (node->balance != 0 || group_of(node) != group_of(nodes))
            return false;
    return true;
}
