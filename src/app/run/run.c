#include "app/run/run.h"

struct _WbRun {
    GObject parent;
};

G_DEFINE_FINAL_TYPE(WbRun, wb_run, G_TYPE_OBJECT)

static void wb_run_class_init(WbRunClass *class)
{
}

static void wb_run_init(WbRun *self)
{
}

WbRun *wb_run_new(WbDocument *document)
{
    return g_object_new(WB_TYPE_RUN, NULL);
}
