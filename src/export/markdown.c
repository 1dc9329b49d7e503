/* CommonMark with pipe tables. */
#include "export/formats.h"
#include "export/formula/markup.h"
#include "export/grid.h"
#include "export/structure.h"

#include "source/output.h"

typedef struct {
    const GpssPaper *paper;
    GString *out;
    const char *folder;
    GPtrArray *pictures; /* GBytes */
} Writer;

/* A dollar, as in Q$LINE, would begin a formula on many sites. */
static void append_text(GString *out, const char *text)
{
    for (const char *at = text; *at; at++) {
        if (strchr("\\`*_[]<>&|#~$", *at))
            g_string_append_c(out, '\\');
        if (*at == '\n')
            g_string_append(out, "<br>");
        else
            g_string_append_c(out, *at);
    }
}

static void append_block(GString *out, const char *mark, const char *text)
{
    g_string_append(out, mark);
    /* What would begin a list: a sign, or a number with a point or bracket. */
    gsize digits = strspn(text, "0123456789");
    if (text[digits] && strchr(digits ? ".)" : "+-", text[digits])) {
        g_string_append_printf(out, "%.*s\\", (int)digits, text);
        text += digits;
    }
    append_text(out, text);
    g_string_append(out, "\n\n");
}

static void append_code(GString *out, const char *code)
{
    gsize length = 3;
    for (const char *at = code; (at = strchr(at, '`')); at += strspn(at, "`"))
        length = MAX(length, strspn(at, "`") + 1);
    g_autofree char *fence = g_strnfill(length, '`');
    g_string_append_printf(out, "%stext\n%s\n%s\n\n", fence, code, fence);
}

static void append_formula(GString *out, const char *text)
{
    g_autoptr(GpssFormula) formula = gpss_formula_parse(text);
    gpss_formula_append_tex(g_string_append(out, "$$"), formula);
    g_string_append(out, "$$\n\n");
}

static void append_caption(Writer *self, const GpssItem *item)
{
    g_autoptr(GpssCaption) caption = gpss_caption_new(self->paper, item, false);
    g_autofree char *text = gpss_caption_to_text(caption);
    append_block(self->out, "", text);
}

static void append_cell(GString *out, const char *text)
{
    g_autofree char *clean = gpss_text_clean(text);
    g_string_append(out, "| ");
    append_text(out, clean);
    g_string_append_c(out, ' ');
}

static bool has_numbers(const GpssSheet *sheet, guint column)
{
    for (guint row = 0; row < gpss_sheet_count_rows(sheet); row++)
        if (gpss_sheet_get_cell(sheet, row, column)->kind == GPSS_CELL_NUMBER)
            return true;
    return false;
}

static void append_table(GString *out, const GpssSheet *sheet)
{
    guint n_columns = sheet->columns->len;
    for (guint column = 0; column < n_columns; column++) {
        g_autofree char *title = gpss_column_dup_title(gpss_sheet_get_column(sheet, column), "\n");
        append_cell(out, title);
    }
    g_string_append(out, "|\n");
    for (guint column = 0; column < n_columns; column++)
        g_string_append(out, has_numbers(sheet, column) ? "| ---: " : "| --- ");
    g_string_append(out, "|\n");
    for (guint row = 0; row < MIN(gpss_sheet_count_rows(sheet), GPSS_GRID_MAX_ROWS); row++) {
        for (guint column = 0; column < n_columns; column++) {
            g_autofree char *text = gpss_cell_to_prose(gpss_sheet_get_cell(sheet, row, column));
            append_cell(out, text);
        }
        g_string_append(out, "|\n");
    }
    g_string_append_c(out, '\n');
    g_autofree char *note = gpss_sheet_dup_overflow_note(sheet);
    if (note)
        append_block(out, "", note);
}

static char *name_picture(guint index)
{
    return g_strdup_printf("picture-%u.svg", index + 1);
}

static bool append_figure(Writer *self, const GpssItem *item, GError **error)
{
    GBytes *svg =
        gpss_figure_render(&item->figure, self->paper->figure_style, GPSS_FIGURE_SVG, error);
    if (!svg)
        return false;
    g_autofree char *folder = g_path_get_basename(self->folder);
    g_autofree char *address = g_uri_escape_string(folder, NULL, TRUE);
    g_autofree char *name = name_picture(self->pictures->len);
    g_ptr_array_add(self->pictures, svg);
    g_string_append(self->out, "![");
    append_text(self->out, item->text);
    g_string_append_printf(self->out, "](%s/%s)\n\n", address, name);
    append_caption(self, item);
    return true;
}

static void append_contents(Writer *self)
{
    for (guint i = 0; i < self->paper->items->len; i++) {
        const GpssItem *item = gpss_paper_get_item(self->paper, i);
        g_autofree char *line = gpss_item_dup_contents_line(item);
        if (line)
            append_block(self->out, item->level == 1 ? "- " : "  - ", line);
    }
}

static bool append_item(Writer *self, const GpssItem *item, GError **error)
{
    switch (item->kind) {
    case GPSS_ITEM_HEADING:
        append_block(self->out, item->level == 1 ? "## " : "### ", item->text);
        break;
    case GPSS_ITEM_PARAGRAPH:
        append_block(self->out,
                     item->look == GPSS_LOOK_PROMPT        ? "> "
                     : item->look == GPSS_LOOK_COVER_TITLE ? "# "
                                                           : "",
                     item->text);
        break;
    case GPSS_ITEM_CONTENTS:
        append_contents(self);
        break;
    case GPSS_ITEM_CODE:
        append_code(self->out, item->text);
        break;
    case GPSS_ITEM_FORMULA:
        append_formula(self->out, item->text);
        break;
    case GPSS_ITEM_TABLE:
        append_caption(self, item);
        append_table(self->out, item->sheet);
        break;
    case GPSS_ITEM_FIGURE:
        return append_figure(self, item, error);
    }
    return true;
}

static bool save_pictures(const Writer *self, GError **error)
{
    g_autoptr(GFile) folder = g_file_new_for_path(self->folder);
    if (self->pictures->len > 0 && !g_file_test(self->folder, G_FILE_TEST_IS_DIR) &&
        !g_file_make_directory(folder, NULL, error))
        return false;
    for (guint i = 0; i < self->pictures->len; i++) {
        g_autofree char *name = name_picture(i);
        g_autofree char *path = g_build_filename(self->folder, name, NULL);
        GBytes *svg = self->pictures->pdata[i];
        if (!gpss_write_output(path, g_bytes_get_data(svg, NULL), g_bytes_get_size(svg), error))
            return false;
    }
    return true;
}

bool gpss_paper_save_markdown(const GpssPaper *paper, const char *path, GCancellable *cancellable,
                              GError **error)
{
    g_autofree char *folder =
        g_strdup_printf("%.*s-figures", (int)(strrchr(path, '.') - path), path);
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GPtrArray) pictures = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    Writer self = {paper, out, folder, pictures};
    if (!paper->has_title_page)
        append_block(out, "# ", paper->title);
    for (guint i = 0; i < paper->items->len; i++)
        if (!append_item(&self, gpss_paper_get_item(paper, i), error) ||
            g_cancellable_set_error_if_cancelled(cancellable, error))
            return false;
    return save_pictures(&self, error) && gpss_write_output(path, out->str, out->len - 1, error);
}
