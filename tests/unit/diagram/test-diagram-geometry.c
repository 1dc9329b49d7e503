#include "support/support.h"

#include "figure/diagram/scheme.h"
#include "figure/diagram/ways.h"
#include "geometry.h"
#include "random-model.h"
#include "source/source.h"

static const GpssXY page_size = {755, 1045};

static int count_flaws(const GpssDrawing *drawing, bool may_cross, const char *model,
                       const char *view)
{
    g_autofree char *flaw = find_flaw(drawing, may_cross);
    if (flaw)
        print_error("%s, %s: %s\n", model, view, flaw);
    return flaw != NULL;
}

static int count_numbered(const GpssDrawing *drawing)
{
    int count = 0;
    for (guint i = 0; i < drawing->nodes->len; i++)
        count += g_array_index(drawing->nodes, GpssNode, i).number > 0;
    return count;
}

static int count_flaws_of_pages(const GPtrArray *pages, int n_nodes, bool may_cross,
                                const char *model)
{
    int flaws = 0;
    for (guint i = 0; i < pages->len; i++) {
        flaws +=
            count_flaws(pages->pdata[i], may_cross, model, may_cross ? "Q-scheme page" : "page");
        n_nodes -= count_numbered(pages->pdata[i]);
    }
    assert_int_equal(n_nodes, 0);
    return flaws;
}

/* Every way out of a block is drawn, and one that ends at a connector goes on from another. */
static void assert_connected(const GpssDrawing *drawing, const GpssModel *model)
{
    g_autofree bool *arrives = g_new0(bool, model->n_blocks + 1);
    g_autofree int *leaving = g_new0(int, model->n_blocks + 1);
    const GpssArrow *arrows = (const GpssArrow *)drawing->arrows->data;
    for (guint i = 0; i < drawing->arrows->len; i++) {
        arrives[arrows[i].to] |= arrows[i].from == 0;
        leaving[arrows[i].from]++;
    }
    for (guint i = 0; i < drawing->arrows->len; i++) {
        if (arrows[i].to == 0 && arrows[i].target > 0 && !arrows[i].headless)
            assert_true(arrives[arrows[i].target]);
    }
    GpssWays *ways = gpss_ways_new(model);
    for (int32_t block = 1; block <= model->n_blocks; block++)
        assert_int_equal(leaving[block], ways[block].n_jumps + (ways[block].onward.target > 0));
    gpss_ways_free(ways, model);
}

static int count_flaws_of_model(const GpssModel *model, const char *name, GpssLayoutOptions options)
{
    g_autoptr(GpssDrawing) blocks = gpss_layout_blocks(model, options);
    g_autoptr(GPtrArray) pages = gpss_layout_block_pages(model, options, page_size);
    assert_int_equal(count_numbered(blocks), model->n_blocks);
    assert_connected(blocks, model);
    for (guint i = 0; i < pages->len; i++)
        assert_true(((GpssDrawing *)pages->pdata[i])->height <= page_size.y);

    g_autoptr(GpssScheme) scheme = gpss_scheme_new(model, NULL);
    g_autoptr(GpssDrawing) system = gpss_layout_scheme(scheme, options, INFINITY);
    g_autoptr(GPtrArray) bands = gpss_layout_scheme_pages(scheme, options, page_size);
    double scale;
    gpss_drawing_unref(
        gpss_layout_scheme_within(scheme, (GpssLayoutOptions){0}, GPSS_PAGE_ROOM, &scale));
    if (!g_str_has_prefix(name, "seed") && scale < GPSS_LEAST_PAGE_SCALE)
        fail_msg("%s: the Q-scheme fits a page only at a scale of %.2f", name, scale);
    return count_flaws(blocks, false, name, "blocks") +
           count_flaws(system, true, name, "Q-scheme") +
           count_flaws_of_pages(pages, model->n_blocks, false, name) +
           count_flaws_of_pages(bands, (int)scheme->elements->len, true, name);
}

static void test_random_models_are_drawn_cleanly(void **state)
{
    int flaws = 0;
    for (guint32 seed = 1; seed <= 200; seed++) {
        g_autofree char *text = random_model_text(seed, seed % 20 ? 5 + (int)seed % 40 : 200);
        g_autofree char *name = g_strdup_printf("seed %u", seed);
        g_autoptr(GpssModel) model = gpss_model_new(text, name, NULL, NULL);
        g_autoptr(GError) error = NULL;
        if (!gpss_model_check(model, &error))
            fail_msg("%s", error->message);
        flaws += count_flaws_of_model(model, name, (GpssLayoutOptions){seed % 3, seed % 2});
    }
    assert_int_equal(flaws, 0);
}

static void check_folder(const char *folder, int *n_models, int *flaws)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        check_folder(path, n_models, flaws);
        g_autoptr(GpssSource) source =
            g_str_has_suffix(name, ".gps") ? gpss_source_load(path, NULL, NULL) : NULL;
        if (!source)
            continue;
        g_autoptr(GpssModel) model = gpss_model_new(source->text, name, NULL, NULL);
        *flaws += count_flaws_of_model(model, path, (GpssLayoutOptions){true, true});
        ++*n_models;
    }
}

static void check_models_in(const char *relative)
{
    char *folder = test_source_path(relative);
    int n_models = 0, flaws = 0;
    check_folder(folder, &n_models, &flaws);
    g_free(folder);
    if (n_models == 0)
        skip();
    print_message("%d models\n", n_models);
    assert_int_equal(flaws, 0);
}

static void test_conformance_models_are_drawn_cleanly(void **state)
{
    check_models_in("../shared/conformance");
}

static void test_examples_are_drawn_cleanly(void **state)
{
    check_models_in("examples");
}

static GpssDrawing *new_square(void)
{
    GpssDrawing *drawing = gpss_drawing_new();
    gpss_drawing_add_node(drawing, 1, 1);
    gpss_drawing_add_box(drawing, GPSS_TONE_PLAIN, (GpssRect){0, 0, 40, 40}, 0);
    return drawing;
}

static void assert_flaw(GpssDrawing *drawing, const char *expected)
{
    gpss_drawing_frame(drawing, 4);
    g_autofree char *flaw = find_flaw(drawing, false);
    gpss_drawing_unref(drawing);
    assert_contains(flaw, expected);
}

static void add_line(GpssDrawing *drawing, GpssXY from, GpssXY to)
{
    gpss_drawing_add_arrow(drawing, (GpssArrow){.n_points = 2, .points = {from, to}});
}

static void test_the_check_finds_each_kind_of_flaw(void **state)
{
    GpssPhrase word = gpss_phrase("word", GPSS_FACE_OPERAND, INFINITY);
    GpssDrawing *drawing = new_square();
    gpss_drawing_add_phrase(drawing, &word, 40, 10, 0.5);
    assert_flaw(drawing, "an outline runs through “word”");

    drawing = new_square();
    gpss_drawing_add_phrase(drawing, &word, 60, 10, 0);
    gpss_drawing_add_phrase(drawing, &word, 65, 15, 0);
    assert_flaw(drawing, "another text overlaps");

    drawing = new_square();
    gpss_drawing_add_connector(drawing, "1", 1, (GpssXY){39, 20}, 0);
    assert_flaw(drawing, "another symbol overlaps");

    drawing = new_square();
    add_line(drawing, (GpssXY){-10, 20}, (GpssXY){50, 20});
    assert_flaw(drawing, "an arrow runs through “a symbol”");

    drawing = new_square();
    add_line(drawing, (GpssXY){50, 20}, (GpssXY){90, 20});
    add_line(drawing, (GpssXY){70, 0}, (GpssXY){70, 40});
    assert_flaw(drawing, "another arrow crosses");

    drawing = new_square();
    gpss_drawing_add_arrow(drawing, (GpssArrow){1, 2, .n_points = 2, .points = {{50}, {90}}});
    gpss_drawing_add_arrow(drawing, (GpssArrow){3, 4, .n_points = 2, .points = {{70}, {99}}});
    assert_flaw(drawing, "another arrow runs along");
}

static GpssDrawing *new_scheme_of_example(const char *name)
{
    g_autofree char *relative = g_strconcat("examples/en/", name, ".gps", NULL);
    g_autofree char *path = test_source_path(relative);
    g_autoptr(GpssSource) source = gpss_source_load(path, NULL, NULL);
    g_autoptr(GpssModel) model = gpss_model_new(source->text, name, NULL, NULL);
    g_autoptr(GpssScheme) scheme = gpss_scheme_new(model, NULL);
    return gpss_layout_scheme(scheme, (GpssLayoutOptions){0}, INFINITY);
}

static void test_a_loop_goes_over_the_top_rather_than_cross(void **state)
{
    g_autoptr(GpssDrawing) two_loops = new_scheme_of_example("14-terminals");
    g_autoptr(GpssDrawing) loop_and_scrap = new_scheme_of_example("17-gearbox-shop");
    assert_int_equal(count_flaws(two_loops, false, "terminals", "Q-scheme"), 0);
    assert_int_equal(count_flaws(loop_and_scrap, false, "gearbox shop", "Q-scheme"), 0);
}

/* From each of five stations, a request may go to any other. */
static void test_a_tangled_scheme_names_the_ends_of_crossing_links(void **state)
{
    g_autoptr(GString) text =
        g_string_new("Next FUNCTION RN1,D5\n.2,At0/.4,At1/.6,At2/.8,At3/1,At4\n"
                     "GENERATE 5\n");
    for (int i = 0; i < 5; i++)
        g_string_append_printf(
            text, "At%d SEIZE Desk%d\nADVANCE 1\nRELEASE Desk%d\nTRANSFER FN,Next\n", i, i, i);
    g_autoptr(GpssModel) model = gpss_model_new(text->str, "tangle", NULL, NULL);
    g_autoptr(GpssScheme) scheme = gpss_scheme_new(model, NULL);
    g_autoptr(GpssDrawing) drawing = gpss_layout_scheme(scheme, (GpssLayoutOptions){0}, INFINITY);
    assert_true(scheme->links->len > 20);
    assert_int_equal(count_flaws(drawing, false, "tangle", "Q-scheme"), 0);
    /* Each link is an arrow to its target, or a mark in a connector. */
    guint n_shown = 0;
    for (guint i = 0; i < drawing->arrows->len; i++)
        n_shown += g_array_index(drawing->arrows, GpssArrow, i).to > 0;
    for (guint i = 0; i < drawing->texts->len; i++) {
        const GpssText *label = &g_array_index(drawing->texts, GpssText, i);
        for (const char *at = label->text; label->face == GPSS_FACE_CAPTION && *at; at++)
            n_shown += *at == 'C';
    }
    assert_int_equal(n_shown, scheme->links->len);
}

static void test_flows_that_share_a_channel_make_no_detour(void **state)
{
    g_autoptr(GpssDrawing) drawing = new_scheme_of_example("08-clinic");
    for (guint i = 0; i < drawing->arrows->len; i++)
        assert_in_range(g_array_index(drawing->arrows, GpssArrow, i).n_points, 2, 4);
}

static void test_closing_gaps_shortens_only_upright_lines(void **state)
{
    g_autoptr(GpssDrawing) drawing = new_square();
    gpss_drawing_add_node(drawing, 2, 2);
    gpss_drawing_add_box(drawing, GPSS_TONE_PLAIN, (GpssRect){0, 300, 40, 40}, 0);
    add_line(drawing, (GpssXY){20, 40}, (GpssXY){20, 300});
    gpss_drawing_close_gaps(drawing, 25);
    assert_near(gpss_drawing_find(drawing, 2)->box.y, 65, 0);
    assert_near(g_array_index(drawing->outlines, GpssOutline, 1).box.y, 65, 0);
    assert_near(g_array_index(drawing->arrows, GpssArrow, 0).points[1].y, 65, 0);
    assert_near(gpss_drawing_measure(drawing).height, 105, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_check_finds_each_kind_of_flaw),
        cmocka_unit_test(test_a_loop_goes_over_the_top_rather_than_cross),
        cmocka_unit_test(test_a_tangled_scheme_names_the_ends_of_crossing_links),
        cmocka_unit_test(test_flows_that_share_a_channel_make_no_detour),
        cmocka_unit_test(test_closing_gaps_shortens_only_upright_lines),
        cmocka_unit_test(test_random_models_are_drawn_cleanly),
        cmocka_unit_test(test_conformance_models_are_drawn_cleanly),
        cmocka_unit_test(test_examples_are_drawn_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
