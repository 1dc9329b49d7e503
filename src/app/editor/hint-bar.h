/* Under the text: the cursor's line read back in words, or its problem with the fix; and the
 * operand under the cursor. */
#pragma once

#include "app/document/document.h"

#define WB_TYPE_HINT_BAR (wb_hint_bar_get_type())
G_DECLARE_FINAL_TYPE(WbHintBar, wb_hint_bar, WB, HINT_BAR, GtkBox)

/* Once. The document must outlive the bar. */
void wb_hint_bar_follow(WbHintBar *self, WbDocument *document, GtkAdjustment *scrolling);
