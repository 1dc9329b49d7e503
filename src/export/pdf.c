/* Our own typesetting: the items become strips, which are never broken, and those fill pages. */
#include "base/lists.h"
#include "export/formats.h"
#include "export/grid.h"
#include "export/pages.h"
#include "export/structure.h"

#include "base/error.h"
#include "base/i18n.h"
#include "source/output.h"

#include <cairo-pdf.h>
#include <math.h>

#define BOTTOM (GPSS_PAGE_HEIGHT - GPSS_PAGE_MARGIN)
#define PAGE_NUMBER_ROOM 30.0 /* at the end of a line of the contents */

/* A line of text, a row of a table, or a picture. */
typedef struct {
    double before, height, after;
    bool leads; /* stays on one page with the next */
    bool begins_page;
    const GpssItem *item;
    const GpssItem *listed; /* the heading whose page ends this line of the contents; or NULL */
    PangoLayout *layout;
    int line;
    double x, baseline;
    const GpssGrid *grid;
    guint row;
    GArray *formula; /* GpssFormulaLine, of which `line` is this one */
} Strip;

typedef struct {
    const GpssPaper *paper;
    PangoContext *context;
    GArray *strips;
    GPtrArray *grids;
    GArray *pages;       /* guint, for each item */
    cairo_t *cr;         /* NULL while the pages are only counted */
    GPtrArray *pictures; /* if not NULL, each page is a surface of its own */
    int page, bookmark;
    double y;
} Writer;

static void clear_strip(gpointer strip)
{
    g_clear_object(&((Strip *)strip)->layout);
    g_clear_pointer(&((Strip *)strip)->formula, g_array_unref);
}

static GArray *new_strips(void)
{
    return gpss_array_new(sizeof(Strip), clear_strip);
}

static void add_lines(Writer *self, GArray *strips, GpssTextRole role, const char *text,
                      const GpssItem *item)
{
    const GpssTextStyle *style = &gpss_typography_get()->styles[role];
    bool is_listed = role == GPSS_TEXT_CONTENTS_1 || role == GPSS_TEXT_CONTENTS_2;
    g_autoptr(PangoLayout) layout = gpss_typography_new_layout(
        self->context, role, text, GPSS_TEXT_WIDTH - (is_listed ? PAGE_NUMBER_ROOM : 0));
    g_autoptr(PangoLayoutIter) iter = pango_layout_get_iter(layout);
    int count = pango_layout_get_line_count(layout);
    for (int line = 0; line < count; line++, pango_layout_iter_next_line(iter)) {
        PangoRectangle box;
        pango_layout_iter_get_line_extents(iter, NULL, &box);
        bool is_last = line == count - 1;
        Strip strip = {
            .before = line == 0 ? style->before : 0,
            .height = pango_units_to_double(box.height) * style->line_spacing,
            .after = is_last ? style->after : 0,
            .leads = gpss_text_role_leads(role) || (!is_last && (line == 0 || line == count - 2)),
            .begins_page = line == 0 && gpss_text_role_begins_page(role, self->paper),
            .item = item,
            .layout = g_object_ref(layout),
            .line = line,
            .x = pango_units_to_double(box.x),
            .baseline = pango_units_to_double(pango_layout_iter_get_baseline(iter) - box.y),
        };
        g_array_append_val(strips, strip);
    }
}

static void add_paragraphs(Writer *self, GpssTextRole role, const char *text, const GpssItem *item)
{
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    for (GStrv line = lines; *line; line++)
        add_lines(self, self->strips, role, *line, item);
}

static void add_contents(Writer *self, const GpssItem *contents)
{
    for (guint i = 0; i < self->paper->items->len; i++) {
        const GpssItem *item = gpss_paper_get_item(self->paper, i);
        g_autofree char *line = gpss_item_dup_contents_line(item);
        if (!line)
            continue;
        add_lines(self, self->strips, GPSS_TEXT_CONTENTS_1 + item->level - 1, line, contents);
        g_array_index(self->strips, Strip, self->strips->len - 1).listed = item;
    }
}

static void add_caption(Writer *self, GArray *strips, const GpssItem *item, bool continued)
{
    g_autoptr(GpssCaption) caption = gpss_caption_new(item, continued);
    g_autofree char *text = gpss_caption_to_text(caption);
    add_lines(self, strips, item->sheet ? GPSS_TEXT_TABLE_CAPTION : GPSS_TEXT_FIGURE_CAPTION, text,
              item);
}

static PangoLayout *lay_out_cell(const Writer *self, const GpssGrid *grid, guint row, guint column,
                                 double *height)
{
    const GpssGridCell *cell = gpss_grid_get_cell(grid, row, column);
    PangoLayout *layout = gpss_typography_new_layout(self->context, cell->role, cell->text,
                                                     grid->widths[column] - 2 * GPSS_CELL_PADDING);
    int units;
    pango_layout_get_size(layout, NULL, &units);
    *height = pango_units_to_double(units);
    return layout;
}

static void add_row(Writer *self, GArray *strips, const GpssItem *item, const GpssGrid *grid,
                    guint row)
{
    Strip strip = {.item = item, .grid = grid, .row = row};
    strip.leads = row + 1 < grid->n_rows && (row <= 1 || row + 2 == grid->n_rows || grid->is_short);
    for (guint column = 0; column < grid->n_columns; column++) {
        double height;
        g_object_unref(lay_out_cell(self, grid, row, column, &height));
        strip.height = fmax(strip.height, height + GPSS_CELL_PADDING);
    }
    g_array_append_val(strips, strip);
}

static void add_table(Writer *self, const GpssItem *item)
{
    GPtrArray *grids = gpss_sheet_to_grids(item->sheet);
    g_ptr_array_add(self->grids, grids);
    for (guint i = 0; i < grids->len; i++) {
        const GpssGrid *grid = grids->pdata[i];
        add_caption(self, self->strips, item, i > 0);
        for (guint row = 0; row < grid->n_rows; row++)
            add_row(self, self->strips, item, grid, row);
    }
    g_autofree char *note = gpss_sheet_dup_overflow_note(item->sheet);
    add_paragraphs(self, GPSS_TEXT_NOTE, note, item);
}

static void add_figure(Writer *self, const GpssItem *item)
{
    const GpssTextStyle *style = &gpss_typography_get()->styles[GPSS_TEXT_PICTURE];
    Strip strip = {.before = style->before, .after = style->after, .leads = true, .item = item};
    double width;
    gpss_item_get_size(item, &width, &strip.height);
    strip.x = (GPSS_TEXT_WIDTH - width) / 2;
    g_array_append_val(self->strips, strip);
    add_caption(self, self->strips, item, false);
}

static void add_formula(Writer *self, const GpssItem *item)
{
    g_autoptr(GArray) lines = gpss_item_typeset_formula(item);
    for (guint i = 0; i < lines->len; i++) {
        const GpssFormulaLine *line = &g_array_index(lines, GpssFormulaLine, i);
        const GpssTextStyle *style = &gpss_typography_get()->styles[GPSS_TEXT_FORMULA];
        Strip strip = {style->before,
                       line->height,
                       style->after,
                       .leads = i + 1 < lines->len,
                       .item = item,
                       .line = (int)i,
                       .x = (GPSS_TEXT_WIDTH - line->width) / 2,
                       .formula = g_array_ref(lines)};
        g_array_append_val(self->strips, strip);
    }
}

static void paint_row(const Writer *self, const Strip *strip)
{
    double x = 0;
    cairo_set_line_width(self->cr, GPSS_RULE_WIDTH);
    for (guint column = 0; column < strip->grid->n_columns; column++) {
        double height;
        g_autoptr(PangoLayout) layout =
            lay_out_cell(self, strip->grid, strip->row, column, &height);
        cairo_rectangle(self->cr, x, 0, strip->grid->widths[column], strip->height);
        cairo_stroke(self->cr);
        cairo_move_to(self->cr, x + GPSS_CELL_PADDING, (strip->height - height) / 2);
        pango_cairo_show_layout(self->cr, layout);
        x += strip->grid->widths[column];
    }
}

static guint *find_page(const Writer *self, const GpssItem *item)
{
    return &g_array_index(self->pages, guint, item - gpss_paper_get_item(self->paper, 0));
}

/* The dots that lead to a heading's page, and its number. */
static void paint_leader(const Writer *self, const Strip *strip)
{
    g_autofree char *number = g_strdup_printf("%u", *find_page(self, strip->listed));
    g_autoptr(PangoLayout) layout =
        gpss_typography_new_layout(self->context, GPSS_TEXT_CONTENTS_1, number, 0);
    PangoRectangle text, figures;
    pango_layout_line_get_extents(pango_layout_get_line_readonly(strip->layout, strip->line), NULL,
                                  &text);
    pango_layout_get_extents(layout, NULL, &figures);
    double end = GPSS_TEXT_WIDTH - strip->x - pango_units_to_double(figures.width);
    cairo_move_to(self->cr, end, strip->baseline);
    pango_cairo_show_layout_line(self->cr, pango_layout_get_line_readonly(layout, 0));
    for (int dot = 1; end - 4 * (dot + 1) > pango_units_to_double(text.width); dot++)
        cairo_rectangle(self->cr, end - 4 * dot, strip->baseline - 1, 1, 1);
    cairo_fill(self->cr);
}

static void add_bookmark(Writer *self, const GpssItem *heading)
{
    g_autofree char *place = g_strdup_printf("page=%d pos=[0 %d]", self->page, (int)self->y);
    g_autofree char *title = g_strdelimit(g_strdup(heading->text), "\n", ' ');
    int id = cairo_pdf_surface_add_outline(
        cairo_get_target(self->cr), heading->level == 1 ? CAIRO_PDF_OUTLINE_ROOT : self->bookmark,
        title, place, CAIRO_PDF_OUTLINE_FLAG_OPEN);
    if (heading->level == 1)
        self->bookmark = id;
}

static void draw_strip(Writer *self, const Strip *strip)
{
    cairo_save(self->cr);
    cairo_translate(self->cr, gpss_typography_get()->left_margin + strip->x, self->y);
    if (strip->layout) {
        cairo_move_to(self->cr, 0, strip->baseline);
        pango_cairo_show_layout_line(self->cr,
                                     pango_layout_get_line_readonly(strip->layout, strip->line));
        if (strip->listed)
            paint_leader(self, strip);
    } else if (strip->grid) {
        paint_row(self, strip);
    } else if (strip->formula) {
        gpss_formula_line_paint(&g_array_index(strip->formula, GpssFormulaLine, strip->line),
                                self->cr);
    } else {
        const GpssFigure *figure = &strip->item->figure;
        double scale = strip->height / ceil(figure->height);
        cairo_scale(self->cr, scale, scale);
        figure->paint(figure, self->cr, self->paper->figure_style);
    }
    cairo_restore(self->cr);
    cairo_new_path(self->cr);
    if (strip->item && strip->item->level && strip->line == 0 && !self->pictures)
        add_bookmark(self, strip->item);
}

static void paint_strip(Writer *self, const Strip *strip)
{
    self->y += self->y > GPSS_PAGE_MARGIN ? strip->before : 0;
    if (self->pictures && !self->cr) {
        cairo_rectangle_t page = {0, 0, GPSS_PAGE_WIDTH, GPSS_PAGE_HEIGHT};
        cairo_surface_t *picture = cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, &page);
        g_ptr_array_add(self->pictures, picture);
        self->cr = cairo_create(picture);
    }
    if (self->cr)
        draw_strip(self, strip);
    if (strip->item && *find_page(self, strip->item) == 0)
        *find_page(self, strip->item) = (guint)self->page;
    self->y += strip->height + strip->after;
}

static void paint_strips(Writer *self, const GArray *strips)
{
    for (guint i = 0; i < strips->len; i++)
        paint_strip(self, &g_array_index(strips, Strip, i));
}

static void end_page(Writer *self)
{
    g_autofree char *number = g_strdup_printf("%d", self->page);
    g_autoptr(GArray) strips = new_strips();
    add_lines(self, strips, GPSS_TEXT_PAGE_NUMBER, number, NULL);
    self->y =
        gpss_typography_get()->page_number_on_top
            ? GPSS_PAGE_NUMBER_MARGIN
            : GPSS_PAGE_HEIGHT - GPSS_PAGE_NUMBER_MARGIN - g_array_index(strips, Strip, 0).height;
    if (self->page > 1 || !self->paper->has_title_page)
        paint_strips(self, strips);
    if (self->pictures)
        g_clear_pointer(&self->cr, cairo_destroy);
    else if (self->cr)
        cairo_show_page(self->cr);
    self->page++;
    self->y = GPSS_PAGE_MARGIN;
}

static void resume_table(Writer *self, const Strip *row)
{
    g_autoptr(GArray) strips = new_strips();
    add_caption(self, strips, row->item, true);
    add_row(self, strips, row->item, row->grid, 0);
    paint_strips(self, strips);
}

/* Of the strip and those that must stay with it. */
static double measure_group(const GArray *strips, guint first)
{
    double height = 0;
    for (guint i = first; i < strips->len; i++) {
        const Strip *strip = &g_array_index(strips, Strip, i);
        height += strip->before + strip->height;
        if (!strip->leads)
            break;
        height += strip->after;
    }
    return height;
}

static void paint_pages(Writer *self, GCancellable *cancellable)
{
    bool follows = false;
    self->page = 1;
    self->y = GPSS_PAGE_MARGIN;
    guint count = self->strips->len;
    for (guint i = 0; i < count && gpss_paper_go_on(self->cr ? i : 0, count, cancellable, NULL);
         i++) {
        const Strip *strip = &g_array_index(self->strips, Strip, i);
        double needed = follows ? strip->before + strip->height : measure_group(self->strips, i);
        if (self->y > GPSS_PAGE_MARGIN && (strip->begins_page || self->y + needed > BOTTOM)) {
            end_page(self);
            if (strip->row > 0)
                resume_table(self, strip);
        }
        paint_strip(self, strip);
        follows = strip->leads;
    }
    end_page(self);
}

/* Makes the strips, and finds the page of each item, which the contents need beforehand. */
static Writer typeset(const GpssPaper *paper, GCancellable *cancellable)
{
    Writer self = {paper, gpss_text_new_context(), new_strips(),
                   g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
                   g_array_set_size(g_array_new(FALSE, TRUE, sizeof(guint)), paper->items->len)};
    if (!paper->has_title_page)
        add_paragraphs(&self, GPSS_TEXT_TITLE, paper->title, NULL);
    for (guint i = 0; i < paper->items->len && gpss_paper_go_on(0, 1, cancellable, NULL); i++) {
        const GpssItem *item = gpss_paper_get_item(paper, i);
        if (item->kind == GPSS_ITEM_TABLE)
            add_table(&self, item);
        else if (item->kind == GPSS_ITEM_FIGURE)
            add_figure(&self, item);
        else if (item->kind == GPSS_ITEM_FORMULA)
            add_formula(&self, item);
        else if (item->kind == GPSS_ITEM_CONTENTS)
            add_contents(&self, item);
        else if (item->look != GPSS_LOOK_PLAIN)
            add_lines(&self, self.strips, gpss_item_get_role(item), item->text, item);
        else
            add_paragraphs(&self, gpss_item_get_role(item), item->text, item);
    }
    paint_pages(&self, cancellable);
    return self;
}

static void clear_writer(Writer *self)
{
    g_array_unref(self->strips);
    g_ptr_array_unref(self->grids);
    g_array_unref(self->pages);
    g_object_unref(self->context);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Writer, clear_writer)

GArray *gpss_paper_paginate(const GpssPaper *paper, GPtrArray *pictures, GCancellable *cancellable)
{
    g_auto(Writer) self = typeset(paper, cancellable);
    self.pictures = pictures;
    if (pictures)
        paint_pages(&self, cancellable);
    return g_array_ref(self.pages);
}

static void set_properties(cairo_surface_t *surface, const GpssPaper *paper)
{
    g_autoptr(GString) keywords = g_string_new(NULL);
    for (guint i = 0; i < paper->properties->len; i++) {
        const GpssProperty *property = &g_array_index(paper->properties, GpssProperty, i);
        g_string_append_printf(keywords, "%s%s: %s", i ? "; " : "", property->key, property->value);
    }
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, paper->title);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_KEYWORDS, keywords->str);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR,
                                   "GPSS Workbench " GPSS_VERSION);
}

bool gpss_paper_save_pdf(const GpssPaper *paper, const char *path, GCancellable *cancellable,
                         GError **error)
{
    g_auto(Writer) self = typeset(paper, cancellable);
    g_autoptr(GByteArray) pdf = g_byte_array_new();
    cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(
        gpss_figure_append_bytes, pdf, GPSS_PAGE_WIDTH, GPSS_PAGE_HEIGHT);
    set_properties(surface, paper);
    self.cr = cairo_create(surface);
    paint_pages(&self, cancellable);
    cairo_status_t status = cairo_status(self.cr);
    cairo_destroy(self.cr);
    cairo_surface_finish(surface);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_status(surface);
    cairo_surface_destroy(surface);

    if (!gpss_paper_go_on(1, 1, cancellable, error))
        return false;
    if (status == CAIRO_STATUS_SUCCESS)
        return gpss_write_output(path, pdf->data, pdf->len, error);
    return gpss_refuse_file(error, _("The pages could not be drawn: %s."),
                            cairo_status_to_string(status));
}
