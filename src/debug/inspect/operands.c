#include "debug/inspect/operands.h"

#include "debug/inspect/naming.h"

#include <math.h>

struct GpssOperands {
    GHashTable *watches; /* GpssExpr -> GpssWatch */
};

GpssOperands *gpss_operands_new(void)
{
    GpssOperands *operands = g_new(GpssOperands, 1);

    operands->watches = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)gpss_watch_free);
    return operands;
}

void gpss_operands_free(GpssOperands *operands)
{
    g_hash_table_unref(operands->watches);
    g_free(operands);
}

int32_t gpss_operands_get(GpssOperands *operands, GpssSim *sim, int32_t block, int index,
                          int64_t xact, int32_t otherwise)
{
    const GpssModel *model = gpss_sim_get_model(sim);
    const GpssStatement *statement = gpss_find_block(model, block);
    const GpssExpr *operand = statement ? statement->operands[index] : NULL;
    if (!operand)
        return otherwise;

    GpssWatch *watch = g_hash_table_lookup(operands->watches, operand);
    if (!watch) {
        g_autofree char *text = gpss_model_dup_text(model, operand->span);

        watch = gpss_watch_new_operand(sim, text, NULL);
        if (!watch)
            return otherwise;
        g_hash_table_insert(operands->watches, (gpointer)operand, watch);
    }

    GpssValue value;
    bool known = gpss_watch_evaluate(watch, sim, xact, &value, NULL);
    return known && fabs(value.number) <= INT32_MAX ? (int32_t)value.number : otherwise;
}
