#include "base/sheet.h"

#include "base/language.h"
#include "base/lists.h"
#include "base/number.h"

#include <math.h>
#include <string.h>

static void clear_column(gpointer data)
{
    GpssColumn *column = data;
    g_free(column->key);
    g_free(column->heading);
    g_free(column->caption);
}

static void clear_cell(gpointer cell)
{
    g_free(((GpssCell *)cell)->text);
}

static void clear_sheet(gpointer data)
{
    GpssSheet *sheet = data;
    g_free(sheet->title);
    g_array_unref(sheet->columns);
    g_array_unref(sheet->cells);
}

GpssSheet *gpss_sheet_new(const char *title)
{
    GpssSheet *sheet = g_atomic_rc_box_new0(GpssSheet);
    sheet->title = g_strdup(title);
    sheet->columns = gpss_array_new(sizeof(GpssColumn), clear_column);
    sheet->cells = gpss_array_new(sizeof(GpssCell), clear_cell);
    return sheet;
}

GpssSheet *gpss_sheet_ref(GpssSheet *sheet)
{
    return g_atomic_rc_box_acquire(sheet);
}

void gpss_sheet_unref(GpssSheet *sheet)
{
    g_atomic_rc_box_release_full(sheet, clear_sheet);
}

void gpss_sheet_add_column(GpssSheet *sheet, const char *key, const char *heading,
                           const char *caption)
{
    GpssColumn column = {g_strdup(key), g_strdup(heading), g_strdup(caption)};
    g_array_append_val(sheet->columns, column);
}

void gpss_sheet_add_empty(GpssSheet *sheet)
{
    gpss_sheet_add_text(sheet, NULL);
}

void gpss_sheet_add_text(GpssSheet *sheet, const char *text)
{
    GpssCell cell = {.kind = text ? GPSS_CELL_TEXT : GPSS_CELL_EMPTY, .text = g_strdup(text)};
    g_array_append_val(sheet->cells, cell);
}

void gpss_sheet_add_number(GpssSheet *sheet, double number, int decimals)
{
    GpssCell cell = {isfinite(number) ? GPSS_CELL_NUMBER : GPSS_CELL_EMPTY, decimals, number, NULL};
    g_array_append_val(sheet->cells, cell);
}

void gpss_sheet_add_cell(GpssSheet *sheet, const GpssCell *cell)
{
    GpssCell copy = *cell;
    copy.text = g_strdup(cell->text);
    g_array_append_val(sheet->cells, copy);
}

GpssSheet *gpss_sheet_pick_rows(const GpssSheet *sheet, const guint *rows, guint count)
{
    GpssSheet *copy = gpss_sheet_new(sheet->title);
    for (guint i = 0; i < sheet->columns->len; i++) {
        const GpssColumn *column = gpss_sheet_get_column(sheet, i);
        gpss_sheet_add_column(copy, column->key, column->heading, column->caption);
    }
    for (guint row = 0; row < count; row++)
        for (guint i = 0; i < copy->columns->len; i++)
            gpss_sheet_add_cell(copy, gpss_sheet_get_cell(sheet, rows ? rows[row] : row, i));
    return copy;
}

guint gpss_sheet_count_rows(const GpssSheet *sheet)
{
    return sheet->columns->len ? sheet->cells->len / sheet->columns->len : 0;
}

const GpssColumn *gpss_sheet_get_column(const GpssSheet *sheet, guint column)
{
    return &g_array_index(sheet->columns, GpssColumn, column);
}

const GpssCell *gpss_sheet_get_cell(const GpssSheet *sheet, guint row, guint column)
{
    return &g_array_index(sheet->cells, GpssCell, row * sheet->columns->len + column);
}

char *gpss_cell_to_prose(const GpssCell *cell)
{
    if (cell->kind != GPSS_CELL_NUMBER)
        return g_strdup(cell->text ? cell->text : "");
    if (cell->decimals < 0)
        return g_strdup(gpss_number_brief(cell->number, 9).text);
    return g_strdup(gpss_number_prose(cell->number, cell->decimals).text);
}

static bool looks_like_formula(const char *text)
{
    text += strspn(text, " \t\r\n");
    return *text && strchr("=+-@", *text);
}

/* With a decimal comma, a spreadsheet takes “1.5” for a date and the indices “(3,1)” for -3.1. */
static bool needs_apostrophe(const char *text, bool decimal_comma)
{
    return looks_like_formula(text) ||
           (decimal_comma && !text[strspn(text, "0123456789,.()/:")] && strpbrk(text, ".()/:"));
}

static void append_field(GString *out, const char *text, bool apostrophe)
{
    bool quoted = strpbrk(text, ",;\"\r\n\t");
    if (quoted)
        g_string_append_c(out, '"');
    if (apostrophe)
        g_string_append_c(out, '\'');
    for (; *text; text++) {
        if (*text == '"')
            g_string_append_c(out, '"');
        g_string_append_c(out, *text);
    }
    if (quoted)
        g_string_append_c(out, '"');
}

GpssCsvDialect gpss_csv_get_local_dialect(void)
{
    return gpss_spreadsheets_use_decimal_comma() ? GPSS_CSV_SEMICOLON : GPSS_CSV_STANDARD;
}

/* Calc parts fields at commas as well as semicolons, so a decimal comma needs the quotes. */
static void append_number(GString *out, double number, GpssCsvDialect dialect)
{
    GpssNumberText exact = gpss_number_exact(number);
    if (dialect == GPSS_CSV_SEMICOLON && strchr(exact.text, '.'))
        g_string_append_printf(out, "\"%s\"", g_strdelimit(exact.text, ".", ','));
    else
        g_string_append(out, exact.text);
}

static void append_cell(GString *out, const GpssCell *cell, bool is_last, GpssCsvDialect dialect)
{
    if (cell && cell->kind == GPSS_CELL_NUMBER)
        append_number(out, cell->number, dialect);
    else if (cell && cell->kind == GPSS_CELL_TEXT)
        append_field(out, cell->text, needs_apostrophe(cell->text, dialect == GPSS_CSV_SEMICOLON));
    char separator = dialect == GPSS_CSV_SEMICOLON ? ';' : ',';
    g_string_append_c(out, is_last ? '\n' : separator);
}

void gpss_csv_append_row(GString *out, const GpssCell *const *cells, guint count,
                         GpssCsvDialect dialect)
{
    for (guint i = 0; i < count; i++)
        append_cell(out, cells[i], i + 1 == count, dialect);
}

static bool ends_row(const GpssSheet *sheet, guint index)
{
    return (index + 1) % MAX(sheet->columns->len, 1) == 0;
}

char *gpss_sheet_to_csv_in(const GpssSheet *sheet, GpssCsvDialect dialect)
{
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < sheet->columns->len; i++)
        append_cell(out, GPSS_TEXT_CELL(gpss_sheet_get_column(sheet, i)->key), ends_row(sheet, i),
                    dialect);
    for (guint i = 0; i < sheet->cells->len; i++)
        append_cell(out, &g_array_index(sheet->cells, GpssCell, i), ends_row(sheet, i), dialect);
    return g_string_free(out, FALSE);
}

char *gpss_sheet_to_csv(const GpssSheet *sheet)
{
    return gpss_sheet_to_csv_in(sheet, GPSS_CSV_STANDARD);
}

/* The headings, then the cells, each on one line. */
static GPtrArray *list_prose(const GpssSheet *sheet, bool for_spreadsheet)
{
    guint width = sheet->columns->len;
    bool comma = gpss_spreadsheets_use_decimal_comma();
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < width + sheet->cells->len; i++) {
        const GpssCell *cell = i < width ? NULL : &g_array_index(sheet->cells, GpssCell, i - width);
        g_autofree char *text =
            cell ? gpss_cell_to_prose(cell) : g_strdup(gpss_sheet_get_column(sheet, i)->heading);
        bool is_text = !cell || cell->kind == GPSS_CELL_TEXT;
        if (for_spreadsheet && !is_text)
            g_strdelimit(text, ".,", comma ? ',' : '.');
        bool guarded = for_spreadsheet && is_text && needs_apostrophe(text, comma);
        g_ptr_array_add(texts,
                        g_strconcat(guarded ? "'" : "", g_strdelimit(text, "\t\r\n", ' '), NULL));
    }
    return texts;
}

char *gpss_sheet_to_tsv(const GpssSheet *sheet)
{
    g_autoptr(GPtrArray) texts = list_prose(sheet, true);
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < texts->len; i++) {
        /* A spreadsheet would read on to the next quote, through the cells that follow. */
        if (*(const char *)texts->pdata[i] == '"')
            append_field(out, texts->pdata[i], false);
        else
            g_string_append(out, texts->pdata[i]);
        g_string_append_c(out, ends_row(sheet, i) ? '\n' : '\t');
    }
    return g_string_free(out, FALSE);
}

char *gpss_sheet_to_html(const GpssSheet *sheet)
{
    g_autoptr(GPtrArray) texts = list_prose(sheet, true);
    guint width = sheet->columns->len;
    GString *out = g_string_new("<meta charset=\"utf-8\"><table border=\"1\">\n");
    for (guint i = 0; width > 0 && i < texts->len; i++) {
        const char *tag = i < width ? "th" : "td";
        g_autofree char *escaped = g_markup_escape_text(texts->pdata[i], -1);
        g_string_append_printf(out, "%s<%s>%s</%s>%s", i % width ? "" : "<tr>", tag, escaped, tag,
                               (i + 1) % width ? "" : "</tr>\n");
    }
    g_string_append(out, "</table>\n");
    /* Office programs read HTML 4, which has no such entity. */
    g_string_replace(out, "&apos;", "&#039;", 0);
    return g_string_free(out, FALSE);
}

char *gpss_sheet_to_text(const GpssSheet *sheet)
{
    g_autoptr(GPtrArray) texts = list_prose(sheet, false);
    guint count = sheet->columns->len;
    g_autofree int *widths = g_new0(int, count);
    g_autofree bool *numeric = g_new0(bool, count);
    for (guint i = 0; i < texts->len; i++)
        widths[i % count] = MAX(widths[i % count], (int)g_utf8_strlen(texts->pdata[i], -1));
    for (guint i = 0; i < sheet->cells->len; i++)
        numeric[i % count] |= g_array_index(sheet->cells, GpssCell, i).kind == GPSS_CELL_NUMBER;

    GString *out = g_string_new(NULL);
    for (guint i = 0; i < texts->len; i++) {
        const char *text = texts->pdata[i];
        int padding = widths[i % count] - (int)g_utf8_strlen(text, -1);
        int before = numeric[i % count] ? padding : 0;
        g_string_append_printf(out, "%*s%s", before, "", text);
        if ((i + 1) % count)
            g_string_append_printf(out, "%*s", padding - before + 2, "");
        else
            g_string_append_c(out, '\n');
    }
    return g_string_free(out, FALSE);
}
