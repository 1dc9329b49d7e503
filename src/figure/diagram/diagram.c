#include "figure/diagram/diagram.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/number.h"
#include "base/progress.h"
#include "figure/diagram/paint.h"
#include "figure/diagram/scheme.h"
#include "source/output.h"

#include <cairo-pdf.h>

#define PIXELS_PER_MM (96 / 25.4)
#define POINTS_PER_PIXEL 0.75
/* Operands then print at a little under eight points. */
#define PRINT_SCALE 0.85
#define FRAGMENT_SCALE 0.78 /* at the least; seven points */
#define CROWDED_SCALE 0.64  /* of a fragment that would take more than a few pages; six points */
#define FEW_PAGES 2
#define WIDEST_SCHEME 1400
#define MOST_BLOCKS 55000

static const GpssXY a4 = {210 * PIXELS_PER_MM, 297 * PIXELS_PER_MM};

typedef struct {
    GpssFigure figure;
    GpssDrawing *drawing;
    GpssOverlay *overlay;
    double scale;
} Sheet;

struct GpssDiagram {
    GPtrArray *sheets; /* the whole, then the pages */
};

bool gpss_diagram_kind_parse(const char *name, GpssDiagramKind *kind, GError **error)
{
    bool scheme = g_ascii_strcasecmp(name, "q-scheme") == 0;
    if (!scheme && g_ascii_strcasecmp(name, "blocks") != 0)
        return gpss_refuse(error, _("There is no kind of diagram “%s”. Choose blocks or q-scheme."),
                           name);
    *kind = scheme ? GPSS_DIAGRAM_SCHEME : GPSS_DIAGRAM_BLOCKS;
    return true;
}

static void paint_sheet(const GpssFigure *figure, cairo_t *cr, GpssStyle style)
{
    const Sheet *sheet = figure->data;
    cairo_save(cr);
    cairo_scale(cr, sheet->scale, sheet->scale);
    gpss_drawing_paint(sheet->drawing, sheet->overlay, cr, style, false);
    cairo_restore(cr);
}

static void add_sheet(GpssDiagram *diagram, GpssDrawing *drawing, GpssSnapshot *snapshot,
                      double scale)
{
    Sheet *sheet = g_new(Sheet, 1);
    *sheet = (Sheet){
        .figure = {drawing->width * scale, drawing->height * scale, paint_sheet, sheet},
        .drawing = gpss_drawing_ref(drawing),
        .overlay = snapshot ? gpss_overlay_new(drawing, snapshot) : NULL,
        .scale = scale,
    };
    g_ptr_array_add(diagram->sheets, sheet);
}

static void free_sheet(gpointer data)
{
    Sheet *sheet = data;
    g_clear_pointer(&sheet->overlay, gpss_overlay_free);
    gpss_drawing_unref(sheet->drawing);
    g_free(sheet);
}

bool gpss_diagram_check_size(const GpssModel *model, GError **error)
{
    if (model->n_blocks > MOST_BLOCKS)
        gpss_refuse(
            error,
            _("The model has more blocks than a picture may hold (%s). Draw its Q-scheme instead."),
            gpss_number_count(MOST_BLOCKS).text);
    return model->n_blocks <= MOST_BLOCKS;
}

GpssDiagram *gpss_diagram_new(const GpssModel *model, const GpssDiagramOptions *options,
                              GError **error)
{
    if (options->kind == GPSS_DIAGRAM_BLOCKS && !gpss_diagram_check_size(model, error))
        return NULL;
    GpssLayoutOptions layout = {!options->no_comments, options->snapshot != NULL};
    GpssXY size = {GPSS_PAGE_ROOM.x / PRINT_SCALE, GPSS_PAGE_ROOM.y / PRINT_SCALE};
    g_autoptr(GpssScheme) scheme =
        options->kind == GPSS_DIAGRAM_SCHEME ? gpss_scheme_new(model, options->edits) : NULL;
    if (!gpss_progress_check(error))
        return NULL;
    g_autoptr(GpssDrawing) whole = scheme ? gpss_layout_scheme(scheme, layout, WIDEST_SCHEME)
                                          : gpss_layout_blocks(model, layout);
    if (!gpss_progress_check(error))
        return NULL;
    if (whole->nodes->len == 0) {
        g_set_error_literal(
            error, GPSS_ERROR, GPSS_ERROR_TRANSLATION,
            scheme ? _("There is no Q-scheme to draw: no transaction goes from a GENERATE to a "
                       "queue, a facility, a storage or a delay.")
                   : _("There is no diagram to draw: the model has no blocks."));
        return NULL;
    }
    GpssDiagram *diagram = g_new(GpssDiagram, 1);
    diagram->sheets = g_ptr_array_new_with_free_func(free_sheet);
    add_sheet(diagram, whole, options->snapshot, 1);
    if (options->no_pages)
        return diagram;
    double scale = 0;
    g_autoptr(GpssDrawing) single =
        scheme ? gpss_layout_scheme_within(scheme, layout, GPSS_PAGE_ROOM, &scale) : NULL;
    /* Results and dragging may take it a little below the least scale. */
    if (scale >= 0.75 * GPSS_LEAST_PAGE_SCALE) {
        add_sheet(diagram, single, options->snapshot, MIN(scale, 1));
        return diagram;
    }
    g_autoptr(GPtrArray) pages = scheme ? gpss_layout_scheme_pages(scheme, layout, size)
                                        : gpss_layout_block_pages(model, layout, size);
    for (guint i = 0; i < pages->len; i++) {
        GpssDrawing *page = pages->pdata[i];
        double fit = MIN(GPSS_PAGE_ROOM.x / page->width, GPSS_PAGE_ROOM.y / page->height);
        add_sheet(diagram, page, options->snapshot, MIN(fit, pages->len > 1 ? PRINT_SCALE : 1));
    }
    return diagram;
}

GpssDiagram *gpss_diagram_new_fragment(const GpssModel *model, int32_t first, int32_t last,
                                       bool *lacks_comments)
{
    static const struct {
        double scale;
        bool comments;
    } ways[] = {{FRAGMENT_SCALE, true}, {CROWDED_SCALE, true}, {CROWDED_SCALE, false}};
    g_autoptr(GPtrArray) pages = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(ways) && (!pages || pages->len > FEW_PAGES); i++) {
        g_autoptr(GPtrArray) tried = gpss_layout_fragment(
            model, (GpssLayoutOptions){.comments = ways[i].comments}, first, last,
            (GpssXY){GPSS_PAGE_ROOM.x / ways[i].scale, GPSS_PAGE_ROOM.y / ways[i].scale});
        /* Only a second column on the page is worth the comments. */
        if (pages &&
            (ways[i].comments ? tried->len >= pages->len : 3 * tried->len > 2 * pages->len))
            continue;
        g_clear_pointer(&pages, g_ptr_array_unref);
        pages = g_steal_pointer(&tried);
        *lacks_comments = !ways[i].comments;
    }
    GpssDiagram *diagram = g_new(GpssDiagram, 1);
    diagram->sheets = g_ptr_array_new_with_free_func(free_sheet);
    add_sheet(diagram, pages->pdata[0], NULL, 1);
    for (guint i = 0; i < pages->len; i++) {
        GpssDrawing *page = pages->pdata[i];
        add_sheet(diagram, page, NULL,
                  MIN(1, MIN(GPSS_PAGE_ROOM.x / page->width, GPSS_PAGE_ROOM.y / page->height)));
    }
    return diagram;
}

void gpss_diagram_free(GpssDiagram *diagram)
{
    g_ptr_array_unref(diagram->sheets);
    g_free(diagram);
}

const GpssFigure *gpss_diagram_get_whole(const GpssDiagram *diagram)
{
    return &((const Sheet *)diagram->sheets->pdata[0])->figure;
}

guint gpss_diagram_count_pages(const GpssDiagram *diagram)
{
    return diagram->sheets->len - 1;
}

const GpssFigure *gpss_diagram_get_page(const GpssDiagram *diagram, guint page)
{
    return &((const Sheet *)diagram->sheets->pdata[page + 1])->figure;
}

static void paint_page(const GpssDiagram *diagram, guint page, cairo_t *cr, GpssStyle style)
{
    const GpssFigure *figure = gpss_diagram_get_page(diagram, page);
    const GpssPalette *palette = gpss_palette_get(style);
    gpss_set_colour(cr, palette->background);
    cairo_paint(cr);
    if (gpss_diagram_count_pages(diagram) > 1) {
        g_autofree char *footer =
            g_strdup_printf(_("Sheet %u of %u"), page + 1, gpss_diagram_count_pages(diagram));
        gpss_set_colour(cr, palette->muted);
        gpss_text_draw(cr, &(GpssFont){.size = 12}, footer, a4.x / 2, a4.y - 20 * PIXELS_PER_MM,
                       0.5, 1);
    }
    cairo_save(cr);
    cairo_translate(cr, (a4.x - figure->width) / 2, 20 * PIXELS_PER_MM);
    figure->paint(figure, cr, style);
    cairo_restore(cr);
    cairo_show_page(cr);
}

static bool save_pages(const GpssDiagram *diagram, GpssStyle style, const char *path,
                       GError **error)
{
    g_autoptr(GByteArray) pdf = g_byte_array_new();
    cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(
        gpss_figure_append_bytes, pdf, a4.x * POINTS_PER_PIXEL, a4.y * POINTS_PER_PIXEL);
    cairo_t *cr = cairo_create(surface);
    cairo_scale(cr, POINTS_PER_PIXEL, POINTS_PER_PIXEL);
    guint count = gpss_diagram_count_pages(diagram);
    for (guint page = 0; page < count && gpss_progress_advance(page, count, NULL); page++)
        paint_page(diagram, page, cr, style);
    cairo_status_t status = cairo_status(cr);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    if (!gpss_progress_check(error))
        return false;
    if (status == CAIRO_STATUS_SUCCESS)
        return gpss_write_output(path, pdf->data, pdf->len, error);
    return gpss_refuse_file(error, _("The picture could not be drawn: %s."),
                            cairo_status_to_string(status));
}

bool gpss_diagram_save(const GpssDiagram *diagram, GpssStyle style, const char *path,
                       GError **error)
{
    GpssFigureFormat format;
    if (!gpss_figure_format_for_path(path, &format, error))
        return false;
    if (format == GPSS_FIGURE_PDF)
        return save_pages(diagram, style, path, error);
    return gpss_figure_save(gpss_diagram_get_whole(diagram), style, path, error);
}
