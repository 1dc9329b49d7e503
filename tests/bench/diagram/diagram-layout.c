/* Lays out 1,000 blocks, and paints one window's worth of them. */
#include "../../unit/diagram/random-model.h"
#include "figure/diagram/paint.h"
#include "figure/diagram/scheme.h"

#include <stdio.h>
#include <time.h>

enum {
    REPEATS = 20
};

static const GpssLayoutOptions everything = {true, true};

static double milliseconds_since(clock_t start, int repeats)
{
    return 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC / repeats;
}

static double time_blocks(const GpssModel *model, int repeats)
{
    clock_t start = clock();
    for (int i = 0; i < repeats; i++)
        gpss_drawing_unref(gpss_layout_blocks(model, everything));
    return milliseconds_since(start, repeats);
}

static double time_scheme(const GpssModel *model)
{
    clock_t start = clock();
    for (int i = 0; i < REPEATS; i++) {
        g_autoptr(GpssScheme) scheme = gpss_scheme_new(model, NULL);
        gpss_drawing_unref(gpss_layout_scheme(scheme, everything, 850));
    }
    return milliseconds_since(start, REPEATS);
}

static double time_painting(const GpssModel *model)
{
    g_autoptr(GpssDrawing) drawing = gpss_layout_blocks(model, everything);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 700, 600);
    cairo_t *cr = cairo_create(surface);
    clock_t start = clock();
    for (int i = 0; i < REPEATS; i++)
        gpss_drawing_paint(drawing, NULL, cr, GPSS_STYLE_LIGHT, false);
    double time = milliseconds_since(start, REPEATS);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    return time;
}

static GpssModel *new_model(int n_blocks)
{
    g_autofree char *text = random_model_text(1, n_blocks);
    return gpss_model_new(text, "random.gps", NULL, NULL);
}

int main(void)
{
    g_autoptr(GpssModel) model = new_model(1000);
    g_autoptr(GpssModel) large = new_model(10000);
    printf("first layout, which loads the fonts: %.1f ms\n", time_blocks(model, 1));
    printf("layout of %d blocks: %.1f ms (target: under 50)\n", model->n_blocks,
           time_blocks(model, REPEATS));
    printf("their Q-scheme: %.1f ms\n", time_scheme(model));
    printf("layout of %d blocks: %.1f ms\n", large->n_blocks, time_blocks(large, 3));
    printf("painting 700 x 600 pixels of the first: %.1f ms\n", time_painting(model));
    printf("painting 700 x 600 pixels of the second: %.1f ms\n", time_painting(large));
    return 0;
}
