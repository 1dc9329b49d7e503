/* A sheet under a heading that folds it away, with buttons to copy and to save it.
 * Signal: "toggled", when it has been opened or folded. */
#pragma once

#include "app/widgets/sheet-view.h"

#define WB_TYPE_SECTION (wb_section_get_type())
G_DECLARE_FINAL_TYPE(WbSection, wb_section, WB, SECTION, GtkBox)

WbSection *wb_section_new(bool expanded);
bool wb_section_is_expanded(WbSection *self);
void wb_section_set_expanded(WbSection *self, bool expanded);
WbSheetView *wb_section_get_view(WbSection *self);
/* NULL hides the section. A folded one does no work until it is opened. */
void wb_section_set_sheet(WbSection *self, GpssSheet *sheet);
/* With `text` under the sheet. Either may be NULL; a NULL `title` hides the section. */
void wb_section_set_contents(WbSection *self, const char *title, GpssSheet *sheet,
                             const char *text);
/* Opens it, and scrolls the page to it. */
void wb_section_reveal(WbSection *self);
void wb_section_add_control(WbSection *self, GtkWidget *control);
