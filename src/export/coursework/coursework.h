/* A document from an outline and a catalogue.
 *
 *     g_autoptr(GpssOutline) outline = gpss_project_choose_outline(project);
 *     GpssCoursework wanted = {catalogue, outline, GPSS_FORMAT_DOCX};
 *     g_autoptr(GpssPaper) paper = gpss_coursework_build(&wanted, NULL, &error);
 */
#pragma once

#include "export/coursework/catalogue.h"
#include "export/formats.h"
#include "project/outline.h"

enum {
    GPSS_MAX_CHAPTER = 99
};

/* The project's own, or else the parts of its last export, or else the lab report. */
GpssOutline *gpss_project_choose_outline(const GpssProject *project);
/* A heading for each kind, in the usual order, from keys parted by commas; NULL stands for all that
 * shows the model, its run and its studies. Fails with GPSS_ERROR_USAGE. */
GpssOutline *gpss_outline_new_for_parts(const char *parts, GError **error);
/* In the user's language. */
const char *gpss_outline_start_get_title(GpssOutlineStart start);

/* A copy with all its lines: those of its start, if it follows that, and one for each added key. It
 * may run the models. */
GpssOutline *gpss_outline_fill(const GpssOutline *outline, GpssCatalogue *catalogue);
/* The GpssEntry of all that the project's models offer, and of any other key that the outline has.
 * Their titles name the model and the study. */
GPtrArray *gpss_outline_list_offers(const GpssOutline *outline, GpssCatalogue *catalogue);

typedef struct {
    GpssCatalogue *catalogue;
    const GpssOutline *outline;
    GpssPaperFormat format;
    guint chapter; /* the number of the first chapter or, if there are none, of the whole; or 0 */
    GpssStyle figure_style;
    bool parts_are_chosen; /* for this very file, so that an empty one deserves a warning */
} GpssCoursework;

/* An error stop or a limit in a model's own run fails it; any other entry that cannot be made is
 * left out with a warning. `places` may be NULL; it gets an int for each line of the filled
 * outline: the index of the paper's first item from it, or -1 if it gave none. */
GpssPaper *gpss_coursework_build(const GpssCoursework *wanted, GArray *places, GError **error);
/* Builds it in the format that the suffix names, and saves it. A workbook holds every table,
 * whatever the outline, unless the parts were chosen for it. */
GpssPaper *gpss_coursework_export(const GpssCoursework *wanted, const char *path,
                                  GCancellable *cancellable, GError **error);
