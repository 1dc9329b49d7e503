/* A study's results as tables and sentences, in the user's language. All of these also take results
 * that are not complete. */
#pragma once

#include "base/sheet.h"
#include "study/results.h"

/* A paragraph that a document sets as an equation. */
typedef struct {
    guint paragraph;
    char *lead; /* the words before it */
    char *text; /* on one line, such as "m = Σx / n" */
} GpssStudyFormula;

typedef struct {
    const char *key; /* stable: "results", "working", "anova"... */
    char *title;
    GpssSheet *sheet;      /* or NULL */
    GPtrArray *paragraphs; /* plain text that follows the table; perhaps none */
    GArray *formulas;      /* GpssStudyFormula, by paragraph */
} GpssStudySection;

void gpss_study_section_free(GpssStudySection *section);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssStudySection, gpss_study_section_free)

/* GpssStudySection: all that the study asks for, in the order of a document. The working is that
 * of the point that the answer is about. */
GPtrArray *gpss_study_write_up(const GpssStudyResults *results);

/* The point of that model which has the best point's inputs, or else its first. */
guint gpss_study_choose_point(const GpssStudyResults *results, guint model);
/* The measure to show first: the objective; or the first in which the models differ; or the
 * first that the inputs change markedly; or the first. */
guint gpss_study_choose_measure(const GpssStudyResults *results);

/* Sentences alone, the weightiest first: the best point, the limits, how the models differ; or
 * failing those, the means. */
GpssStudySection *gpss_study_write_answer(const GpssStudyResults *results);

typedef enum {
    GPSS_REMARKS_IN_WORDS, /* in the last column */
    /* For a narrow view: in the first column, explained by the first paragraph. */
    GPSS_REMARKS_IN_SIGNS,
} GpssRemarkForm;

/* Row i is point i: what varies, the runs, each measure's mean, deviation and half-width, the
 * theory, and any remark. With only one point, row i is measure i. */
GpssStudySection *gpss_study_write_results(const GpssStudyResults *results, GpssRemarkForm form);
/* The same with row i for the ith of those guint numbers of points. */
GpssStudySection *gpss_study_write_some_results(const GpssStudyResults *results,
                                                const GArray *points, GpssRemarkForm form);
/* The first few points of the ranking, with their means alone. */
GpssStudySection *gpss_study_write_leaders(const GpssStudyResults *results);
/* Of a study that varies only the model: a row for each measure and a column for each model. Of
 * many measures, only those in which the models differ. */
GpssStudySection *gpss_study_write_side_by_side(const GpssStudyResults *results);
/* The lines in which the models' texts differ; or, if they are many, their number. */
GpssStudySection *gpss_study_write_changed_lines(const GpssStudyResults *results);
/* A few words on one point, or NULL. */
char *gpss_study_write_remark(const GpssStudyResults *results, guint point);
/* A row for each point, for machines, as `gpss study --format csv` prints them. */
GpssSheet *gpss_study_to_sheet(const GpssStudyResults *results);

/* Row i is run i of that point: its seeds, its measures, and why it failed. */
GpssStudySection *gpss_study_write_runs(const GpssStudyResults *results, guint point);
/* The same for one measure, with a column for each model. */
GpssStudySection *gpss_study_write_paired_runs(const GpssStudyResults *results, guint measure);
/* The formulas of the interval and of the number of runs, with the numbers put in. */
GpssStudySection *gpss_study_write_working(const GpssStudyResults *results, guint point);
/* For one measure. It also names the measure and model that need the most runs, if they differ. */
GpssStudySection *gpss_study_write_working_of(const GpssStudyResults *results, guint point,
                                              guint measure);
/* Simulation beside theory; NULL if the study has none. */
GpssStudySection *gpss_study_write_theory(const GpssStudyResults *results, GpssRemarkForm form);
/* Row i is results->failures[i]; NULL if there are none. */
GpssStudySection *gpss_study_write_failures(const GpssStudyResults *results);
/* For each point and measure: the value with the model's own seeds, the mean, and the band in
 * which a single run with other seeds should fall. */
GpssStudySection *gpss_study_write_key(const GpssStudyResults *results);

/* Where one of these cannot be made, it has no sheet, and a paragraph says why. */
GpssStudySection *gpss_study_write_comparison(const GpssStudyResults *results, guint a, guint b);
/* Of the points that the study names; or else of its own model with each of the others. */
guint gpss_study_count_comparisons(const GpssStudy *study);
GpssStudySection *gpss_study_write_nth_comparison(const GpssStudyResults *results, guint index);
GpssStudySection *gpss_study_write_anova(const GpssStudyResults *results, guint measure);
/* As one of a series for all the measures, in which only the first explains the method. */
GpssStudySection *gpss_study_write_nth_anova(const GpssStudyResults *results, guint measure);
GpssStudySection *gpss_study_write_regression(const GpssStudyResults *results, guint model,
                                              guint measure, int32_t degree);

/* These are for documents, in which a study of many measures must stay short. */
/* A row for each point, with "mean ± half-width" for each measure that has any. Of many points
 * and measures, only the objective and those with limits, if the study has a best point. */
GpssStudySection *gpss_study_write_means(const GpssStudyResults *results);
/* All the measures at the best point and in the model as written; NULL if there is no best. */
GpssStudySection *gpss_study_write_best_means(const GpssStudyResults *results);
/* The F test of each factor on each measure. */
GpssStudySection *gpss_study_write_effects(const GpssStudyResults *results);
/* Many failures are gathered by their cause. NULL if there are none. */
GpssStudySection *gpss_study_write_brief_failures(const GpssStudyResults *results);

/* A mean with its half-width, as in "61.4 ± 7.9". */
char *gpss_study_write_figure(const GpssStudyResults *results, guint point, guint measure);
