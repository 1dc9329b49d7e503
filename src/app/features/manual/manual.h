/* The user's manual, which build-aux/manual converts from docs/ and builds into the program.
 *
 * It is a JSON array of pages. A page has a "name", a "title", a "chapter" and "blocks". A block
 * has its plain "text", a "marker" if it is in a list, and by its "kind":
 *
 *   heading    "markup", "level", "anchor"
 *   paragraph  "markup"
 *   code       "gpss", true if it is a model's text
 *   table      "rows", each an array of markup; the first holds the headings
 *   picture    "path", for WB_RESOURCE()
 *
 * Markup is GtkLabel's, and its links are "NAME#ANCHOR". */
#pragma once

#include <glib.h>
#include <jansson.h>

typedef struct {
    guint page, block;
} WbManualPlace;

typedef struct {
    WbManualPlace place; /* of the first block that holds a word */
    const char *heading; /* of its section; it belongs to the manual */
    int rank;
} WbManualMatch;

/* In the language of the interface. */
json_t *wb_manual_load(void);

json_t *wb_manual_get_blocks(const json_t *manual, guint page);

/* An unknown anchor gives the top of its page, and an unknown page the first. */
WbManualPlace wb_manual_follow(const json_t *manual, const char *link);
/* A WbManualMatch for each section that has every word; the more in its heading, the earlier. */
GArray *wb_manual_search(const json_t *manual, const char *query);
