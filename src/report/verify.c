#include "report/verify.h"

#include "base/i18n.h"
#include "report/explain.h"

#include <math.h>

enum {
    STANDARD_DECIMALS = 3,
    /* About what one facility's row and one queue's row hold. */
    CONVINCING_RESULTS = 8,
};

typedef struct {
    const GpssReport *claimed, *actual;
    GpssVerdict *verdict;
    guint last_line; /* that has a row on it */
} Comparison;

typedef struct {
    guint first, end;
} Rows;

static guint line_of(const Comparison *self, GpssPart part, guint row)
{
    return g_array_index(self->claimed->lines[part], guint, row);
}

G_GNUC_PRINTF(3, 4)
static void note_difference(Comparison *self, guint line, const char *format, ...)
{
    GpssVerdict *verdict = self->verdict;
    if (verdict->differing++ > 0 && verdict->line <= line)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_free(verdict->first_difference);
    verdict->first_difference = g_strdup_vprintf(format, arguments);
    verdict->line = line;
    va_end(arguments);
}

/* A spreadsheet drops trailing zeros, so fewer decimals do not mean a looser figure. A value that
 * lies exactly between two printed ones may have gone either way. */
static bool cells_agree(const GpssCell *claimed, const GpssCell *actual)
{
    if (claimed->kind != GPSS_CELL_NUMBER || actual->kind != GPSS_CELL_NUMBER)
        return claimed->kind == actual->kind && g_strcmp0(claimed->text, actual->text) == 0;
    int decimals = MAX(claimed->decimals, MIN(actual->decimals, STANDARD_DECIMALS));
    double half_digit = 0.5 * pow(10, -decimals);
    return fabs(claimed->number - actual->number) <= half_digit + 1e-14 * fabs(actual->number);
}

/* Zeros, ones, names and the list of blocks can all be written without running anything. */
static bool is_result(GpssPart part, guint column, const GpssCell *cell)
{
    const GpssPartLayout *layout = gpss_part_get_layout(part);
    bool measured = layout->fields[column].expression ||
                    (part >= GPSS_SECTION_CEC && layout->fields[column].kind != GPSS_FIELD_LIMIT);
    return measured && cell->kind == GPSS_CELL_NUMBER && cell->number != 0 && cell->number != 1;
}

static guint first_own_column(GpssPart part)
{
    return part < GPSS_N_SECTIONS ? 0 : 1;
}

static void compare_cells(Comparison *self, GpssPart part, guint claimed_row, guint actual_row)
{
    const GpssPartLayout *layout = gpss_part_get_layout(part);
    for (guint column = first_own_column(part); column < layout->n_fields; column++) {
        const GpssCell *claimed =
            gpss_sheet_get_cell(self->claimed->parts[part], claimed_row, column);
        const GpssCell *actual = gpss_sheet_get_cell(self->actual->parts[part], actual_row, column);
        if (cells_agree(claimed, actual)) {
            self->verdict->agreed += actual->kind == GPSS_CELL_NUMBER;
            self->verdict->results += is_result(part, column, actual);
            continue;
        }
        const GpssField *field = &layout->fields[column];
        g_autofree char *place = gpss_report_name_cell(self->actual, part, actual_row, column);
        g_autofree char *says = gpss_cell_to_classic(claimed, field->kind);
        g_autofree char *gives = gpss_cell_to_classic(actual, field->kind);
        note_difference(self, line_of(self, part, claimed_row),
                        _("%s: the report has %s, but the model gives %s."), place,
                        *says ? says : "—", *gives ? gives : "—");
    }
}

/* The row among `rows` of the model's report that has the same name, or rows.end. */
static guint find_twin(const Comparison *self, GpssPart part, guint claimed_row, Rows rows)
{
    int column = gpss_part_get_layout(part)->name_field;
    if (column < 0)
        return rows.first;
    const GpssCell *name =
        gpss_sheet_get_cell(self->claimed->parts[part], claimed_row, (guint)column);
    guint row = rows.first;
    while (row < rows.end &&
           !cells_agree(name, gpss_sheet_get_cell(self->actual->parts[part], row, (guint)column)))
        row++;
    return row;
}

static void note_extra_row(Comparison *self, GpssPart part, guint claimed_row)
{
    g_autofree char *place = gpss_report_name_row(self->claimed, part, claimed_row);
    note_difference(self, line_of(self, part, claimed_row),
                    _("%s: the report has this row here, but the model gives none."), place);
}

static void note_missing_row(Comparison *self, GpssPart part, guint actual_row, guint line)
{
    if (self->claimed->abridged[gpss_part_get_section(part)])
        return;
    g_autofree char *place = gpss_report_name_row(self->actual, part, actual_row);
    note_difference(self, line, _("%s: the model gives this row, but the report lacks it."), place);
}

/* GPSS World prints named parameters in no known order. */
static void compare_parameters(Comparison *self, GpssPart part, Rows claimed, Rows actual,
                               guint line)
{
    g_autofree bool *seen = g_new0(bool, actual.end - actual.first + 1);
    for (guint row = claimed.first; row < claimed.end; row++) {
        guint twin = find_twin(self, part, row, actual);
        line = line_of(self, part, row);
        if (twin == actual.end || seen[twin - actual.first]) {
            note_extra_row(self, part, row);
            return;
        }
        seen[twin - actual.first] = true;
        compare_cells(self, part, row, twin);
    }
    for (guint row = actual.first; row < actual.end && line < self->last_line; row++)
        if (!seen[row - actual.first])
            note_missing_row(self, part, row, line);
}

/* `line` is where the rows would begin. It gives up at a row too many, as the rest is in doubt. */
static void compare_rows(Comparison *self, GpssPart part, Rows claimed, Rows actual, guint line)
{
    GpssPart list = gpss_part_get_layout(part)->list;
    Rows claimed_list = {0}, actual_list = {0};
    for (guint row = claimed.first; row < claimed.end; row++) {
        guint twin = find_twin(self, part, row, actual);
        line = line_of(self, part, row);
        if (twin == actual.end) {
            note_extra_row(self, part, row);
            return;
        }
        if (twin > actual.first)
            note_missing_row(self, part, actual.first, line);
        compare_cells(self, part, row, twin);
        for (; list != GPSS_PART_NONE && actual.first <= twin; actual.first++)
            actual_list =
                (Rows){actual_list.end, gpss_report_find_list_end(self->actual, part, actual.first,
                                                                  actual_list.end)};
        actual.first = twin + 1;
        if (list == GPSS_PART_NONE)
            continue;
        claimed_list = (Rows){claimed_list.end, gpss_report_find_list_end(self->claimed, part, row,
                                                                          claimed_list.end)};
        if (list >= GPSS_PART_CEC_PARAMETERS)
            compare_parameters(self, list, claimed_list, actual_list, line);
        else
            compare_rows(self, list, claimed_list, actual_list, line);
        if (claimed_list.end > claimed_list.first)
            line = line_of(self, list, claimed_list.end - 1);
    }
    if (actual.first < actual.end && line < self->last_line)
        note_missing_row(self, part, actual.first, line);
}

static void count_figures(const GpssReport *actual, GpssVerdict *verdict)
{
    guint results = 0;
    for (GpssPart part = 0; part < GPSS_N_PARTS; part++) {
        const GpssSheet *sheet = actual->parts[part];
        for (guint i = 0; sheet && i < sheet->cells->len; i++) {
            const GpssCell *cell = &g_array_index(sheet->cells, GpssCell, i);
            guint column = i % sheet->columns->len;
            if (column >= first_own_column(part)) {
                verdict->total += cell->kind == GPSS_CELL_NUMBER;
                results += is_result(part, column, cell);
            }
        }
    }
    verdict->results_needed = CLAMP((results + 1) / 2, 1, CONVINCING_RESULTS);
}

GpssVerdict *gpss_verdict_new(const GpssReport *claimed, const GpssReport *actual)
{
    Comparison self = {claimed, actual, g_new0(GpssVerdict, 1), 0};
    for (GpssPart part = 0; part < GPSS_N_PARTS; part++) {
        guint count = gpss_report_count_rows(claimed, part);
        if (count > 0)
            self.last_line = MAX(self.last_line, line_of(&self, part, count - 1));
    }
    for (GpssSection section = 0; section < GPSS_N_SECTIONS; section++)
        if (claimed->parts[section])
            compare_rows(&self, section, (Rows){0, gpss_report_count_rows(claimed, section)},
                         (Rows){0, gpss_report_count_rows(actual, section)}, 0);
    count_figures(actual, self.verdict);
    return self.verdict;
}

void gpss_verdict_free(GpssVerdict *verdict)
{
    g_free(verdict->first_difference);
    g_free(verdict);
}

struct GpssVerifier {
    GPtrArray *claimed;
    GpssVerdict **closest; /* for each of them */
};

GpssVerifier *gpss_verifier_new(const char *text, const char *name, GError **error)
{
    g_autoptr(GPtrArray) claimed = gpss_report_parse(text);
    if (claimed->len == 0) {
        gpss_report_set_not_found_error(error, name);
        return NULL;
    }
    GpssVerifier *verifier = g_new(GpssVerifier, 1);
    verifier->closest = g_new0(GpssVerdict *, claimed->len);
    verifier->claimed = g_steal_pointer(&claimed);
    return verifier;
}

void gpss_verifier_free(GpssVerifier *verifier)
{
    for (guint i = 0; i < verifier->claimed->len; i++)
        g_clear_pointer(&verifier->closest[i], gpss_verdict_free);
    g_free(verifier->closest);
    g_ptr_array_unref(verifier->claimed);
    g_free(verifier);
}

bool gpss_verdict_is_match(const GpssVerdict *verdict)
{
    return verdict->differing == 0 && verdict->results >= verdict->results_needed;
}

const char *gpss_verdict_describe_way(bool with_world_faults)
{
    return with_world_faults
               ? _("It matches the run with GPSS World’s faults (gpss-world-faults=on).")
               : _("It matches the run with GPSS World’s faults corrected "
                   "(gpss-world-faults=off).");
}

bool gpss_verdict_is_closer(const GpssVerdict *verdict, const GpssVerdict *other)
{
    if (!other || (verdict->differing == 0) != (other->differing == 0))
        return !other || verdict->differing == 0;
    return verdict->agreed > other->agreed;
}

void gpss_verifier_offer(GpssVerifier *verifier, const GpssSnapshot *snapshot)
{
    g_autoptr(GpssReport) actual = gpss_report_new_full(snapshot);
    for (guint i = 0; i < verifier->claimed->len; i++) {
        g_autoptr(GpssVerdict) verdict = gpss_verdict_new(verifier->claimed->pdata[i], actual);
        if (gpss_verdict_is_closer(verdict, verifier->closest[i])) {
            g_clear_pointer(&verifier->closest[i], gpss_verdict_free);
            verifier->closest[i] = g_steal_pointer(&verdict);
        }
    }
}

GpssVerdict *gpss_verifier_conclude(const GpssVerifier *verifier)
{
    GpssVerdict *whole = g_new0(GpssVerdict, 1);
    for (guint i = 0; i < verifier->claimed->len; i++) {
        const GpssVerdict *verdict = verifier->closest[i];
        whole->agreed += verdict->agreed;
        whole->differing += verdict->differing;
        whole->total += verdict->total;
        /* Not their sum, or one line pasted many times would pass for a report. */
        whole->results = MAX(whole->results, verdict->results);
        whole->results_needed = MAX(whole->results_needed, verdict->results_needed);
        if (!whole->first_difference) {
            whole->first_difference = g_strdup(verdict->first_difference);
            whole->line = verdict->line;
        }
    }
    return whole;
}
