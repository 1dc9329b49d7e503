#include "base/error.h"

GQuark gpss_error_quark(void)
{
    return g_quark_from_static_string("gpss-error-quark");
}
