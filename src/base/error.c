#include "base/error.h"

G_DEFINE_QUARK(gpss_error, gpss_error)

void *gpss_refuse(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(GPSS_ERROR, GPSS_ERROR_USAGE, format, arguments));
    va_end(arguments);
    return NULL;
}

void *gpss_refuse_file(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(GPSS_ERROR, GPSS_ERROR_FILE, format, arguments));
    va_end(arguments);
    return NULL;
}
