/* Report -> the classic text. As in printf, a long value pushes the rest of its line right. */
#include "report/report.h"

#include "base/number.h"

#include <stdlib.h>
#include <string.h>

enum {
    SAVEVALUE_TRAILING_BLANKS = 28,
    UNSPECIFIED_NAME_GAP = 6,
    OPEN_CLASS_FREQUENCY_WIDTH = 7,
    MATRIX_NOTE_INDENT = 37,
    MOST_CHAIN_LINES = 30,
    BRIEF_CHAIN_ROWS = 10,
};

char *gpss_cell_to_classic(const GpssCell *cell, GpssFieldKind kind)
{
    if (cell->kind == GPSS_CELL_NUMBER)
        return g_strdup(gpss_number_fixed(cell->number, cell->decimals).text);
    if (kind == GPSS_FIELD_VALUE)
        return cell->text ? g_strdup_printf("\"%s\"", cell->text) : g_strdup("UNSPECIFIED");
    if (cell->text)
        return g_strdup(cell->text);
    return g_strdup(kind == GPSS_FIELD_NAME ? "" : "_");
}

static void append_blanks(GString *out, glong count)
{
    while (count-- > 0)
        g_string_append_c(out, ' ');
}

static void append_padded(GString *out, const char *text, glong length, int gap, int width)
{
    glong padding = MAX(0, abs(width) - length);
    append_blanks(out, gap + (width > 0 ? padding : 0));
    g_string_append(out, text);
    append_blanks(out, width < 0 ? padding : 0);
}

static void append_cell(GString *out, const GpssCell *cell, GpssFieldKind kind, int gap, int width)
{
    /* A long report is nearly all numbers, which need no copy and have a byte for a character. */
    if (cell->kind == GPSS_CELL_NUMBER) {
        GpssNumberText number = gpss_number_fixed(cell->number, cell->decimals);
        append_padded(out, number.text, (glong)strlen(number.text), gap, width);
        return;
    }
    g_autofree char *text = gpss_cell_to_classic(cell, kind);
    append_padded(out, text, g_utf8_strlen(text, -1), gap, width);
}

static void append_fields(GString *out, GpssPart part, const GpssCell *cells, guint from, guint end)
{
    const GpssField *fields = gpss_part_get_layout(part)->fields;
    for (guint i = from; i < end; i++)
        append_cell(out, &cells[i], fields[i].kind, fields[i].gap, fields[i].width);
}

static void append_row(GString *out, GpssSection section, const GpssCell *cells)
{
    if (section == GPSS_SECTION_NAMES && cells[1].kind != GPSS_CELL_NUMBER) {
        append_fields(out, section, cells, 0, 1);
        int excess = MAX(0, (int)g_utf8_strlen(cells[0].text, -1) +
                                gpss_part_get_layout(section)->fields[0].width);
        append_cell(out, &cells[1], GPSS_FIELD_VALUE, MAX(1, UNSPECIFIED_NAME_GAP - excess), 0);
        return;
    }
    append_fields(out, section, cells, 0, gpss_part_get_layout(section)->n_fields);
    if (section == GPSS_SECTION_SAVEVALUES)
        append_blanks(out, SAVEVALUE_TRAILING_BLANKS);
}

static void append_class(GString *out, const GpssCell *cells)
{
    g_string_append_c(out, '\n');
    append_fields(out, GPSS_PART_CLASSES, cells, 1, 2);
    g_string_append(out, "  -");
    if (cells[2].kind == GPSS_CELL_EMPTY) {
        g_string_append(out, "  _                ");
        append_cell(out, &cells[3], GPSS_FIELD_COUNT, 1, OPEN_CLASS_FREQUENCY_WIDTH);
    } else {
        append_fields(out, GPSS_PART_CLASSES, cells, 2, 4);
    }
    append_fields(out, GPSS_PART_CLASSES, cells, 4, 5);
}

/* The first parameter shares its transaction's line, unless it has a name. */
static void append_parameter(GString *out, GpssPart list, const GpssCell *cells, bool first)
{
    bool numbered = g_ascii_isdigit(cells[1].text[0]);
    bool same_line = first && numbered;
    if (!same_line)
        g_string_append_c(out, '\n');
    if (!numbered) {
        append_fields(out, list, cells, 1, 3);
        return;
    }
    const GpssField *fields = gpss_part_get_layout(list)->fields;
    append_cell(out, &cells[1], GPSS_FIELD_NAME, same_line ? 4 : fields[1].gap, 4);
    append_blanks(out, 5);
    append_fields(out, list, cells, 2, 3);
}

/* Continues the line of the row that the list hangs from. */
static void append_item(GString *out, GpssPart list, const GpssCell *cells, bool first)
{
    if (list == GPSS_PART_CLASSES) {
        append_class(out, cells);
    } else if (list == GPSS_PART_ELEMENTS) {
        g_string_append_c(out, '\n');
        append_fields(out, list, cells, 1, 3);
    } else {
        append_parameter(out, list, cells, first);
    }
}

typedef struct {
    GString *out;
    GpssPrintFunc *print;
    guint most_rows;
    const bool *is_brief;   /* for each section */
    GpssPart section, last; /* of the row before */
    guint n_rows, n_items;  /* so far in that section */
    bool is_row_open, is_cut;
} Writer;

static void end_row(Writer *self)
{
    if (!self->is_row_open)
        return;
    self->is_row_open = false;
    if (self->section == GPSS_SECTION_MATRICES)
        g_string_append_printf(self->out, "\n%*sElements not listed are 0.", MATRIX_NOTE_INDENT,
                               "");
    self->is_cut = MAX(self->n_rows - 1, self->n_items) > self->most_rows;
    g_string_append(self->out, self->is_cut ? "\n...\n" : "\n");
}

static void write_row(GpssPart part, const GpssCell *cells, gpointer data)
{
    Writer *self = data;
    if (part >= GPSS_N_SECTIONS) {
        if (self->is_row_open && !self->is_brief[self->section] &&
            self->n_items++ < self->most_rows)
            append_item(self->out, part, cells, self->last != part);
    } else {
        end_row(self);
        if (part != self->section) {
            *self = (Writer){self->out, self->print, self->most_rows, self->is_brief, part};
            g_string_append_printf(self->out, "\n\n%s\n",
                                   gpss_part_get_layout(part)->classic_heading);
        }
        if (!self->is_cut && self->is_brief[part] && self->n_rows == BRIEF_CHAIN_ROWS) {
            g_string_append(self->out, "...\n");
            self->is_cut = true;
        }
        if (self->is_cut)
            return;
        append_row(self->out, part, cells);
        self->n_rows++;
        self->is_row_open = true;
    }
    self->last = part;
    gpss_print_if_long(self->out, self->print);
}

/* Returns what it has not printed. */
static char *write_text(const GpssReport *report, guint most_rows, const bool *is_brief,
                        GpssPrintFunc *print)
{
    GString *out = g_string_new("\n\n              GPSS Workbench Simulation Report");
    if (*report->name) {
        g_autofree char *name = g_path_get_basename(report->name);
        g_string_append_printf(out, " - %s", name);
    }
    if (report->number > 0)
        g_string_append_printf(out, ".%d", report->number);
    g_string_append_c(out, '\n');
    Writer writer = {out, print, most_rows, is_brief, GPSS_PART_NONE};
    gpss_report_walk(report, write_row, &writer);
    end_row(&writer);
    g_string_append_c(out, '\n');
    return g_string_free(out, FALSE);
}

char *gpss_report_to_abridged_text(const GpssReport *report, guint most_rows)
{
    return write_text(report, most_rows, (bool[GPSS_N_SECTIONS]){0}, NULL);
}

char *gpss_report_to_brief_text(const GpssReport *report, guint most_rows, bool *cuts_chains)
{
    static const GpssSection chains[] = {GPSS_SECTION_CEC, GPSS_SECTION_FEC};
    bool is_brief[GPSS_N_SECTIONS] = {0};
    *cuts_chains = false;
    for (gsize i = 0; i < G_N_ELEMENTS(chains); i++) {
        guint n_lines = gpss_report_count_rows(report, chains[i]) +
                        gpss_report_count_rows(report, gpss_part_get_layout(chains[i])->list);
        is_brief[chains[i]] = n_lines > MOST_CHAIN_LINES;
        *cuts_chains |= is_brief[chains[i]];
    }
    return write_text(report, most_rows, is_brief, NULL);
}

void gpss_report_print_text(const GpssReport *report, GpssPrintFunc *print)
{
    g_autofree char *rest = write_text(report, G_MAXUINT, (bool[GPSS_N_SECTIONS]){0}, print);
    print(rest);
}

char *gpss_report_to_text(const GpssReport *report)
{
    return gpss_report_to_abridged_text(report, G_MAXUINT);
}
