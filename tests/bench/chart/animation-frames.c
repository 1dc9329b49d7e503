/* animation-frames MODEL: how long a frame of the Watch panel takes to paint on a whole screen of
 * 1366 by 768, at several paces. It fails if the slowest of a hundred takes over 16 ms. */
#include "figure/animation/scene.h"

#include <math.h>
#include <stdio.h>

#define TARGET_MS 16.0

enum {
    WIDTH = 1366,
    HEIGHT = 768,
    FRAMES = 600,
};

static int compare_times(gconstpointer a, gconstpointer b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double time_frames(const GpssScheme *scheme, const GpssStays *stays)
{
    g_autoptr(GpssDrawing) drawing =
        gpss_layout_scheme(scheme, (GpssLayoutOptions){.results = true}, WIDTH);
    double zoom = fmin(WIDTH / drawing->width, HEIGHT / drawing->height);
    cairo_surface_t *backdrop = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
    cairo_surface_t *screen = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    for (int i = 0; i < FRAMES; i++) {
        gint64 start = g_get_monotonic_time();
        /* From a few customers on the move to a crowd of them. */
        double travel = stays->end / stays->list->len * pow(4, 1 + i % 4);
        g_autoptr(GpssScene) scene = gpss_scene_new(scheme, stays, stays->end * i / FRAMES, travel);
        cairo_t *cr = cairo_create(screen);
        cairo_set_source_surface(cr, backdrop, 0, 0);
        cairo_paint(cr);
        cairo_scale(cr, zoom, zoom);
        gpss_scene_paint(scene, scheme, drawing, cr, GPSS_STYLE_LIGHT);
        cairo_destroy(cr);
        double milliseconds = (double)(g_get_monotonic_time() - start) / 1000;
        g_array_append_val(times, milliseconds);
    }
    cairo_surface_destroy(backdrop);
    cairo_surface_destroy(screen);
    g_array_sort(times, compare_times);
    printf("%u elements, %u stays: a frame takes %.1f ms at the median\n", scheme->elements->len,
           stays->list->len, g_array_index(times, double, FRAMES / 2));
    return g_array_index(times, double, FRAMES * 99 / 100);
}

int main(int argc, char **argv)
{
    g_autofree char *text = NULL;
    if (argc != 2 || !g_file_get_contents(argv[1], &text, NULL, NULL)) {
        fputs("Usage: animation-frames MODEL\n", stderr);
        return 2;
    }
    g_autofree char *folder = g_path_get_dirname(argv[1]);
    g_autoptr(GpssFiles) files = gpss_files_new(folder, NULL);
    g_autoptr(GpssModel) model = gpss_model_new(text, argv[1], NULL, files);
    g_autoptr(GpssRecipe) recipe = gpss_recipe_new(model, NULL, files);
    g_autoptr(GpssScheme) scheme = gpss_scheme_new(model, NULL);
    g_autoptr(GError) error = NULL;
    gint64 start = g_get_monotonic_time();
    g_autoptr(GpssStays) stays = gpss_stays_record(recipe, scheme, 0, NULL, &error);
    if (!stays || stays->list->len == 0) {
        fprintf(stderr, "%s\n", error ? error->message : "Nobody moves in that model.");
        return 2;
    }
    printf("The first stretch is recorded in %.0f ms\n",
           (double)(g_get_monotonic_time() - start) / 1000);
    double slow = time_frames(scheme, stays);
    printf("99 frames in 100 take at most %.1f ms (target %.0f)\n", slow, TARGET_MS);
    return slow > TARGET_MS;
}
