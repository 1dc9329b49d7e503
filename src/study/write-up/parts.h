/* What the sections of a write-up are made of. */
#pragma once

#include "base/i18n.h"
#include "base/number.h"
#include "study/write-up.h"

enum {
    REPORT_DECIMALS = 3
};

/* The title is also that of its sheet, if it gets one. */
GpssStudySection *gpss_section_new(const char *key, const char *title);
GpssSheet *gpss_section_add_sheet(GpssStudySection *section);
void gpss_section_say(GpssStudySection *section, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Makes the last paragraph one that a document sets as those words and that formula. */
void gpss_section_set_formula(GpssStudySection *section, const char *lead, const char *text);
/* A step of the working: "lead: formula". */
void gpss_section_work_out(GpssStudySection *section, const char *lead, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* "Results: Booths = 3", or the title alone if nothing varies. */
char *gpss_write_title_at(const GpssStudyPlan *plan, const char *title, guint point);
/* "95%" */
char *gpss_write_confidence(const GpssStudyPlan *plan);
/* "3.210 ± 0.120", or the mean alone. */
/* Says nothing if there is none. */
void gpss_write_warmup(GpssStudySection *section, const GpssStudyPlan *plan);
char *gpss_write_estimate(const GpssEstimate *estimate, int decimals);
/* Those that show that many significant digits. */
int gpss_write_count_decimals(double value, int digits);
/* How many decimals suit that measure throughout the study. */
int gpss_write_choose_decimals(const GpssStudyResults *results, guint measure);

/* The columns that tell the points apart: the model, the variants' own heading, and the varied
 * names. */
void gpss_write_point_columns(GpssSheet *sheet, const GpssStudyPlan *plan);
void gpss_write_point_cells(GpssSheet *sheet, const GpssStudyPlan *plan, guint point);
/* Those after the model's. */
void gpss_write_input_cells(GpssSheet *sheet, const GpssStudyPlan *plan, guint point);
/* A column whose key is the measure's name and the suffix. */
void gpss_write_measure_column(GpssSheet *sheet, const GpssStudyMeasure *measure,
                               const char *suffix, const char *heading, const char *caption);

/* Appends it, after a semicolon if it is not the first. */
void gpss_write_list_item(GString *list, const char *item);

/* The sentence on which measure a precision costs the most runs, if one does. */
void gpss_write_neediest_measure(GpssStudySection *section, const GpssStudyResults *results);
/* "Late = 0.089 ± 0.006 (Late ≤ 0.1)", for each measure that has limits and a value there. */
char *gpss_write_limited_figures(const GpssStudyResults *results, guint point);
/* Whether its means at some two points differ beyond chance, and by more than a trifle. */
bool gpss_write_changes_markedly(const GpssStudyResults *results, guint measure);
/* The sentence on the best point, and those on its limits and its ties. */
void gpss_write_best(GpssStudySection *section, const GpssStudyResults *results);
/* The whole answer of a search. */
void gpss_write_search(GpssStudySection *section, const GpssStudyResults *results);
/* The sentences on how the models differ. */
void gpss_write_models(GpssStudySection *section, const GpssStudyResults *results);
