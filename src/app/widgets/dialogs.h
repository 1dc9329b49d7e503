/* Messages, questions and file choosers. `parent` is any widget in a window. All text is plain,
 * never markup. A callback runs only if the user agrees, and `owner`, which it is given, is still
 * alive; `owner` is any GObject. */
#pragma once

#include <adwaita.h>
#include <stdbool.h>

void wb_toast(GtkWidget *parent, const char *text);
/* With a button for an action such as "win.show-panel::problems". */
void wb_toast_with_action(GtkWidget *parent, const char *text, const char *button,
                          const char *detailed_action);

void wb_show_message(GtkWidget *parent, const char *heading, const char *body);
/* `extra` is a widget to show under the body. */
void wb_show_message_with(GtkWidget *parent, const char *heading, const char *body,
                          GtkWidget *extra);

/* A modal window with a header bar over `page`. Escape closes it. */
GtkWindow *wb_dialog_window_new(GtkWindow *parent, const char *title, GtkWidget *page, int width);
/* Shows a window that closing only hides, for the next call. libadwaita 1.2 never frees the rows of
 * an AdwPreferencesWindow, so each is made once. */
void wb_show_lasting_window(GtkWindow *window, GtkWindow *parent);

typedef struct {
    const char *id;
    const char *label; /* translated, with a mnemonic */
    AdwResponseAppearance appearance;
} WbAnswer;

/* `extra` is the widget given to wb_ask(). */
typedef void (*WbAnswerFunc)(gpointer owner, const char *id, GtkWidget *extra);

/* Cancel comes first, by itself; `answers` end with an empty one. Enter gives the suggested
 * answer. `extra` is a widget to show under the body, or NULL. Returns the dialog. */
GtkWidget *wb_ask(GtkWidget *parent, const char *heading, const char *body, GtkWidget *extra,
                  const WbAnswer *answers, WbAnswerFunc callback, gpointer owner);
/* The same with one answer, which is suggested and has the id "accept". */
GtkWidget *wb_ask_for(GtkWidget *parent, const char *heading, const char *body, gpointer extra,
                      const char *answer, WbAnswerFunc callback, gpointer owner);
/* Enables or disables "accept". */
void wb_enable_answer(GtkWidget *dialog, bool enabled);

typedef struct {
    const char *name;     /* translated, such as "SVG image" */
    const char *suffixes; /* such as "svg" or "gps gpss txt"; NULL for all files */
} WbFileType;

/* `path` is local. */
typedef void (*WbFileFunc)(gpointer owner, const char *path);

/* Where the choosers of a main window start; NULL leaves that to the system. */
void wb_set_chooser_folder(GtkWindow *window, GFile *folder);

/* `types` end with an empty one. With `several`, the callback runs for each file. */
void wb_choose_open(GtkWidget *parent, const char *title, const WbFileType *types, bool several,
                    WbFileFunc callback, gpointer owner);
/* Choosing a type changes the name's suffix, and a name
 * with none gets that of the chosen type, so the callback can go by the suffix. */
void wb_choose_save(GtkWidget *parent, const char *title, const char *suggested_name,
                    const WbFileType *types, WbFileFunc callback, gpointer owner);
void wb_choose_folder(GtkWidget *parent, const char *title, WbFileFunc callback, gpointer owner);

/* Tells how saving a file went: a toast, or the message of `error` if that is not NULL. */
void wb_report_saved(GtkWidget *parent, const char *path, const GError *error);

/* The colour of the widget's text, for drawing. */
GdkRGBA wb_widget_get_color(GtkWidget *widget);
