#include "engine/random/alias.h"

/* Many tables give the right distribution; only this order of filling gives GPSS World's draws. */
void alias_build(AliasColumn *columns, const int32_t *weights, int32_t count)
{
    g_autofree int32_t *small = g_new(int32_t, count);
    g_autofree int32_t *large = g_new(int32_t, count);
    int32_t n_small = 0, n_large = 0;
    for (int32_t i = 0; i < count; i++) {
        columns[i] = (AliasColumn){(int64_t)count * weights[i], i};
        if (columns[i].cut < RANDOM_GRAIN)
            small[n_small++] = i;
        else
            large[n_large++] = i;
    }

    for (int32_t s = 0, l = 0; s < n_small && l < n_large;) {
        AliasColumn *filled = &columns[small[s]], *donor = &columns[large[l]];
        filled->alias = large[l];
        donor->cut -= RANDOM_GRAIN - filled->cut;
        if (donor->cut < RANDOM_GRAIN)
            small[s] = large[l++];
        else
            s++;
    }
}
