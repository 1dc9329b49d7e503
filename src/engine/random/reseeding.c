#include "engine/random/reseeding.h"

#include "base/i18n.h"
#include "lang/streams.h"

GpssReseeding gpss_reseeding_for_pair(int32_t a, int32_t b)
{
    if (MIN(a, b) > GPSS_RMULT_STREAMS)
        return GPSS_RESEEDING_HIGH;
    return MIN(a, b) == 1 && MAX(a, b) > GPSS_RMULT_STREAMS ? GPSS_RESEEDING_FIRST
                                                            : GPSS_RESEEDING_LOW;
}

int32_t gpss_reseeding_get_seed(GpssReseeding reseeding, int32_t stream)
{
    GpssReseeding group = stream == 1                    ? GPSS_RESEEDING_FIRST
                          : stream <= GPSS_RMULT_STREAMS ? GPSS_RESEEDING_LOW
                                                         : GPSS_RESEEDING_HIGH;
    return reseeding & group ? gpss_seeds_get_unrelated(stream) : stream;
}

/* All seven are given, since an empty operand would take a system number from the model's names. */
char *gpss_reseeding_dup_operands(GpssReseeding reseeding)
{
    if (!reseeding || reseeding & GPSS_RESEEDING_HIGH)
        return NULL;
    GString *operands = g_string_new(NULL);
    for (int32_t stream = 1; stream <= GPSS_RMULT_STREAMS; stream++)
        g_string_append_printf(operands, "%s%d", stream > 1 ? "," : "",
                               gpss_reseeding_get_seed(reseeding, stream));
    return g_string_free(operands, FALSE);
}

char *gpss_reseeding_dup_advice(GpssReseeding reseeding)
{
    g_autofree char *operands = gpss_reseeding_dup_operands(reseeding);
    if (operands)
        return g_strdup_printf(
            _("GPSS World uses the same seeds if the model begins with RMULT %s."), operands);
    if (reseeding)
        return g_strdup(_("RMULT cannot seed streams above 7. For the same digits in GPSS World, "
                          "use streams 1 to 7 and seed them with RMULT."));
    return NULL;
}
