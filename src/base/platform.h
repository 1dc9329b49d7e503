/* What differs between systems, in platform-unix.c and platform-windows.c. The part that needs GTK
 * is app/support/platform.h. No other file asks which system it is on. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Makes the console show UTF-8. Gives the arguments, in the encoding of GLib's file names and with
 * wildcards expanded. Call it first in a command's main(). */
GStrv gpss_platform_start_command(char **argv);

/* Ends the program as an unhandled Ctrl+C does, so that a shell's loop ends too. */
void gpss_platform_end_as_interrupted(void);

/* Has the main loop call `save` when the system ends the program, as at log-off. */
void gpss_platform_call_at_termination(void (*save)(void));

/* Sets the C locale and the libraries' environment for the user's language. `own_locales` is the
 * folder that build-aux/make-message-locale fills. */
void gpss_platform_set_locale(const char *own_locales);

/* Asks for large pages under a block of some megabytes, where the system gives them on request.
 * They spare the faults of its first use, and the misses of looking its addresses up. */
void gpss_platform_prefer_large_pages(void *memory, gsize size);

/* As g_convert() spells it. */
const char *gpss_platform_get_mac_cyrillic_name(void);

/* That of the running program; NULL if it is unknown. */
char *gpss_platform_dup_program_path(void);

/* Where a folder that was named at build time is now. */
char *gpss_platform_relocate(const char *installed_path);

/* A folder as the system's users are used to reading it. */
char *gpss_platform_dup_folder_label(const char *folder);

/* False for a path that Windows takes for a device, such as NUL, or that has a sign that it
 * forbids. */
bool gpss_platform_can_name_file(const char *path);

/* The computer that a path such as \\server\share names, in one case; NULL for a local path. */
char *gpss_platform_dup_server(const char *path);

/* gpss_real_path() for an absolute path. */
char *gpss_platform_resolve_path(const char *path, bool any_case);

/* Whether another program keeps the file from being written, as Word does. */
bool gpss_platform_is_file_in_use(const char *path);

/* Opens a file in the program that the user has for its type. */
bool gpss_platform_open_uri(const char *uri, GError **error);
