#include "app/support/platform.h"

#include <string.h>

void wb_platform_start(void)
{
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
