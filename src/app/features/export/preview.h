/* A paper's pages, one under another. Put it in a scrolled window. */
#pragma once

#include <gtk/gtk.h>

#define WB_TYPE_PREVIEW (wb_preview_get_type())
G_DECLARE_FINAL_TYPE(WbPreview, wb_preview, WB, PREVIEW, GtkWidget)

/* Takes a reference to those of gpss_paper_paginate(); NULL shows none. */
void wb_preview_set_pages(WbPreview *self, GPtrArray *pictures);
/* Pages count from 1. */
void wb_preview_scroll_to(WbPreview *self, guint page);
