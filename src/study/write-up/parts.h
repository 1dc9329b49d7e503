/* What the sections of a write-up are made of. */
#pragma once

#include "base/i18n.h"
#include "base/number.h"
#include "study/write-up.h"

enum {
    REPORT_DECIMALS = 3,
    FEW_MEASURES = 8, /* which a reader takes in as a list */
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

/* "Results (Booths = 3)", or the title alone if nothing varies. */
char *gpss_write_title_at(const GpssStudyPlan *plan, const char *title, guint point);
/* "95%" */
char *gpss_write_confidence(const GpssStudyPlan *plan);
/* Says nothing if there is none. */
void gpss_write_warmup(GpssStudySection *section, const GpssStudyPlan *plan);
/* What "mean ± half-width" means, and then the warm-up. */
void gpss_write_figures_legend(GpssStudySection *section, const GpssStudyPlan *plan);
/* "3.210 ± 0.120", or the mean alone. */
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
void gpss_write_figure_cell(GpssSheet *sheet, const GpssStudyResults *results, guint point,
                            guint measure);
/* A column whose key is the measure's name and the suffix. */
void gpss_write_measure_column(GpssSheet *sheet, const GpssStudyMeasure *measure,
                               const char *suffix, const char *heading, const char *caption);

/* Whether a table of the points needs a column of remarks. */
bool gpss_write_has_remarks(const GpssStudyResults *results);
/* The words under the headings "s" and "±". */
#define DEVIATION_CAPTION C_("standard, in a table", "deviation")
#define HALF_WIDTH_CAPTION C_("of an interval, in a table", "half-width")

/* Whether, in a study of many measures, this one was 0 or had no value in every run, as do those of
 * a server that nothing reaches. Such measures get no rows, but a sentence under the table. */
bool gpss_write_is_idle(const GpssStudyResults *results, guint measure);
void gpss_write_idle_measures(GpssStudySection *section, const GpssStudyResults *results,
                              bool by_name);
/* The point to compare the best with, as study/baseline.h has it; or -1. */
int gpss_write_find_baseline(const GpssStudyResults *results, bool *is_earlier);
/* "Booths × Clerks", for those bits of the varied factors. */
char *gpss_write_name_source(const GpssStudyPlan *plan, uint32_t term);

/* The sentence on which measure a precision costs the most runs, if one does. */
void gpss_write_neediest_measure(GpssStudySection *section, const GpssStudyResults *results);
/* "Late = 0.089 ± 0.006 (Late ≤ 0.1)", for each measure that has limits and a value there. */
char *gpss_write_limited_figures(const GpssStudyResults *results, guint point);
/* Whether its means at some two points differ beyond chance, and by more than a trifle. */
bool gpss_write_changes_markedly(const GpssStudyResults *results, guint measure);
/* The sentence on the best point, and those on its limits and its ties. */
void gpss_write_best(GpssStudySection *section, const GpssStudyResults *results);
/* How the model as written compares with the best point. */
void gpss_write_gain(GpssStudySection *section, const GpssStudyResults *results);
/* The whole answer of a search. */
void gpss_write_search(GpssStudySection *section, const GpssStudyResults *results);
/* The sentences on how the models differ. */
void gpss_write_models(GpssStudySection *section, const GpssStudyResults *results);
