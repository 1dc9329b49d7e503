/* A document that the user writes in, whose marked items Refresh brings up to date.
 *
 *     g_autoptr(GpssLivingDocument) document = NULL;
 *     if (gpss_living_document_open("paper.docx", &document, &error) && document)
 *         report = gpss_coursework_refresh(document, catalogue, style, cancellable, &error);
 */
#pragma once

#include "export/formats.h"

enum {
    GPSS_DOCUMENT_MAX_MIB = 100
};

typedef struct GpssLivingDocument GpssLivingDocument;

/* Fails if Word or LibreOffice has the file open. */
bool gpss_check_unlocked(const char *path, GError **error);

/* Gives NULL if there is nothing to refresh: the file is missing, has no mark or placeholder, or
 * is our own untouched export, which is better written anew. Fails if it is locked, damaged or too
 * large. */
bool gpss_living_document_open(const char *path, GpssLivingDocument **document, GError **error);
/* From what the file holds. An error's message gives only the cause. */
GpssLivingDocument *gpss_living_document_new(const char *path, GBytes *bytes, GError **error);
void gpss_living_document_free(GpssLivingDocument *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssLivingDocument, gpss_living_document_free)

/* Those of its marks and placeholders, each once. */
GPtrArray *gpss_living_document_list_keys(const GpssLivingDocument *self);
/* That of its items, "uk" or "en"; NULL if it has only placeholders. */
const char *gpss_living_document_get_language(const GpssLivingDocument *self);
/* That of its figures; `otherwise` if it has only placeholders. */
GpssStyle gpss_living_document_get_style(const GpssLivingDocument *self, GpssStyle otherwise);

/* What a key stands for now. Entries may come with a failure of some of them. */
typedef struct {
    char *number;
    GPtrArray *entries; /* their keys */
    char *failure;
} GpssAnswer;

/* A table from keys to GpssAnswer. */
GHashTable *gpss_answers_new(void);
GpssAnswer *gpss_answers_add(GHashTable *answers, const char *key);

/* An item is an entry or a number, however many copies of it there are. */
typedef struct {
    guint n_changed, n_placed, n_current;
    GPtrArray *notes; /* a sentence or two for each thing that was kept or left */
    char *backup;     /* the path of the earlier file; NULL if nothing was written */
} GpssRefreshReport;

void gpss_refresh_report_free(GpssRefreshReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssRefreshReport, gpss_refresh_report_free)
/* What was done, and where the backup is. */
char *gpss_refresh_report_describe(const GpssRefreshReport *report);

/* Refreshes it in memory, once. `paper` has the entries that the answers name. `contents` gets the
 * new file, or NULL if nothing has changed. */
GpssRefreshReport *gpss_living_document_merge(GpssLivingDocument *self, const GpssPaper *paper,
                                              GHashTable *answers, GBytes **contents,
                                              GCancellable *cancellable, GError **error);
/* The same, and then it writes the file, unless that has been opened or changed meanwhile. */
GpssRefreshReport *gpss_living_document_refresh(GpssLivingDocument *self, const GpssPaper *paper,
                                                GHashTable *answers, GCancellable *cancellable,
                                                GError **error);
