#include "app/features/diagram/picture.h"

#include "lang/editing/fragments.h"

#define MOST_UNFOLDED_BLOCKS 60

gpointer wb_picture_lay_out(gpointer picture, GCancellable *cancellable, GError **error)
{
    WbPicture *self = picture;
    if (self->kind == GPSS_DIAGRAM_SCHEME) {
        self->scheme = gpss_scheme_new(self->model, self->edits);
        self->drawing =
            self->room.x > 0
                ? gpss_layout_scheme_within(self->scheme, self->options, self->room, &(double){0})
                : gpss_layout_scheme(self->scheme, self->options, self->scheme_width);
    } else {
        if (self->folds && self->model->n_blocks > MOST_UNFOLDED_BLOCKS)
            self->sections = gpss_fragments_new(self->model);
        if (self->sections && self->sections->len < 2)
            g_clear_pointer(&self->sections, g_array_unref);
        self->drawing = gpss_layout_block_view(self->model, self->options, self->sections,
                                               self->open_block, self->room);
    }
    if (self->drawing->nodes->len == 0)
        g_clear_pointer(&self->drawing, gpss_drawing_unref);
    return NULL;
}

void wb_picture_free(gpointer picture)
{
    WbPicture *self = picture;
    g_clear_pointer(&self->drawing, gpss_drawing_unref);
    g_clear_pointer(&self->scheme, gpss_scheme_free);
    g_clear_pointer(&self->sections, g_array_unref);
    g_clear_pointer(&self->edits, gpss_scheme_edits_free);
    gpss_model_unref(self->model);
    g_free(self);
}
