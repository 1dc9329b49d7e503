#include "data/csv.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/progress.h"
#include "data/moment.h"

#include <math.h>
#include <string.h>

GpssCsv *gpss_csv_new(const char *file, const char *sheet, char separator)
{
    GpssCsv *csv = g_atomic_rc_box_new0(GpssCsv);
    csv->file = g_strdup(file);
    csv->sheet = g_strdup(sheet);
    csv->separator = separator;
    csv->texts = g_string_chunk_new(4096);
    csv->cells = g_array_new(FALSE, FALSE, sizeof(GpssCsvCell));
    csv->starts = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(guint)), 1);
    return csv;
}

GpssCsv *gpss_csv_ref(GpssCsv *csv)
{
    return g_atomic_rc_box_acquire(csv);
}

static void clear_csv(gpointer data)
{
    GpssCsv *csv = data;
    g_free(csv->file);
    g_free(csv->sheet);
    g_string_chunk_free(csv->texts);
    g_array_unref(csv->cells);
    g_array_unref(csv->starts);
}

void gpss_csv_unref(GpssCsv *csv)
{
    g_atomic_rc_box_release_full(csv, clear_csv);
}

/* Text pasted into a spreadsheet brings no-break and zero-width spaces with it. */
static bool is_blank(const char *text)
{
    if (g_ascii_isgraph(*text))
        return false;
    gunichar c = g_utf8_get_char(text);
    return g_unichar_isspace(c) || g_unichar_type(c) == G_UNICODE_FORMAT;
}

void gpss_csv_add_cell(GpssCsv *csv, const char *text, int line)
{
    const char *end = text + strlen(text);
    while (text < end && is_blank(text))
        text = g_utf8_next_char(text);
    while (text < end && is_blank(g_utf8_prev_char(end)))
        end = g_utf8_prev_char(end);
    GpssCsvCell cell = {"", line};
    if (text < end) {
        char *kept = g_string_chunk_insert_len(csv->texts, text, end - text);
        for (char *c = kept; *c; c++) {
            if (g_ascii_iscntrl(*c))
                *c = ' ';
        }
        cell.text = kept;
    }
    csv->n_bytes += (gsize)(end - text) + 1;
    g_array_append_val(csv->cells, cell);
}

static guint get_start(const GpssCsv *csv, guint row)
{
    return g_array_index(csv->starts, guint, row);
}

void gpss_csv_end_row(GpssCsv *csv)
{
    guint start = get_start(csv, csv->n_rows), filled = start;
    while (filled < csv->cells->len && !*g_array_index(csv->cells, GpssCsvCell, filled).text)
        filled++;
    if (filled == csv->cells->len) {
        g_array_set_size(csv->cells, start);
        return;
    }
    csv->width = MAX(csv->width, csv->cells->len - start);
    g_array_append_val(csv->starts, csv->cells->len);
    csv->n_rows++;
}

/* Returns what follows the closing quote, or NULL if there is none. */
static const char *read_quoted(const char *text, GString *out, int *line)
{
    for (; *text; text++) {
        if (*text == '"' && *++text != '"')
            return text;
        *line += *text == '\n';
        g_string_append_c(out, *text);
    }
    return NULL;
}

GpssCsv *gpss_csv_parse(const char *text, const char *file, char separator)
{
    GpssCsv *csv = gpss_csv_new(file, "", separator);
    g_autoptr(GString) field = g_string_new(NULL);
    const char *start = text;
    gsize size = strlen(text);
    for (int line = 1;; text++) {
        int first_line = line;
        g_string_truncate(field, 0);
        text += strspn(text, " ");
        if (*text == '"')
            text = read_quoted(text + 1, field, &line);
        if (!text) {
            csv->unclosed_quote = first_line;
            return csv;
        }
        size_t length = strcspn(text, (char[]){separator, '\n', '\0'});
        gpss_csv_add_cell(csv, g_string_append_len(field, text, (gssize)length)->str, first_line);
        text += length;
        if (*text != separator) {
            gpss_csv_end_row(csv);
            if (++line % GPSS_CSV_ROWS_IN_STEP == 0 &&
                !gpss_progress_advance_stage(_("Reading the file"), (gsize)(text - start), size,
                                             NULL))
                return csv;
        }
        if (!*text)
            return csv;
    }
}

GpssCsv *gpss_csv_transpose(const GpssCsv *csv)
{
    GpssCsv *turned = gpss_csv_new(csv->file, csv->sheet, csv->separator);
    for (guint column = 0; column < csv->width; column++) {
        guint height = csv->n_rows;
        while (column >= gpss_csv_count_cells(csv, height - 1))
            height--;
        for (guint row = 0; row < height; row++)
            gpss_csv_add_cell(turned, gpss_csv_get_text(csv, row, column),
                              gpss_csv_get_line(csv, row, column));
        gpss_csv_end_row(turned);
    }
    return turned;
}

guint gpss_csv_count_cells(const GpssCsv *csv, guint row)
{
    return row < csv->n_rows ? get_start(csv, row + 1) - get_start(csv, row) : 0;
}

static const GpssCsvCell *get_cell(const GpssCsv *csv, guint row, guint column)
{
    return &g_array_index(csv->cells, GpssCsvCell, get_start(csv, row) + column);
}

const char *gpss_csv_get_text(const GpssCsv *csv, guint row, guint column)
{
    return column < gpss_csv_count_cells(csv, row) ? get_cell(csv, row, column)->text : "";
}

int gpss_csv_get_line(const GpssCsv *csv, guint row, guint column)
{
    guint count = gpss_csv_count_cells(csv, row);
    return count ? get_cell(csv, row, MIN(column, count - 1))->line : 0;
}

void *gpss_csv_refuse(const GpssCsv *csv, int line, GError **error, const char *format, ...)
{
    g_autoptr(GString) message = g_string_new(csv->file);
    if (*csv->sheet)
        g_string_append_printf(message, "[%s]", csv->sheet);
    if (line)
        g_string_append_printf(message, ":%d", line);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(g_string_append(message, ": "), format, arguments);
    va_end(arguments);
    return gpss_refuse_file(error, "%s", message->str);
}

bool gpss_csv_check_width(const GpssCsv *csv, guint row, guint heading, GError **error)
{
    for (guint i = gpss_csv_count_cells(csv, heading); i < gpss_csv_count_cells(csv, row); i++) {
        if (*gpss_csv_get_text(csv, row, i))
            return gpss_csv_refuse(csv, gpss_csv_get_line(csv, row, i), error,
                                   _("The row has more cells than the heading. If its numbers have "
                                     "decimal commas, put semicolons between the cells."));
    }
    return true;
}

void gpss_decimal_marks_note(GpssDecimalMarks *marks, GpssNumberReading number)
{
    marks->point |= number.mark == '.' && !number.is_ambiguous;
    marks->comma |= number.mark == ',' && !number.is_ambiguous;
}

/* Spreadsheets part cells with semicolons where the comma is the decimal mark. */
static bool is_decimal_mark(const GpssCsv *csv, GpssDecimalMarks marks, char mark)
{
    if (marks.point || marks.comma)
        return mark == '.' ? marks.point : marks.comma;
    return mark == (csv->separator == ';' && csv->width > 1 ? ',' : '.');
}

bool gpss_csv_read_number(const GpssCsv *csv, guint row, guint column, const char *name,
                          GpssDecimalMarks marks, double *value, GError **error)
{
    const char *text = gpss_csv_get_text(csv, row, column);
    int line = gpss_csv_get_line(csv, row, column);
    GpssNumberReading number = gpss_number_read(text);
    *value = number.value;
    if (!number.is_valid)
        return gpss_csv_refuse(csv, line, error,
                               _("%s is “%s”, which is not a number. Format the column as plain "
                                 "numbers, with no units, dates or percent signs."),
                               name, text);
    if (!number.is_ambiguous || is_decimal_mark(csv, marks, number.mark))
        return true;
    *value = round(number.value * 1000);
    /* Only where all else is in the English manner: elsewhere people mix the two marks by hand. */
    return (number.mark == ',' && csv->separator == ',' && marks.point) ||
           gpss_csv_refuse(csv, line, error,
                           _("%s is “%s”, which can be read in two ways. Write %s0 for the "
                             "fraction, or %s for the whole number."),
                           name, text, text, gpss_number_fixed(*value, 0).text);
}

bool gpss_csv_is_value(const char *text)
{
    return gpss_moment_read(text, &(GpssMoment){0}) || gpss_number_read(text).is_valid;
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
