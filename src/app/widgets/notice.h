/* A strip above the editor with a sentence, perhaps a button, and a cross to dismiss it. */
#pragma once

#include <gtk/gtk.h>

#define WB_TYPE_NOTICE (wb_notice_get_type())
G_DECLARE_FINAL_TYPE(WbNotice, wb_notice, WB, NOTICE, GtkBox)

/* NULL `text` hides it. `button` and its `action` may be NULL. */
void wb_notice_show(WbNotice *self, const char *text, const char *button, const char *action);
