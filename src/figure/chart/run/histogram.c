#include "figure/chart/run/build.h"

#include "base/error.h"
#include "base/i18n.h"
#include "figure/chart/scale.h"
#include "replay/entities.h"

#include <math.h>

/* More than this in the open classes, and the picture misleads. */
#define TOLERABLE_OVERFLOW 0.05
/* More than this in one class, and it is a spike. */
#define SPIKE 0.9

typedef struct {
    const GpssChartBuild *build;
    GpssHistogram *histograms[2];
    int32_t n_drawn; /* classes; the empty ones that end a huge table are left out */
    const GpssStatement *declaration;
    char *quantity; /* operand A of the declaration, as written */
} Counts;

static void counts_clear(Counts *counts)
{
    g_clear_pointer(&counts->histograms[0], gpss_histogram_free);
    g_clear_pointer(&counts->histograms[1], gpss_histogram_free);
    g_free(counts->quantity);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Counts, counts_clear)

static GpssHistogram *count_run(const GpssChartBuild *build, GError **error)
{
    const GpssChartSpec *spec = build->spec;
    GpssSample *sample = build->runs[0]->sample;
    if (sample && spec->binning == GPSS_BINNING_CHOSEN)
        return gpss_histogram_new_from_sample(spec->classes, sample);
    if (sample && (spec->binning == GPSS_BINNING_AUTOMATIC || spec->kind == GPSS_CHART_WAITS)) {
        GpssSample *other = build->n_runs > 1 ? build->runs[1]->sample : NULL;
        return gpss_histogram_new_from_sample(gpss_classes_suggest(sample, other), sample);
    }

    const GpssTableInfo *table =
        gpss_chart_find_table(build->runs[0]->snapshot, spec->entity, error);
    if (!table)
        return NULL;
    GpssHistogram *histogram = gpss_histogram_new(
        (GpssClasses){table->first_limit, table->width, table->n_classes}, table->frequencies,
        (GpssMoments){table->total, table->mean, table->deviation, table->minimum, table->maximum});
    /* A table that was declared anew in mid-run has fewer values than were observed. */
    if (sample && fabs(gpss_sample_get_moments(sample).total - table->total) < 0.5)
        histogram->sample = gpss_sample_ref(sample);
    return histogram;
}

static int32_t count_drawn(const Counts *counts)
{
    int32_t drawn = counts->histograms[0]->classes.count;
    const double *other = counts->histograms[counts->build->n_runs - 1]->frequencies;
    while (drawn > GPSS_MAX_CLASSES && counts->histograms[0]->frequencies[drawn - 1] == 0 &&
           other[drawn - 1] == 0)
        drawn--;
    return drawn;
}

static GpssAxisName name_values(const Counts *counts)
{
    const GpssStatement *declaration = counts->declaration;
    const char *time_unit = counts->build->time_unit;
    if (counts->build->spec->kind == GPSS_CHART_WAITS ||
        (declaration && declaration->verb == GPSS_VERB_QTABLE))
        return (GpssAxisName){_("Waiting time"), time_unit};
    const GpssExpr *operand = declaration ? declaration->operands[0] : NULL;
    if (gpss_expr_is_sna(operand, GPSS_SNA_M1))
        return (GpssAxisName){_("Time in the model"), time_unit};
    bool is_time = gpss_expr_is_sna(operand, GPSS_SNA_MP);
    return (GpssAxisName){counts->quantity ? counts->quantity : _("Value"),
                          is_time ? time_unit : NULL};
}

static GpssAxisName name_heights(GpssHistogramShow show)
{
    if (show == GPSS_SHOW_COUNTS)
        return (GpssAxisName){_("Frequency"), NULL};
    return (GpssAxisName){show == GPSS_SHOW_SHARES ? _("Share") : _("Cumulative share"), "%"};
}

static double percent(double part, const GpssHistogram *histogram)
{
    return histogram->moments.total > 0 ? 100 * part / histogram->moments.total : 0;
}

static char *describe_class(double low, double high)
{
    if (isinf(low))
        return g_strdup_printf(_("Up to %s"), gpss_chart_number(high).text);
    if (isinf(high))
        return g_strdup_printf(_("Over %s"), gpss_chart_number(low).text);
    return g_strdup_printf(_("Over %s, up to %s"), gpss_chart_number(low).text,
                           gpss_chart_number(high).text);
}

/* A point for every class, so that points and rows go by one number. An open class is drawn one
 * width wide, and takes no room while it is empty. */
static void add_classes(const Counts *counts, int run)
{
    const GpssChartBuild *build = counts->build;
    const GpssHistogram *histogram = counts->histograms[run];
    GpssClasses classes = histogram->classes;
    bool cumulative = build->spec->show == GPSS_SHOW_CUMULATIVE;
    GpssSeries *series = gpss_chart_add_series(
        build->result->chart, cumulative ? GPSS_SERIES_POINTS : GPSS_SERIES_CLASSES,
        build->n_runs > 1 ? gpss_chart_build_get_run_name(build, run) : _("Observed"));
    series->joined = true;

    double running = 0, low = -INFINITY;
    for (int32_t i = 0; i < counts->n_drawn; i++) {
        double frequency = histogram->frequencies[i], high = gpss_classes_get_limit(classes, i);
        double right = classes.first_limit + i * classes.width;
        running += frequency;
        if (frequency == 0 && (isinf(high) || (isinf(low) && !cumulative)))
            right = NAN;
        GpssChartPoint *point =
            cumulative ? gpss_series_add_point(series, right, percent(running, histogram))
                       : gpss_series_add_interval(series, right - classes.width / 2, frequency,
                                                  right - classes.width, right);
        if (build->spec->show == GPSS_SHOW_SHARES)
            point->y = percent(frequency, histogram);
        point->flagged = gpss_histogram_overflows(histogram, i);
        point->note = describe_class(low, high);
        if (point->flagged && isinf(high))
            build->result->chart->x.open_above = low;
        else if (point->flagged)
            build->result->chart->x.open_below = high;
        low = high;
    }
}

static void add_table_columns(GpssSheet *sheet, const GpssChartBuild *build)
{
    static const char *const keys[][3] = {
        {"frequency", "percent", "cumulative_percent"},
        {"compared_frequency", "compared_percent", "compared_cumulative_percent"},
    };
    gpss_sheet_add_column(sheet, "over", C_("class limit", "Over"), NULL);
    gpss_sheet_add_column(sheet, "up_to", C_("class limit", "Up to"), NULL);
    for (int run = 0; run < MIN(build->n_runs, (int)G_N_ELEMENTS(keys)); run++) {
        const char *name = build->n_runs > 1 ? gpss_chart_build_get_run_name(build, run) : NULL;
        gpss_sheet_add_column(sheet, keys[run][0], _("Frequency"), name);
        gpss_sheet_add_column(sheet, keys[run][1], _("Share, %"), name);
        gpss_sheet_add_column(sheet, keys[run][2], _("Cumulative, %"), name);
    }
}

static GpssSheet *make_table(const Counts *counts)
{
    GpssSheet *sheet = gpss_sheet_new(counts->build->result->chart->title);
    add_table_columns(sheet, counts->build);
    GpssClasses classes = counts->histograms[0]->classes;
    double running[2] = {0, 0};
    for (int32_t i = 0; i < counts->n_drawn; i++) {
        gpss_sheet_add_number(sheet, gpss_classes_get_limit(classes, i - 1), -1);
        gpss_sheet_add_number(sheet, gpss_classes_get_limit(classes, i), -1);
        for (gsize run = 0; run < G_N_ELEMENTS(running) && counts->histograms[run]; run++) {
            const GpssHistogram *histogram = counts->histograms[run];
            double frequency = histogram->frequencies[i];
            running[run] += frequency;
            gpss_sheet_add_number(sheet, frequency, frequency == floor(frequency) ? 0 : 3);
            gpss_sheet_add_number(sheet, percent(frequency, histogram), 2);
            gpss_sheet_add_number(sheet, percent(running[run], histogram), 2);
        }
    }
    return sheet;
}

static GpssSheet *make_statistics(const Counts *counts)
{
    static const struct {
        const char *key, *heading;
    } columns[] = {
        {"mean", N_("Mean")},
        {"sd", N_("Deviation")},
        {"minimum", N_("Minimum")},
        {"median", N_("Median")},
        {"p90", "P90"},
        {"p95", "P95"},
        {"p99", "P99"},
        {"maximum", N_("Maximum")},
    };
    const GpssChartBuild *build = counts->build;
    GpssSheet *sheet = gpss_sheet_new(build->result->chart->title);
    if (build->n_runs > 1)
        gpss_sheet_add_column(sheet, "run", C_("column", "Run"), NULL);
    gpss_sheet_add_column(sheet, "count", "n", NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(columns); i++)
        gpss_sheet_add_column(sheet, columns[i].key, _(columns[i].heading), NULL);
    if (isfinite(build->spec->limit))
        gpss_sheet_add_column(sheet, "percent_above", _("Above the limit, %"), NULL);

    for (int run = 0; run < build->n_runs; run++) {
        const GpssHistogram *h = counts->histograms[run];
        const double values[] = {
            h->moments.mean,
            h->moments.deviation,
            h->moments.minimum,
            gpss_histogram_quantile(h, 0.5),
            gpss_histogram_quantile(h, 0.9),
            gpss_histogram_quantile(h, 0.95),
            gpss_histogram_quantile(h, 0.99),
            h->moments.maximum,
        };
        if (build->n_runs > 1)
            gpss_sheet_add_text(sheet, gpss_chart_build_get_run_name(build, run));
        gpss_sheet_add_number(sheet, h->moments.total, 0);
        for (gsize i = 0; i < G_N_ELEMENTS(values); i++)
            gpss_sheet_add_number(sheet, h->moments.total > 0 ? values[i] : NAN, 3);
        if (isfinite(build->spec->limit))
            gpss_sheet_add_number(sheet, 100 * gpss_histogram_share_above(h, build->spec->limit),
                                  2);
    }
    return sheet;
}

static void add_note(const Counts *counts, int run)
{
    const GpssHistogram *histogram = counts->histograms[run];
    const char *about = histogram->sample ? "" : "≈";
    g_autofree char *line =
        histogram->moments.total == 0
            ? g_strdup(_("No observations"))
            : g_strdup_printf(_("n = %s; mean %s; deviation %s; median %s%s; 95th percentile %s%s"),
                              gpss_chart_number(histogram->moments.total).text,
                              gpss_chart_number(histogram->moments.mean).text,
                              gpss_chart_number(histogram->moments.deviation).text, about,
                              gpss_chart_number(gpss_histogram_quantile(histogram, 0.5)).text,
                              about,
                              gpss_chart_number(gpss_histogram_quantile(histogram, 0.95)).text);
    char **note = &counts->build->result->chart->note;
    if (counts->build->n_runs > 1)
        gpss_chart_add_line(note, "%s: %s", gpss_chart_build_get_run_name(counts->build, run),
                            line);
    else
        gpss_chart_add_line(note, "%s", line);
}

/* Until the user sets a limit, its handle waits at the right edge. */
static void add_marks(const Counts *counts, double right_edge)
{
    const GpssHistogram *histogram = counts->histograms[0];
    GpssChart *chart = counts->build->result->chart;
    double limit = counts->build->spec->limit, share = gpss_histogram_share_above(histogram, limit);
    g_autofree char *label = NULL;
    if (isfinite(limit) && isfinite(share))
        label =
            g_strdup_printf(_("above %s: %s%s %%"), gpss_chart_number(limit).text,
                            histogram->sample ? "" : "≈", gpss_number_brief(100 * share, 2).text);
    GpssChartMark *mark = gpss_chart_add_mark(chart, label ? limit : right_edge, label);
    mark->draggable = true;
    mark->hint = _("Drag to see the share above a limit");
    mark->shade = label != NULL;
    if (histogram->moments.total > 0)
        gpss_chart_add_mark(chart, histogram->moments.mean, C_("mark", "mean"));
}

static GpssRange find_extent(const GpssChart *chart)
{
    GpssRange range = {NAN, NAN};
    for (guint s = 0; s < chart->series->len; s++) {
        const GpssSeries *series = gpss_chart_get_series(chart, s);
        for (guint i = 0; i < series->points->len; i++) {
            const GpssChartPoint *point = gpss_series_get_point(series, i);
            gpss_range_include(&range, fmin(point->x, point->low));
            gpss_range_include(&range, fmax(point->x, point->high));
        }
    }
    return range;
}

/* The declaration that would put these classes in the report. */
static void add_statement(const Counts *counts)
{
    const GpssChartSpec *spec = counts->build->spec;
    GpssRunChart *result = counts->build->result;
    const GpssModel *model = counts->build->runs[0]->snapshot->model;
    bool waits = spec->kind == GPSS_CHART_WAITS;
    g_autofree char *label = g_strconcat(waits ? "WAIT_" : "", spec->entity, NULL);
    const GpssStatement *old = gpss_chart_find_declaration(model, label);
    if (!old && !waits)
        return;
    g_autofree char *classes =
        g_strdup_printf("%s,%s,%d", gpss_number_exact(result->classes.first_limit).text,
                        gpss_number_exact(result->classes.width).text, result->classes.count);
    const char *name = gpss_model_spell(model, spec->entity);
    result->statements = waits ? g_strdup_printf("Wait_%s QTABLE %s,%s", name, name, classes)
                               : g_strdup_printf("%s %s %s,%s", name, gpss_verb_name(old->verb),
                                                 counts->quantity, classes);
    result->purpose = _("To have these classes in the report, write:");
    if (old) {
        GpssSpan span = old->operands[1]->span;
        span.length = old->span.column + old->span.length - span.column;
        result->edit = gpss_edits_new_replacing(model, span, classes);
    } else {
        g_autofree char *line = g_strconcat(result->statements, "\n", NULL);
        GpssSpan first = model->blocks[0]->span;
        result->edit =
            gpss_edits_new_replacing(model, (GpssSpan){first.file, first.line, 1, 0}, line);
    }
}

static void add_advice(const Counts *counts)
{
    const GpssHistogram *histogram = counts->histograms[0];
    const GpssChartSpec *spec = counts->build->spec;
    GpssRunChart *result = counts->build->result;
    bool declared = spec->kind == GPSS_CHART_TABLE && spec->binning == GPSS_BINNING_DECLARED;
    double overflow = gpss_histogram_get_overflow(histogram), tallest = 0;
    for (int32_t i = 1; i < histogram->classes.count; i++)
        tallest = fmax(tallest, histogram->frequencies[i]);
    if (overflow > TOLERABLE_OVERFLOW)
        gpss_chart_add_line(&result->warning,
                            _("The hatched, open class hides the shape of %s %% of the values."),
                            gpss_number_brief(100 * overflow, 1).text);
    else if (declared && tallest > SPIKE * histogram->moments.total &&
             histogram->moments.deviation > 0)
        gpss_chart_add_line(&result->warning, "%s",
                            _("Nearly all the values fall in one class, which hides their shape."));
    result->overflows = result->warning && spec->binning != GPSS_BINNING_AUTOMATIC;
    if (!declared && histogram->sample && counts->build->runs[0]->snapshot)
        add_statement(counts);
}

/* The queue whose waits the chart counts; NULL for a TABLE. */
static const GpssQueueInfo *find_queue(const GpssChartSpec *spec, const GpssSnapshot *snapshot)
{
    const GpssTableInfo *table =
        spec->kind == GPSS_CHART_TABLE ? gpss_chart_find_table(snapshot, spec->entity, NULL) : NULL;
    return table ? gpss_snapshot_find_entity(snapshot, GPSS_ENTITY_QUEUE, table->queue)
                 : gpss_snapshot_find_labelled(snapshot, GPSS_ENTITY_QUEUE, spec->entity);
}

static void explain_emptiness(const GpssChartBuild *build, GError **error)
{
    const GpssQueueInfo *queue = find_queue(build->spec, build->runs[0]->snapshot);
    g_autofree char *reason = queue ? gpss_queue_explain_unknown_waits(queue, 0) : NULL;
    if (!reason)
        gpss_refuse(error,
                    _("The table %s has no values. Check that transactions reach its TABULATE "
                      "block or, for a QTABLE, pass through its queue."),
                    build->spec->entity);
    else
        gpss_refuse(error, "%s", reason);
}

static void warn_of_other_waits(const Counts *counts, int run)
{
    const GpssChartBuild *build = counts->build;
    const GpssQueueInfo *queue = find_queue(build->spec, build->runs[run]->snapshot);
    double known = counts->histograms[run]->moments.total;
    if (!queue || !gpss_queue_has_other_waits(queue, known))
        return;
    g_autofree char *text = gpss_queue_explain_unknown_waits(queue, known);
    if (build->n_runs > 1)
        gpss_chart_add_line(&build->result->warning, "%s: %s",
                            gpss_chart_build_get_run_name(build, run), text);
    else
        gpss_chart_add_line(&build->result->warning, "%s", text);
}

bool gpss_chart_build_histogram(const GpssChartBuild *build, GError **error)
{
    const GpssChartSpec *spec = build->spec;
    g_auto(Counts) counts = {build, {count_run(build, error)}};
    if (!counts.histograms[0])
        return false;
    if (counts.histograms[0]->moments.total <= 0) {
        explain_emptiness(build, error);
        return false;
    }
    GpssRunChart *result = build->result;
    result->classes = counts.histograms[0]->classes;
    if (build->n_runs > 1)
        counts.histograms[1] =
            gpss_histogram_new_from_sample(result->classes, build->runs[1]->sample);
    counts.n_drawn = count_drawn(&counts);
    const GpssSnapshot *snapshot = build->runs[0]->snapshot;
    if (snapshot && spec->kind == GPSS_CHART_TABLE)
        counts.declaration = gpss_chart_find_declaration(snapshot->model, spec->entity);
    if (counts.declaration)
        counts.quantity =
            gpss_model_dup_text(snapshot->model, counts.declaration->operands[0]->span);

    GpssChart *chart =
        gpss_chart_build_begin(build, name_values(&counts), name_heights(spec->show));
    chart->y.from = 0;
    chart->y.to = spec->show == GPSS_SHOW_CUMULATIVE ? 100 : 1;
    chart->y.whole = spec->show == GPSS_SHOW_COUNTS;
    for (int run = 0; run < build->n_runs; run++) {
        add_classes(&counts, run);
        add_note(&counts, run);
    }
    add_marks(&counts, find_extent(chart).to);
    add_advice(&counts);
    for (int run = 0; run < build->n_runs && build->runs[run]->snapshot; run++)
        warn_of_other_waits(&counts, run);
    gpss_chart_build_fit(build, counts.histograms[0]);
    gpss_chart_build_agreement(build, counts.histograms[0]);
    result->table = make_table(&counts);
    result->statistics = make_statistics(&counts);
    chart->sheet = gpss_sheet_ref(result->table);
    return true;
}
