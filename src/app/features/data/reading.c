#include "app/features/data/reading.h"

#include "base/i18n.h"
#include "base/progress.h"
#include "data/fit-report.h"

void wb_data_news_free(gpointer news)
{
    g_free(((WbDataNews *)news)->text);
    g_free(news);
}

static void tell(const char *text, double fraction, gpointer queue)
{
    WbDataNews news = {g_strdup(text), fraction};
    g_async_queue_push(queue, g_memdup2(&news, sizeof news));
}

WbDataReading *wb_data_reading_new(GpssDataUse *use)
{
    WbDataReading *self = g_new(WbDataReading, 1);
    *self =
        (WbDataReading){.news = g_async_queue_new_full(wb_data_news_free), .use = use, .index = -1};
    return self;
}

WbDataReading *wb_data_reading_new_beside(const WbDataReading *other, GpssDataUse *use)
{
    WbDataReading *self = wb_data_reading_new(use);
    self->file = other->file ? gpss_data_file_ref(other->file) : NULL;
    self->path = g_strdup(other->path);
    self->stamp = other->stamp;
    self->keeps_values = other->keeps_values;
    return self;
}

void wb_data_reading_free(WbDataReading *self)
{
    g_clear_pointer(&self->file, gpss_data_file_unref);
    g_clear_pointer(&self->news, g_async_queue_unref);
    g_free(self->text);
    g_free(self->path);
    g_clear_pointer(&self->use, gpss_data_use_free);
    g_clear_pointer(&self->column, gpss_data_column_free);
    g_clear_pointer(&self->fits, gpss_fits_unref);
    g_clear_pointer(&self->arrivals, gpss_arrivals_free);
    g_clear_error(&self->error);
    g_free(self);
}

guint wb_data_stamp_file(const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInfo) info = g_file_query_info(file, G_FILE_ATTRIBUTE_ETAG_VALUE, 0, NULL, NULL);
    return info && g_file_info_get_etag(info) ? g_str_hash(g_file_info_get_etag(info)) : 0;
}

/* The first that is neither a time of day nor the number of the row. */
static int guess_column(const GpssDataFile *file)
{
    for (guint i = 0; i < file->columns->len; i++) {
        const GpssDataHeading *heading = gpss_data_file_get_heading(file, (int)i);
        if (heading->kind != GPSS_DATA_TIMESTAMPS &&
            !g_regex_match_simple("^(№.*|#|id|no\\.?|number|номер)$", heading->title,
                                  G_REGEX_CASELESS, 0))
            return (int)i;
    }
    return 0;
}

/* 3:25 is taken for a time of day, and the reader's remedy does not know of the panel's list. */
static void suggest_durations(WbDataReading *self)
{
    if (!self->error || self->use->times || self->error->domain == GPSS_DATA_DOUBT ||
        gpss_data_file_get_heading(self->file, self->index)->kind != GPSS_DATA_TIMESTAMPS)
        return;
    g_autofree char *cause = self->error->message;
    self->error->message =
        g_strconcat(cause, " ", _("If these are durations, say so in the list above."), NULL);
}

static GpssDataColumn *read_column(WbDataReading *self, GCancellable *cancellable)
{
    GpssDataUse *use = self->use;
    if (!self->file && !self->text && !self->path)
        return gpss_data_use_read(use, NULL, cancellable, &self->error);
    if (!self->file && self->path)
        self->stamp = wb_data_stamp_file(self->path);
    if (!self->file)
        self->file = self->text ? gpss_data_file_parse(self->text, use->file, &self->error)
                                : gpss_data_file_load(self->path, NULL, cancellable, &self->error);
    g_clear_pointer(&self->text, g_free);
    if (!self->file)
        return NULL;
    self->index = use->column
                      ? gpss_data_file_find(self->file, use->sheet, use->column, &self->error)
                      : guess_column(self->file);
    if (self->index < 0)
        return NULL;
    gpss_data_use_point_at(use, self->file, self->index);
    GpssDataColumn *column = gpss_data_use_read_from(use, self->file, self->index, &self->error);
    suggest_durations(self);
    use->is_timestamps = column && column->kind == GPSS_DATA_TIMESTAMPS;
    g_free(use->values);
    use->values = column && self->keeps_values ? gpss_data_column_to_kept_text(column) : NULL;
    return column;
}

gpointer wb_data_reading_work(gpointer job, GCancellable *cancellable, GError **error)
{
    WbDataReading *self = g_memdup2(job, sizeof *self);
    *(WbDataReading *)job = (WbDataReading){0};
    g_auto(GpssProgress) progress = {cancellable, .tell = tell, .data = self->news};
    gpss_progress_begin(&progress);
    self->column = read_column(self, cancellable);
    if (self->column)
        tell(_("Fitting the values"), 1, self->news);
    if (self->column && self->use->is_timestamps)
        self->arrivals = gpss_arrivals_new(self->column, &self->error);
    else if (self->column && !g_cancellable_is_cancelled(cancellable))
        self->fits = gpss_fits_new_for_column(self->column, &self->error);
    return self;
}
