#include "quantile.h"

#include "base/stats.h"

#include <math.h>

double quantile(GArray *numbers, double share) {
    stats_sort((double *)numbers->data, numbers->len);
    return numbers->len ? g_array_index(numbers, double, lround(share * (numbers->len - 1))) : 0;
}
