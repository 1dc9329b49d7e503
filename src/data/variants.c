#include "data/variants.h"

#include "base/i18n.h"
#include "base/number.h"
#include "data/column.h"
#include "lang/spelling.h"
#include "study/expression.h"

#include <string.h>

enum {
    LARGEST_TEXT_MIB = 1,
    MOST_TURNED_CELLS = 1000000,
    DEEPEST_HEADING = 100, /* rows of titles above it */
};

typedef struct {
    const GpssModel *model;
    GpssCsv *csv;
    guint heading; /* its row */
    guint n_constants;
    GArray *columns; /* guint: where each of the variants' names stands */
    int label_column;
    GpssDecimalMarks marks;
} Table;

/* The constant that a heading such as "Service", "Service, min" or "Service (min)" names. */
static char *dup_constant(const Table *table, const char *heading)
{
    g_autofree char *name = g_strndup(heading, strcspn(heading, "([,"));
    const char *unit = heading + strlen(name);
    if (*unit && !g_regex_match_simple("^(\\([^)]*\\)|\\[[^]]*\\]|, [^,;\\t]*)$", unit, 0, 0))
        return NULL;
    return gpss_study_find_constant(table->model, g_strchomp(name)) ? g_steal_pointer(&name) : NULL;
}

static guint count_constants(const Table *table, guint row)
{
    guint count = 0;
    for (guint i = 0; i < gpss_csv_count_cells(table->csv, row); i++) {
        g_autofree char *name = dup_constant(table, gpss_csv_get_text(table->csv, row, i));
        count += name != NULL;
    }
    return count;
}

static bool holds_number(const Table *table, guint row)
{
    bool found = false;
    for (guint i = 0; !found && i < gpss_csv_count_cells(table->csv, row); i++)
        found = gpss_number_read(gpss_csv_get_text(table->csv, row, i)).is_valid;
    return found;
}

/* The heading is the row that names the most constants; a title above it may name one too. */
static void find_heading(Table *table)
{
    table->n_constants = 0;
    for (guint row = 0; row < MIN(table->csv->n_rows, DEEPEST_HEADING); row++) {
        guint count = count_constants(table, row);
        if (holds_number(table, row)) {
            if (table->n_constants)
                return;
        } else if (count && count >= table->n_constants) {
            table->n_constants = count;
            table->heading = row;
        }
    }
}

/* Keeps `csv` if it reads better than the table's. */
static void consider(Table *table, GpssCsv *csv)
{
    Table rival = {table->model, csv};
    find_heading(&rival);
    if (table->csv && rival.n_constants <= table->n_constants)
        return;
    g_clear_pointer(&table->csv, gpss_csv_unref);
    *table = rival;
    gpss_csv_ref(csv);
}

/* Guides also print the table on its side, with a column for each variant. */
static void consider_both_ways(Table *table, GpssCsv *csv)
{
    consider(table, csv);
    if ((double)csv->width * csv->n_rows <= MOST_TURNED_CELLS) {
        g_autoptr(GpssCsv) turned = gpss_csv_transpose(csv);
        consider(table, turned);
    }
}

static guint rate_cells(GpssCsv *csv, gconstpointer model)
{
    Table table = {model};
    consider_both_ways(&table, csv);
    gpss_csv_unref(table.csv);
    return table.n_constants;
}

static const char *get_text(const Table *table, guint row, guint column)
{
    return gpss_csv_get_text(table->csv, row, column);
}

static gboolean names_match(gconstpointer a, gconstpointer b)
{
    return gpss_study_names_match(a, b);
}

static bool sets(const GpssVariants *variants, const char *name)
{
    return g_ptr_array_find_with_equal_func(variants->names, name, names_match, NULL);
}

static bool read_constants(Table *table, GpssVariants *variants, GError **error)
{
    for (guint i = 0; i < gpss_csv_count_cells(table->csv, table->heading); i++) {
        g_autofree char *name = dup_constant(table, get_text(table, table->heading, i));
        if (!name)
            continue;
        if (sets(variants, name))
            return gpss_csv_refuse(table->csv, gpss_csv_get_line(table->csv, table->heading, i),
                                   error, _("Two columns set %s. Keep one of the two."), name);
        g_ptr_array_add(variants->names, g_steal_pointer(&name));
        g_array_append_val(table->columns, i);
    }
    return true;
}

/* A constant that no column sets, and that the heading may have been meant for; or NULL. */
static const char *guess_constant(const Table *table, const GpssVariants *variants,
                                  const char *heading)
{
    g_autofree char *upper = g_utf8_strup(heading, -1);
    g_autofree char *latin = gpss_spelling_replace_lookalikes(upper);
    GpssGuess guess = {.word = latin ? latin : upper};
    for (int32_t i = 0; i < table->model->n_commands; i++) {
        const char *name = table->model->commands[i]->label;
        if (!name || !gpss_study_find_constant(table->model, name) || sets(variants, name))
            continue;
        if (g_str_equal(name, guess.word))
            return name;
        gpss_guess_offer(&guess, name);
    }
    return guess.nearest;
}

static bool is_filled(const Table *table, guint column)
{
    bool found = false;
    for (guint row = table->heading + 1; !found && row < table->csv->n_rows; row++)
        found = *get_text(table, row, column);
    return found;
}

/* The column headed "Variant" or the like; or else the first of those before the constants. */
static int find_label_column(const Table *table)
{
    int first = -1;
    for (guint i = 0; i < gpss_csv_count_cells(table->csv, table->heading); i++) {
        const char *heading = get_text(table, table->heading, i);
        g_autofree char *name = dup_constant(table, heading);
        if (name || !*heading || !is_filled(table, i))
            continue;
        if (g_regex_match_simple("variant|вар[іи]ант|^(№|#|no\\.?$)", heading, G_REGEX_CASELESS, 0))
            return (int)i;
        if (first < 0 && i < g_array_index(table->columns, guint, 0))
            first = (int)i;
    }
    return first;
}

static bool read_other_headings(Table *table, GpssVariants *variants, GError **error)
{
    table->label_column = find_label_column(table);
    for (guint i = 0; i < gpss_csv_count_cells(table->csv, table->heading); i++) {
        const char *heading = get_text(table, table->heading, i);
        g_autofree char *name = dup_constant(table, heading);
        if (name || !*heading || !is_filled(table, i))
            continue;
        const char *meant = guess_constant(table, variants, heading);
        if (meant)
            return gpss_csv_refuse(
                table->csv, gpss_csv_get_line(table->csv, table->heading, i), error,
                _("The model has no constant “%s”. If %s was meant, correct the heading; "
                  "if not, rename the column."),
                heading, meant);
        if ((int)i == table->label_column)
            variants->label_name = g_strdup(heading);
        else
            g_ptr_array_add(variants->ignored, g_strdup(heading));
    }
    return true;
}

static const char *get_value_text(const Table *table, guint row, guint name)
{
    return get_text(table, row, g_array_index(table->columns, guint, name));
}

static const char *get_label(const Table *table, guint row)
{
    return table->label_column < 0 ? "" : get_text(table, row, (guint)table->label_column);
}

/* Blank rows, the heading again, and notes such as a group's name are no variants. */
static bool is_variant(const Table *table, guint row)
{
    bool has_value = false;
    for (guint i = 0; i < table->columns->len; i++)
        has_value |=
            *get_value_text(table, row, i) &&
            !g_str_equal(get_value_text(table, row, i), get_value_text(table, table->heading, i));
    return has_value || gpss_number_read(get_label(table, row)).is_valid;
}

/* Such as "min" under the heading Service. */
static bool is_row_of_units(const Table *table, guint row)
{
    bool has_digit = false;
    for (guint i = 0; i < gpss_csv_count_cells(table->csv, row); i++)
        has_digit |= strpbrk(get_text(table, row, i), "0123456789") != NULL;
    return row == table->heading + 1 && !has_digit && gpss_data_is_gap(get_label(table, row));
}

static void find_decimal_marks(Table *table)
{
    for (guint row = table->heading + 1; row < table->csv->n_rows; row++) {
        for (guint i = 0; i < table->columns->len; i++)
            gpss_decimal_marks_note(&table->marks, gpss_number_read(get_value_text(table, row, i)));
    }
}

static bool read_value(const Table *table, guint row, guint index, GpssVariants *variants,
                       GError **error)
{
    const char *name = variants->names->pdata[index];
    guint column = g_array_index(table->columns, guint, index);
    if (!*get_text(table, row, column))
        return gpss_csv_refuse(table->csv, gpss_csv_get_line(table->csv, row, column), error,
                               _("%s has no value. Fill in the cell."), name);
    double value = 0;
    bool is_read = gpss_csv_read_number(table->csv, row, column, name, table->marks, &value, error);
    g_array_append_val(variants->values, value);
    return is_read;
}

/* A spreadsheet's row of totals or means, whose name may stand in any column. */
static const char *find_summary_name(const Table *table, guint row)
{
    for (guint i = 0; i < gpss_csv_count_cells(table->csv, row); i++) {
        const char *text = get_text(table, row, i);
        bool may_name = table->label_column < 0 || (int)i <= table->label_column;
        if (may_name && gpss_csv_names_summary(text))
            return text;
    }
    return NULL;
}

static bool read_row(const Table *table, guint row, GpssVariants *variants, GError **error)
{
    if (variants->labels->len == GPSS_STUDY_MAX_POINTS)
        return gpss_csv_refuse(table->csv, 0, error, _("A table holds at most %s variants."),
                               gpss_number_count(GPSS_STUDY_MAX_POINTS).text);
    const char *summary = find_summary_name(table, row);
    if (summary)
        return gpss_csv_refuse(
            table->csv, gpss_csv_get_line(table->csv, row, 0), error,
            _("The row “%s” looks like a summary of the others, not a variant. Delete "
              "it, or give it another name."),
            summary);
    if (table->csv->separator && !gpss_csv_check_width(table->csv, row, table->heading, error))
        return false;
    for (guint i = 0; i < table->columns->len; i++) {
        if (!read_value(table, row, i, variants, error))
            return false;
    }
    const char *label = get_label(table, row);
    g_ptr_array_add(variants->labels,
                    *label ? g_strdup(label) : g_strdup_printf("%u", variants->labels->len + 1));
    return true;
}

static bool read_table(Table *table, GpssVariants *variants, GError **error)
{
    if (!table->n_constants)
        return gpss_csv_refuse(
            table->csv, 0, error,
            _("No heading names an EQU or STORAGE of the model. Put a row with their "
              "names above the numbers."));
    if (!read_constants(table, variants, error) || !read_other_headings(table, variants, error))
        return false;
    find_decimal_marks(table);
    for (guint row = table->heading + 1; row < table->csv->n_rows; row++) {
        if (is_variant(table, row) && !is_row_of_units(table, row) &&
            !read_row(table, row, variants, error))
            return false;
    }
    return variants->labels->len ||
           gpss_csv_refuse(table->csv, gpss_csv_get_line(table->csv, table->heading, 0), error,
                           _("There are no variants under the heading. Add a row for each."));
}

/* Takes the sheets over, which may be NULL, and reads the one that names the most constants. */
static GpssVariants *read_sheets(GPtrArray *taken, const GpssModel *model, GError **error)
{
    g_autoptr(GPtrArray) sheets = taken;
    Table table = {model};
    for (guint i = 0; sheets && i < sheets->len; i++)
        consider_both_ways(&table, sheets->pdata[i]);
    g_autoptr(GpssCsv) csv = table.csv;
    if (!csv)
        return NULL;
    if (csv->n_bytes > (gsize)LARGEST_TEXT_MIB << 20)
        return gpss_csv_refuse(csv, 0, error, _("A table of variants takes at most %d MiB."),
                               LARGEST_TEXT_MIB);
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(guint));
    table.columns = columns;
    g_autoptr(GpssVariants) variants = gpss_variants_new();
    return read_table(&table, variants, error) ? g_steal_pointer(&variants) : NULL;
}

GpssVariants *gpss_variants_parse(const char *text, const char *name, const GpssModel *model,
                                  GError **error)
{
    GpssSpreadsheetOptions options = {.rate = rate_cells, .data = model};
    return read_sheets(gpss_spreadsheet_parse(text, name, &options, error), model, error);
}

GpssVariants *gpss_variants_load(const char *path, const char *encoding, const GpssModel *model,
                                 GError **error)
{
    GpssSpreadsheetOptions options = {encoding, .rate = rate_cells, .data = model};
    return read_sheets(gpss_spreadsheet_load(path, &options, error), model, error);
}
