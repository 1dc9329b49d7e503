#include "report/measure.h"

#include "base/i18n.h"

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

GpssSheet *gpss_measure_sheet_new(void)
{
    GpssSheet *sheet = gpss_sheet_new(_("Your measures"));
    gpss_sheet_add_column(sheet, "name", _("Measure"), NULL);
    gpss_sheet_add_column(sheet, "expression", _("Expression"), NULL);
    gpss_sheet_add_column(sheet, "value", _("Value"), NULL);
    return sheet;
}

/* A small probability needs more places than the report's own figures to say anything. */
static int choose_decimals(double value, const GpssModel *model)
{
    if (value == floor(value))
        return 0;
    return fabs(value) < 0.1 ? 6 : model->settings.decimals;
}

void gpss_measure_sheet_add(GpssSheet *sheet, const GpssUserMeasure *measure,
                            const GpssWatchValue *reading, const GpssModel *model)
{
    gpss_sheet_add_text(sheet, measure->name);
    gpss_sheet_add_text(sheet, measure->expression);
    if (!reading)
        gpss_sheet_add_empty(sheet);
    else if (reading->error)
        gpss_sheet_add_text(sheet, reading->error);
    else if (!g_ascii_isdigit(reading->text[*reading->text == '-']))
        gpss_sheet_add_text(sheet, reading->text);
    else
        gpss_sheet_add_number(sheet, reading->number, choose_decimals(reading->number, model));
}

GpssSheet *gpss_user_measures_evaluate(const GArray *measures, GpssSim *sim)
{
    GpssSheet *sheet = gpss_measure_sheet_new();
    for (guint i = 0; i < measures->len; i++) {
        const GpssUserMeasure *measure = &g_array_index(measures, GpssUserMeasure, i);
        g_autoptr(GpssWatchValue) reading = gpss_watch_value_take(sim, measure->expression, 0);
        gpss_measure_sheet_add(sheet, measure, reading, gpss_sim_get_model(sim));
    }
    return sheet;
}
