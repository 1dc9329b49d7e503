#pragma once

#include <glib.h>
#include <stdbool.h>

#define GPSS_ERROR (gpss_error_quark())

/* Each message gives the place, the cause and the remedy, in the user's language. */
typedef enum {
    GPSS_ERROR_USAGE,       /* a wrong option, setting or argument */
    GPSS_ERROR_FILE,        /* a file cannot be read or written, or is not what it should be */
    GPSS_ERROR_TRANSLATION, /* the model, statement or expression has errors */
    GPSS_ERROR_STOP,        /* an error stop */
    GPSS_ERROR_LIMIT,       /* a limit of blocks or time was reached */
} GpssError;

GQuark gpss_error_quark(void);

/* Set GPSS_ERROR_USAGE and GPSS_ERROR_FILE. They give NULL, for the caller to return as its pointer
 * or its bool. */
G_GNUC_PRINTF(2, 3) void *gpss_refuse(GError **error, const char *format, ...);
G_GNUC_PRINTF(2, 3) void *gpss_refuse_file(GError **error, const char *format, ...);
