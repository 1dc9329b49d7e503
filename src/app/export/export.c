#include "app/export/export.h"

void wb_export_attach(WbWindow *window)
{
}
