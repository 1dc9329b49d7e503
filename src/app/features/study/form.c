#include "app/features/study/form.h"

#include "app/features/study/cards.h"
#include "app/widgets/discard.h"

static WbCard *(*const card_makers[])(WbStudies *studies) = {
    wb_own_runs_card_new, wb_inputs_card_new, wb_measures_card_new,
    wb_goal_card_new,     wb_runs_card_new,   wb_theory_card_new,
};

struct _WbStudyForm {
    AdwBin parent;
    GtkBox *page;
    WbCard *cards[G_N_ELEMENTS(card_makers)];
};

G_DEFINE_FINAL_TYPE(WbStudyForm, wb_study_form, ADW_TYPE_BIN)

void wb_study_form_fill(WbStudyForm *self, WbStudies *studies)
{
    /* Left to itself, GTK would pass the focus on to the first field and scroll to it. */
    if (gtk_widget_get_focus_child(GTK_WIDGET(self->page)))
        gtk_root_set_focus(gtk_widget_get_root(GTK_WIDGET(self)), NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(self->cards); i++) {
        if (self->cards[i] && wb_card_refill(self->cards[i], studies))
            continue;
        if (self->cards[i]) {
            wb_widget_discard(g_object_ref(GTK_WIDGET(self->cards[i])));
            gtk_box_remove(self->page, GTK_WIDGET(self->cards[i]));
        }
        self->cards[i] = studies ? card_makers[i](studies) : NULL;
        if (self->cards[i])
            gtk_box_insert_child_after(self->page, GTK_WIDGET(self->cards[i]),
                                       i > 0 ? GTK_WIDGET(self->cards[i - 1]) : NULL);
    }
    wb_study_form_update(self);
}

void wb_study_form_update(WbStudyForm *self)
{
    for (gsize i = 0; i < G_N_ELEMENTS(self->cards) && self->cards[i]; i++)
        wb_card_update(self->cards[i]);
}

/* The viewport follows the focus only to a field that has been laid out. */
static gboolean reveal(GtkWidget *field, GdkFrameClock *clock, gpointer page)
{
    graphene_rect_t box;
    if (gtk_widget_get_width(field) == 0 || !gtk_widget_compute_bounds(field, page, &box))
        return gtk_widget_get_mapped(field);
    gtk_adjustment_clamp_page(
        gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(gtk_widget_get_parent(page))), box.origin.y,
        box.origin.y + 2 * box.size.height);
    return G_SOURCE_REMOVE;
}

void wb_study_form_focus(WbStudyForm *self, gconstpointer member)
{
    for (gsize i = 0; i < G_N_ELEMENTS(self->cards) && self->cards[i]; i++) {
        GtkWidget *field;
        while (!(field = wb_card_find_field(self->cards[i], member)) && self->cards[i]->lacks_rows)
            wb_card_grow(self->cards[i]);
        if (field) {
            gtk_widget_grab_focus(field);
            gtk_widget_add_tick_callback(field, reveal, self->page, NULL);
            return;
        }
    }
}

static void wb_study_form_class_init(WbStudyFormClass *class)
{
}

static void wb_study_form_init(WbStudyForm *self)
{
    self->page = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 9));
    gtk_widget_add_css_class(GTK_WIDGET(self->page), "study-form");
    GtkWidget *viewport =
        g_object_new(GTK_TYPE_VIEWPORT, "child", self->page, "scroll-to-focus", TRUE, NULL);
    adw_bin_set_child(ADW_BIN(self),
                      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", viewport, NULL));
}
