/* The lines of an outline, with the commands that arrange them.
 *
 * Signals:
 *   "changed": the user has changed the outline
 *   "line-selected" (guint line) */
#pragma once

#include "project/outline.h"

#include <adwaita.h>

#define WB_TYPE_OUTLINE_LIST (wb_outline_list_get_type())
G_DECLARE_FINAL_TYPE(WbOutlineList, wb_outline_list, WB, OUTLINE_LIST, AdwBin)

/* Copies the outline, which must be filled. `offers` are the GpssEntry that it has or can be given,
 * each with its full title; it takes a reference. */
void wb_outline_list_set(WbOutlineList *self, const GpssOutline *outline, GPtrArray *offers);
/* NULL until one is set. */
const GpssOutline *wb_outline_list_get(WbOutlineList *self);
/* A guint for each line: its page, or 0 if it prints nothing. */
void wb_outline_list_show_pages(WbOutlineList *self, const GArray *pages);
/* -1 if none is. */
int wb_outline_list_get_selected(WbOutlineList *self);
