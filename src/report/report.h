/* The standard report as data: a sheet for each part, made from a snapshot or read from text. */
#pragma once

#include "base/print.h"
#include "engine/snapshot.h"
#include "report/layout.h"

/* Immutable, and shared between threads. */
typedef struct {
    char *name;                     /* of the model's file, or what a title line said; or "" */
    int32_t number;                 /* among the reports of its run, from 1; else 0 */
    GpssSheet *parts[GPSS_N_PARTS]; /* NULL where there are no rows */
    /* As in its snapshot, with the setting gpss-world-faults. */
    GpssWorldFaults world_faults;
    GpssReseeding reseeding;
    bool reproduces_faults;
    /* Only in a report read from text: the line of each row, as guint; and whether "..." stands
     * for some of a section's rows. */
    GArray *lines[GPSS_N_PARTS];
    bool abridged[GPSS_N_SECTIONS];
    const GpssSnapshot *source; /* in place of the parts, in a report made for writing */
} GpssReport;

/* The sections that the model's settings ask for, only to be walked through or written out, while
 * the snapshot lasts. It keeps no rows, of which a large matrix has millions. */
GpssReport *gpss_report_new_for_writing(const GpssSnapshot *snapshot);
/* Every section, whatever the settings say. */
GpssReport *gpss_report_new_full(const GpssSnapshot *snapshot);
/* Those that are true among GPSS_N_SECTIONS flags; with NULL, all. */
GpssReport *gpss_report_new_with_sections(const GpssSnapshot *snapshot, const bool *sections);
/* The reports in a text, whole or in part, as GPSS World prints them or as they survive a word
 * processor, a PDF or a chat. Other text is passed over, so the array may be empty. */
GPtrArray *gpss_report_parse(const char *text);
/* Says that the file with that name gave none. */
void gpss_report_set_not_found_error(GError **error, const char *name);
/* With no sections yet. */
GpssReport *gpss_report_new_empty(const char *name);

GpssReport *gpss_report_ref(GpssReport *report);
void gpss_report_unref(GpssReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssReport, gpss_report_unref)

guint gpss_report_count_rows(const GpssReport *report, GpssPart part);
/* The row and the field must exist. */
const GpssCell *gpss_report_get_cell(const GpssReport *report, GpssPart part, guint row,
                                     const char *key);
/* NAN for an empty cell or a text. */
double gpss_report_get_number(const GpssReport *report, GpssPart part, guint row, const char *key);
/* END TIME less START TIME, or NAN without the general section. */
double gpss_report_get_period(const GpssReport *report);

/* The end of the rows, in the section's list, that hang from `row`; they start at `first`, which
 * is the end of those of the row before. */
guint gpss_report_find_list_end(const GpssReport *report, GpssSection section, guint row,
                                guint first);

/* Gives every row in order, that of a section before those that hang from it. */
typedef void GpssRowFunc(GpssPart part, const GpssCell *cells, gpointer data);
void gpss_report_walk(const GpssReport *report, GpssRowFunc *take, gpointer data);

/* The classic text, laid out as GPSS World does. It has no date, so it repeats exactly. */
char *gpss_report_to_text(const GpssReport *report);
void gpss_report_print_text(const GpssReport *report, GpssPrintFunc *print);
/* The same, with "..." in a section after about that many rows. */
char *gpss_report_to_abridged_text(const GpssReport *report, guint most_rows);
/* The same for a document. A chain of transactions that would take many lines has only its first
 * few, and no parameters; `*cuts_chains` says whether any does. */
char *gpss_report_to_brief_text(const GpssReport *report, guint most_rows, bool *cuts_chains);
/* A cell as the classic text shows it. */
char *gpss_cell_to_classic(const GpssCell *cell, GpssFieldKind kind);

/* One JSON object on one line, without a line end. docs/report.md lists the members. */
char *gpss_report_to_json(const GpssReport *report);
/* The same, with a line end. */
void gpss_report_print_json(const GpssReport *report, GpssPrintFunc *print);

/* A line for each figure, without the heading, so that several reports make one table. */
#define GPSS_REPORT_CSV_HEADING "model,report,section,name,item,field,value\n"
char *gpss_report_to_csv(const GpssReport *report);
void gpss_report_print_csv(const GpssReport *report, GpssPrintFunc *print);
/* The same under its heading. */
char *gpss_report_to_csv_table(const GpssReport *report, GpssCsvDialect dialect);

/* What stands among reports for a model that failed or gave none. `status` is that of `gpss`. */
char *gpss_failure_to_json(const char *model, int status, const char *message);
char *gpss_failure_to_csv(const char *model, int status, const char *message);
