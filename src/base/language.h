/* The language of the interface, and the places of our data files. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Sets the locale up for "uk" or "en", or for the environment's language if NULL. Call it first
 * in main(), and never once a thread exists. Afterwards printf() and strtod() use a decimal point.
 */
void gpss_language_init(const char *language);
/* Call it before that, if that may be called a second time with another language. */
void gpss_language_allow_change(void);

bool gpss_language_is_ukrainian(void);

/* Spreadsheets follow the system's regional format, whatever the language of our interface. The
 * language decides only where the system has no such format. */
bool gpss_spreadsheets_use_decimal_comma(void);

/* "uk" or "en". */
const char *gpss_language_get_code(void);

/* The path of an installed data file or folder, such as "examples", or of its twin in the build
 * tree when the program runs from there. */
char *gpss_data_path(const char *name);
