/* Precompiled for the sanitized builds. */
#include <gio/gio.h>
