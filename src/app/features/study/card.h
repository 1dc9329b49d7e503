/* One titled part of the study's form: a grid of fields that write straight into the current study.
 * A card lasts until the study is "replaced", unless it can be refilled. */
#pragma once

#include "app/document/studies.h"
#include "app/widgets/controls.h"

enum {
    WB_CARD_LONGEST_MENU = 45 /* GTK takes time in the square of a menu's items */
};

#define WB_TYPE_CARD (wb_card_get_type())
G_DECLARE_FINAL_TYPE(WbCard, wb_card, WB, CARD, GtkBox)

struct _WbCard {
    GtkBox parent;
    WbStudies *studies;
    GpssStudy *study;
    GtkBox *heading;
    GtkGrid *grid;
    int n_rows;
    void (*update)(WbCard *card); /* if set, it brings the card in line with each edit */
    void (*refill)(WbCard *card); /* if set, it turns the rows that the card has to a new `study` */
    bool is_updating;
    bool may_grow;   /* whether `update` may add a few slow rows, as it may once in a frame */
    bool lacks_rows; /* set by `update`, to be called again with the next frame */
    guint growth;    /* the tick callback that does so, or 0 */
};

WbCard *wb_card_new(WbStudies *studies, const char *title);
void wb_card_update(WbCard *self);
/* Updates it, with a few more of the rows that it lacks. */
void wb_card_grow(WbCard *self);
/* Turns to the current one of these studies, which may be NULL. False if the card cannot, and must
 * be made anew. */
bool wb_card_refill(WbCard *self, WbStudies *studies);
/* A button in the heading. `fill` makes its menu each time that opens. */
void wb_card_add_menu(WbCard *self, const char *label, void (*fill)(WbCard *card, GMenu *menu));

/* Each of these adds a row. In the first, the cells end with NULL. */
G_GNUC_NULL_TERMINATED
void wb_card_add_row(WbCard *self, ...);
/* `after` is a unit or a hint, or NULL. Gives the row's number. */
int wb_card_add_labelled(WbCard *self, const char *label, gpointer control, const char *after);
void wb_card_add_hint(WbCard *self, const char *text);
void wb_card_cut_rows(WbCard *self, int count);
void wb_card_show_row(WbCard *self, int row, bool visible);

/* Puts trimmed text into `target`. Gives NULL, or else says what the field takes. */
typedef const char *(*WbFieldReader)(GpssStudy *study, const char *text, gpointer target);

/* The last three are as for wb_entry_new(). */
GtkWidget *wb_card_field_new(WbCard *self, WbFieldReader read, gpointer target, const char *name,
                             const char *text, const char *example, int chars);
GtkWidget *wb_card_text_field_new(WbCard *self, char **target, const char *name,
                                  const char *example, int chars);
/* Points a field or a button at another target. A field then shows `text`, which may be NULL. */
void wb_card_retarget(GtkWidget *control, gpointer target, const char *text);
/* The field that writes to `target`, or NULL. */
GtkWidget *wb_card_find_field(WbCard *self, gconstpointer target);
/* Shows a value that the study has been given otherwise, if its field has been made yet. `text` may
 * be NULL. */
void wb_card_set_field(WbCard *self, gconstpointer target, const char *text);

typedef void (*WbChoiceFunc)(WbCard *card, guint chosen, gpointer target);

/* `choose` changes the study, when the user chooses. */
GtkDropDown *wb_card_choice_new(WbCard *self, const char *name, const char *const *choices,
                                guint chosen, WbChoiceFunc choose, gpointer target);

/* `remove` takes `target` out of the study. */
GtkWidget *wb_card_remove_button_new(WbCard *self, const char *name,
                                     void (*remove)(GpssStudy *study, gpointer target),
                                     gpointer target);
