#include "figure/chart/run/build.h"

#include "base/error.h"
#include "base/i18n.h"

#include <math.h>

/* One entity's figures in each run. */
typedef struct {
    GpssEntityKind kind;
    const char *label;
    double values[2][2];
} Bar;

typedef struct {
    const char *axis;
    const char *keys[2], *names[2]; /* of its one or two figures */
} Figures;

static const Figures figures[] = {
    [GPSS_CHART_UTILISATION] = {N_("Utilisation"), {"utilisation"}, {N_("Utilisation")}},
    [GPSS_CHART_QUEUE_LENGTHS] = {N_("Queue length"),
                                  {"mean", "maximum"},
                                  {N_("Mean"), N_("Maximum")}},
    [GPSS_CHART_QUEUE_TIMES] = {N_("Mean waiting time"),
                                {"mean", "mean_of_waiting"},
                                {N_("All entries"), N_("Those who waited")}},
};

static void put(GArray *bars, int run, GpssEntityKind kind, const char *label, double first,
                double second)
{
    guint index = run == 0 ? bars->len : 0;
    while (index < bars->len && (g_array_index(bars, Bar, index).kind != kind ||
                                 !g_str_equal(g_array_index(bars, Bar, index).label, label)))
        index++;
    if (index == bars->len)
        g_array_append_vals(bars, &(Bar){kind, label, {{NAN, NAN}, {NAN, NAN}}}, 1);
    g_array_index(bars, Bar, index).values[run][0] = first;
    g_array_index(bars, Bar, index).values[run][1] = second;
}

static void gather(GArray *bars, GpssChartKind kind, int run, const GpssSnapshot *snapshot)
{
    if (kind == GPSS_CHART_UTILISATION) {
        for (int32_t i = 0; i < snapshot->n_facilities; i++)
            put(bars, run, GPSS_ENTITY_FACILITY, snapshot->facilities[i].entity.label,
                snapshot->facilities[i].utilisation, NAN);
        for (int32_t i = 0; i < snapshot->n_storages; i++)
            put(bars, run, GPSS_ENTITY_STORAGE, snapshot->storages[i].entity.label,
                snapshot->storages[i].utilisation, NAN);
        return;
    }
    bool lengths = kind == GPSS_CHART_QUEUE_LENGTHS;
    for (int32_t i = 0; i < snapshot->n_queues; i++) {
        const GpssQueueInfo *queue = &snapshot->queues[i];
        put(bars, run, GPSS_ENTITY_QUEUE, queue->entity.label,
            lengths ? queue->average_content : queue->average_time,
            lengths ? (double)queue->maximum : queue->average_nonzero_time);
    }
}

static void add_series(const GpssChartBuild *build, const GArray *bars, int run, int figure)
{
    const Figures *kind = &figures[build->spec->kind];
    g_autofree char *name = gpss_chart_build_name_series(build, run, _(kind->names[figure]));
    GpssSeries *series = gpss_chart_add_series(build->result->chart, GPSS_SERIES_BARS, name);
    for (guint i = 0; i < bars->len; i++)
        gpss_series_add_point(series, i, g_array_index(bars, Bar, i).values[run][figure]);

    g_autofree char *key = g_strconcat(run > 0 ? "compared_" : "", kind->keys[figure], NULL);
    gpss_sheet_add_column(build->result->table, key, _(kind->names[figure]),
                          build->n_runs > 1 ? gpss_chart_build_get_run_name(build, run) : NULL);
}

/* With the columns of `like`. Without a model, its names are those of the classic report. */
static GpssSheet *tabulate(const GpssSheet *like, const GpssChart *chart, const GArray *bars,
                           const GpssModel *model)
{
    GpssSheet *sheet = gpss_sheet_pick_rows(like, NULL, 0);
    for (guint i = 0; i < bars->len; i++) {
        const char *label = g_array_index(bars, Bar, i).label;
        gpss_sheet_add_text(sheet, model ? gpss_model_spell(model, label) : label);
        for (guint s = 0; s < chart->series->len; s++)
            gpss_sheet_add_number(sheet,
                                  gpss_series_get_point(gpss_chart_get_series(chart, s), i)->y, 3);
    }
    return sheet;
}

bool gpss_chart_build_bars(const GpssChartBuild *build, GError **error)
{
    GpssChartKind kind = build->spec->kind;
    g_autoptr(GArray) bars = g_array_new(FALSE, FALSE, sizeof(Bar));
    for (int run = 0; run < build->n_runs; run++)
        gather(bars, kind, run, build->runs[run]->snapshot);
    if (bars->len == 0)
        return gpss_refuse(error, "%s",
                           kind == GPSS_CHART_UTILISATION
                               ? _("This run has used no facility and no storage.")
                               : _("No transaction has joined a queue in this run."));

    const char *unit = kind == GPSS_CHART_QUEUE_TIMES ? build->time_unit : NULL;
    GpssChart *chart = gpss_chart_build_begin(build, (GpssAxisName){NULL, NULL},
                                              (GpssAxisName){_(figures[kind].axis), unit});
    chart->y.to = kind == GPSS_CHART_UTILISATION ? 1 : NAN;
    const GpssModel *model = build->runs[0]->snapshot->model;
    for (guint i = 0; i < bars->len; i++)
        gpss_axis_add_category(&chart->x,
                               gpss_model_spell(model, g_array_index(bars, Bar, i).label));

    build->result->table = gpss_sheet_new(chart->title);
    gpss_sheet_add_column(build->result->table, "name", C_("entity", "Name"), NULL);
    for (int figure = 0; figure < 2 && figures[kind].keys[figure]; figure++) {
        for (int run = 0; run < build->n_runs; run++)
            add_series(build, bars, run, figure);
    }
    g_autoptr(GpssSheet) columns = build->result->table;
    build->result->table = tabulate(columns, chart, bars, model);
    /* Scripts read this one. */
    chart->sheet = tabulate(columns, chart, bars, NULL);
    return true;
}
