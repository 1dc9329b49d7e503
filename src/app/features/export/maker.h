/* A catalogue of one document as it is now, shared by the jobs that preview and export it, so that
 * each model and study is run once. */
#pragma once

#include "app/document/document.h"
#include "export/coursework/catalogue.h"

typedef struct WbMaker WbMaker;

/* The text must have no errors. Closing the document cancels it. */
WbMaker *wb_maker_new(WbDocument *document);
WbMaker *wb_maker_ref(WbMaker *self);
void wb_maker_unref(WbMaker *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WbMaker, wb_maker_unref)

/* Cancelling it ends every job of this maker. */
GCancellable *wb_maker_get_cancellable(WbMaker *self);

/* For a job's thread: waits until no other job has the catalogue. */
GpssCatalogue *wb_maker_lock(WbMaker *self);
void wb_maker_unlock(WbMaker *self);

/* A bar that follows whichever job has the catalogue, while it is mapped. */
void wb_maker_show_progress(WbMaker *self, GtkProgressBar *bar);
