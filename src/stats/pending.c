#include "base/error.h"
#include "stats/procedures.h"

static bool refuse(GError **error)
{
    g_set_error_literal(error, GPSS_ERROR, GPSS_ERROR_STOP, "Not built yet.");
    return false;
}

bool gpss_procedure_anova(const GpssGrid *results, int32_t replicate_dimension,
                          int32_t interaction_order, double *standard_error, GArray *residuals,
                          GString *journal, GError **error)
{
    return refuse(error);
}
bool gpss_procedure_effects(const GpssGrid *results, const char *contrasts, GString *journal,
                            GError **error)
{
    return refuse(error);
}
bool gpss_procedure_fit_surface(GpssSurfaceFit *fit, int32_t *code, GString *journal,
                                GError **error)
{
    return refuse(error);
}
