/* The kept runs, and the selected ones side by side. */
#pragma once

#include "app/document/document.h"

#define WB_TYPE_HISTORY_PAGE (wb_history_page_get_type())
G_DECLARE_FINAL_TYPE(WbHistoryPage, wb_history_page, WB, HISTORY_PAGE, GtkBox)

void wb_history_page_set_document(WbHistoryPage *self, WbDocument *document);
