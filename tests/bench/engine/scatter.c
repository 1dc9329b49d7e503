#include "scatter.h"

#include "engine/state.h"

#include <time.h>

double scatter_seconds(int32_t count)
{
    g_autoptr(GRand) chance = g_rand_new_with_seed(1);
    clock_t began = clock();
    g_autofree Xact *records = g_new0(Xact, count);
    for (int32_t i = 1; i < count; i++) {
        Xact *before = &records[g_rand_int_range(chance, 0, i)];
        records[i].after = before->after;
        before->after = i;
    }
    int32_t passed = 1;
    for (int32_t i = records[0].after; i; i = records[i].after)
        passed++;
    if (passed != count)
        g_error("the ring has %d of %d records", passed, count);
    return (double)(clock() - began) / CLOCKS_PER_SEC;
}
