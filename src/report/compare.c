#include "report/compare.h"

#include "base/i18n.h"
#include "report/measure.h"

#include <math.h>

typedef struct {
    char *name;
    bool is_main;
    const GpssCell *cells[]; /* one for each run; NULL where it has no such figure */
} Figure;

typedef struct {
    guint count;
    GPtrArray *figures;
    GHashTable *by_name;
} Comparison;

static void free_figure(gpointer figure)
{
    g_free(((Figure *)figure)->name);
    g_free(figure);
}

static void collect(Comparison *self, guint run, const char *key, const char *name, bool is_main,
                    const GpssCell *cell)
{
    Figure *figure = g_hash_table_lookup(self->by_name, key);
    if (!figure) {
        figure = g_malloc0(sizeof(Figure) + self->count * sizeof(GpssCell *));
        figure->name = g_strdup(name);
        figure->is_main = is_main;
        g_ptr_array_add(self->figures, figure);
        g_hash_table_insert(self->by_name, g_strdup(key), figure);
    }
    figure->cells[run] = cell;
}

static void collect_measures(Comparison *self, guint run, const GpssSheet *measures)
{
    for (guint row = 0; measures && row < gpss_sheet_count_rows(measures); row++) {
        const GpssCell *value = gpss_sheet_get_cell(measures, row, GPSS_MEASURE_VALUE);
        const char *name = gpss_sheet_get_cell(measures, row, GPSS_MEASURE_NAME)->text;
        collect(self, run, name, name, true, value->kind == GPSS_CELL_NUMBER ? value : NULL);
    }
}

/* The one figure that says most about an entity. */
static const char *const main_fields[GPSS_N_SECTIONS] = {
    [GPSS_SECTION_GENERAL] = "end_time",    [GPSS_SECTION_FACILITIES] = "utilisation",
    [GPSS_SECTION_QUEUES] = "average_time", [GPSS_SECTION_STORAGES] = "utilisation",
    [GPSS_SECTION_TABLES] = "mean",         [GPSS_SECTION_CHAINS] = "average_time",
    [GPSS_SECTION_SAVEVALUES] = "value",
};

/* Blocks go by label, since an edit renumbers them. */
static void collect_section(Comparison *self, guint run, const GpssReport *report,
                            GpssSection section)
{
    const GpssPartLayout *layout = gpss_part_get_layout(section);
    for (guint row = 0; row < gpss_report_count_rows(report, section); row++) {
        const GpssCell *cells = gpss_sheet_get_cell(report->parts[section], row, 0);
        if (section == GPSS_SECTION_BLOCKS && !cells[0].text)
            continue;
        for (guint column = 0; column < layout->n_fields; column++) {
            const GpssField *field = &layout->fields[column];
            if (!field->expression)
                continue;
            g_autofree char *entity = gpss_cell_to_prose(&cells[0]);
            g_autofree char *caption = g_utf8_strdown(_(field->caption), -1);
            g_autofree char *name =
                section == GPSS_SECTION_GENERAL
                    ? g_strdup(_(field->caption))
                    : g_strdup_printf("%s %s: %s", _(layout->fields[0].caption), entity, caption);
            /* The runs may spell one name differently. */
            g_autofree char *key = g_utf8_strup(name, -1);
            collect(self, run, key, name, g_strcmp0(field->key, main_fields[section]) == 0,
                    &cells[column]);
        }
    }
}

static bool is_number(const GpssCell *cell)
{
    return cell && cell->kind == GPSS_CELL_NUMBER;
}

/* Two cells: the difference, and the same as a percentage. */
static void add_change(GpssSheet *sheet, const GpssCell *from, const GpssCell *to)
{
    if (!is_number(from) || !is_number(to)) {
        gpss_sheet_add_number(sheet, NAN, 0);
        gpss_sheet_add_number(sheet, NAN, 1);
        return;
    }
    double change = to->number - from->number;
    gpss_sheet_add_number(sheet, change, MAX(from->decimals, to->decimals));
    gpss_sheet_add_number(sheet, 100 * change / fabs(from->number), 1);
}

/* As the coarser of the two is shown, so that a run and its printed report do not differ in the
 * tenth place, nor 5.000 from 5.000000. */
static bool cells_differ(const GpssCell *a, const GpssCell *b)
{
    if (!a || !b)
        return a != b;
    GpssCell first = *a, second = *b;
    if (first.decimals > 0 && second.decimals > 0)
        first.decimals = second.decimals = MIN(a->decimals, b->decimals);
    g_autofree char *one = gpss_cell_to_prose(&first), *other = gpss_cell_to_prose(&second);
    return !g_str_equal(one, other);
}

static bool differs(const Figure *figure, guint count)
{
    for (guint run = 1; run < count; run++)
        if (cells_differ(figure->cells[0], figure->cells[run]))
            return true;
    return false;
}

static void add_row(GpssSheet *sheet, const Figure *figure, guint count)
{
    const GpssCell *const *cells = figure->cells;
    gpss_sheet_add_text(sheet, figure->name);
    for (guint run = 0; run < count; run++) {
        if (is_number(cells[run]))
            gpss_sheet_add_number(sheet, cells[run]->number, cells[run]->decimals);
        else
            gpss_sheet_add_text(sheet, cells[run] ? cells[run]->text : NULL);
    }
    for (guint run = 1; run < count; run++)
        add_change(sheet, cells[0], cells[run]);
}

/* An edit can bring streams into step, and then their new seeds change the figures too. */
static void add_seeds_row(GpssSheet *sheet, GpssRunReport *const *run_reports, guint count)
{
    bool has_kept = false, has_changed = false;
    for (guint run = 0; run < count; run++)
        if (run_reports[run]->snapshot)
            *(run_reports[run]->snapshot->reseeding ? &has_changed : &has_kept) = true;
    if (!has_kept || !has_changed)
        return;
    gpss_sheet_add_text(sheet, _("Seeds of the random streams"));
    for (guint run = 0; run < count; run++) {
        const GpssSnapshot *snapshot = run_reports[run]->snapshot;
        const char *seeds =
            snapshot && snapshot->reseeding ? C_("seeds", "changed") : C_("seeds", "as given");
        gpss_sheet_add_text(sheet, snapshot ? seeds : NULL);
    }
    for (guint run = 1; run < count; run++)
        add_change(sheet, NULL, NULL);
}

static GpssSheet *new_sheet(const char *const *names, guint count)
{
    GpssSheet *sheet = gpss_sheet_new(_("Results side by side"));
    gpss_sheet_add_column(sheet, "figure", _("Measure"), NULL);
    for (guint run = 0; run < count; run++)
        gpss_sheet_add_column(sheet, names[run], names[run], NULL);
    for (guint run = 1; run < count; run++) {
        g_autofree char *change = g_strconcat(names[run], "_change", NULL);
        g_autofree char *percent = g_strconcat(names[run], "_percent", NULL);
        const char *caption = count > 2 ? names[run] : NULL;
        gpss_sheet_add_column(sheet, change, _("Difference"), caption);
        gpss_sheet_add_column(sheet, percent, "%", caption);
    }
    return sheet;
}

GpssSheet *gpss_compare_figures(const char *const *names, GpssRunReport *const *run_reports,
                                guint count, GpssCompared rows)
{
    g_autoptr(GPtrArray) figures = g_ptr_array_new_with_free_func(free_figure);
    g_autoptr(GHashTable) by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Comparison self = {count, figures, by_name};
    for (guint run = 0; run < count; run++)
        collect_measures(&self, run, run_reports[run]->measures);
    for (guint run = 0; run < count; run++)
        collect_measures(&self, run, run_reports[run]->outcomes);
    for (guint run = 0; run < count; run++)
        collect_measures(&self, run, run_reports[run]->duty);
    for (GpssSection section = 0; section < GPSS_N_SECTIONS; section++)
        for (guint run = 0; run < count && section != GPSS_SECTION_BLOCKS; run++)
            collect_section(&self, run, run_reports[run]->spelled, section);
    for (guint run = 0; run < count; run++)
        collect_section(&self, run, run_reports[run]->spelled, GPSS_SECTION_BLOCKS);

    GpssSheet *sheet = new_sheet(names, count);
    add_seeds_row(sheet, run_reports, count);
    for (guint i = 0; i < figures->len; i++) {
        const Figure *figure = figures->pdata[i];
        if (rows == GPSS_COMPARED_ALL || count == 1 ||
            (differs(figure, count) && (figure->is_main || rows != GPSS_COMPARED_MAIN)))
            add_row(sheet, figure, count);
    }
    return sheet;
}
