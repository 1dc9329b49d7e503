#include "study/csv.h"

#include "base/error.h"

#include <string.h>

static void clear_cell(gpointer cell)
{
    g_free(((GpssCsvCell *)cell)->text);
}

GpssCsv *gpss_csv_new(void)
{
    GpssCsv *csv = g_new0(GpssCsv, 1);
    csv->rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    return csv;
}

GArray *gpss_csv_add_row(GpssCsv *csv)
{
    GArray *row = g_array_new(FALSE, FALSE, sizeof(GpssCsvCell));
    g_array_set_clear_func(row, clear_cell);
    g_ptr_array_add(csv->rows, row);
    return row;
}

/* Text pasted into a spreadsheet brings no-break and zero-width spaces with it. */
static char *dup_trimmed(const char *text)
{
    const char *first = NULL, *end = NULL;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar c = g_utf8_get_char(text);
        if (g_unichar_isspace(c) || g_unichar_type(c) == G_UNICODE_FORMAT)
            continue;
        first = first ? first : text;
        end = g_utf8_next_char(text);
    }
    return first ? g_strndup(first, (gsize)(end - first)) : g_strdup("");
}

/* Returns what follows the closing quote, or NULL if there is none. */
static const char *read_quoted(const char *text, GString *out, int *line)
{
    for (; *text; text++) {
        if (*text == '"' && *++text != '"')
            return text;
        *line += *text == '\n';
        g_string_append_c(out, *text == '\n' ? ' ' : *text);
    }
    return NULL;
}

static bool is_blank(const GArray *row)
{
    bool blank = true;
    for (guint i = 0; blank && i < row->len; i++)
        blank = !*g_array_index(row, GpssCsvCell, i).text;
    return blank;
}

GpssCsv *gpss_csv_parse(const char *text, char separator)
{
    GpssCsv *csv = gpss_csv_new();
    g_autoptr(GString) field = g_string_new(NULL);
    GArray *row = gpss_csv_add_row(csv);
    for (int line = 1;; text++) {
        GpssCsvCell cell = {.line = line};
        g_string_truncate(field, 0);
        text += strspn(text, " ");
        if (*text == '"')
            text = read_quoted(text + 1, field, &line);
        if (!text) {
            csv->unclosed_quote = cell.line;
            return csv;
        }
        size_t length = strcspn(text, (char[]){separator, '\n', '\0'});
        cell.text = dup_trimmed(g_string_append_len(field, text, (gssize)length)->str);
        g_array_append_val(row, cell);
        text += length;
        if (!*text)
            return csv;
        if (*text == '\n') {
            row = is_blank(row) ? g_array_set_size(row, 0) : gpss_csv_add_row(csv);
            line++;
        }
    }
}

GpssCsv *gpss_csv_transpose(const GpssCsv *csv)
{
    GpssCsv *turned = gpss_csv_new();
    turned->unclosed_quote = csv->unclosed_quote;
    for (guint row = 0; row < csv->rows->len; row++) {
        for (guint column = 0; column < gpss_csv_count_cells(csv, row); column++) {
            GArray *cells =
                column < turned->rows->len ? turned->rows->pdata[column] : gpss_csv_add_row(turned);
            while (cells->len <= row) {
                GpssCsvCell cell = *gpss_csv_get_cell(csv, cells->len, column);
                cell.text = g_strdup(cell.text);
                g_array_append_val(cells, cell);
            }
        }
    }
    return turned;
}

void gpss_csv_free(GpssCsv *csv)
{
    g_ptr_array_unref(csv->rows);
    g_free(csv);
}

guint gpss_csv_count_cells(const GpssCsv *csv, guint row)
{
    return ((const GArray *)csv->rows->pdata[row])->len;
}

const GpssCsvCell *gpss_csv_get_cell(const GpssCsv *csv, guint row, guint column)
{
    static const GpssCsvCell missing = {""};
    const GArray *cells = csv->rows->pdata[row];
    return column < cells->len ? &g_array_index(cells, GpssCsvCell, column) : &missing;
}

bool gpss_csv_refuse(const char *name, int line, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (line)
        g_set_error(error, GPSS_ERROR, GPSS_ERROR_FILE, "%s:%d: %s", name, line, message);
    else
        g_set_error(error, GPSS_ERROR, GPSS_ERROR_FILE, "%s: %s", name, message);
    return false;
}

static gpointer compile_summary_names(gpointer data)
{
    static const char names[] =
        "^((grand |sub-?)?totals?|sum|average|mean|Σ|разом|[ув]сього|сума|підсумок|загалом|"
        "загальний підсумок|середнє( значення)?|итого|всего|сумма|(общий )?итог|"
        "среднее( значение)?)\\s*[:.]?$";
    return g_regex_new(names, G_REGEX_CASELESS, 0, NULL);
}

bool gpss_csv_names_summary(const char *text)
{
    static GOnce names = G_ONCE_INIT;
    return g_unichar_isalpha(g_utf8_get_char(text)) &&
           g_regex_match(g_once(&names, compile_summary_names, NULL), text, 0, NULL);
}
