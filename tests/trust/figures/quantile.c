#include "quantile.h"

#include <math.h>

static int by_value(gconstpointer a, gconstpointer b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

double quantile(GArray *numbers, double share) {
    g_array_sort(numbers, by_value);
    return numbers->len ? g_array_index(numbers, double, lround(share * (numbers->len - 1))) : 0;
}
