/* All that a project offers to a document. Each entry has a key, [MODEL/]KIND[:ARGUMENT], that is
 * stable and untranslated: "listing", "table:queues", "study:Shifts:anova", "pooled.gps/q-scheme".
 * The name of a kind's group ("tables"), or the start of keys up to a colon ("study:Shifts"),
 * stands for several entries.
 *
 * A catalogue runs each model and each study at most once, and only when it must. Its runs write no
 * files, but it keeps the results of studies, and uses those kept. Any thread may use it, but only
 * one at a time. */
#pragma once

#include "export/paper.h"
#include "project/project.h"
#include "report/run-results.h"

typedef struct {
    char *key;
    char *title;   /* in the user's language */
    char *section; /* a subheading that it shares with its neighbours, or NULL */
    bool is_extra; /* given only when asked for by its own key */
} GpssEntry;

/* Only `recipe`, whose model must have no errors, and `project` are required. */
typedef struct {
    GpssRecipe *recipe;
    const GpssProject *project;
    const GPtrArray *studies; /* GpssStudyResults at hand, which are used if their inputs match */
    bool spares_studies;      /* the recipe's options are for the models' own runs alone */
    GpssRunListener listener; /* for each model's own run */
    GpssProgressFunc *progress;
    gpointer data;
    const char *model_path;   /* beside which the results of studies are kept */
    const GPtrArray *runners; /* GpssStudyRunners under way, which are waited for if they match */
} GpssCatalogueInputs;

typedef struct GpssCatalogue GpssCatalogue;

/* Keeps its own copies of the inputs, and runs nothing yet. */
GpssCatalogue *gpss_catalogue_new(const GpssCatalogueInputs *inputs, GCancellable *cancellable);
void gpss_catalogue_free(GpssCatalogue *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssCatalogue, gpss_catalogue_free)

/* What follows any "MODEL/" in a key or an expression. `model` gets that file's name, or NULL; it
 * may itself be NULL. */
const char *gpss_key_split(const char *key, char **model);
/* Whether it names a kind or a group, and so is no expression. */
bool gpss_key_is_known(const char *key);
bool gpss_key_is_group(const char *key);
/* Whether it shows the results of its model's own run. */
bool gpss_key_needs_run(const char *key);
/* Whether it may hold a table. */
bool gpss_key_has_tables(const char *key);
/* The title of its kind's group, and why that may be empty. NULL for an unknown key. */
const char *gpss_key_get_group_title(const char *key);
const char *gpss_key_explain_lack(const char *key);
/* The keys of all groups, in the usual order of a document; NULL after the last. */
const char *gpss_get_group_key(guint index);

/* The GpssEntry of each thing that the key stands for; none if its model or its run has no such
 * thing. It may run the model, but never a study. */
GPtrArray *gpss_catalogue_list(GpssCatalogue *self, const char *key, bool with_extras,
                               GError **error);
/* Appends the items of those entries, each marked with its own entry's key. An entry with nothing
 * to show adds nothing, but a key that stands for none fails. The paper does not need the catalogue
 * afterwards. */
bool gpss_catalogue_write(GpssCatalogue *self, const char *key, GpssPaper *paper, GError **error);
bool gpss_catalogue_write_entry(GpssCatalogue *self, const GpssEntry *entry, GpssPaper *paper,
                                GError **error);

/* The own run of the model with that file name or, with NULL, of the project's own. Fails if it met
 * an error stop or a limit. */
const GpssRunResults *gpss_catalogue_get_results(GpssCatalogue *self, const char *model,
                                                 GError **error);
/* For another document: keeps the results, but forgets which of them were asked for. */
void gpss_catalogue_begin(GpssCatalogue *self);
/* Fails if the work was cancelled, or a model's own run has failed. Then no document should be
 * written, whereas any other failure of an entry only leaves that entry out. */
bool gpss_catalogue_check(const GpssCatalogue *self, GError **error);
/* For the writing of its document, which has the same time as a run. It is yet to be begun. */
GpssProgress gpss_catalogue_get_progress(const GpssCatalogue *self);
/* Sets the paper's properties to what is needed to reproduce all that was written so far. */
void gpss_catalogue_add_properties(GpssCatalogue *self, GpssPaper *paper);
