#include "figure/chart/paint.h"
#include "figure/chart/pointer.h"
#include "support/support.h"

static GpssChartFrame lay_out(const GpssChart *chart)
{
    GpssChartView view = gpss_chart_view_whole();
    return gpss_chart_lay_out(chart, &view, GPSS_CHART_WIDTH, GPSS_CHART_HEIGHT);
}

static GpssChart *new_sweep(void)
{
    GpssChart *chart = gpss_chart_new("Wait <&> load", "Load", "Wait");
    GpssSeries *runs = gpss_chart_add_series(chart, GPSS_SERIES_POINTS, "=Runs");
    gpss_series_add_interval(runs, 0.25, 13, 11, 15);
    gpss_series_add_interval(runs, 0.75, 120, 103, 137);
    GpssSeries *theory = gpss_chart_add_series(chart, GPSS_SERIES_LINE, "Theory");
    theory->secondary = true;
    gpss_series_add_point(theory, 0.5, 40);
    gpss_series_add_point(theory, 0.75, 1e6);
    return chart;
}

static char *to_csv(const GpssChart *chart)
{
    g_autoptr(GpssSheet) sheet = gpss_chart_to_sheet(chart);
    g_autofree char *csv = gpss_sheet_to_csv(sheet);
    GString *text = g_string_new(csv);
    g_string_replace(text, "\r", "", 0);
    return g_string_free(text, FALSE);
}

static void axes_end_on_round_numbers_and_theory_does_not_stretch_them(void **state)
{
    g_autoptr(GpssChart) chart = new_sweep();
    GpssChartFrame frame = lay_out(chart);
    assert_near(frame.y.range.from, 0, 0);
    assert_true(frame.y.step == 20 || frame.y.step == 50);
    assert_near(fmod(frame.y.range.to, frame.y.step), 0, 0);
    assert_in_range(frame.y.range.to, 137, 200);
    assert_int_equal(frame.n_legend, 2);
    assert_true(frame.legend[0].box.y + frame.legend[0].box.height <= frame.plot.y);
}

static void pointer_finds_a_point_and_tells_its_interval(void **state)
{
    g_autoptr(GpssChart) chart = new_sweep();
    GpssChartFrame frame = lay_out(chart);
    double x = gpss_scale_to_pixel(&frame.x, 0.75), y = gpss_scale_to_pixel(&frame.y, 120);
    g_autofree char *text =
        gpss_chart_describe_point(&frame, gpss_chart_pick(&frame, x - 3, y + 3));
    assert_string_equal(text, "=Runs\nLoad: 0.75\nWait: 120\nInterval: 103 to 137");
    assert_int_equal(gpss_chart_pick(&frame, x - 60, y).point, -1);
}

static void zoom_keeps_the_value_under_the_pointer_and_stays_in_the_data(void **state)
{
    g_autoptr(GpssChart) chart = gpss_chart_new(NULL, NULL, NULL);
    chart->x.from = 0;
    chart->x.to = 100;
    GpssChartFrame frame = lay_out(chart);
    frame.x.range = gpss_chart_move_x(&frame, 20, 0.5, 0);
    assert_near(frame.x.range.from, 10, 1e-9);
    assert_near(frame.x.range.to, 60, 1e-9);
    assert_near(gpss_chart_move_x(&frame, 0, 1, 500).from, 50, 1e-9);
    assert_true(isnan(gpss_chart_move_x(&frame, 20, 3, 0).from));
}

static bool is_inked_near(cairo_surface_t *image, double x, double y)
{
    const guint32 *row = (const void *)(cairo_image_surface_get_data(image) +
                                        (int)y * cairo_image_surface_get_stride(image));
    GpssColour ink = gpss_palette_get(GPSS_STYLE_LIGHT)->series[0];
    for (int column = (int)x - 1; column <= (int)x + 1; column++) {
        if ((row[column] & 0xffffff) == ink)
            return true;
    }
    return false;
}

static void expect_peak(const GpssChart *chart, bool on_screen, int dots_per_pixel)
{
    GpssChartView view = gpss_chart_view_whole();
    view.interactive = on_screen;
    GpssChartFrame frame = gpss_chart_lay_out(chart, &view, GPSS_CHART_WIDTH, GPSS_CHART_HEIGHT);
    GpssFigure figure = gpss_chart_frame_figure(&frame);
    cairo_surface_t *image = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, GPSS_CHART_WIDTH * dots_per_pixel, GPSS_CHART_HEIGHT * dots_per_pixel);
    cairo_t *cr = cairo_create(image);
    cairo_scale(cr, dots_per_pixel, dots_per_pixel);
    gpss_figure_paint(&figure, cr, GPSS_STYLE_LIGHT);
    cairo_destroy(cr);

    double y = dots_per_pixel * gpss_scale_to_pixel(&frame.y, 94);
    assert_true(is_inked_near(image, dots_per_pixel * gpss_scale_to_pixel(&frame.x, 654321), y));
    assert_false(is_inked_near(image, dots_per_pixel * gpss_scale_to_pixel(&frame.x, 600000), y));
    cairo_surface_destroy(image);
}

static void one_peak_among_a_million_changes_is_painted(void **state)
{
    g_autoptr(GpssTrace) trace = gpss_trace_new();
    for (int i = 0; i <= 1000000; i++)
        gpss_trace_add(trace, i, i == 654321 ? 95 : i % 7);
    g_autoptr(GpssChart) chart = gpss_chart_new(NULL, NULL, NULL);
    gpss_chart_add_trace(chart, GPSS_SERIES_TRACE, "Q", trace);
    expect_peak(chart, true, 1);
    expect_peak(chart, false, 2);
}

static void one_outlier_in_a_crowd_of_points_is_painted(void **state)
{
    g_autoptr(GpssChart) chart = gpss_chart_new(NULL, NULL, NULL);
    GpssSeries *points = gpss_chart_add_series(chart, GPSS_SERIES_POINTS, "Y");
    for (int i = 0; i < 10000; i++) {
        double y = i == 6543 ? 110 : i % 7;
        gpss_series_add_interval(points, 100 * i + 21, y, y - 1, y + 1);
    }
    expect_peak(chart, true, 1);
    expect_peak(chart, false, 2);
}

static void numbers_of_several_series_share_rows(void **state)
{
    g_autoptr(GpssChart) chart = new_sweep();
    g_autofree char *csv = to_csv(chart);
    assert_string_equal(csv, "Load,'=Runs,'=Runs_low,'=Runs_high,Theory\n"
                             "0.25,13,11,15,\n0.5,,,,40\n0.75,120,103,137,1000000\n");
}

static void numbers_of_traces_keep_a_passing_peak(void **state)
{
    g_autoptr(GpssTrace) a = gpss_trace_new();
    g_autoptr(GpssTrace) b = gpss_trace_new();
    gpss_trace_add(a, 0, 0);
    gpss_trace_add(a, 2, 1);
    gpss_trace_add(a, 2, 0);
    gpss_trace_add(b, 1, 5);
    gpss_trace_extend(a, 4);
    gpss_trace_extend(b, 4);
    g_autoptr(GpssChart) chart = gpss_chart_new(NULL, NULL, NULL);
    gpss_chart_add_trace(chart, GPSS_SERIES_TRACE, "A", a);
    gpss_chart_add_trace(chart, GPSS_SERIES_TRACE, "B", b);
    g_autofree char *csv = to_csv(chart);
    assert_string_equal(csv, "time,A,B\n0,0,\n1,0,5\n2,1,5\n2,0,5\n4,0,5\n");
}

static void awkward_values_and_sizes_can_be_drawn(void **state)
{
    const double values[] = {0, 1e-310, -1e308, 1e308, 1e15, 1e15 + 1, NAN, INFINITY};
    for (GpssSeriesKind kind = GPSS_SERIES_LINE; kind <= GPSS_SERIES_CELLS; kind++) {
        for (gsize i = 0; i + 1 < G_N_ELEMENTS(values); i++) {
            g_autoptr(GpssChart) chart = gpss_chart_new("Title", "X", "Y");
            GpssSeries *series = gpss_chart_add_series(chart, kind, "S");
            for (gsize k = i; k <= i + 1; k++) {
                GpssChartPoint *point =
                    gpss_series_add_interval(series, values[k], values[k], values[i], values[k]);
                point->value = values[k];
                point->flagged = true;
            }
            GpssFigure figure = gpss_chart_figure(chart, i % 2 ? 300 : 10, i % 2 ? 200 : 10);
            g_autoptr(GBytes) svg =
                gpss_figure_render(&figure, GPSS_STYLE_MONO, GPSS_FIGURE_SVG, NULL);
            assert_non_null(svg);
        }
    }
}

static void assert_looks_differ(GpssSeriesKind kind, int count)
{
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    for (int colour = 0; colour < count; colour++) {
        g_autoptr(GpssChart) chart = gpss_chart_new(NULL, NULL, NULL);
        GpssSeries *series = gpss_chart_add_series(chart, kind, NULL);
        series->colour = colour;
        series->joined = kind == GPSS_SERIES_POINTS && count > GPSS_N_SERIES_COLOURS;
        gpss_series_add_point(series, 0, 0);
        gpss_series_add_point(series, 1, 1);
        GpssFigure figure = gpss_chart_figure(chart, 200, 120);
        assert_true(g_hash_table_add(
            seen, gpss_figure_render(&figure, GPSS_STYLE_MONO, GPSS_FIGURE_PNG, NULL)));
    }
}

/* Above a bar of 1, on a scale that a bar of 9 sets, beside many bars of that other value. */
static bool short_value_is_shown(double other)
{
    g_autoptr(GpssChart) chart = gpss_chart_new(NULL, NULL, NULL);
    GpssSeries *bars = gpss_chart_add_series(chart, GPSS_SERIES_BARS, NULL);
    for (int i = 0; i < 20; i++)
        gpss_series_add_point(bars, i, i == 0 ? 9 : i == 10 ? 1 : other);
    GpssChartFrame frame = lay_out(chart);
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_A8, GPSS_CHART_WIDTH, GPSS_CHART_HEIGHT);
    cairo_t *cr = cairo_create(image);
    gpss_chart_paint_series(&frame, 0, cr, GPSS_STYLE_MONO);
    cairo_destroy(cr);
    cairo_surface_flush(image);
    GpssRect box = gpss_chart_frame_locate(&frame, (GpssChartPick){0, 10});
    const guchar *row = cairo_image_surface_get_data(image) +
                        (gsize)(box.y - 9) * cairo_image_surface_get_stride(image);
    bool is_inked = false;
    for (int x = (int)box.x; x < box.x + box.width; x++)
        is_inked |= row[x] > 0;
    cairo_surface_destroy(image);
    return is_inked;
}

static void all_bars_show_their_values_or_none(void **state)
{
    assert_true(short_value_is_shown(0));
    assert_false(short_value_is_shown(0.108));
}

static void series_differ_in_black_and_white(void **state)
{
    assert_looks_differ(GPSS_SERIES_LINE, GPSS_N_SERIES_COLOURS);
    assert_looks_differ(GPSS_SERIES_POINTS, GPSS_N_SERIES_COLOURS);
    assert_looks_differ(GPSS_SERIES_POINTS, GPSS_N_SERIES_COLOURS + 2);
}

static void suffix_chooses_the_format(void **state)
{
    static const char *const files[][2] = {
        {"a.SVG", "<?xml"}, {"a.pdf", "%PDF"}, {"a.png", "\x89PNG"}, {"a.csv", "Load,"}};
    g_autoptr(TestFolder) folder = test_folder_new();
    g_autoptr(GpssChart) chart = new_sweep();
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = g_build_filename(folder->path, files[i][0], NULL), *contents = NULL;
        assert_true(gpss_chart_save(chart, GPSS_STYLE_DARK, path, NULL));
        assert_true(g_file_get_contents(path, &contents, NULL, NULL));
        assert_true(g_str_has_prefix(contents, files[i][1]));
    }
    g_autoptr(GError) error = NULL;
    assert_false(gpss_chart_save(chart, GPSS_STYLE_DARK, "a.gif", &error));
    assert_contains(error->message, ".svg, .pdf, .png or .csv");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(axes_end_on_round_numbers_and_theory_does_not_stretch_them),
        cmocka_unit_test(pointer_finds_a_point_and_tells_its_interval),
        cmocka_unit_test(zoom_keeps_the_value_under_the_pointer_and_stays_in_the_data),
        cmocka_unit_test(one_peak_among_a_million_changes_is_painted),
        cmocka_unit_test(one_outlier_in_a_crowd_of_points_is_painted),
        cmocka_unit_test(numbers_of_several_series_share_rows),
        cmocka_unit_test(numbers_of_traces_keep_a_passing_peak),
        cmocka_unit_test(awkward_values_and_sizes_can_be_drawn),
        cmocka_unit_test(all_bars_show_their_values_or_none),
        cmocka_unit_test(series_differ_in_black_and_white),
        cmocka_unit_test(suffix_chooses_the_format),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
