/* Precompiled for the sanitized builds. */
#include <adwaita.h>
#include <gtksourceview/gtksource.h>
