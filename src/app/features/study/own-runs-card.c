/* Offers to make a study of a model that repeats its run itself. */
#include "app/features/study/cards.h"
#include "base/i18n.h"
#include "study/replications.h"

static void update(WbCard *card)
{
    const GpssModel *model = wb_document_get_model(wb_studies_get_document(card->studies));
    gtk_widget_set_visible(GTK_WIDGET(card),
                           !card->study->commands && gpss_model_has_replications(model));
}

WbCard *wb_own_runs_card_new(WbStudies *studies)
{
    WbCard *card = wb_card_new(studies, _("The Model Makes Several Runs"));
    gtk_box_append(card->heading, g_object_new(GTK_TYPE_BUTTON, "label", _("Make Them a Study"),
                                               "action-name", "win.study-from-model", NULL));
    wb_card_add_hint(card,
                     _("This study would make them all each time, and measure only the last."));
    card->update = update;
    return card;
}
