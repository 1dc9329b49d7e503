#pragma once

#include <glib.h>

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
