/* The entries that show a model doing what was meant: paths, first events, functions and expected
 * values. */
#include "export/coursework/assembly.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/number.h"
#include "debug/paths.h"
#include "export/formula/formula.h"
#include "figure/chart/function-chart.h"
#include "figure/timing/timing.h"
#include "lang/editing/fragments.h"
#include "project/measures.h"

enum {
    MOST_PATHS = 6,
    TIMER_BLOCKS = 2, /* GENERATE and TERMINATE, whose path tells nothing */
    USUAL_EVENTS = 5,
    MOST_TIMING_EVENTS = 32,
    WIDEST_TIMING = 760, /* in pixels; wider, its numbers would print too small */
};

/* The number after the colon of the key that is asked for, or 0. */
static int64_t read_number(const char *argument, int64_t most)
{
    int64_t number = 0;
    return gpss_number_parse_whole(argument, 1, most, &number) ? number : 0;
}

/* Any number makes a key, so only the one that is asked for is listed beside the usual entry. */
static void list_numbered(GpssAssembly *assembly, GPtrArray *entries, const char *kind,
                          const char *title, int64_t most)
{
    gpss_entries_add(entries, title, "%s", kind);
    if (assembly->argument && read_number(assembly->argument, most)) {
        g_autofree char *numbered = g_strdup_printf("%s: %s", title, assembly->argument);
        gpss_entries_add(entries, numbered, "%s", assembly->asked);
    }
}

void gpss_list_paths(GpssAssembly *assembly, GPtrArray *entries)
{
    list_numbered(assembly, entries, "path", _("Paths of transactions"), INT64_MAX);
}

/* The first block of each of the author's fragments, and of each segment. */
static GArray *list_beginnings(const GpssModel *model)
{
    GArray *blocks = g_array_new(FALSE, FALSE, sizeof(int32_t));
    g_autoptr(GArray) fragments = gpss_fragments_new(model);
    for (guint i = 0; i < fragments->len; i++) {
        const GpssFragment *fragment = &g_array_index(fragments, GpssFragment, i);
        for (int32_t block = fragment->first, next; block <= fragment->last; block = next) {
            for (next = block + 1;
                 next <= fragment->last && model->blocks[next - 1]->verb != GPSS_VERB_GENERATE;)
                next++;
            if (next - block > TIMER_BLOCKS)
                g_array_append_val(blocks, block);
        }
    }
    return blocks;
}

static GArray *choose_transactions(GpssAssembly *assembly, const char *argument, GError **error)
{
    int64_t chosen = read_number(argument, INT64_MAX);
    if (chosen)
        return g_array_append_val(g_array_new(FALSE, FALSE, sizeof chosen), chosen);
    g_autoptr(GArray) blocks = list_beginnings(assembly->model);
    GArray *xacts =
        gpss_paths_find_first(assembly->results->recipe, blocks, assembly->cancellable, error);
    return xacts ? g_array_set_size(xacts, MIN(xacts->len, MOST_PATHS)) : NULL;
}

bool gpss_write_paths(GpssAssembly *assembly, const char *argument, GError **error)
{
    g_autoptr(GArray) xacts = choose_transactions(assembly, argument, error);
    g_autoptr(GpssSheet) sheet =
        xacts ? gpss_paths_trace(assembly->results->recipe, xacts, assembly->cancellable, error)
              : NULL;
    if (!sheet)
        return false;
    if (*argument && gpss_sheet_count_rows(sheet) == 0)
        return gpss_refuse(error, _("Transaction %s enters no block in this run. Choose another."),
                           argument);
    g_autofree char *title =
        *argument ? g_strdup_printf(_("Path of transaction %s"), argument)
                  : g_strdup(_("Paths of the first transactions through each part of the model"));
    gpss_paper_add_table(assembly->paper, title, sheet);
    return true;
}

void gpss_list_events(GpssAssembly *assembly, GPtrArray *entries)
{
    list_numbered(assembly, entries, "events", _("First events of the run"),
                  GPSS_FIRST_EVENTS_MAX_COUNT);
}

/* On a page, each transaction of a cell gets a line of its own. */
static void break_lists(GpssSheet *sheet)
{
    for (guint i = 0; i < sheet->cells->len; i++) {
        GpssCell *cell = &g_array_index(sheet->cells, GpssCell, i);
        if (cell->kind != GPSS_CELL_TEXT)
            continue;
        GString *text = g_string_new(cell->text);
        g_string_replace(text, "; ", ";\n", 0);
        g_free(cell->text);
        cell->text = g_string_free(text, FALSE);
    }
}

bool gpss_write_events(GpssAssembly *assembly, const char *argument, GError **error)
{
    int count = (int)read_number(argument, GPSS_FIRST_EVENTS_MAX_COUNT);
    g_autoptr(GpssFirstEvents) events = gpss_first_events_record(
        assembly->results->recipe, count ? count : USUAL_EVENTS, assembly->cancellable, error);
    if (!events)
        return false;
    break_lists(events->events);
    gpss_paper_add_table(assembly->paper, _("First events of the run"), events->events);
    return true;
}

void gpss_list_timing(GpssAssembly *assembly, GPtrArray *entries)
{
    list_numbered(assembly, entries, "timing", _("Timing diagram"), GPSS_FIRST_EVENTS_MAX_COUNT);
}

/* Unless told how many events to show, it shows as many as can be read across a page. */
bool gpss_write_timing(GpssAssembly *assembly, const char *argument, GError **error)
{
    int asked = (int)read_number(argument, GPSS_FIRST_EVENTS_MAX_COUNT);
    for (int count = asked ? asked : MOST_TIMING_EVENTS;; count = count * 2 / 3) {
        g_autoptr(GpssFirstEvents) events = gpss_first_events_record(
            assembly->results->recipe, count, assembly->cancellable, error);
        if (!events || events->stays->len == 0)
            return events != NULL;
        g_autoptr(GpssTiming) timing = gpss_timing_new(events, GPSS_CHART_WIDTH);
        if (!asked && timing->width > WIDEST_TIMING && count > USUAL_EVENTS)
            continue;
        GpssFigure figure = gpss_timing_figure(timing);
        gpss_paper_add_figure(assembly->paper, _("Timing diagram of the first events"), &figure, 0);
        gpss_paper_keep(assembly->paper, g_steal_pointer(&timing),
                        (GDestroyNotify)gpss_timing_free);
        gpss_paper_keep(assembly->paper, g_steal_pointer(&events),
                        (GDestroyNotify)gpss_first_events_free);
        return true;
    }
}

/* NULL unless the command is the last FUNCTION of its name, and can be drawn. */
static GpssChart *draw_function(const GpssModel *model, const GpssNames *names,
                                const GpssStatement *command)
{
    if (command->verb != GPSS_VERB_FUNCTION || !command->label ||
        gpss_names_find(names, command->label)->definitions[GPSS_ENTITY_FUNCTION] != command)
        return NULL;
    g_autofree GpssCurve *curve = gpss_curve_new(names, command);
    return curve ? gpss_function_chart(model, command, curve) : NULL;
}

void gpss_list_functions(GpssAssembly *assembly, GPtrArray *entries)
{
    const GpssModel *model = assembly->model;
    g_autoptr(GpssNames) names = gpss_names_new(model);
    for (int32_t i = 0; i < model->n_commands; i++) {
        g_autoptr(GpssChart) chart = draw_function(model, names, model->commands[i]);
        if (chart)
            gpss_entries_add(entries, chart->title, "function:%s", model->commands[i]->label);
    }
}

bool gpss_write_function(GpssAssembly *assembly, const char *argument, GError **error)
{
    g_autoptr(GpssNames) names = gpss_names_new(assembly->model);
    g_autoptr(GpssChart) chart =
        draw_function(assembly->model, names,
                      gpss_names_find(names, argument)->definitions[GPSS_ENTITY_FUNCTION]);
    gpss_paper_add_chart(assembly->paper, chart);
    return true;
}

void gpss_list_expected_values(GpssAssembly *assembly, GPtrArray *entries)
{
    g_autoptr(GArray) measures = gpss_project_dup_measures(assembly->project);
    if (gpss_user_measures_have_expected(measures))
        gpss_entries_add(entries, _("Expected and simulated values"), "expected");
}

static void write_expectation(GpssAssembly *assembly, const GpssUserMeasure *measure,
                              const GpssCell *value)
{
    g_autoptr(GpssModel) parsed =
        gpss_model_new_expression(measure->expected, &assembly->model->settings);
    if (parsed->n_errors > 0 || value->kind != GPSS_CELL_NUMBER)
        return;
    const GpssExpr *expr = parsed->commands[0]->operands[0];
    if (gpss_expr_is_number(expr))
        return;
    g_autofree char *name = gpss_formula_quote(measure->name);
    g_autofree char *formula = gpss_formula_write_expression(parsed, expr);
    g_autofree char *number = gpss_cell_to_prose(value);
    g_autofree char *equation = g_strjoin(" = ", name, formula, number, NULL);
    gpss_paper_add_formula(assembly->paper, equation);
}

bool gpss_write_expected_values(GpssAssembly *assembly, const char *argument, GError **error)
{
    static const guint shown[] = {GPSS_MEASURE_NAME, GPSS_MEASURE_EXPECTED, GPSS_MEASURE_VALUE,
                                  GPSS_MEASURE_DIFFERENCE};
    const GpssSheet *all = gpss_run_results_get_report(assembly->results)->measures;
    g_autoptr(GArray) measures = gpss_project_dup_measures(assembly->project);
    g_autoptr(GpssSheet) sheet = gpss_sheet_new(_("Expected and simulated values"));
    for (gsize i = 0; i < G_N_ELEMENTS(shown); i++) {
        const GpssColumn *column = gpss_sheet_get_column(all, shown[i]);
        gpss_sheet_add_column(
            sheet, column->key,
            shown[i] == GPSS_MEASURE_VALUE ? C_("value", "Simulated") : column->heading, NULL);
    }
    for (guint row = 0; row < measures->len; row++) {
        const GpssUserMeasure *measure = &g_array_index(measures, GpssUserMeasure, row);
        if (!measure->expected)
            continue;
        write_expectation(assembly, measure, gpss_sheet_get_cell(all, row, GPSS_MEASURE_EXPECTED));
        for (gsize i = 0; i < G_N_ELEMENTS(shown); i++)
            gpss_sheet_add_cell(sheet, gpss_sheet_get_cell(all, row, shown[i]));
    }
    gpss_paper_add_table(assembly->paper, NULL, sheet);
    return true;
}
