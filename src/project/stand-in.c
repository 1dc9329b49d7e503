/* Lets the window link until the translator is there; the real definitions take precedence. */
#include "lang/model.h"

#define WEAK __attribute__((weak))

WEAK GpssModel *gpss_model_new(const char *text, const char *name, const GpssSettings *settings,
                               GpssFiles *files)
{
    static const GpssModelFile file = {"", ""};
    static GpssModel model = {.n_files = 1, .files = &file};
    return &model;
}
WEAK GpssModel *gpss_model_ref(GpssModel *model)
{
    return model;
}
WEAK void gpss_model_unref(GpssModel *model)
{
}
