#include "study/variants.h"

#include "base/i18n.h"
#include "base/number.h"
#include "lang/spelling.h"
#include "source/source.h"
#include "study/csv.h"
#include "study/expression.h"

#include <math.h>
#include <string.h>

enum {
    LARGEST_TEXT = 1 << 20,
    MOST_TURNED_CELLS = 1000000,
    DEEPEST_HEADING = 100, /* rows of titles above it */
};

typedef struct {
    const char *name;
    const GpssModel *model;
    GpssCsv *csv;
    char separator;
    guint heading; /* its row */
    guint n_constants;
    GArray *columns; /* guint: where each of the variants' names stands */
    int label_column;
    bool uses_point, uses_comma; /* as the decimal mark, beyond doubt */
} Table;

GpssVariants *gpss_variants_new(void)
{
    GpssVariants *variants = g_atomic_rc_box_new0(GpssVariants);
    variants->names = g_ptr_array_new_with_free_func(g_free);
    variants->labels = g_ptr_array_new_with_free_func(g_free);
    variants->values = g_array_new(FALSE, FALSE, sizeof(double));
    variants->ignored = g_ptr_array_new_with_free_func(g_free);
    return variants;
}

GpssVariants *gpss_variants_ref(GpssVariants *variants)
{
    return g_atomic_rc_box_acquire(variants);
}

static void clear_variants(gpointer data)
{
    GpssVariants *variants = data;
    g_ptr_array_unref(variants->names);
    g_free(variants->label_name);
    g_ptr_array_unref(variants->labels);
    g_array_unref(variants->values);
    g_ptr_array_unref(variants->ignored);
}

void gpss_variants_unref(GpssVariants *variants)
{
    g_atomic_rc_box_release_full(variants, clear_variants);
}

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
        g_autofree char *name = dup_constant(table, gpss_csv_get_cell(table->csv, row, i)->text);
        count += name != NULL;
    }
    return count;
}

static bool holds_number(const Table *table, guint row)
{
    bool found = false;
    for (guint i = 0; !found && i < gpss_csv_count_cells(table->csv, row); i++)
        found = gpss_number_read(gpss_csv_get_cell(table->csv, row, i)->text).is_valid;
    return found;
}

/* The heading is the row that names the most constants; a title above it may name one too. */
static void find_heading(Table *table)
{
    table->n_constants = 0;
    for (guint row = 0; row < MIN(table->csv->rows->len, DEEPEST_HEADING); row++) {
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

/* Takes `csv` over, and keeps it if it reads better than the table's. */
static void consider(Table *table, GpssCsv *csv, char separator)
{
    Table rival = {table->name, table->model, csv, separator};
    find_heading(&rival);
    GpssCsv *loser = csv;
    if (!table->csv || rival.n_constants > table->n_constants) {
        loser = table->csv;
        *table = rival;
    }
    g_clear_pointer(&loser, gpss_csv_free);
}

static bool can_turn(const GpssCsv *csv)
{
    guint width = 0;
    for (guint row = 0; row < csv->rows->len; row++)
        width = MAX(width, gpss_csv_count_cells(csv, row));
    return (double)width * csv->rows->len <= MOST_TURNED_CELLS;
}

/* Guides also print the table on its side, with a column for each variant. */
static void choose_reading(Table *table, const char *text)
{
    for (const char *separator = ";\t,|"; *separator; separator++) {
        GpssCsv *csv = gpss_csv_parse(text, *separator);
        GpssCsv *turned = can_turn(csv) ? gpss_csv_transpose(csv) : NULL;
        consider(table, csv, *separator);
        if (turned)
            consider(table, turned, *separator);
    }
}

static const char *get_text(const Table *table, guint row, guint column)
{
    return gpss_csv_get_cell(table->csv, row, column)->text;
}

static int get_line(const Table *table, guint row, guint column)
{
    int line = gpss_csv_get_cell(table->csv, row, column)->line;
    return line ? line : gpss_csv_get_cell(table->csv, row, 0)->line;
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
            return gpss_csv_refuse(table->name, get_line(table, table->heading, i), error,
                                   _("Two columns set %s. Keep one of the two."), name);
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
    for (guint row = table->heading + 1; !found && row < table->csv->rows->len; row++)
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
                table->name, get_line(table, table->heading, i), error,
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

static void find_decimal_marks(Table *table)
{
    for (guint row = table->heading + 1; row < table->csv->rows->len; row++) {
        for (guint i = 0; i < table->columns->len; i++) {
            GpssNumberReading number = gpss_number_read(get_value_text(table, row, i));
            table->uses_point |= number.mark == '.' && !number.is_ambiguous;
            table->uses_comma |= number.mark == ',' && !number.is_ambiguous;
        }
    }
}

/* Spreadsheets part cells with semicolons where the comma is the decimal mark. */
static bool is_decimal_mark(const Table *table, char mark)
{
    if (table->uses_point || table->uses_comma)
        return mark == '.' ? table->uses_point : table->uses_comma;
    bool has_one_column = gpss_csv_count_cells(table->csv, table->heading) == 1;
    return mark == (table->separator == ';' && !has_one_column ? ',' : '.');
}

/* Only where all else is in the English manner: elsewhere people mix the two marks by hand. */
static bool parts_thousands(const Table *table, char mark)
{
    return mark == ',' && table->separator == ',' && table->uses_point && !table->uses_comma;
}

static bool read_value(const Table *table, guint row, guint index, GpssVariants *variants,
                       GError **error)
{
    const char *text = get_value_text(table, row, index), *name = variants->names->pdata[index];
    int line = get_line(table, row, g_array_index(table->columns, guint, index));
    GpssNumberReading number = gpss_number_read(text);
    if (!*text)
        return gpss_csv_refuse(table->name, line, error, _("%s has no value. Fill in the cell."),
                               name);
    if (!number.is_valid)
        return gpss_csv_refuse(
            table->name, line, error,
            _("%s is “%s”, which is not a number. Format the column as plain numbers, "
              "with no units, dates or percent signs."),
            name, text);
    if (number.is_ambiguous && parts_thousands(table, number.mark))
        number.value = round(number.value * 1000);
    else if (number.is_ambiguous && !is_decimal_mark(table, number.mark))
        return gpss_csv_refuse(
            table->name, line, error,
            _("%s is “%s”, which can be read in two ways. Write %s0 for the fraction, or "
              "%s for the whole number."),
            name, text, text, gpss_number_fixed(number.value * 1000, 0).text);
    g_array_append_val(variants->values, number.value);
    return true;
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
        return gpss_csv_refuse(table->name, 0, error, _("A table holds at most %s variants."),
                               gpss_number_count(GPSS_STUDY_MAX_POINTS).text);
    const char *summary = find_summary_name(table, row);
    if (summary)
        return gpss_csv_refuse(
            table->name, get_line(table, row, 0), error,
            _("The row “%s” looks like a summary of the others, not a variant. Delete "
              "it, or give it another name."),
            summary);
    for (guint i = gpss_csv_count_cells(table->csv, table->heading);
         i < gpss_csv_count_cells(table->csv, row); i++) {
        if (*get_text(table, row, i))
            return gpss_csv_refuse(
                table->name, get_line(table, row, i), error,
                _("The row has more cells than the heading. If its numbers have decimal "
                  "commas, put semicolons between the cells."));
    }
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
    if (table->csv->unclosed_quote)
        return gpss_csv_refuse(
            table->name, table->csv->unclosed_quote, error,
            _("A quotation mark opens a cell and never closes it. Close or remove it."));
    if (!table->n_constants)
        return gpss_csv_refuse(
            table->name, 0, error,
            _("No heading names an EQU or STORAGE of the model. Put a row with their "
              "names above the numbers."));
    if (!read_constants(table, variants, error) || !read_other_headings(table, variants, error))
        return false;
    find_decimal_marks(table);
    for (guint row = table->heading + 1; row < table->csv->rows->len; row++) {
        if (is_variant(table, row) && !read_row(table, row, variants, error))
            return false;
    }
    return variants->labels->len ||
           gpss_csv_refuse(table->name, get_line(table, table->heading, 0), error,
                           _("There are no variants under the heading. Add a row for each."));
}

GpssVariants *gpss_variants_parse(const char *text, const char *name, const GpssModel *model,
                                  GError **error)
{
    Table table = {name, model};
    if (strlen(text) > LARGEST_TEXT) {
        gpss_csv_refuse(name, 0, error, _("A table of variants takes at most %d MiB."),
                        LARGEST_TEXT >> 20);
        return NULL;
    }
    choose_reading(&table, text);
    g_autoptr(GpssCsv) csv = table.csv;
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(guint));
    table.columns = columns;
    g_autoptr(GpssVariants) variants = gpss_variants_new();
    return read_table(&table, variants, error) ? g_steal_pointer(&variants) : NULL;
}

GpssVariants *gpss_variants_load(const char *path, const char *encoding, const GpssModel *model,
                                 GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    if (g_regex_match_simple("\\.(xlsx?|ods)$", name, G_REGEX_CASELESS, 0)) {
        gpss_csv_refuse(name, 0, error, _("This is a workbook. Save its sheet as CSV."));
        return NULL;
    }
    g_autoptr(GpssSource) source = gpss_source_load(path, encoding, error);
    return source ? gpss_variants_parse(source->text, name, model, error) : NULL;
}
