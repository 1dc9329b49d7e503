/* What the code that makes entries works with. entries.def names that code for each kind. */
#pragma once

#include "export/coursework/catalogue.h"
#include "report/kept-run.h"
#include "study/results.h"

/* One model of a catalogue. */
typedef struct {
    GpssCatalogue *catalogue;
    char *name; /* of its file, as keys have it; NULL for the project's own model */
    GpssRecipe *recipe;
    GpssModel *model;
    GpssProject *project;
    GpssRunResults *results; /* there before the code of a kind that needs the run is called */
    GCancellable *cancellable;
    const char *asked;    /* while entries are listed: the key, without the model */
    const char *argument; /* what follows the first colon of that, or NULL */
    GpssPaper *paper;     /* while an entry is written */

    GError *failure;         /* of its own run */
    GPtrArray *seeds;        /* phrases, for the kept runs and the studies */
    GPtrArray *expressions;  /* whose values its run is to give; add them before it is made */
    GHashTable *charts;      /* GpssRunChart, by key */
    GHashTable *fits;        /* GpssFits, by the name of their data */
    guint n_charts_left_out; /* of the group, when that was last listed */
    bool was_needed;         /* its run */
    bool is_shown;           /* an entry of it has been written */
} GpssAssembly;

/* Calls gpss_entries_add() for each entry of its kind. It must not carry out a study. */
typedef void GpssEntryLister(GpssAssembly *assembly, GPtrArray *entries);
/* Adds the items of one listed entry to the paper, with no heading. `argument` is what follows the
 * kind and its colon in the key, or "". */
typedef bool GpssEntryWriter(GpssAssembly *assembly, const char *argument, GError **error);

#define ENTRY(kind, group, list, write, ...)                                                       \
    GpssEntryLister list;                                                                          \
    GpssEntryWriter write;
#include "export/coursework/entries.def"
#undef ENTRY

GPtrArray *gpss_entries_new(void);
/* `format` gives the key, without the model. */
GpssEntry *gpss_entries_add(GPtrArray *entries, const char *title, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* The model with that file name, the kept run of such a word, or, with NULL, the project's own. */
GpssAssembly *gpss_catalogue_get_assembly(GpssCatalogue *self, const char *model, GError **error);
/* Of a kept run, within the limits of the model's own. */
GpssRecipe *gpss_assembly_make_recipe(const GpssAssembly *assembly, const GpssKeptRun *run,
                                      const char *model_name, GError **error);
/* Makes the model's own run, unless that has been done. */
bool gpss_assembly_run(GpssAssembly *assembly, GError **error);
/* Carries out the study, unless results for the same runs are at hand or kept. They last until the
 * next call. */
const GpssStudyResults *gpss_assembly_run_study(GpssAssembly *assembly, const GpssStudy *study,
                                                GError **error);

/* Records the seeds of the kept run or the study with that name. */
void gpss_assembly_add_seeds(GpssAssembly *assembly, const char *name, const char *seeds);
/* Warns that the thing with that name is missing from the document. */
void gpss_assembly_leave_out(GpssAssembly *assembly, const char *name, const GError *error);
/* The GpssDataUse whose distribution the model draws from. */
GPtrArray *gpss_assembly_list_used_data(const GpssAssembly *assembly);
/* The last report in that file of the model's folder. */
GpssReport *gpss_assembly_read_report(const GpssAssembly *assembly, const char *name,
                                      GError **error);
/* A text that is the same for two models' schemes, fragments or listed files if they show the same.
 * For any other entry, its key. */
char *gpss_catalogue_dup_content(GpssCatalogue *catalogue, const char *key);
/* Such as "Report 2". */
char *gpss_name_report(const GpssRunReport *report);
/* The mean that "STUDY:MEASURE" or "STUDY:MEASURE:POINT" names, with its half-width. */
char *gpss_write_study_mean(GpssAssembly *assembly, const char *argument, GError **error);
/* Whether its whole table of definitions would swamp a lab report. */
bool gpss_assembly_has_many_definitions(const GpssAssembly *assembly);
