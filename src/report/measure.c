#include "report/measure.h"

#include "base/i18n.h"
#include "engine/watch.h"

#include <math.h>
#include <string.h>

static void clear_measure(gpointer data)
{
    GpssUserMeasure *measure = data;
    g_free(measure->name);
    g_free(measure->expression);
}

GArray *gpss_user_measures_new(void)
{
    GArray *measures = g_array_new(FALSE, FALSE, sizeof(GpssUserMeasure));
    g_array_set_clear_func(measures, clear_measure);
    return measures;
}

GArray *gpss_user_measures_copy(const GArray *measures)
{
    GArray *copy = gpss_user_measures_new();
    for (guint i = 0; i < measures->len; i++) {
        const GpssUserMeasure *measure = &g_array_index(measures, GpssUserMeasure, i);
        gpss_user_measures_put(copy, -1, measure->name, measure->expression);
    }
    return copy;
}

void gpss_user_measures_put(GArray *measures, int index, const char *name, const char *expression)
{
    GpssUserMeasure measure = {g_strdup(name), g_strdup(expression)};
    if (index >= 0)
        g_array_remove_index(measures, (guint)index);
    g_array_insert_val(measures, index >= 0 ? (guint)index : measures->len, measure);
}

int gpss_user_measures_find(const GArray *measures, const char *name)
{
    for (guint i = 0; i < measures->len; i++)
        if (strcmp(g_array_index(measures, GpssUserMeasure, i).name, name) == 0)
            return (int)i;
    return -1;
}

/* A small probability needs more places than the report's own figures to say anything. */
static int choose_decimals(const GpssValue *value, int decimals)
{
    if (value->kind == GPSS_VALUE_INTEGER)
        return 0;
    return value->number != 0 && fabs(value->number) < 0.1 ? 6 : decimals;
}

static void add_value(GpssSheet *sheet, const char *expression, GpssSim *sim)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GpssWatch) watch = gpss_watch_new(sim, expression, &error);
    GpssValue value;
    if (!watch || !gpss_watch_evaluate(watch, sim, 0, &value, &error))
        gpss_sheet_add_text(sheet, error->message);
    else if (value.kind == GPSS_VALUE_INTEGER || value.kind == GPSS_VALUE_REAL)
        gpss_sheet_add_number(sheet, value.number,
                              choose_decimals(&value, gpss_sim_get_model(sim)->settings.decimals));
    else
        gpss_sheet_add_text(sheet, value.kind == GPSS_VALUE_STRING ? value.text : "UNSPECIFIED");
}

GpssSheet *gpss_user_measures_evaluate(const GArray *measures, GpssSim *sim)
{
    GpssSheet *sheet = gpss_sheet_new(_("Your measures"));
    gpss_sheet_add_column(sheet, "name", _("Measure"), NULL);
    gpss_sheet_add_column(sheet, "expression", _("Expression"), NULL);
    gpss_sheet_add_column(sheet, "value", _("Value"), NULL);
    for (guint i = 0; i < measures->len; i++) {
        const GpssUserMeasure *measure = &g_array_index(measures, GpssUserMeasure, i);
        gpss_sheet_add_text(sheet, measure->name);
        gpss_sheet_add_text(sheet, measure->expression);
        add_value(sheet, measure->expression, sim);
    }
    return sheet;
}
