/* Reading and changing the XML of office documents.
 *
 * A name is written with its customary prefix, as in "w:p", and matches whatever prefix the file
 * gives that namespace. `names` is a list of them with blanks between. */
#pragma once

#include <glib.h>
#include <libxml/tree.h>
#include <stdbool.h>

/* NULL if it is not well formed, or has a DOCTYPE: so no entity is ever defined or fetched. */
xmlDoc *gpss_xml_parse(GBytes *bytes);
GBytes *gpss_xml_write(xmlDoc *doc);

/* The node may be NULL, in all that only reads. */
bool gpss_xml_is(const xmlNode *node, const char *names);
/* The node after it in the file's order, or NULL at the end of `root`. */
xmlNode *gpss_xml_next(const xmlNode *node, const xmlNode *root);
/* The same, but past its descendants. */
xmlNode *gpss_xml_skip(const xmlNode *node, const xmlNode *root);
#define GPSS_XML_FOR_EACH(node, root)                                                              \
    for (xmlNode *node = (root); node; node = gpss_xml_next(node, (root)))

xmlNode *gpss_xml_find(xmlNode *root, const char *names);
xmlNode *gpss_xml_find_child(const xmlNode *parent, const char *names);
xmlNode *gpss_xml_find_ancestor(const xmlNode *node, const char *names);
/* The first such descendant whose attribute has that value. */
xmlNode *gpss_xml_find_by(xmlNode *root, const char *names, const char *attribute,
                          const char *value);
/* All of them, save those that are inside another. */
GPtrArray *gpss_xml_list(xmlNode *root, const char *names);

/* NULL if it has no such attribute. */
const char *gpss_xml_get(const xmlNode *node, const char *attribute);
/* 0 if it has none. */
double gpss_xml_get_number(const xmlNode *node, const char *attribute);
/* Of an element that holds only text. Never NULL. */
const char *gpss_xml_get_text(const xmlNode *node);

/* These do nothing to a NULL node. A NULL value removes the attribute. */
void gpss_xml_set(xmlNode *node, const char *attribute, const char *value);
void gpss_xml_set_whole(xmlNode *node, const char *attribute, double value);
void gpss_xml_set_text(xmlNode *node, const char *text);

/* Each puts a node in `parent`: before its child `before`, or last if that is NULL. Unlike
 * libxml2's own, none joins neighbouring texts, which would free a node that is still in use. */
void gpss_xml_move(xmlNode *node, xmlNode *parent, xmlNode *before);
xmlNode *gpss_xml_add(const char *name, xmlNode *parent, xmlNode *before);
void gpss_xml_add_text(const char *text, gsize length, xmlNode *parent, xmlNode *before);
/* From any document. The descendants that `omitted` names are left out. */
xmlNode *gpss_xml_copy(const xmlNode *node, const char *omitted, xmlNode *parent, xmlNode *before);

/* Takes it out of the document. Pointers to it stay good until gpss_xml_free(). */
void gpss_xml_remove(xmlNode *node);
/* An element that holds all that has been removed; or NULL. */
xmlNode *gpss_xml_get_removed(const xmlDoc *doc);
void gpss_xml_free(xmlDoc *doc);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, gpss_xml_free)
