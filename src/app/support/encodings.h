/* The encodings that the window offers. */
#pragma once

#include <gtk/gtk.h>

/* The code pages come first in the list, and the forms of Unicode after them. */
enum {
    WB_N_CODE_PAGES = 5,
    WB_N_ENCODINGS = 8
};

/* As g_convert() spells it. */
const char *wb_encoding_get_name(guint position);
const char *wb_encoding_get_label(guint position);
/* 0 for a name that is not listed. */
guint wb_encoding_find(const char *name);

/* The labels of the first `count`, for a drop-down list. */
GListModel *wb_encoding_labels_new(guint count);
