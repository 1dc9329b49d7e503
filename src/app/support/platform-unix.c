#include "app/support/platform.h"

#include <string.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

void wb_platform_start(void)
{
#ifdef __GLIBC__
    /* Otherwise the blocks of tables that were freed gradually are all merged in one later call. */
    mallopt(M_MXFAST, 0);
#endif
}

bool wb_platform_prefers_dark(void)
{
    return false;
}

GdkContentProvider *wb_platform_new_html_content(const char *html)
{
    g_autoptr(GBytes) bytes = g_bytes_new(html, strlen(html));
    return gdk_content_provider_new_for_bytes("text/html", bytes);
}
