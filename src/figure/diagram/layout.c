#include "figure/diagram/layout.h"

#include "base/i18n.h"
#include "base/lists.h"
#include "base/progress.h"
#include "figure/diagram/column.h"
#include "lang/editing/fragments.h"

#include <math.h>

enum {
    COLUMN_GAP = 32,
    STACK_GAP = 48,
    COMMENT_WIDTH = 190,
    PAGE_COMMENT_WIDTH = 140,
    /* Some ninety blocks. A longer segment goes on in the next column. */
    TALLEST_COLUMN = 6000,
    FRAGMENT_COMMENT_WIDTH = 110,
    SHORTEST_COLUMN = 290,
    HEIGHT_STEP = 16,
    MOST_BALANCED_PAGES = 3,
    MOST_BLOCKS_TO_FIT_CLOSELY = 1000,
    LONGEST_SECTION_TITLE = 24,
    SECTION_GAP = 8,
};

typedef struct {
    GpssDrawing *drawing;
    GpssRect box;
} Piece;

static void clear_piece(gpointer piece)
{
    gpss_drawing_unref(((Piece *)piece)->drawing);
}

static GpssColumnSource read_source(const GpssModel *model, GpssLayoutOptions options,
                                    double comment_width)
{
    GpssWays *ways = gpss_ways_new(model);
    int32_t *arrivals = g_new0(int32_t, model->n_blocks + 1);
    for (int32_t block = 1; block <= model->n_blocks; block++) {
        for (int i = 0; i < ways[block].n_jumps; i++)
            arrivals[ways[block].jumps[i].target] += !ways[block].jumps[i].partner;
    }
    return (GpssColumnSource){model, options, comment_width, ways, arrivals, model->n_blocks};
}

static void clear_source(GpssColumnSource *source)
{
    gpss_ways_free((GpssWays *)source->ways, source->model);
    g_free(source->arrivals);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GpssColumnSource, clear_source)

static GArray *draw_columns(const GpssColumnSource *source, int32_t first, double max_height)
{
    GArray *columns = gpss_array_new(sizeof(Piece), clear_piece);
    for (int32_t next = first; next <= source->last;) {
        Piece column = {gpss_column_draw(source, &next, max_height)};
        column.box = gpss_drawing_measure(column.drawing);
        g_array_append_val(columns, column);
        if (!gpss_progress_advance_stage(C_("progress", "Laying out"), (gsize)next - 1,
                                         (gsize)source->last, NULL))
            break;
    }
    return columns;
}

/* Short columns stand under one another. Returns the end of the stack that begins at `first`, and
 * gives its extent about their common spine. */
static guint measure_stack(const GArray *columns, guint first, GpssXY room, GpssRect *extent)
{
    *extent = g_array_index(columns, Piece, first).box;
    guint end = first + 1;
    for (; end < columns->len; end++) {
        GpssRect box = g_array_index(columns, Piece, end).box;
        box.y = gpss_rect_bottom(*extent) + STACK_GAP;
        box = gpss_rect_union(*extent, box);
        if (box.height > room.y || box.width > MAX(room.x, extent->width))
            break;
        *extent = box;
    }
    return end;
}

/* Fills one sheet from left to right with columns from *next on, and advances it. */
static GpssDrawing *fill_sheet(const GArray *columns, guint *next, GpssXY size)
{
    GpssDrawing *sheet = gpss_drawing_new();
    for (double x = 0; *next < columns->len;) {
        GpssRect extent;
        guint end = measure_stack(columns, *next, (GpssXY){size.x - x, size.y}, &extent);
        if (x > 0 && x + extent.width > size.x)
            break;
        for (double y = 0; *next < end; ++*next) {
            const Piece *column = &g_array_index(columns, Piece, *next);
            gpss_drawing_insert(sheet, column->drawing, -INFINITY, INFINITY,
                                (GpssXY){round(x - extent.x), floor(y - column->box.y)});
            y += column->box.height + STACK_GAP;
        }
        x += extent.width + COLUMN_GAP;
    }
    gpss_drawing_frame(sheet, GPSS_DIAGRAM_MARGIN);
    return sheet;
}

/* No column is taller than `height`, and no stack either if `fills`. */
static GpssDrawing *draw_sheet(const GpssColumnSource *source, int32_t first, double height,
                               bool fills)
{
    g_autoptr(GArray) columns = draw_columns(source, first, height);
    double tallest = 0, area = 0;
    for (guint i = 0; i < columns->len; i++) {
        GpssRect box = g_array_index(columns, Piece, i).box;
        tallest = MAX(tallest, box.height);
        area += box.width * box.height;
    }
    /* Hundreds of short segments make a sheet rather than a ribbon. */
    guint next = 0;
    return fill_sheet(columns, &next,
                      (GpssXY){INFINITY, MAX(tallest, fills ? height : 0.7 * sqrt(area))});
}

static double get_scale(const GpssDrawing *sheet, GpssXY room)
{
    return fmin(room.x / sheet->width, room.y / sheet->height);
}

/* Takes `best` over, and tries heights about that of a sheet of its area and of the room's shape.
 */
static GpssDrawing *fill_room(const GpssColumnSource *source, int32_t first, GpssDrawing *best,
                              GpssXY room)
{
    double ideal = sqrt(best->width * best->height * room.y / room.x);
    static const double shares[] = {1.25, 1, 0.8, 0.62};
    /* Many short columns come out in the shape that is asked for, and are slow to try. */
    gsize tries = source->last - first < MOST_BLOCKS_TO_FIT_CLOSELY ? G_N_ELEMENTS(shares) : 1;
    for (gsize i = 0; i < tries && get_scale(best, room) < 1; i++) {
        GpssDrawing *sheet = draw_sheet(
            source, first, fmax(SHORTEST_COLUMN, (tries > 1 ? shares[i] : 1) * ideal), true);
        bool is_better = get_scale(sheet, room) > 1.05 * get_scale(best, room);
        gpss_drawing_unref(is_better ? best : sheet);
        best = is_better ? sheet : best;
    }
    return best;
}

/* In the middle, since titles often differ only in their ends. */
static char *shorten_title(const char *title)
{
    glong length = g_utf8_strlen(title, -1), tail = LONGEST_SECTION_TITLE / 3;
    if (length <= LONGEST_SECTION_TITLE)
        return g_strdup(title);
    g_autofree char *head = g_utf8_substring(title, 0, LONGEST_SECTION_TITLE - tail);
    return g_strconcat(head, "…", g_utf8_offset_to_pointer(title, length - tail), NULL);
}

static GpssDrawing *draw_contents(const GArray *sections, const GpssFragment *open)
{
    GpssDrawing *list = gpss_drawing_new();
    for (guint i = 0; i < sections->len; i++) {
        const GpssFragment *section = &g_array_index(sections, GpssFragment, i);
        const char *title = section->title ? section->title : _("First blocks");
        g_autofree char *brief = shorten_title(title);
        g_autofree char *text = g_strdup_printf("%s %s", section == open ? "▾" : "▸", brief);
        gpss_drawing_add_connector(list, text, section->first,
                                   (GpssXY){0, i * (GPSS_CONNECTOR_HEIGHT + SECTION_GAP)}, 0);
    }
    gpss_drawing_frame(list, GPSS_DIAGRAM_MARGIN);
    return list;
}

GpssDrawing *gpss_layout_block_view(const GpssModel *model, GpssLayoutOptions options,
                                    const GArray *sections, int32_t open, GpssXY room)
{
    g_auto(GpssColumnSource) source = read_source(model, options, COMMENT_WIDTH);
    const GpssFragment *section = sections ? gpss_fragments_find(sections, open) : NULL;
    g_autoptr(GpssDrawing) contents = section ? draw_contents(sections, section) : NULL;
    int32_t first = section ? section->first : 1;
    source.last = section ? section->last : model->n_blocks;
    GpssDrawing *sheet = draw_sheet(&source, first, TALLEST_COLUMN, false);
    room.x -= contents ? contents->width : 0;
    if (room.x > 0 && room.y > 0)
        sheet = fill_room(&source, first, sheet, room);
    if (contents) {
        gpss_drawing_insert(sheet, contents, -INFINITY, INFINITY, (GpssXY){-contents->width, 0});
        gpss_drawing_frame(sheet, GPSS_DIAGRAM_MARGIN);
    }
    return sheet;
}

GpssDrawing *gpss_layout_blocks(const GpssModel *model, GpssLayoutOptions options)
{
    return gpss_layout_block_view(model, options, NULL, 0, (GpssXY){0, 0});
}

static GPtrArray *fill_pages(const GpssColumnSource *source, int32_t first, GpssXY size)
{
    /* Rounding to whole pixels may add two. */
    GpssXY room = {size.x - 2 * GPSS_DIAGRAM_MARGIN - 2, size.y - 2 * GPSS_DIAGRAM_MARGIN - 2};
    g_autoptr(GArray) columns = draw_columns(source, first, room.y - 4);
    GPtrArray *pages = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_drawing_unref);
    guint next = 0;
    do
        g_ptr_array_add(pages, fill_sheet(columns, &next, room));
    while (next < columns->len);
    return pages;
}

GPtrArray *gpss_layout_block_pages(const GpssModel *model, GpssLayoutOptions options, GpssXY size)
{
    g_auto(GpssColumnSource) source = read_source(model, options, PAGE_COMMENT_WIDTH);
    return fill_pages(&source, 1, size);
}

GPtrArray *gpss_layout_fragment(const GpssModel *model, GpssLayoutOptions options, int32_t first,
                                int32_t last, GpssXY size)
{
    g_auto(GpssColumnSource) source = read_source(model, options, FRAGMENT_COMMENT_WIDTH);
    source.last = last;
    GPtrArray *best = fill_pages(&source, first, size);
    /* Shorter columns stand side by side, for as long as that takes no more pages. */
    for (double low = SHORTEST_COLUMN;
         best->len <= MOST_BALANCED_PAGES && size.y - low > HEIGHT_STEP;) {
        double height = (low + size.y) / 2;
        GPtrArray *pages = fill_pages(&source, first, (GpssXY){size.x, height});
        bool fits = pages->len <= best->len;
        g_ptr_array_unref(fits ? best : pages);
        best = fits ? pages : best;
        *(fits ? &size.y : &low) = height;
    }
    return best;
}
