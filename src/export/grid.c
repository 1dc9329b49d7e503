#include "export/grid.h"

#include "base/i18n.h"
#include "base/number.h"

#include <math.h>

enum {
    MOST_TURNED_ROWS = 8,
    MOST_SHORT_ROWS = 14,
    LONGEST_CELL = 500, /* in characters: a row must fit on a page */
    SMALLER = GPSS_TEXT_SMALL_CELL - GPSS_TEXT_CELL,
};

/* A longer word is broken, so that any two columns fit side by side. */
#define LONGEST_WORD (GPSS_TEXT_WIDTH * 0.4)
/* A column of sentences is not squeezed to its longest word. */
#define NARROWEST_PROSE (GPSS_TEXT_WIDTH * 0.2)
/* The spare point allows for a word processor's rounding. */
#define CELL_MARGINS (2 * GPSS_CELL_PADDING + 1)

typedef struct {
    double least, most;
} Need;

char *gpss_column_dup_title(const GpssColumn *column, const char *between)
{
    bool repeats = !column->caption || g_ascii_strcasecmp(column->caption, column->heading) == 0;
    g_autofree char *title = repeats ? g_strdup(column->caption ? column->caption : column->heading)
                                     : g_strconcat(column->heading, between, column->caption, NULL);
    return gpss_text_clean(title);
}

char *gpss_sheet_dup_overflow_note(const GpssSheet *sheet)
{
    guint rows = gpss_sheet_count_rows(sheet);
    if (rows <= GPSS_GRID_MAX_ROWS)
        return NULL;
    return g_strdup_printf(_("Rows shown: %s of %s. An export to XLSX has the rest."),
                           gpss_number_count(GPSS_GRID_MAX_ROWS).text,
                           gpss_number_count(rows).text);
}

static GpssGrid *new_grid(guint n_rows, guint n_columns)
{
    GpssGrid *grid = g_new(GpssGrid, 1);
    *grid = (GpssGrid){n_rows, n_columns, g_new0(double, n_columns),
                       g_new0(GpssGridCell, (gsize)n_rows * n_columns), n_rows <= MOST_SHORT_ROWS};
    return grid;
}

static void free_grid(GpssGrid *grid)
{
    for (gsize i = 0; i < (gsize)grid->n_rows * grid->n_columns; i++)
        g_free(grid->cells[i].text);
    g_free(grid->cells);
    g_free(grid->widths);
    g_free(grid);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssGrid, free_grid)

static char *shorten(const char *text)
{
    g_autofree char *clean = gpss_text_clean(text);
    if (g_utf8_strlen(clean, -1) <= LONGEST_CELL)
        return g_steal_pointer(&clean);
    *g_utf8_offset_to_pointer(clean, LONGEST_CELL) = '\0';
    return g_strconcat(clean, "…", NULL);
}

static bool row_has_numbers(const GpssSheet *sheet, guint row)
{
    for (guint column = 1; column < sheet->columns->len; column++)
        if (gpss_sheet_get_cell(sheet, row, column)->kind == GPSS_CELL_NUMBER)
            return true;
    return false;
}

/* `row` 0 is the sheet's headings. */
static GpssGridCell read_cell(const GpssSheet *sheet, guint row, guint column, bool turned)
{
    if (row == 0) {
        const GpssColumn *heading = gpss_sheet_get_column(sheet, column);
        return (GpssGridCell){gpss_column_dup_title(heading, turned ? " – " : "\n"),
                              GPSS_TEXT_CELL};
    }
    const GpssCell *cell = gpss_sheet_get_cell(sheet, row - 1, column);
    g_autofree char *prose = gpss_cell_to_prose(cell);
    g_autofree char *bound = gpss_text_bind_intervals(prose);
    /* Turned, a row becomes a column, whose numbers and "mean ± half-width" must line up. */
    bool as_number = turned ? row_has_numbers(sheet, row - 1) : cell->kind == GPSS_CELL_NUMBER;
    return (GpssGridCell){shorten(bound), as_number ? GPSS_TEXT_CELL_NUMBER : GPSS_TEXT_CELL};
}

static GpssGrid *read_sheet(const GpssSheet *sheet, bool turned, bool small)
{
    guint down = 1 + MIN(gpss_sheet_count_rows(sheet), GPSS_GRID_MAX_ROWS);
    guint across = sheet->columns->len;
    GpssGrid *grid = turned ? new_grid(across, down) : new_grid(down, across);
    GpssGridCell *cell = grid->cells;
    for (guint row = 0; row < grid->n_rows; row++) {
        for (guint column = 0; column < grid->n_columns; column++, cell++) {
            *cell = read_cell(sheet, turned ? column : row, turned ? row : column, turned);
            cell->role = (row == 0 ? GPSS_TEXT_CELL_HEADING : cell->role) + (small ? SMALLER : 0);
        }
    }
    return grid;
}

static double measure(PangoContext *context, GpssTextRole role, const char *text)
{
    g_autoptr(PangoLayout) layout = gpss_typography_new_layout(context, role, text, 0);
    int width;
    pango_layout_get_size(layout, &width, NULL);
    return pango_units_to_double(width) + CELL_MARGINS;
}

static Need measure_column(PangoContext *context, const GpssGrid *grid, guint column)
{
    Need need = {0};
    for (guint row = 0; row < grid->n_rows; row++) {
        const GpssGridCell *cell = gpss_grid_get_cell(grid, row, column);
        double whole = measure(context, cell->role, cell->text);
        g_autofree char *words = g_strdelimit(g_strdup(cell->text), " ", '\n');
        double word = strchr(cell->text, ' ') ? measure(context, cell->role, words) : whole;
        double prose = row > 0 ? fmin(whole, NARROWEST_PROSE) : 0;
        need.least = fmax(need.least, fmax(fmin(word, LONGEST_WORD), prose));
        need.most = fmax(need.most, fmin(whole, GPSS_TEXT_WIDTH));
    }
    return need;
}

static Need *measure_columns(PangoContext *context, const GpssGrid *grid)
{
    Need *needs = g_new0(Need, grid->n_columns);
    for (guint column = 0; column < grid->n_columns; column++)
        needs[column] = measure_column(context, grid, column);
    return needs;
}

/* The end of the columns from `first` that fit in `room` beside column 0. */
static guint find_end(const Need *needs, guint n_columns, guint first, double room)
{
    guint end = first;
    room -= needs[0].least;
    while (end < n_columns && (end == first || needs[end].least <= room))
        room -= needs[end++].least;
    return end;
}

static guint count_pieces(const Need *needs, guint n_columns, double room)
{
    guint count = 1;
    for (guint first = 1; (first = find_end(needs, n_columns, first, room)) < n_columns;)
        count++;
    return count;
}

/* Column 0, then those from `first` to `end`. The room beyond their least needs goes to those
 * that would wrap, and what is left then to all alike. */
static GpssGrid *cut_piece(const GpssGrid *whole, const Need *needs, guint first, guint end)
{
    GpssGrid *grid = new_grid(whole->n_rows, 1 + end - first);
    Need total = needs[0];
    for (guint i = first; i < end; i++)
        total = (Need){total.least + needs[i].least, total.most + needs[i].most};
    bool wraps = total.most > GPSS_TEXT_WIDTH;
    double share = wraps ? (GPSS_TEXT_WIDTH - total.least) / (total.most - total.least) : 1;
    double spare = wraps ? 0 : (GPSS_TEXT_WIDTH - total.most) / grid->n_columns;

    for (guint column = 0; column < grid->n_columns; column++) {
        guint from = column == 0 ? 0 : first + column - 1;
        grid->widths[column] =
            needs[from].least + share * (needs[from].most - needs[from].least) + spare;
        for (guint row = 0; row < grid->n_rows; row++) {
            const GpssGridCell *cell = gpss_grid_get_cell(whole, row, from);
            grid->cells[(gsize)row * grid->n_columns + column] =
                (GpssGridCell){g_strdup(cell->text), cell->role};
        }
    }
    return grid;
}

static GPtrArray *cut(const GpssGrid *whole, const Need *needs)
{
    /* The least room that needs no more pieces makes them about equally full. */
    guint count = count_pieces(needs, whole->n_columns, GPSS_TEXT_WIDTH);
    double room = GPSS_TEXT_WIDTH;
    while (room > 0 && count_pieces(needs, whole->n_columns, room - 10) == count)
        room -= 10;

    GPtrArray *grids = g_ptr_array_new_with_free_func((GDestroyNotify)free_grid);
    for (guint first = 1; grids->len < count;) {
        guint end = find_end(needs, whole->n_columns, first, room);
        g_ptr_array_add(grids, cut_piece(whole, needs, first, end));
        first = end;
    }
    return grids;
}

GPtrArray *gpss_sheet_to_grids(const GpssSheet *sheet)
{
    static const struct {
        bool turned, small;
    } ways[] = {{false, false}, {true, false}, {false, true}, {true, true}};

    PangoContext *context = gpss_text_new_context();
    GPtrArray *best = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(ways) && (!best || best->len > 1); i++) {
        if (ways[i].turned && gpss_sheet_count_rows(sheet) > MOST_TURNED_ROWS)
            continue;
        g_autoptr(GpssGrid) whole = read_sheet(sheet, ways[i].turned, ways[i].small);
        g_autofree Need *needs = measure_columns(context, whole);
        if (!best || count_pieces(needs, whole->n_columns, GPSS_TEXT_WIDTH) < best->len) {
            g_clear_pointer(&best, g_ptr_array_unref);
            best = cut(whole, needs);
        }
    }
    g_object_unref(context);
    return best;
}
