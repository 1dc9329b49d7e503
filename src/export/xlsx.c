/* A workbook: a list of contents, then a sheet for each table. */
#include "export/formats.h"
#include "export/grid.h"

#include "base/error.h"
#include "base/i18n.h"
#include "source/output.h"

#include <glib/gstdio.h>
#include <xlsxwriter.h>

enum {
    MOST_DECIMALS = 15,
    LONGEST_NAME = 31, /* in UTF-16 units */
    LONGEST_TEXT = 32000,
    NARROWEST = 8,
    WIDEST = 60,
    MOST_LINES = 25,
};

typedef struct {
    lxw_workbook *book;
    lxw_format *heading, *text;
    lxw_format *numbers[MOST_DECIMALS + 1];
} Writer;

static void add_formats(Writer *self)
{
    self->heading = workbook_add_format(self->book);
    self->text = workbook_add_format(self->book);
    format_set_bold(self->heading);
    format_set_bottom(self->heading, LXW_BORDER_THIN);
    format_set_align(self->heading, LXW_ALIGN_CENTER);
    format_set_align(self->heading, LXW_ALIGN_VERTICAL_TOP);
    format_set_text_wrap(self->heading);
    format_set_text_wrap(self->text);
    /* So that text stays text even after its cell is edited. */
    format_set_num_format(self->heading, "@");
    format_set_num_format(self->text, "@");
    for (int decimals = 0; decimals <= MOST_DECIMALS; decimals++) {
        g_autofree char *pattern = g_strdup_printf("%.*f", decimals, 0.0);
        self->numbers[decimals] = workbook_add_format(self->book);
        format_set_num_format(self->numbers[decimals], pattern);
    }
}

/* Readers take "_x0041_" for the code of a letter, unless its first character is coded too. */
static void write_text(lxw_worksheet *page, guint row, guint column, const char *text,
                       lxw_format *format)
{
    g_autofree char *clean = gpss_text_clean(text);
    g_autofree char *cut = g_utf8_substring(clean, 0, MIN(g_utf8_strlen(clean, -1), LONGEST_TEXT));
    g_autoptr(GString) coded = g_string_new(NULL);
    for (const char *at = cut; *at; at++) {
        g_string_append_c(coded, *at);
        if (g_str_has_prefix(at, "_x") && strspn(at + 2, "0123456789abcdefABCDEF") == 4 &&
            at[6] == '_')
            g_string_append(coded, "x005F_");
    }
    worksheet_write_string(page, row, (lxw_col_t)column, coded->str, format);
}

/* The unit is a digit, and letters are wider. */
static double measure_width(glong characters)
{
    return 1.25 * (double)characters + 2;
}

/* About how many lines the text takes in a column that many characters wide. */
static guint count_lines(const char *text, glong width)
{
    guint lines = 1;
    glong used = 0;
    for (const char *word = text; *word;) {
        gsize size = strcspn(word, " \n");
        glong length = g_utf8_strlen(word, (gssize)size);
        bool breaks = used > 0 && (word[-1] == '\n' || used + length > width);
        lines += breaks + (guint)((length - 1) / width);
        used = (breaks ? 0 : used) + length + 1;
        word += size + (word[size] != '\0');
    }
    return lines;
}

/* LibreOffice does not make a row higher for text that wraps. */
static void fit_row(lxw_worksheet *page, guint row, guint lines)
{
    if (lines > 1)
        worksheet_set_row(page, row, LXW_DEF_ROW_HEIGHT * MIN(lines, MOST_LINES), NULL);
}

static glong measure_longest_word(const char *text)
{
    glong longest = 0;
    g_auto(GStrv) words = g_strsplit_set(text, " \n", -1);
    for (GStrv word = words; *word; word++)
        longest = MAX(longest, g_utf8_strlen(*word, -1));
    return longest;
}

/* Raises each row's count in `lines` to what this column needs. */
static void write_column(Writer *self, lxw_worksheet *page, const GpssSheet *sheet, guint column,
                         GArray *lines)
{
    const GpssColumn *heading = gpss_sheet_get_column(sheet, column);
    g_autofree char *title = gpss_column_dup_title(heading, "\n");
    write_text(page, 0, column, title, self->heading);
    glong width = MAX(measure_longest_word(title), g_utf8_strlen(title, -1) / 3);
    guint *needs = &g_array_index(lines, guint, 0);
    for (guint row = 0; row + 1 < lines->len; row++) {
        const GpssCell *cell = gpss_sheet_get_cell(sheet, row, column);
        g_autofree char *prose = gpss_cell_to_prose(cell);
        width = MAX(width, g_utf8_strlen(prose, -1));
        needs[row + 1] = MAX(needs[row + 1], count_lines(prose, WIDEST));
        if (cell->kind == GPSS_CELL_TEXT)
            write_text(page, row + 1, column, cell->text, self->text);
        else if (cell->kind == GPSS_CELL_NUMBER)
            worksheet_write_number(
                page, row + 1, (lxw_col_t)column, cell->number,
                cell->decimals < 0 ? NULL : self->numbers[MIN(cell->decimals, MOST_DECIMALS)]);
    }
    width = CLAMP(width, NARROWEST, WIDEST);
    needs[0] = MAX(needs[0], count_lines(title, width));
    worksheet_set_column(page, (lxw_col_t)column, (lxw_col_t)column, measure_width(width), NULL);
}

/* The number keeps the names apart. */
static char *name_page(const GpssItem *item)
{
    GString *name = g_string_new(NULL);
    g_string_printf(name, "%u ", item->number);
    gsize length = name->len;
    for (const char *at = item->text; *at && length < LONGEST_NAME; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (c > 0xffff || (c < 0x80 && strchr("[]:*?/\\'", (int)c)))
            continue;
        g_string_append_unichar(name, c);
        length++;
    }
    return g_strchomp(g_string_free(name, FALSE));
}

static void write_table(Writer *self, const GpssItem *item, lxw_worksheet *contents, guint row)
{
    g_autofree char *name = name_page(item);
    lxw_worksheet *page = workbook_add_worksheet(self->book, name);
    g_autoptr(GArray) lines = g_array_new(FALSE, TRUE, sizeof(guint));
    g_array_set_size(lines, MIN(1 + gpss_sheet_count_rows(item->sheet), LXW_ROW_MAX));
    for (guint column = 0; column < MIN(item->sheet->columns->len, LXW_COL_MAX); column++)
        write_column(self, page, item->sheet, column, lines);
    for (guint i = 0; i < lines->len; i++)
        fit_row(page, i, g_array_index(lines, guint, i));
    worksheet_freeze_panes(page, 1, 0);
    worksheet_set_paper(page, 9); /* A4 */
    worksheet_set_landscape(page);
    worksheet_fit_to_pages(page, 1, 0);

    g_autofree char *link = g_strdup_printf("internal:'%s'!A1", name);
    worksheet_write_url_opt(contents, row, 0, link, NULL, name, NULL);
    write_text(contents, row, 1, item->text, self->text);
    fit_row(contents, row, count_lines(item->text, WIDEST));
}

static bool write_book(Writer *self, const GpssPaper *paper, GCancellable *cancellable,
                       GError **error)
{
    add_formats(self);
    workbook_set_properties(self->book, &(lxw_doc_properties){.title = paper->title});
    lxw_worksheet *contents = workbook_add_worksheet(self->book, _("Contents"));
    worksheet_set_column(contents, 0, 0, measure_width(LONGEST_NAME), NULL);
    worksheet_set_column(contents, 1, 1, measure_width(WIDEST), NULL);
    worksheet_fit_to_pages(contents, 1, 0);
    guint row = 0;
    for (; row < paper->properties->len; row++) {
        const GpssProperty *property = &g_array_index(paper->properties, GpssProperty, row);
        write_text(contents, row, 0, property->label, self->text);
        write_text(contents, row, 1, property->value, self->text);
        fit_row(contents, row, count_lines(property->value, WIDEST));
        workbook_set_custom_property_string(self->book, property->key, property->value);
    }
    for (guint i = 0; i < paper->items->len; i++) {
        GpssItem item = *gpss_paper_get_item(paper, i);
        item.sheet = item.whole ? item.whole : item.sheet;
        if (item.sheet)
            write_table(self, &item, contents, ++row);
        if (!gpss_paper_go_on(i + 1, paper->items->len, cancellable, error))
            return false;
    }
    return true;
}

static bool write_draft(const GpssPaper *paper, const char *draft, GCancellable *cancellable,
                        GError **error)
{
    Writer self = {workbook_new(draft)};
    if (!write_book(&self, paper, cancellable, error)) {
        lxw_workbook_free(self.book);
        return false;
    }
    lxw_error status = workbook_close(self.book);
    if (status != LXW_NO_ERROR)
        gpss_refuse_file(error,
                         _("The workbook could not be put together in %s. Check that there is free "
                           "space there. (%s)"),
                         g_get_tmp_dir(), lxw_strerror(status));
    return status == LXW_NO_ERROR;
}

/* The library writes only to a named file, and not atomically. */
bool gpss_paper_save_xlsx(const GpssPaper *paper, const char *path, GCancellable *cancellable,
                          GError **error)
{
    g_autofree char *draft = NULL;
    int descriptor = g_file_open_tmp("gpss-XXXXXX.xlsx", &draft, error);
    if (descriptor < 0)
        return false;
    g_close(descriptor, NULL);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    bool written = write_draft(paper, draft, cancellable, error) &&
                   g_file_get_contents(draft, &bytes, &size, error);
    g_unlink(draft);
    return written && gpss_write_output(path, bytes, size, error);
}
