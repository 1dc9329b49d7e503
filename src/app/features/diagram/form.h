/* What the dialogs of the diagram share: rows of fields, and a verdict that follows the typing. */
#pragma once

#include "app/document/document.h"
#include "lang/building/rewrite.h"

typedef struct WbForm WbForm;

typedef struct {
    /* Makes the gesture that the fields now ask for. */
    void (*make)(WbForm *form, GpssRewrite *rewrite);
    /* Called after each change, with the finished gesture or NULL. May be NULL. */
    void (*show)(WbForm *form, const GpssRewrite *rewrite);
    void (*clear)(WbForm *form);
} WbFormClass;

/* Begins the structure of each dialog. */
struct WbForm {
    const WbFormClass *class;
    WbDocument *document;
    GpssModel *model; /* that the fields were filled from */
    GtkWidget *dialog;
    GtkGrid *grid;
    GtkLabel *problem;
    bool is_checking;
};

gpointer wb_form_new(const WbFormClass *class, gsize size, WbDocument *document, GpssModel *model);
/* `title` may be NULL. */
void wb_form_add_row(WbForm *form, const char *title, GtkWidget *field);
void wb_form_show_row(GtkWidget *field, bool visible);
/* These call wb_form_check() on each change. */
GtkWidget *wb_form_new_entry(WbForm *form, const char *name, const char *text, const char *example,
                             int chars);
/* The same in a row of its own. */
GtkWidget *wb_form_add_entry(WbForm *form, const char *name, const char *text, const char *example,
                             int chars);
GtkDropDown *wb_form_new_choice(WbForm *form, const char *name, const char *const *choices,
                                guint chosen);
void wb_form_check(WbForm *form);
/* The dialog then owns the form. `focus` may be NULL. */
void wb_form_present(WbForm *form, GtkWidget *parent, const char *heading, const char *action,
                     GtkWidget *focus);

/* Puts a gesture into the document as one step to undo, and selects what it wrote. If it is
 * refused, says why and goes to the cause. */
void wb_carry_out(GtkWidget *parent, WbDocument *document, GpssRewrite *rewrite);
