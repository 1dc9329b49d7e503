#include "figure/timing/timing.h"

#include "base/i18n.h"

#include <math.h>

enum {
    MARGIN = 12,
    NAME_WIDTH = 170,
    BAR_HEIGHT = 17,
    ROW_HEIGHT = 20,
    BAND_GAP = 20,
    AXIS_HEIGHT = 44,
    ARROW_ROOM = 30,
    LABEL_PADDING = 3,
    EVENT_WIDTH = 22,
    MAX_ROWS = 40,
    MAX_BANDS = 60,
};

static const GpssFont number_font = {.size = 11};
static const GpssFont name_font = {.size = 12, .bold = true, .max_width = NAME_WIDTH};
static const GpssFont kind_font = {.size = 10, .max_width = NAME_WIDTH};

static bool is_instant(const GpssLane *lane)
{
    return lane->kind == GPSS_LANE_ARRIVALS || lane->kind == GPSS_LANE_DEPARTURES;
}

static const char *describe_kind(GpssLaneKind kind)
{
    switch (kind) {
    case GPSS_LANE_ARRIVALS:
        return _("arrivals");
    case GPSS_LANE_QUEUE:
        return gpss_entity_kind_noun(GPSS_ENTITY_QUEUE);
    case GPSS_LANE_FACILITY:
        return gpss_entity_kind_noun(GPSS_ENTITY_FACILITY);
    case GPSS_LANE_STORAGE:
        return gpss_entity_kind_noun(GPSS_ENTITY_STORAGE);
    default:
        return _("departures");
    }
}

/* Arrivals, then queues and servers as the model passes through them, then departures. */
static int compare_bands(gconstpointer a, gconstpointer b)
{
    const GpssLane *x = ((const GpssTimingBand *)a)->lane, *y = ((const GpssTimingBand *)b)->lane;

    if (x->kind != y->kind && (is_instant(x) || is_instant(y)))
        return (int)x->kind - (int)y->kind;
    return x->block - y->block;
}

static GpssNumberText label_of(const GpssStay *stay)
{
    return gpss_number_fixed((double)stay->xact, 0);
}

/* Puts the mark in the lowest row that is free. False if there is none. */
static bool place_mark(const GpssTiming *timing, GpssTimingMark *mark, double *row_ends, int *row)
{
    double label_width;

    gpss_text_measure(&number_font, label_of(mark->stay).text, &label_width, NULL);
    label_width += 2 * LABEL_PADDING;
    mark->left = gpss_scale_to_pixel(&timing->scale, mark->stay->start);
    mark->right = gpss_scale_to_pixel(&timing->scale, mark->stay->end);
    mark->label_inside = mark->right - mark->left >= label_width;

    for (*row = 0; *row < MAX_ROWS; (*row)++) {
        if (row_ends[*row] <= mark->left) {
            row_ends[*row] = mark->right + (mark->label_inside ? 0 : label_width);
            return true;
        }
    }
    return false;
}

static void lay_out_band(GpssTiming *timing, const GpssFirstEvents *chronicle, GpssTimingBand *band)
{
    double row_ends[MAX_ROWS] = {0};
    guint first = timing->marks->len;
    int n_rows = 1;

    for (guint i = 0; i < chronicle->stays->len; i++) {
        GpssTimingMark mark = {&g_array_index(chronicle->stays, GpssStay, i), .from = NAN};
        const GpssStay *stay = mark.stay;
        bool passes_through =
            band->lane->kind == GPSS_LANE_QUEUE && stay->start == stay->end && !stay->unfinished;
        int row;

        if (&g_array_index(chronicle->lanes, GpssLane, stay->lane) != band->lane ||
            passes_through || !place_mark(timing, &mark, row_ends, &row))
            continue;
        mark.bottom = -row * ROW_HEIGHT;
        n_rows = MAX(n_rows, row + 1);
        g_array_append_val(timing->marks, mark);
    }

    band->bottom = band->top + BAND_GAP + n_rows * ROW_HEIGHT;
    for (guint i = first; i < timing->marks->len; i++) {
        GpssTimingMark *mark = &g_array_index(timing->marks, GpssTimingMark, i);

        mark->bottom += band->bottom;
        mark->top = mark->bottom - BAR_HEIGHT;
    }
}

static int compare_marks(gconstpointer a, gconstpointer b)
{
    const GpssStay *x = ((const GpssTimingMark *)a)->stay, *y = ((const GpssTimingMark *)b)->stay;

    if (x->xact != y->xact)
        return x->xact < y->xact ? -1 : 1;
    return (x > y) - (x < y);
}

/* Joins each mark to the latest of the same transaction that reaches its start. */
static void join_marks(GArray *marks)
{
    g_array_sort(marks, compare_marks);
    for (guint i = 1; i < marks->len; i++) {
        GpssTimingMark *mark = &g_array_index(marks, GpssTimingMark, i);
        const GpssTimingMark *before = mark - 1;

        if (before->stay->xact == mark->stay->xact && before->stay->end >= mark->stay->start)
            mark->from = before->top < mark->top ? before->bottom : before->top;
    }
}

static double measure_names(const GArray *bands)
{
    double widest = 0;

    for (guint i = 0; i < bands->len; i++) {
        const GpssLane *lane = g_array_index(bands, GpssTimingBand, i).lane;
        double name, kind;

        gpss_text_measure(&name_font, lane->name, &name, NULL);
        gpss_text_measure(&kind_font, describe_kind(lane->kind), &kind, NULL);
        widest = MAX(widest, MAX(name, kind));
    }
    return widest;
}

GpssTiming *gpss_timing_new(const GpssFirstEvents *chronicle, double width)
{
    GpssTiming *timing = g_new0(GpssTiming, 1);

    timing->marks = g_array_new(FALSE, FALSE, sizeof(GpssTimingMark));
    timing->bands = g_array_new(FALSE, FALSE, sizeof(GpssTimingBand));
    for (guint i = 0; i < MIN(chronicle->lanes->len, MAX_BANDS); i++) {
        GpssTimingBand band = {&g_array_index(chronicle->lanes, GpssLane, i)};
        g_array_append_val(timing->bands, band);
    }
    g_array_sort(timing->bands, compare_bands);

    double left = 2 * MARGIN + measure_names(timing->bands);
    timing->width =
        MAX(width, left + EVENT_WIDTH * gpss_sheet_count_rows(chronicle->events) + 3 * ARROW_ROOM);
    timing->scale = (GpssScale){
        {0, chronicle->end > 0 ? chronicle->end : 1}, left, timing->width - MARGIN - ARROW_ROOM};
    gpss_scale_choose_step(&timing->scale, 70, false);

    double y = 0;
    for (guint i = 0; i < timing->bands->len; i++) {
        GpssTimingBand *band = &g_array_index(timing->bands, GpssTimingBand, i);

        band->top = y;
        lay_out_band(timing, chronicle, band);
        y = band->bottom;
    }
    join_marks(timing->marks);
    timing->height = y + AXIS_HEIGHT;
    return timing;
}

void gpss_timing_free(GpssTiming *timing)
{
    g_array_unref(timing->bands);
    g_array_unref(timing->marks);
    g_free(timing);
}

static void draw_line(cairo_t *cr, double x1, double y1, double x2, double y2)
{
    cairo_move_to(cr, x1, y1);
    cairo_line_to(cr, x2, y2);
    cairo_stroke(cr);
}

static void paint_time(const GpssTiming *timing, cairo_t *cr, const GpssPalette *palette)
{
    double y = timing->height - AXIS_HEIGHT;

    for (int i = 0; i < gpss_scale_count_ticks(&timing->scale); i++) {
        double time = gpss_scale_get_tick(&timing->scale, i);
        double x = gpss_scale_to_pixel(&timing->scale, time);

        gpss_set_colour(cr, palette->grid);
        draw_line(cr, x, MARGIN, x, y + 4);
        gpss_set_colour(cr, palette->ink);
        gpss_text_draw(cr, &number_font, gpss_scale_format(&timing->scale, time).text, x, y + 6,
                       0.5, 0);
    }
    gpss_set_colour(cr, palette->muted);
    gpss_text_draw(cr, &number_font, _("Model time"), timing->width - MARGIN, y + 22, 1, 0);
}

static void paint_band(const GpssTiming *timing, const GpssTimingBand *band, cairo_t *cr,
                       const GpssPalette *palette)
{
    double end = timing->width - MARGIN, y = band->bottom;

    gpss_set_colour(cr, palette->muted);
    gpss_text_draw(cr, &kind_font, describe_kind(band->lane->kind), MARGIN, y - 15, 0, 1);
    gpss_set_colour(cr, palette->ink);
    gpss_text_draw(cr, &name_font, band->lane->name, MARGIN, y, 0, 1);
    draw_line(cr, timing->scale.start, y, end - 6, y);
    cairo_move_to(cr, end, y);
    cairo_rel_line_to(cr, -7, -3);
    cairo_rel_line_to(cr, 0, 6);
    cairo_fill(cr);
}

static GpssColour colour_of(const GpssTimingMark *mark, GpssStyle style)
{
    const GpssPalette *palette = gpss_palette_get(style);

    if (style == GPSS_STYLE_MONO)
        return palette->ink;
    return palette->series[(mark->stay->xact - 1) % GPSS_N_SERIES_COLOURS];
}

static void paint_join(const GpssTimingMark *mark, cairo_t *cr, GpssStyle style)
{
    if (isnan(mark->from))
        return;
    cairo_save(cr);
    cairo_set_dash(cr, (const double[]){2, 2}, 2, 0);
    cairo_set_line_width(cr, 0.8);
    gpss_set_colour(cr, colour_of(mark, style));
    draw_line(cr, mark->left, mark->from, mark->left,
              mark->from < mark->top ? mark->top : mark->bottom);
    cairo_restore(cr);
}

static void paint_mark(const GpssTimingMark *mark, cairo_t *cr, GpssStyle style)
{
    const GpssPalette *palette = gpss_palette_get(style);
    GpssColour colour = colour_of(mark, style);

    /* A bar that goes on is left open at its right end. */
    cairo_move_to(cr, mark->right, mark->top);
    cairo_line_to(cr, mark->left, mark->top);
    cairo_line_to(cr, mark->left, mark->bottom);
    cairo_line_to(cr, mark->right, mark->bottom);
    if (!mark->stay->unfinished)
        cairo_close_path(cr);
    gpss_set_colour(
        cr, gpss_colour_mix(palette->background, colour, style == GPSS_STYLE_MONO ? 0.08 : 0.3));
    cairo_fill_preserve(cr);
    gpss_set_colour(cr, colour);
    cairo_set_line_width(cr, mark->left == mark->right ? 2 : 1);
    cairo_stroke(cr);

    gpss_set_colour(cr, palette->ink);
    gpss_text_draw(cr, &number_font, label_of(mark->stay).text,
                   mark->label_inside ? (mark->left + mark->right) / 2
                                      : mark->right + LABEL_PADDING,
                   (mark->top + mark->bottom) / 2, mark->label_inside ? 0.5 : 0, 0.5);
}

static void paint(const GpssFigure *figure, cairo_t *cr, GpssStyle style)
{
    const GpssTiming *timing = figure->data;

    cairo_set_line_width(cr, 1);
    paint_time(timing, cr, gpss_palette_get(style));
    for (guint i = 0; i < timing->bands->len; i++)
        paint_band(timing, &g_array_index(timing->bands, GpssTimingBand, i), cr,
                   gpss_palette_get(style));
    for (guint i = 0; i < timing->marks->len; i++)
        paint_join(&g_array_index(timing->marks, GpssTimingMark, i), cr, style);
    for (guint i = 0; i < timing->marks->len; i++)
        paint_mark(&g_array_index(timing->marks, GpssTimingMark, i), cr, style);
}

GpssFigure gpss_timing_figure(const GpssTiming *timing)
{
    return (GpssFigure){timing->width, timing->height, paint, timing};
}
