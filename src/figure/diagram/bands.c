#include "figure/diagram/bands.h"

#include "figure/diagram/layout.h"

#include <math.h>

enum {
    LEAD = 14, /* from a cut to its connectors */
    CONNECTOR_ROOM = LEAD + 30,
    BAND_GAP = 44,
    ROW_GAP = 28,
};

typedef struct {
    GpssDrawing *drawing;
    double left, right;
    GArray *crossings; /* GpssXY, of all the bands; a connector's number is its place here */
    GHashTable *drawn;
} Band;

static guint number_crossing(GArray *crossings, GpssXY at)
{
    for (guint i = 0; i < crossings->len; i++) {
        GpssXY known = g_array_index(crossings, GpssXY, i);
        if (known.x == at.x && known.y == at.y)
            return i + 1;
    }
    g_array_append_val(crossings, at);
    return crossings->len;
}

/* Where an arrow meets the connector at the edge that lies towards `outside`. */
static GpssXY connect_at_edge(Band *band, GpssXY outside)
{
    bool left = outside.x < band->left;
    GpssXY at = {left ? band->left : band->right, outside.y};
    guint number = number_crossing(band->crossings, at);
    at.x += left ? -LEAD : LEAD;
    if (g_hash_table_add(band->drawn, GUINT_TO_POINTER(number))) {
        g_autofree char *text = g_strdup_printf("%u", number);
        gpss_drawing_add_connector(band->drawing, text, 0, at, left);
    }
    return at;
}

static int side_of(const Band *band, GpssXY point)
{
    return (point.x > band->right) - (point.x < band->left);
}

static void clip_arrow(Band *band, const GpssArrow *arrow)
{
    GpssArrow piece = *arrow;
    piece.n_points = side_of(band, arrow->points[0]) == 0;
    bool cut = false;
    for (int i = 1; i < arrow->n_points; i++) {
        GpssXY a = arrow->points[i - 1], b = arrow->points[i];
        if (side_of(band, a) != 0 && side_of(band, a) == side_of(band, b))
            continue;
        if (side_of(band, a) != 0) {
            piece = (GpssArrow){.to = arrow->to, .n_points = 1};
            piece.points[0] = connect_at_edge(band, a);
            cut = true;
        }
        piece.points[piece.n_points++] = side_of(band, b) == 0 ? b : connect_at_edge(band, b);
        if (side_of(band, b) != 0) {
            piece.to = 0;
            gpss_drawing_add_arrow(band->drawing, piece);
            cut = false;
        }
    }
    if (cut)
        gpss_drawing_add_arrow(band->drawing, piece);
}

static GpssDrawing *cut_band(const GpssDrawing *drawing, double left, double right,
                             GArray *crossings)
{
    g_autoptr(GHashTable) drawn = g_hash_table_new(NULL, NULL);
    Band band = {gpss_drawing_new(), left, right, crossings, drawn};
    gpss_drawing_insert(band.drawing, drawing, left, right, (GpssXY){0, 0});
    for (guint i = 0; i < drawing->arrows->len; i++)
        clip_arrow(&band, &g_array_index(drawing->arrows, GpssArrow, i));
    gpss_drawing_close_gaps(band.drawing, ROW_GAP);
    return band.drawing;
}

/* The right edge of the band that starts at `left`; advances *next past the cuts that it takes. */
static double find_edge(const GArray *cuts, guint *next, double left, double end, double width)
{
    if (*next == cuts->len || end - left <= width - CONNECTOR_ROOM)
        return INFINITY;
    do
        ++*next;
    while (*next < cuts->len &&
           g_array_index(cuts, double, *next) - left <= width - 2 * CONNECTOR_ROOM);
    return g_array_index(cuts, double, *next - 1);
}

GPtrArray *gpss_drawing_fold(const GpssDrawing *drawing, const GArray *cuts, GpssXY size)
{
    GPtrArray *sheets = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_drawing_unref);
    g_autoptr(GArray) crossings = g_array_new(FALSE, FALSE, sizeof(GpssXY));
    GpssRect whole = gpss_drawing_measure(drawing);
    double y = 0, margins = 2 * GPSS_DIAGRAM_MARGIN + 2;
    guint next = 0;
    for (double left = whole.x - 1; isfinite(left);) {
        double right = find_edge(cuts, &next, left, gpss_rect_right(whole), size.x - margins);
        g_autoptr(GpssDrawing) band = cut_band(drawing, left, right, crossings);
        GpssRect box = gpss_drawing_measure(band);
        if (sheets->len == 0 || y + box.height > size.y - margins) {
            g_ptr_array_add(sheets, gpss_drawing_new());
            y = 0;
        }
        gpss_drawing_insert(sheets->pdata[sheets->len - 1], band, -INFINITY, INFINITY,
                            (GpssXY){round(-box.x), round(y - box.y)});
        y += box.height + BAND_GAP;
        left = right;
    }
    for (guint i = 0; i < sheets->len; i++)
        gpss_drawing_frame(sheets->pdata[i], GPSS_DIAGRAM_MARGIN);
    return sheets;
}
