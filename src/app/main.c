#include "app/application.h"
#include "app/support/preferences.h"
#include "base/language.h"

int main(int argc, char **argv)
{
    gpss_language_init(wb_get_preferred_language());
    g_autoptr(WbApplication) application = wb_application_new();
    return g_application_run(G_APPLICATION(application), argc, argv);
}
