/* Lets the window link until the translator is there; the real definitions take precedence. */
#include "project/stand-in.h"
#include "lang/model.h"

#define WEAK __attribute__((weak))

WEAK GpssSettings gpss_settings_default(void)
{
    return (GpssSettings){.integration_tolerance = 1e-6};
}
WEAK bool gpss_settings_set(GpssSettings *settings, const char *name, const char *value,
                            GError **error)
{
    return true;
}
WEAK const char *const *gpss_settings_names(void)
{
    static const char *const none[] = {NULL};
    return none;
}
WEAK char *gpss_settings_get(const GpssSettings *settings, const char *name)
{
    return NULL;
}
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
