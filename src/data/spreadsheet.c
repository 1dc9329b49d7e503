#include "data/spreadsheet.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/progress.h"
#include "data/workbook.h"
#include "source/source.h"

#include <string.h>

enum {
    SAMPLE_BYTES = 1 << 16
};

static bool splits_most_rows(const GpssCsv *csv)
{
    guint count = 0;
    for (guint row = 0; row < csv->n_rows; row++)
        count += gpss_csv_count_cells(csv, row) > 1;
    return 2 * count >= csv->n_rows;
}

/* "2,5" is one number, unless the heading above it is in two parts, as "a,b" is and "Time, min" is
 * not. */
static bool is_one_column(const GpssCsv *lines, char separator)
{
    guint count = 0;
    const char *heading = "";
    for (guint row = 0; row < lines->n_rows; row++) {
        const char *text = gpss_csv_get_text(lines, row, 0);
        if (gpss_csv_is_value(text))
            count++;
        else if (count == 0)
            heading = text;
    }
    return 2 * count >= lines->n_rows &&
           (separator == ' ' || !g_regex_match_simple(",\\S", heading, 0, 0));
}

static char choose_separator(const char *text, const GpssSpreadsheetOptions *options)
{
    g_autofree char *start = g_strndup(text, SAMPLE_BYTES);
    g_autofree char *sample = g_utf8_make_valid(start, -1);
    g_autoptr(GpssCsv) lines = gpss_csv_parse(sample, "", '\t');
    char chosen = '\t';
    guint best = 0;
    for (const char *separator = ";\t|, "; *separator; separator++) {
        g_autoptr(GpssCsv) csv = gpss_csv_parse(sample, "", *separator);
        bool fits = splits_most_rows(csv) &&
                    (*separator != ' ' || gpss_csv_count_cells(csv, 0) > 1) &&
                    !(strchr(", ", *separator) && is_one_column(lines, *separator));
        guint score = options->rate ? options->rate(csv, options->data) : fits;
        if (score > best) {
            best = score;
            chosen = *separator;
        }
    }
    return chosen;
}

static GPtrArray *refuse_size(const char *name, GError **error)
{
    return gpss_refuse_file(
        error, _("%s: It has more than %s rows or %s cells. Keep only those that you need."), name,
        gpss_number_count(GPSS_SPREADSHEET_MAX_ROWS).text,
        gpss_number_count(GPSS_SPREADSHEET_MAX_CELLS).text);
}

static GPtrArray *read_text(const char *text, const char *name,
                            const GpssSpreadsheetOptions *options, GError **error)
{
    char separator = choose_separator(text, options);
    gsize n_rows = 0, n_separators = 0;
    for (const char *c = text; *c; c++) {
        n_rows += *c == '\n';
        n_separators += *c == separator && (*c != ' ' || c[1] != ' ');
    }
    if (n_rows > GPSS_SPREADSHEET_MAX_ROWS || n_rows + n_separators > GPSS_SPREADSHEET_MAX_CELLS)
        return refuse_size(name, error);
    g_autoptr(GpssCsv) csv = gpss_csv_parse(text, name, separator);
    if (!gpss_progress_check(error))
        return NULL;
    if (csv->unclosed_quote)
        return gpss_csv_refuse(
            csv, csv->unclosed_quote, error,
            _("A quotation mark opens a cell and never closes it. Close or remove it."));
    GPtrArray *sheets = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_csv_unref);
    g_ptr_array_add(sheets, g_steal_pointer(&csv));
    return sheets;
}

GPtrArray *gpss_spreadsheet_parse(const char *text, const char *name,
                                  const GpssSpreadsheetOptions *options, GError **error)
{
    g_autofree char *unified = g_utf8_make_valid(text, -1);
    gpss_unify_line_ends(unified);
    return read_text(unified, name, options, error);
}

static GPtrArray *read_workbook(GBytes *bytes, const char *name, GCancellable *cancellable,
                                GError **error)
{
    g_autoptr(GError) cause = NULL;
    GPtrArray *sheets = gpss_workbook_read(bytes, name, cancellable, &cause);
    if (sheets || g_cancellable_set_error_if_cancelled(cancellable, error) ||
        !gpss_progress_check(error))
        return sheets;
    if (g_error_matches(cause, GPSS_ERROR, GPSS_ERROR_LIMIT))
        return refuse_size(name, error);
    return gpss_refuse_file(error, _("%s: Cannot read the workbook: %s. Save the sheet as CSV."),
                            name, cause->message);
}

GPtrArray *gpss_spreadsheet_decode(GBytes *bytes, const char *name,
                                   const GpssSpreadsheetOptions *options, GError **error)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    if (size >= 4 && memcmp(data, "\xD0\xCF\x11\xE0", 4) == 0)
        return gpss_refuse_file(
            error,
            _("%s: The workbook is in the old XLS format, or has a password. Save it as "
              "XLSX or CSV, without one."),
            name);
    if (size >= 4 && memcmp(data, "PK\3\4", 4) == 0)
        return read_workbook(bytes, name, options->cancellable, error);
    g_autoptr(GpssSource) source = gpss_source_decode(bytes, name, options->encoding, error);
    return source ? read_text(source->text, name, options, error) : NULL;
}

GPtrArray *gpss_spreadsheet_load(const char *path, const GpssSpreadsheetOptions *options,
                                 GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    g_autoptr(GBytes) bytes = gpss_read_file_up_to(path, GPSS_SPREADSHEET_MAX_MIB, error);
    return bytes ? gpss_spreadsheet_decode(bytes, name, options, error) : NULL;
}

bool gpss_path_is_spreadsheet(const char *path)
{
    static const char *const suffixes[] = {".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods"};
    bool found = false;
    for (gsize i = 0; !found && i < G_N_ELEMENTS(suffixes); i++)
        found = gpss_path_has_suffix(path, suffixes[i]);
    return found;
}
