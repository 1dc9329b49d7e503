/* ANOVA, Effects and RSM_FitSurfaceToData: between the run's matrices and stats/. */
#include "engine/operand.h"
#include "engine/plus/library.h"
#include "engine/string-pool.h"
#include "engine/table.h"
#include "stats/procedures.h"

/* By its number or, as the manual's examples have it, by its name in a string. */
static Entity *matrix_of(GpssSim *sim, Cell argument)
{
    if (argument.kind != GPSS_VALUE_STRING)
        return entity_get(sim, GPSS_ENTITY_MATRIX, cell_number(sim, argument));
    g_autofree char *name = g_ascii_strup(string_text(sim, argument.string), -1);
    Slot slot = name_find(sim, name);
    if (!slot)
        sim_fail(sim, FAULT_UNDEFINED, "MATRIX", string_text(sim, argument.string));
    return slot ? entity_named(sim, GPSS_ENTITY_MATRIX, slot) : NULL;
}

/* `owner` keeps the values. */
static GpssGrid to_grid(GpssSim *sim, const Entity *entity, GPtrArray *owner)
{
    const Matrix *matrix = &entity->matrix;
    double *values = g_new(double, matrix->n_elements);
    g_ptr_array_add(owner, values);
    for (int32_t i = 0; i < matrix->n_elements; i++)
        values[i] =
            matrix->elements[i].kind == GPSS_VALUE_UNSPECIFIED ? NAN : matrix->elements[i].number;
    sim_spend(sim, matrix->n_elements);
    return (GpssGrid){matrix->n_dimensions, matrix->sizes, values};
}

static void from_grid(GpssSim *sim, Entity *entity, const GpssGrid *grid)
{
    for (int32_t i = 0; i < entity->matrix.n_elements; i++)
        entity->matrix.elements[i] =
            isfinite(grid->values[i]) ? cell_real(grid->values[i]) : CELL_UNSPECIFIED;
    entity_changed(sim, entity);
}

static void tabulate_residuals(GpssSim *sim, const Entity *matrix, const GArray *residuals)
{
    g_autofree char *name = g_strconcat(name_text(sim, matrix->name), "_RESIDUALS", NULL);
    double number = sim->names[name_find(sim, name)].value.number;
    Entity *table = number >= 1 && number <= INT32_MAX
                        ? entity_find(sim, GPSS_ENTITY_TABLE, (int32_t)number)
                        : NULL;
    if (!table)
        return;
    table_empty(&table->table);
    for (guint i = 0; i < residuals->len; i++)
        table_record(sim, table, g_array_index(residuals, double, i), 1);
}

typedef struct {
    GpssSim *sim;
    const Cell *arguments;
    GPtrArray *allocations;
    GString *journal;
    GError *error;
} Analysis;

static int32_t integer_argument(const Analysis *analysis, int32_t index)
{
    return number_to_integer(analysis->sim, cell_number(analysis->sim, analysis->arguments[index]),
                             INT32_MIN);
}

static Cell analyse_variance(Analysis *analysis)
{
    GpssSim *sim = analysis->sim;
    const Entity *matrix = matrix_of(sim, analysis->arguments[0]);
    int32_t replicates = integer_argument(analysis, 1), order = integer_argument(analysis, 2);
    if (!matrix || sim_failed(sim))
        return cell_whole(0);
    GpssGrid grid = to_grid(sim, matrix, analysis->allocations);
    g_autoptr(GArray) residuals = g_array_new(FALSE, FALSE, sizeof(double));
    double standard_error = 0;
    if (gpss_procedure_anova(&grid, replicates, order, sim->settings.gpss_world_faults,
                             &standard_error, residuals, analysis->journal, &analysis->error))
        tabulate_residuals(sim, matrix, residuals);
    return cell_real(isfinite(standard_error) ? standard_error : 0);
}

static Cell estimate_effects(Analysis *analysis)
{
    GpssSim *sim = analysis->sim;
    TextBuffer buffer;
    const char *contrasts = cell_text(sim, analysis->arguments[1], &buffer);
    const Entity *matrix = matrix_of(sim, analysis->arguments[0]);
    if (matrix && !sim_failed(sim)) {
        GpssGrid grid = to_grid(sim, matrix, analysis->allocations);
        gpss_procedure_effects(&grid, contrasts, analysis->journal, &analysis->error);
    }
    return cell_whole(0);
}

static Cell fit_surface(Analysis *analysis)
{
    enum {
        DIRECTION = 4,
        N_ARGUMENTS = 9
    };
    GpssSim *sim = analysis->sim;
    GpssSurfaceFit fit = {.direction = integer_argument(analysis, DIRECTION)};
    GpssGrid *grids[N_ARGUMENTS] = {
        &fit.runs,        &fit.yields,     &fit.centre,      &fit.half_range, NULL,
        &fit.best_yields, &fit.best_point, &fit.move_vector, &fit.optimum};
    Entity *matrices[N_ARGUMENTS] = {0};
    for (int32_t i = 0; i < N_ARGUMENTS; i++) {
        matrices[i] = grids[i] ? matrix_of(sim, analysis->arguments[i]) : NULL;
        if (matrices[i])
            *grids[i] = to_grid(sim, matrices[i], analysis->allocations);
    }
    int32_t code = 0;
    if (!sim_failed(sim) &&
        gpss_procedure_fit_surface(&fit, &code, analysis->journal, &analysis->error)) {
        for (int32_t i = DIRECTION + 1; i < N_ARGUMENTS; i++)
            from_grid(sim, matrices[i], grids[i]);
    }
    return cell_whole(code);
}

Cell library_call_analysis(GpssSim *sim, GpssBuiltin builtin, const Cell *arguments)
{
    g_autoptr(GPtrArray) allocations = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) journal = g_string_new(NULL);
    Analysis analysis = {sim, arguments, allocations, journal};
    Cell result = builtin == GPSS_BUILTIN_ANOVA     ? analyse_variance(&analysis)
                  : builtin == GPSS_BUILTIN_EFFECTS ? estimate_effects(&analysis)
                                                    : fit_surface(&analysis);

    g_auto(GStrv) lines = g_strsplit(journal->str, "\n", -1);
    for (char **line = lines; line[0] && line[1]; line++)
        sim_journal(sim, "%s", *line);
    if (builtin == GPSS_BUILTIN_ANOVA && result.number > 0)
        sim_meet_world_fault(sim, GPSS_WORLD_FAULT_ANOVA_INTERVAL);
    if (analysis.error)
        sim_fail(sim, FAULT_ANALYSIS, analysis.error->message);
    g_clear_error(&analysis.error);
    return result;
}
