#include "data/observed.h"

#include "base/error.h"
#include "base/i18n.h"

GpssChartData *gpss_chart_data_read_observed(const GpssChartSpec *spec, const GPtrArray *uses,
                                             GpssFiles *files, GCancellable *cancellable,
                                             GError **error)
{
    const GpssDataUse *use = gpss_data_uses_find(uses, spec->observed);
    if (!use || use->is_timestamps)
        return gpss_refuse(
            error,
            _("The project no longer has the values “%s”. Open their file in the Data "
              "panel, or choose others."),
            spec->observed);
    g_autoptr(GpssDataColumn) column = gpss_data_use_read(use, files, cancellable, error);
    return column ? gpss_chart_data_new_observed(use->name, column->values) : NULL;
}
