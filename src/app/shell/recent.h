/* The files opened lately, newest first. */
#pragma once

#include <gio/gio.h>

void wb_recent_add(const char *path);
void wb_recent_remove(const char *path);

/* Always up to date. Its items are as wb_menu_append_file() makes them. */
GMenuModel *wb_recent_get_menu(void);

/* Besides a label, the item has the attributes "title" and "detail", free of mnemonics. */
void wb_menu_append_file(GMenu *menu, const char *title, const char *detail, const char *action,
                         const char *target);

/* The folder of a file, as users know it. */
char *wb_dup_folder_label(const char *path);
