/* Changes JSON as a tree, for libFuzzer: most changes to its bytes would get no further than cJSON. */
#include "../json.h"

#include <string.h>

gsize LLVMFuzzerMutate(guint8 *data, gsize size, gsize room);

typedef struct {
    cJSON *parent, *item;
} Node;

static void gather(GArray *nodes, cJSON *parent) {
    for (cJSON *item = parent->child; item; item = item->next) {
        g_array_append_val(nodes, ((Node){parent, item}));
        gather(nodes, item);
    }
}

static guint pick(GRand *random, gsize count) { return (guint)g_rand_int_range(random, 0, (gint32)count); }

static cJSON *changed(GRand *random, const cJSON *item) {
    static const char *const odd[] = {"null",
                                      "true",
                                      "[]",
                                      "{}",
                                      "\"\"",
                                      "[1]",
                                      "0",
                                      "-1",
                                      "0.5",
                                      "1e-14",
                                      "1e-300",
                                      "1e300",
                                      "-1e300",
                                      "3e9",
                                      "\"1e999\"",
                                      "\"nan\"",
                                      "\"\\u001b`<script>\\\"\\\\\\n\xff\""};
    if (pick(random, 2))
        return cJSON_Parse(odd[pick(random, G_N_ELEMENTS(odd))]);
    if (cJSON_IsNumber(item))
        return cJSON_CreateNumber(item->valuedouble * g_rand_double_range(random, 0, 4));
    char text[256] = "";
    g_strlcpy(text, cJSON_IsString(item) ? item->valuestring : "x", sizeof text);
    text[LLVMFuzzerMutate((guint8 *)text, MAX(strlen(text), 1), sizeof text - 1)] = '\0';
    return cJSON_CreateString(text);
}

/* Deletes a node, repeats it, changes it, or gives it another's value or another as a neighbour. */
static void mutate_tree(GRand *random, cJSON *root) {
    g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(Node));
    gather(nodes, root);
    Node node = g_array_index(nodes, Node, pick(random, nodes->len));
    const cJSON *other = g_array_index(nodes, Node, pick(random, nodes->len)).item;
    guint way = pick(random, 8);
    cJSON *fresh = way == 0   ? NULL
                   : way == 1 ? cJSON_Duplicate(node.item, TRUE)
                   : way <= 3 ? cJSON_Duplicate(other, TRUE)
                              : changed(random, node.item);
    const char *name = way == 2 && other->string ? other->string : node.item->string;
    if (cJSON_IsObject(node.parent))
        cJSON_AddItemToObject(node.parent, name, fresh);
    else
        cJSON_AddItemToArray(node.parent, fresh);
    if (way != 1 && way != 2)
        cJSON_Delete(cJSON_DetachItemViaPointer(node.parent, node.item));
}

gsize LLVMFuzzerCustomMutator(guint8 *data, gsize size, gsize room, guint seed) {
    g_autoptr(cJSON) root = seed % 8 ? cJSON_ParseWithLength((const char *)data, size) : NULL;
    if (!root || !root->child)
        return LLVMFuzzerMutate(data, size, room);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    mutate_tree(random, root);
    g_autofree char *text = cJSON_PrintUnformatted(root);
    size = MIN(strlen(text), room);
    memcpy(data, text, size);
    return size;
}
