#include "report/measure.h"

#include "base/i18n.h"
#include "base/lists.h"
#include "lang/outcomes.h"
#include "lang/shifts.h"

#include <math.h>
#include <string.h>

static void clear_measure(gpointer data)
{
    GpssUserMeasure *measure = data;
    g_free(measure->name);
    g_free(measure->expression);
    g_free(measure->expected);
}

GArray *gpss_user_measures_new(void)
{
    return gpss_array_new(sizeof(GpssUserMeasure), clear_measure);
}

GArray *gpss_user_measures_copy(const GArray *measures)
{
    GArray *copy = gpss_user_measures_new();
    for (guint i = 0; i < measures->len; i++) {
        const GpssUserMeasure *measure = &g_array_index(measures, GpssUserMeasure, i);
        gpss_user_measures_put(copy, -1, measure->name, measure->expression)->expected =
            g_strdup(measure->expected);
    }
    return copy;
}

GpssUserMeasure *gpss_user_measures_put(GArray *measures, int index, const char *name,
                                        const char *expression)
{
    GpssUserMeasure measure = {g_strdup(name), g_strdup(expression)};
    if (index >= 0)
        g_array_remove_index(measures, (guint)index);
    guint place = index >= 0 ? (guint)index : measures->len;
    g_array_insert_val(measures, place, measure);
    return &g_array_index(measures, GpssUserMeasure, place);
}

bool gpss_user_measures_have_expected(const GArray *measures)
{
    for (guint i = 0; i < measures->len; i++)
        if (g_array_index(measures, GpssUserMeasure, i).expected)
            return true;
    return false;
}

int gpss_user_measures_find(const GArray *measures, const char *name)
{
    for (guint i = 0; i < measures->len; i++)
        if (strcmp(g_array_index(measures, GpssUserMeasure, i).name, name) == 0)
            return (int)i;
    return -1;
}

/* A small probability needs more places than the report's own figures to say anything. */
static int choose_decimals(double value, const GpssModel *model)
{
    if (value == floor(value))
        return 0;
    return fabs(value) < 0.1 ? 6 : model->settings.decimals;
}

/* Returns the number, or NAN. */
static double add_value(GpssSheet *sheet, const GpssWatchValue *reading, const GpssModel *model)
{
    if (reading && !reading->error && g_ascii_isdigit(reading->text[*reading->text == '-'])) {
        gpss_sheet_add_number(sheet, reading->number, choose_decimals(reading->number, model));
        return reading->number;
    }
    gpss_sheet_add_text(sheet, !reading ? NULL : reading->error ? reading->error : reading->text);
    return NAN;
}

char *gpss_measure_value_to_prose(const GpssWatchValue *reading, const GpssModel *model)
{
    g_autoptr(GpssSheet) sheet = gpss_sheet_new("");
    gpss_sheet_add_column(sheet, "value", "", NULL);
    add_value(sheet, reading, model);
    return gpss_cell_to_prose(gpss_sheet_get_cell(sheet, 0, 0));
}

static GpssSheet *begin_sheet(const char *title)
{
    GpssSheet *sheet = gpss_sheet_new(title);
    gpss_sheet_add_column(sheet, "name", _("Measure"), NULL);
    gpss_sheet_add_column(sheet, "expression", _("Expression"), NULL);
    gpss_sheet_add_column(sheet, "value", _("Value"), NULL);
    return sheet;
}

GpssSheet *gpss_measure_sheet_new(const GArray *measures, const GpssModel *model,
                                  GpssMeasureReader read, gpointer data)
{
    GpssSheet *sheet = begin_sheet(_("Your measures"));
    bool compares = gpss_user_measures_have_expected(measures);
    if (compares) {
        gpss_sheet_add_column(sheet, "expected", C_("value", "Expected"), NULL);
        gpss_sheet_add_column(sheet, "difference", C_("from the expected value", "Difference, %"),
                              NULL);
    }
    for (guint i = 0; i < measures->len; i++) {
        const GpssUserMeasure *measure = &g_array_index(measures, GpssUserMeasure, i);
        gpss_sheet_add_text(sheet, measure->name);
        gpss_sheet_add_text(sheet, measure->expression);
        double value = add_value(sheet, read ? read(data, measure->expression) : NULL, model);
        if (!compares)
            continue;
        double expected = add_value(
            sheet, read && measure->expected ? read(data, measure->expected) : NULL, model);
        gpss_sheet_add_number(sheet,
                              value == expected ? 0 : 100 * (value - expected) / fabs(expected), 1);
    }
    return sheet;
}

typedef struct {
    GpssSim *sim;
    GpssWatchValue *last;
} Evaluation;

static const GpssWatchValue *evaluate_cb(gpointer data, const char *expression)
{
    Evaluation *evaluation = data;
    g_clear_pointer(&evaluation->last, gpss_watch_value_free);
    return evaluation->last = gpss_watch_value_take(evaluation->sim, expression, 0);
}

GpssSheet *gpss_user_measures_evaluate(const GArray *measures, GpssSim *sim)
{
    Evaluation evaluation = {sim};
    GpssSheet *sheet =
        gpss_measure_sheet_new(measures, gpss_sim_get_model(sim), evaluate_cb, &evaluation);
    g_clear_pointer(&evaluation.last, gpss_watch_value_free);
    return sheet;
}

double gpss_outcome_evaluate(const GpssOutcome *outcome, const GpssSnapshot *snapshot)
{
    int64_t count = 0;
    for (guint i = 0; i < outcome->terms->len; i++) {
        const GpssCountTerm *term = &g_array_index(outcome->terms, GpssCountTerm, i);
        const GpssBlockInfo *block = &snapshot->blocks[term->block - 1];
        count +=
            (term->is_subtracted ? -1 : 1) * (term->is_current ? block->current : block->entries);
    }
    double whole = outcome->whole ? (double)snapshot->blocks[outcome->whole - 1].entries
                                  : snapshot->clock - snapshot->start_time;
    return whole > 0 ? (double)count / whole : NAN;
}

GpssSheet *gpss_outcome_sheet_new(const GpssSnapshot *snapshot)
{
    GpssSheet *sheet = begin_sheet(_("Losses and throughput"));
    g_autoptr(GArray) outcomes = gpss_model_list_outcomes(snapshot->model);
    for (guint i = 0; i < outcomes->len; i++) {
        const GpssOutcome *outcome = &g_array_index(outcomes, GpssOutcome, i);
        double value = gpss_outcome_evaluate(outcome, snapshot);
        gpss_sheet_add_text(sheet, outcome->title);
        gpss_sheet_add_text(sheet, outcome->formula);
        gpss_sheet_add_number(sheet, value, choose_decimals(value, snapshot->model));
    }
    return sheet;
}

GpssUserMeasure gpss_duty_measure_new(const char *server)
{
    /* Translators: the name of a measure, as in "Utilisation on duty Doctors". */
    return (GpssUserMeasure){g_strdup_printf(_("Utilisation on duty %s"), server),
                             g_strdup_printf(GPSS_BUSY_ON_DUTY "(%s)", server)};
}

static void add_duty(GpssSheet *sheet, const GpssEntityInfo *server, GpssDutyInfo duty,
                     int decimals)
{
    if (!duty.has_shifts)
        return;
    GpssUserMeasure measure = gpss_duty_measure_new(server->title);
    gpss_sheet_add_text(sheet, measure.name);
    gpss_sheet_add_text(sheet, measure.expression);
    gpss_sheet_add_number(sheet, duty.utilisation, decimals);
    gpss_sheet_add_number(sheet, duty.average_units, decimals);
    clear_measure(&measure);
}

GpssSheet *gpss_duty_sheet_new(const GpssSnapshot *snapshot)
{
    GpssSheet *sheet = begin_sheet(_("Time on duty"));
    gpss_sheet_add_column(sheet, "on_duty", _("Mean on duty"), NULL);
    int decimals = snapshot->model->settings.decimals;
    for (int32_t i = 0; i < snapshot->n_facilities; i++)
        add_duty(sheet, &snapshot->facilities[i].entity, snapshot->facilities[i].duty, decimals);
    for (int32_t i = 0; i < snapshot->n_storages; i++)
        add_duty(sheet, &snapshot->storages[i].entity, snapshot->storages[i].duty, decimals);
    return sheet;
}

GpssSection gpss_duty_find_server(const GpssSnapshot *snapshot, guint *row)
{
    int32_t index = 0;
    for (guint left = *row; index < snapshot->n_facilities + snapshot->n_storages; index++) {
        GpssDutyInfo duty = index < snapshot->n_facilities
                                ? snapshot->facilities[index].duty
                                : snapshot->storages[index - snapshot->n_facilities].duty;
        if (duty.has_shifts && left-- == 0)
            break;
    }
    *row = (guint)(index < snapshot->n_facilities ? index : index - snapshot->n_facilities);
    return index < snapshot->n_facilities ? GPSS_SECTION_FACILITIES : GPSS_SECTION_STORAGES;
}
