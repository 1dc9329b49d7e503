/* The findings, the measures and every section of the report, over a line that explains the
 * selected cell. */
#pragma once

#include "app/document/document.h"

#define WB_TYPE_TABLES_PAGE (wb_tables_page_get_type())
G_DECLARE_FINAL_TYPE(WbTablesPage, wb_tables_page, WB, TABLES_PAGE, GtkBox)

/* Shows the document's results as they are now; NULL shows none. */
void wb_tables_page_show(WbTablesPage *self, WbDocument *document);
/* Selects the rows that are about the document's selected line. */
void wb_tables_page_follow_line(WbTablesPage *self);
