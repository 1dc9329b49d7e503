/* A chart's numbers as a table, and saving a chart in any format. */
#include "figure/chart/frame.h"

#include "base/error.h"
#include "base/i18n.h"
#include "source/disk.h"
#include "source/output.h"

#include <math.h>
#include <string.h>

static const char *name_or(const char *name, const char *otherwise)
{
    return name && *name ? name : otherwise;
}

static void add_column(GpssSheet *sheet, const char *name, const char *suffix)
{
    g_autofree char *key = g_strconcat(name, suffix, NULL);
    gpss_sheet_add_column(sheet, key, key, NULL);
}

static void add_coordinate(GpssSheet *sheet, const GpssAxis *axis, double value)
{
    const char *category = gpss_axis_get_category(axis, value);
    if (category)
        gpss_sheet_add_text(sheet, category);
    else
        gpss_sheet_add_number(sheet, value, -1);
}

/* One trace's way through the rows. */
typedef struct {
    const GpssSeries *series;
    guint next; /* cell */
    double maximum, minimum, last;
} Reader;

typedef enum {
    ROW_MAXIMA,
    ROW_MINIMA,
    ROW_VALUES
} RowKind;

static void add_trace_row(GpssSheet *sheet, const Reader *readers, guint count, double time,
                          RowKind kind)
{
    gpss_sheet_add_number(sheet, time, -1);
    for (const Reader *r = readers; r < readers + count; r++) {
        double value = kind == ROW_MAXIMA ? r->maximum : kind == ROW_MINIMA ? r->minimum : r->last;
        if (r->series->kind == GPSS_SERIES_RUNNING_MEAN || time > r->series->trace->end)
            value = gpss_series_value_at(r->series, time);
        gpss_sheet_add_number(sheet, value, -1);
    }
}

static const GpssTraceCell *peek(const Reader *reader)
{
    const GpssTrace *trace = reader->series->trace;
    return reader->next < trace->cells->len ? gpss_trace_get_cell(trace, reader->next) : NULL;
}

/* Adds the changes up to `limit`. A peak that came and went gets a row of its own, which lasts no
 * time. Returns the time of the rows. */
static double add_trace_rows(GpssSheet *sheet, Reader *readers, guint count, double limit)
{
    double time = -INFINITY;
    bool peaks = false, troughs = false;
    for (Reader *r = readers; r < readers + count; r++) {
        double before = r->maximum = r->minimum = r->last;
        for (const GpssTraceCell *cell; (cell = peek(r)) && cell->end <= limit; r->next++) {
            r->maximum = fmax(r->maximum, cell->maximum);
            r->minimum = fmin(r->minimum, cell->minimum);
            r->last = cell->last;
            time = fmax(time, cell->end);
        }
        peaks |= r->maximum > fmax(before, r->last);
        troughs |= r->minimum < fmin(before, r->last);
    }
    if (troughs)
        add_trace_row(sheet, readers, count, time, ROW_MINIMA);
    if (peaks)
        add_trace_row(sheet, readers, count, time, ROW_MAXIMA);
    add_trace_row(sheet, readers, count, time, ROW_VALUES);
    return time;
}

static void fill_traces(GpssSheet *sheet, const GpssChart *chart)
{
    g_autofree Reader *readers = g_new0(Reader, chart->series->len);
    guint count = 0;
    double resolution = 0, end = -INFINITY, time = -INFINITY;
    gpss_sheet_add_column(sheet, "time", name_or(chart->x.title, "time"), NULL);
    for (guint s = 0; s < chart->series->len; s++) {
        const GpssSeries *series = gpss_chart_get_series(chart, s);
        if (!series->trace)
            continue;
        add_column(sheet, name_or(series->name, "y"), NULL);
        readers[count++] = (Reader){series, 0, NAN, NAN, NAN};
        resolution = fmax(resolution, series->trace->resolution);
        end = fmax(end, series->trace->end);
    }
    for (;;) {
        double next = INFINITY;
        for (guint i = 0; i < count; i++)
            next = peek(&readers[i]) ? fmin(next, peek(&readers[i])->end) : next;
        if (isinf(next))
            break;
        time = add_trace_rows(sheet, readers, count, next + resolution);
    }
    if (isfinite(time) && time < end)
        add_trace_row(sheet, readers, count, end, ROW_VALUES);
}

static void fill_cells(GpssSheet *sheet, const GpssChart *chart)
{
    const GpssSeries *series = gpss_chart_get_series(chart, 0);
    add_column(sheet, name_or(chart->x.title, "x"), NULL);
    add_column(sheet, name_or(chart->y.title, "y"), NULL);
    add_column(sheet, name_or(series->name, "value"), NULL);
    for (guint i = 0; i < series->points->len; i++) {
        const GpssChartPoint *point = gpss_series_get_point(series, i);
        add_coordinate(sheet, &chart->x, point->x);
        add_coordinate(sheet, &chart->y, point->y);
        gpss_sheet_add_number(sheet, point->value, -1);
    }
}

static bool has_intervals(const GpssSeries *series)
{
    for (guint i = 0; i < series->points->len && series->kind != GPSS_SERIES_CLASSES; i++) {
        if (isfinite(gpss_series_get_point(series, i)->low))
            return true;
    }
    return false;
}

typedef struct {
    const GpssSeries *series;
    guint next;
    bool intervals;
} Column;

static const GpssChartPoint *peek_point(Column *column)
{
    for (; column->next < column->series->points->len; column->next++) {
        const GpssChartPoint *point = gpss_series_get_point(column->series, column->next);
        if (isfinite(point->x))
            return point;
    }
    return NULL;
}

static void add_point_cells(GpssSheet *sheet, Column *column, double x)
{
    const GpssChartPoint *point = peek_point(column);
    bool here = point && point->x == x;
    column->next += here;
    gpss_sheet_add_number(sheet, here ? point->y : NAN, -1);
    if (column->intervals) {
        gpss_sheet_add_number(sheet, here ? point->low : NAN, -1);
        gpss_sheet_add_number(sheet, here ? point->high : NAN, -1);
    }
}

static void fill_points(GpssSheet *sheet, const GpssChart *chart)
{
    guint count = chart->series->len;
    g_autofree Column *columns = g_new0(Column, count);
    add_column(sheet, name_or(chart->x.title, "x"), NULL);
    for (guint s = 0; s < count; s++) {
        const GpssSeries *series = gpss_chart_get_series(chart, s);
        const char *name = name_or(series->name, name_or(chart->y.title, "y"));
        columns[s] = (Column){series, 0, has_intervals(series)};
        add_column(sheet, name, NULL);
        if (columns[s].intervals) {
            add_column(sheet, name, "_low");
            add_column(sheet, name, "_high");
        }
    }
    for (;;) {
        double x = INFINITY;
        for (guint s = 0; s < count; s++)
            x = peek_point(&columns[s]) ? fmin(x, peek_point(&columns[s])->x) : x;
        if (isinf(x))
            break;
        add_coordinate(sheet, &chart->x, x);
        for (guint s = 0; s < count; s++)
            add_point_cells(sheet, &columns[s], x);
    }
}

GpssSheet *gpss_chart_to_sheet(const GpssChart *chart)
{
    if (chart->sheet)
        return gpss_sheet_ref(chart->sheet);
    GpssSheet *sheet = gpss_sheet_new(name_or(chart->title, ""));
    const GpssSeries *first = chart->series->len > 0 ? gpss_chart_get_series(chart, 0) : NULL;
    if (first && first->trace)
        fill_traces(sheet, chart);
    else if (first && first->kind == GPSS_SERIES_CELLS)
        fill_cells(sheet, chart);
    else
        fill_points(sheet, chart);
    return sheet;
}

bool gpss_chart_path_is_csv(const char *path)
{
    return gpss_path_has_suffix(path, ".csv");
}

bool gpss_chart_check_path(const char *path, GError **error)
{
    GpssFigureFormat format;
    if (gpss_chart_path_is_csv(path) || gpss_figure_format_for_path(path, &format, NULL))
        return true;
    g_autofree char *name = g_filename_display_name(path);
    return gpss_refuse(
        error,
        _("The name “%s” does not tell the kind of file. End it in .svg, .pdf, .png or "
          ".csv."),
        name);
}

bool gpss_chart_save(const GpssChart *chart, GpssStyle style, const char *path, GError **error)
{
    if (!gpss_chart_check_path(path, error))
        return false;
    if (gpss_chart_path_is_csv(path)) {
        g_autoptr(GpssSheet) sheet = gpss_chart_to_sheet(chart);
        g_autofree char *csv = gpss_sheet_to_csv(sheet);
        return gpss_write_output(path, csv, strlen(csv), error);
    }
    GpssFigure figure = gpss_chart_figure(chart, GPSS_CHART_WIDTH, GPSS_CHART_HEIGHT);
    return gpss_figure_save(&figure, style, path, error);
}
