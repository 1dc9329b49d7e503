#include "data/arrivals.h"
#include "data/package.h"
#include "data/pasted-rota.h"
#include "data/variants.h"
#include "fuzz/targets.h"

#include <math.h>

enum {
    MOST_COLUMNS = 6
};

static GBytes *wrap(const char *text)
{
    static const char *const names[] = {"xl/workbook.xml", "xl/s.xml", "xl/styles.xml",
                                        "xl/sharedStrings.xml"};
    g_autoptr(GpssPackage) package = gpss_package_new();
    gpss_package_add(package, "xl/_rels/workbook.xml.rels",
                     "<w><Relationship Id='a' Target='s.xml'/></w>", false);
    g_auto(GStrv) parts = g_strsplit(text, "|", G_N_ELEMENTS(names));
    for (guint i = 0; parts[i]; i++)
        gpss_package_add(package, names[i], parts[i], false);
    return gpss_package_pack(package, NULL);
}

static void check_outcome(gconstpointer result, const GError *error)
{
    g_assert_true(result ? !error : error && g_utf8_validate(error->message, -1, NULL));
}

static void read_column(const GpssDataFile *file, int index, const GpssDataReading *reading)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GpssDataColumn) column = gpss_data_file_read(file, index, reading, &error);
    check_outcome(column, error);
    for (guint i = 0; column && i < column->values->len; i++)
        g_assert_true(isfinite(g_array_index(column->values, double, i)));
    g_autoptr(GpssArrivals) arrivals =
        column && column->kind == GPSS_DATA_TIMESTAMPS ? gpss_arrivals_new(column, NULL) : NULL;
    g_autofree char *code = arrivals ? gpss_rates_to_text(&arrivals->rates) : NULL;
    g_autoptr(GpssModel) model = code ? gpss_model_new(code, "a.gps", NULL, NULL) : NULL;
    g_assert_true(!model || model->n_errors == 0);
}

static void read_variants(const char *text)
{
    g_autoptr(GpssModel) model = gpss_model_new("Gap EQU 1\nAt STORAGE 2\n", "a.gps", NULL, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GpssVariants) variants = gpss_variants_parse(text, "a.csv", model, &error);
    check_outcome(variants, error);
}

/* The first byte chooses whether the rest is a whole file, or a workbook's parts with | between. */
void fuzz_spreadsheet(const char *data, gsize size)
{
    if (size == 0)
        return;
    g_autoptr(GBytes) bytes = data[0] & 1 ? wrap(data + 1) : g_bytes_new(data + 1, size - 1);
    g_autoptr(GError) error = NULL;
    g_autoptr(GpssDataFile) file = gpss_data_file_new(
        gpss_spreadsheet_decode(bytes, "a", &(GpssSpreadsheetOptions){0}, &error), &error);
    check_outcome(file, error);
    for (int i = 0; file && i < (int)MIN(file->columns->len, MOST_COLUMNS); i++) {
        gpss_data_file_find(file, NULL, gpss_data_file_get_heading(file, i)->title, NULL);
        for (int form = GPSS_TIMES_GUESSED; form <= GPSS_TIMES_MINUTES; form++)
            read_column(file, i, &(GpssDataReading){(GpssDateOrder)(form % 3), form});
    }
    if (data[0] & 1)
        return;
    read_variants(data + 1);
    g_clear_error(&error);
    g_autoptr(GpssRota) rota = gpss_rota_parse(data + 1, &error);
    check_outcome(rota, error);
}
