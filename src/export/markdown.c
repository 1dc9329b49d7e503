/* CommonMark with pipe tables. */
#include "export/markdown.h"

#include "export/formula/markup.h"
#include "export/grid.h"
#include "export/living/marked-file.h"
#include "export/structure.h"
#include "source/output.h"

typedef struct {
    const GpssPaper *paper;
    GString *out;
    const char *path;
    GpssPackage *package;
    guint n_pictures;
} Writer;

/* A dollar, as in Q$LINE, would begin a formula on many sites. */
void gpss_markdown_append_text(GString *out, const char *text)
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
    if (text[digits] && !(digits && g_ascii_isdigit(text[digits + 1])) &&
        strchr(digits ? ".)" : "+-", text[digits])) {
        g_string_append_printf(out, "%.*s\\", (int)digits, text);
        text += digits;
    }
    gpss_markdown_append_text(out, text);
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
    g_autoptr(GpssCaption) caption = gpss_caption_new(item, false);
    g_autofree char *text = gpss_caption_to_text(caption);
    append_block(self->out, "", text);
}

static void append_cell(GString *out, const char *text)
{
    g_autofree char *clean = gpss_text_clean(text);
    g_string_append(out, "| ");
    gpss_markdown_append_text(out, clean);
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

static char *name_folder(const char *path)
{
    return g_strdup_printf("%.*s-figures", (int)(strrchr(path, '.') - path), path);
}

char *gpss_markdown_dup_picture_address(const char *path, const char *name)
{
    g_autofree char *folder = name_folder(path);
    g_autofree char *folder_name = g_path_get_basename(folder);
    g_autofree char *address = g_uri_escape_string(folder_name, NULL, TRUE);
    return g_strjoin("/", address, name, NULL);
}

static bool append_figure(Writer *self, const GpssItem *item, GError **error)
{
    g_autofree char *name = g_strdup_printf("picture-%u.svg", ++self->n_pictures);
    if (!gpss_package_add_figure(self->package, name, &item->figure, self->paper->figure_style,
                                 GPSS_FIGURE_SVG, error))
        return false;
    g_autofree char *address = gpss_markdown_dup_picture_address(self->path, name);
    g_string_append(self->out, "![");
    gpss_markdown_append_text(self->out, item->text);
    g_string_append_printf(self->out, "](%s)\n\n", address);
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

static bool save_file(const GpssPackage *package, const char *name, const char *path,
                      GError **error)
{
    GBytes *bytes = gpss_package_get(package, name);
    return gpss_write_output(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

bool gpss_markdown_save_pictures(const GpssPackage *package, const char *path, GError **error)
{
    g_autofree char *folder = name_folder(path);
    g_autoptr(GFile) file = g_file_new_for_path(folder);
    g_auto(GStrv) names = gpss_package_list(package, "picture-");
    if (names[0] && !g_file_test(folder, G_FILE_TEST_IS_DIR) &&
        !g_file_make_directory(file, NULL, error))
        return false;
    for (GStrv name = names; *name; name++) {
        g_autofree char *picture_path = g_build_filename(folder, *name, NULL);
        if (!save_file(package, *name, picture_path, error))
            return false;
    }
    return true;
}

GpssPackage *gpss_paper_pack_markdown(const GpssPaper *paper, const char *path,
                                      GCancellable *cancellable, GError **error)
{
    g_autoptr(GpssPackage) package = gpss_package_new();
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GArray) bounds = g_array_new(FALSE, FALSE, sizeof(gsize));
    Writer self = {paper, out, path, package};
    if (!paper->has_title_page)
        append_block(out, "# ", paper->title);
    g_array_append_val(bounds, out->len);
    for (guint i = 0; i < paper->items->len; i++) {
        if (!append_item(&self, gpss_paper_get_item(paper, i), error) ||
            !gpss_paper_go_on(i + 1, paper->items->len, cancellable, error))
            return NULL;
        g_array_append_val(bounds, out->len);
    }
    gpss_mark_markdown(package, paper, out->str, bounds);
    return g_steal_pointer(&package);
}

bool gpss_paper_save_markdown(const GpssPaper *paper, const char *path, GCancellable *cancellable,
                              GError **error)
{
    g_autoptr(GpssPackage) package = gpss_paper_pack_markdown(paper, path, cancellable, error);
    return package && gpss_markdown_save_pictures(package, path, error) &&
           save_file(package, GPSS_MARKDOWN_TEXT, path, error);
}
