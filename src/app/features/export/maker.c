#include "app/features/export/maker.h"

#include "app/document/run.h"
#include "app/document/studies.h"
#include "base/i18n.h"

#include <math.h>

enum {
    MILLISECONDS_BETWEEN_NEWS = 150
};

struct WbMaker {
    GpssCatalogue *catalogue;
    GCancellable *cancellable;
    GMutex in_use;

    GMutex news_lock;
    char *news;
    double fraction;
};

/* The model and its files as they are now. If the run on show is a whole run of the present text,
 * its options and whatever was typed into it carry over. */
static GpssRecipe *dup_recipe(WbDocument *document)
{
    WbRun *run = wb_document_get_run(document);
    GpssModel *model = wb_document_translate(document);
    g_autoptr(GpssFiles) files = wb_document_new_files(document);
    bool is_whole = wb_run_get_state(run) == WB_RUN_FINISHED && !wb_run_is_stale(run);
    const GpssRecipe *shown = is_whole ? wb_run_get_recipe(run) : NULL;
    GpssRecipe *recipe = gpss_recipe_new(model, shown ? shown->options : NULL, files);
    if (!shown)
        recipe->options->start_count = wb_run_get_start_count(run);
    for (guint i = 0; shown && i < shown->sent->len; i++) {
        const GpssSent *sent = &g_array_index(shown->sent, GpssSent, i);
        gpss_recipe_add_sent(recipe, sent->position, sent->at_rest, sent->text);
    }
    return recipe;
}

static void take_news(const char *text, double fraction, gpointer data)
{
    WbMaker *self = data;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->news_lock);
    g_free(self->news);
    self->news = g_strdup(text);
    self->fraction = fraction;
}

WbMaker *wb_maker_new(WbDocument *document)
{
    WbMaker *self = g_atomic_rc_box_new0(WbMaker);
    g_mutex_init(&self->in_use);
    g_mutex_init(&self->news_lock);
    self->fraction = NAN;
    self->cancellable = g_cancellable_new();
    g_signal_connect_object(document, "closed", G_CALLBACK(g_cancellable_cancel), self->cancellable,
                            G_CONNECT_SWAPPED);
    g_autoptr(GpssRecipe) recipe = dup_recipe(document);
    g_autoptr(GPtrArray) studies = wb_studies_list_results(wb_document_get_studies(document));
    g_autoptr(GPtrArray) runners = wb_studies_list_runners(wb_document_get_studies(document));
    GFile *file = wb_document_get_file(document);
    GpssCatalogueInputs inputs = {recipe,
                                  wb_document_get_project(document),
                                  studies,
                                  .spares_studies = true,
                                  .progress = take_news,
                                  .data = self,
                                  .model_path = file ? g_file_peek_path(file) : NULL,
                                  .runners = runners};
    self->catalogue = gpss_catalogue_new(&inputs, self->cancellable);
    return self;
}

WbMaker *wb_maker_ref(WbMaker *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void clear(gpointer data)
{
    WbMaker *self = data;
    gpss_catalogue_free(self->catalogue);
    g_object_unref(self->cancellable);
    g_mutex_clear(&self->in_use);
    g_mutex_clear(&self->news_lock);
    g_free(self->news);
}

void wb_maker_unref(WbMaker *self)
{
    g_atomic_rc_box_release_full(self, clear);
}

GCancellable *wb_maker_get_cancellable(WbMaker *self)
{
    return self->cancellable;
}

GpssCatalogue *wb_maker_lock(WbMaker *self)
{
    g_mutex_lock(&self->in_use);
    return self->catalogue;
}

void wb_maker_unlock(WbMaker *self)
{
    take_news(NULL, NAN, self);
    g_mutex_unlock(&self->in_use);
}

static gboolean update_bar(GtkWidget *widget, GdkFrameClock *clock, gpointer last_time)
{
    gint64 *last = last_time, now = gdk_frame_clock_get_frame_time(clock);
    if (now - *last < MILLISECONDS_BETWEEN_NEWS * G_TIME_SPAN_MILLISECOND)
        return G_SOURCE_CONTINUE;
    *last = now;
    WbMaker *self = g_object_get_data(G_OBJECT(widget), "maker");
    GtkProgressBar *bar = GTK_PROGRESS_BAR(widget);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->news_lock);
    gtk_progress_bar_set_text(bar, self->news ? self->news : _("Laying out the pages"));
    if (isnan(self->fraction))
        gtk_progress_bar_pulse(bar);
    else
        gtk_progress_bar_set_fraction(bar, self->fraction);
    return G_SOURCE_CONTINUE;
}

static void follow(GtkWidget *bar)
{
    guint id = gtk_widget_add_tick_callback(bar, update_bar, g_new0(gint64, 1), g_free);
    g_object_set_data(G_OBJECT(bar), "tick", GUINT_TO_POINTER(id));
}

static void stop_following(GtkWidget *bar)
{
    gtk_widget_remove_tick_callback(bar,
                                    GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(bar), "tick")));
}

void wb_maker_show_progress(WbMaker *self, GtkProgressBar *bar)
{
    if (!g_object_get_data(G_OBJECT(bar), "maker")) {
        g_object_set(bar, "show-text", TRUE, "ellipsize", PANGO_ELLIPSIZE_END, "text", "", NULL);
        g_signal_connect(bar, "map", G_CALLBACK(follow), NULL);
        g_signal_connect(bar, "unmap", G_CALLBACK(stop_following), NULL);
    }
    g_object_set_data_full(G_OBJECT(bar), "maker", wb_maker_ref(self),
                           (GDestroyNotify)wb_maker_unref);
}
