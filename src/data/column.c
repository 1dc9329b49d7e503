#include "data/column.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/number.h"
#include "data/workbook.h"
#include "source/source.h"

#include <math.h>
#include <string.h>

enum {
    DEEPEST_HEADING = 100, /* rows of titles above it */
    SAMPLE_BYTES = 1 << 16,
    MOST_SUMMARY_ROWS = 5,
    MOST_NAMED_GAPS = 5,
    MOST_LISTED_COLUMNS = 50,
};

typedef struct {
    const char *name;
    const GpssCsv *csv;
    char separator;  /* 0 in a workbook */
    guint first_row; /* the heading, if there is one, is just above it */
    guint column;
    bool uses_point, uses_comma; /* as the decimal mark, beyond doubt */
} Table;

static const char *get_text(const GpssCsv *csv, guint row, guint column)
{
    return row < csv->rows->len ? gpss_csv_get_cell(csv, row, column)->text : "";
}

static bool is_number(const GpssCsv *csv, guint row, guint column)
{
    return gpss_number_read(get_text(csv, row, column)).is_valid;
}

static bool splits_most_rows(const char *sample, char separator)
{
    g_autoptr(GpssCsv) csv = gpss_csv_parse(sample, separator);
    guint count = 0;
    for (guint row = 0; row < csv->rows->len; row++)
        count += gpss_csv_count_cells(csv, row) > 1;
    return 2 * count >= csv->rows->len;
}

/* "2,5" is one number, unless the heading above it is in two parts, as "a,b" is and "Time, min" is
 * not. */
static bool is_one_column(const char *sample)
{
    g_autoptr(GpssCsv) csv = gpss_csv_parse(sample, ';');
    guint count = 0;
    const char *heading = "";
    for (guint row = 0; row < csv->rows->len; row++) {
        if (is_number(csv, row, 0))
            count++;
        else if (count == 0)
            heading = get_text(csv, row, 0);
    }
    return 2 * count >= csv->rows->len && !g_regex_match_simple(",\\S", heading, 0, 0);
}

static char choose_separator(const char *text)
{
    g_autofree char *start = g_strndup(text, SAMPLE_BYTES);
    g_autofree char *sample = g_utf8_make_valid(start, -1);
    for (const char *separator = ";\t|, "; *separator; separator++) {
        if (splits_most_rows(sample, *separator) &&
            !(strchr(", ", *separator) && is_one_column(sample)))
            return *separator;
    }
    return '\t';
}

static char *dup_key(const char *text, gsize length)
{
    g_autofree char *folded = g_utf8_casefold(text, (gssize)length);
    return g_strstrip(g_utf8_normalize(folded, -1, G_NORMALIZE_ALL));
}

/* How many cells of the row are that heading; failing that, that heading with a unit. */
static guint match_heading(const GpssCsv *csv, guint row, const char *key, guint *column)
{
    guint count = 0;
    for (int has_unit = 0; has_unit < 2 && count == 0; has_unit++) {
        for (guint i = 0; i < gpss_csv_count_cells(csv, row); i++) {
            const char *text = get_text(csv, row, i);
            g_autofree char *name = dup_key(text, strcspn(text, has_unit ? "([," : ""));
            if (*name && g_str_equal(name, key) && count++ == 0)
                *column = i;
        }
    }
    return count;
}

/* A title above the heading may use the same word. */
static guint find_named(Table *table, const char *wanted)
{
    g_autofree char *key = dup_key(wanted, strlen(wanted));
    guint found = 0;
    for (guint row = 0; row < MIN(table->csv->rows->len, DEEPEST_HEADING); row++) {
        if (found && is_number(table->csv, row, table->column))
            break;
        guint count = match_heading(table->csv, row, key, &table->column);
        if (count) {
            found = count;
            table->first_row = row + 1;
        }
    }
    return found;
}

/* The columns that have numbers, and the first row with any. */
static GArray *list_numeric(Table *table)
{
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(guint));
    table->first_row = G_MAXUINT;
    for (guint i = 0; i < MOST_LISTED_COLUMNS; i++) {
        guint row = 0;
        while (row < DEEPEST_HEADING && !is_number(table->csv, row, i))
            row++;
        if (row < DEEPEST_HEADING) {
            g_array_append_val(columns, i);
            table->first_row = MIN(table->first_row, row);
        }
    }
    return columns;
}

static const char *get_heading(const Table *table, guint column)
{
    return table->first_row ? get_text(table->csv, table->first_row - 1, column) : "";
}

static bool find_column(Table *table, const char *wanted, GError **error)
{
    int64_t number = 0;
    bool is_numbered = wanted && gpss_number_parse_whole(wanted, 1, MOST_LISTED_COLUMNS, &number);
    guint count = wanted && !is_numbered ? find_named(table, wanted) : 0;
    if (count == 1)
        return true;
    g_autoptr(GArray) columns = list_numeric(table);
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < columns->len; i++) {
        table->column = g_array_index(columns, guint, i);
        if (wanted ? number == table->column + 1 : columns->len == 1)
            return true;
        g_string_append_printf(list, "\n  %u  %s", table->column + 1,
                               get_heading(table, table->column));
    }
    if (columns->len == 0)
        return gpss_csv_refuse(table->name, 0, error,
                               _("No column has numbers. Format the column as plain numbers, with "
                                 "no units, dates or percent signs."));
    if (!wanted || count > 1)
        return gpss_csv_refuse(table->name, 0, error,
                               _("Choose one of these columns, by its heading or its number:%s"),
                               list->str);
    return gpss_csv_refuse(table->name, 0, error,
                           _("There is no column “%s”. These have numbers:%s"), wanted, list->str);
}

static bool marks_gap(const char *text)
{
    static const char *const marks[] = {"-",    "–",   "—",    "?",   "na",   "n/a",
                                        "#n/a", "nan", "null", "н/д", "#н/д", NULL};
    g_autofree char *lower = g_utf8_strdown(text, -1);
    return g_strv_contains(marks, lower);
}

static const char *find_summary_name(const Table *table, guint row)
{
    for (guint i = 0; i < gpss_csv_count_cells(table->csv, row); i++) {
        const char *text = get_text(table->csv, row, i);
        if (*text)
            return gpss_csv_names_summary(text) ? text : NULL;
    }
    return NULL;
}

static bool has_extra_cells(const Table *table, guint row)
{
    return table->separator == ',' && table->first_row > 0 &&
           *get_text(table->csv, row, gpss_csv_count_cells(table->csv, table->first_row - 1));
}

typedef struct {
    guint row, index;
    char mark;
} Doubt;

/* Whether 1,234 is a fraction shows in the other cells of the column. */
static bool settle(const Table *table, const GArray *doubts, GArray *values, GError **error)
{
    for (guint i = 0; i < doubts->len; i++) {
        Doubt doubt = g_array_index(doubts, Doubt, i);
        double *value = &g_array_index(values, double, doubt.index);
        const GpssCsvCell *cell = gpss_csv_get_cell(table->csv, doubt.row, table->column);
        bool is_decimal = doubt.mark == '.' ? table->uses_point : table->uses_comma;
        if (!table->uses_point && !table->uses_comma)
            is_decimal = doubt.mark == (table->separator == ';' ? ',' : '.');
        if (doubt.mark == ',' && table->separator == ',' && table->uses_point && !is_decimal)
            *value = round(*value * 1000);
        else if (!is_decimal)
            return gpss_csv_refuse(table->name, cell->line, error,
                                   _("%s is “%s”, which can be read in two ways. Write %s0 for the "
                                     "fraction, or %s for the whole number."),
                                   _("The cell"), cell->text, cell->text,
                                   gpss_number_fixed(*value * 1000, 0).text);
    }
    return true;
}

static void note_left_out(GpssDataColumn *column, int line, const char *text)
{
    g_ptr_array_add(column->notes, g_strdup_printf(_("Line %d is left out: “%s”."), line, text));
}

static bool read_values(Table *table, GpssDataColumn *column, GError **error)
{
    g_autoptr(GArray) doubts = g_array_new(FALSE, FALSE, sizeof(Doubt));
    guint n_rows = table->csv->rows->len, n_gaps = 0, n_marked = 0;
    for (guint row = table->first_row; row < n_rows; row++) {
        const char *text = get_text(table->csv, row, table->column);
        int line = gpss_csv_get_cell(table->csv, row, 0)->line;
        GpssNumberReading number = gpss_number_read(text);
        const char *summary = *text ? find_summary_name(table, row) : NULL;
        if (has_extra_cells(table, row))
            return gpss_csv_refuse(table->name, line, error,
                                   _("The row has more cells than the heading. If its numbers have "
                                     "decimal commas, put semicolons between the cells."));
        if (summary && row + MOST_SUMMARY_ROWS < n_rows)
            return gpss_csv_refuse(table->name, line, error,
                                   _("The row “%s” looks like a summary of the others. Delete it, "
                                     "or give it another name."),
                                   summary);
        if (summary) {
            note_left_out(column, line, summary);
        } else if (number.is_valid) {
            if (number.is_ambiguous)
                g_array_append_val(doubts, ((Doubt){row, column->values->len, number.mark}));
            table->uses_point |= number.mark == '.' && !number.is_ambiguous;
            table->uses_comma |= number.mark == ',' && !number.is_ambiguous;
            g_array_append_val(column->values, number.value);
        } else if (!*text || marks_gap(text)) {
            n_gaps += *text || *get_text(table->csv, row, 0);
            if (*text && n_marked++ < MOST_NAMED_GAPS)
                note_left_out(column, line, text);
        } else if (!g_str_equal(text, column->heading)) {
            return gpss_csv_refuse(table->name, line, error,
                                   _("%s is “%s”, which is not a number. Format the column as "
                                     "plain numbers, with no units, dates or percent signs."),
                                   *column->heading ? column->heading : _("The cell"), text);
        }
    }
    if (n_gaps)
        g_ptr_array_add(column->notes, g_strdup_printf(_("Rows with no value, left out: %s."),
                                                       gpss_number_count(n_gaps).text));
    return settle(table, doubts, column->values, error);
}

static GpssDataColumn *read_column(Table *table, GError **error)
{
    g_autoptr(GpssDataColumn) column = g_new(GpssDataColumn, 1);
    *column = (GpssDataColumn){g_strdup(get_heading(table, table->column)),
                               g_array_new(FALSE, FALSE, sizeof(double)),
                               g_ptr_array_new_with_free_func(g_free)};
    return read_values(table, column, error) ? g_steal_pointer(&column) : NULL;
}

static GpssDataColumn *read_text(const char *text, const char *name, const char *wanted,
                                 GError **error)
{
    char separator = choose_separator(text);
    guint n_rows = 0, n_separators = 0;
    for (const char *c = text; *c; c++) {
        n_rows += *c == '\n';
        n_separators += *c == separator;
    }
    if (n_rows > GPSS_DATA_MAX_ROWS || n_rows + n_separators > GPSS_DATA_MAX_CELLS) {
        g_autofree char *cause = g_strdup_printf(_("it has more than %s rows or %s cells"),
                                                 gpss_number_count(GPSS_DATA_MAX_ROWS).text,
                                                 gpss_number_count(GPSS_DATA_MAX_CELLS).text);
        gpss_csv_refuse(name, 0, error, _("Cannot read the data: %s. Save the column as CSV."),
                        cause);
        return NULL;
    }
    g_autoptr(GpssCsv) csv = gpss_csv_parse(text, separator);
    if (csv->unclosed_quote) {
        gpss_csv_refuse(
            name, csv->unclosed_quote, error,
            _("A quotation mark opens a cell and never closes it. Close or remove it."));
        return NULL;
    }
    Table table = {name, csv, separator};
    return find_column(&table, wanted, error) ? read_column(&table, error) : NULL;
}

static GpssDataColumn *read_workbook(GBytes *bytes, const char *name, const char *wanted,
                                     GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GArray) sheets = gpss_workbook_read(bytes, &cause);
    if (!sheets) {
        gpss_csv_refuse(name, 0, error, _("Cannot read the data: %s. Save the column as CSV."),
                        cause->message);
        return NULL;
    }
    for (guint i = 0; i < sheets->len; i++) {
        const GpssWorksheet *sheet = &g_array_index(sheets, GpssWorksheet, i);
        g_autofree char *place = g_strdup_printf("%s[%s]", name, sheet->name);
        Table table = {place, sheet->cells};
        if (!find_column(&table, wanted, cause ? NULL : &cause))
            continue;
        GpssDataColumn *column = read_column(&table, error);
        if (column && sheets->len > 1)
            g_ptr_array_add(column->notes,
                            g_strdup_printf(_("Only the sheet “%s” was read."), sheet->name));
        return column;
    }
    g_propagate_error(error, g_steal_pointer(&cause));
    return NULL;
}

GpssDataColumn *gpss_data_column_load(const char *path, const char *encoding, const char *wanted,
                                      GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    g_autoptr(GBytes) bytes = gpss_read_file(path, error);
    if (!bytes)
        return NULL;
    if (g_regex_match_simple("\\.(xls[xm]?|ods)$", name, G_REGEX_CASELESS, 0))
        return read_workbook(bytes, name, wanted, error);
    g_autoptr(GpssSource) source = gpss_source_decode(bytes, name, encoding, error);
    return source ? read_text(source->text, name, wanted, error) : NULL;
}

void gpss_data_column_free(GpssDataColumn *column)
{
    g_free(column->heading);
    g_array_unref(column->values);
    g_ptr_array_unref(column->notes);
    g_free(column);
}
