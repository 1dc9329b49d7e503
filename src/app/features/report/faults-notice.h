/* Says which of GPSS World's faults changed the run on show, and offers the other seeds. */
#pragma once

#include "app/document/document.h"
#include "engine/snapshot.h"

#define WB_TYPE_FAULTS_NOTICE (wb_faults_notice_get_type())
G_DECLARE_FINAL_TYPE(WbFaultsNotice, wb_faults_notice, WB, FAULTS_NOTICE, GtkBox)

/* `snapshot` is of the document's run. It hides itself if that is NULL, or has nothing to say. */
void wb_faults_notice_show(WbFaultsNotice *self, WbDocument *document,
                           const GpssSnapshot *snapshot);
