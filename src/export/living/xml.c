#include "export/living/xml.h"

#include "data/package.h"

#include <libxml/parser.h>
#include <libxml/xmlsave.h>
#include <math.h>

#define OOXML "http://schemas.openxmlformats.org/"
#define ODF(name) "urn:oasis:names:tc:opendocument:xmlns:" name ":1.0"

typedef struct {
    const char *prefix, *uri;
} Namespace;

static const Namespace namespaces[] = {
    {"w", OOXML "wordprocessingml/2006/main"},
    {"text", ODF("text")},
    {"table", ODF("table")},
    {"draw", ODF("drawing")},
    {"office", ODF("office")},
    {"style", ODF("style")},
    {"svg", ODF("svg-compatible")},
    {"fo", ODF("xsl-fo-compatible")},
    {"meta", ODF("meta")},
    {"manifest", ODF("manifest")},
    {"xlink", "http://www.w3.org/1999/xlink"},
    {"math", "http://www.w3.org/1998/Math/MathML"},
    {"loext", "urn:org:documentfoundation:names:experimental:office:xmlns:loext:1.0"},
    {"xml", "http://www.w3.org/XML/1998/namespace"},
    {"r", OOXML "officeDocument/2006/relationships"},
    {"m", OOXML "officeDocument/2006/math"},
    {"a", OOXML "drawingml/2006/main"},
    {"wp", OOXML "drawingml/2006/wordprocessingDrawing"},
    {"mc", OOXML "markup-compatibility/2006"},
    {"rel", OOXML "package/2006/relationships"},
    {"types", OOXML "package/2006/content-types"},
    {"custom", OOXML "officeDocument/2006/custom-properties"},
    {"w14", "http://schemas.microsoft.com/office/word/2010/wordml"},
};

static void refuse_doctype(void *parser, const xmlChar *name, const xmlChar *public_id,
                           const xmlChar *system_id)
{
    xmlStopParser(parser);
    ((xmlParserCtxt *)parser)->wellFormed = 0;
}

xmlDoc *gpss_xml_parse(GBytes *bytes)
{
    gpss_xml_prepare();
    xmlParserCtxt *parser = bytes ? xmlNewParserCtxt() : NULL;
    if (!parser)
        return NULL;
    parser->sax->internalSubset = refuse_doctype;
    xmlDoc *doc = xmlCtxtReadMemory(
        parser, g_bytes_get_data(bytes, NULL), (int)g_bytes_get_size(bytes), NULL, NULL,
        XML_PARSE_NONET | XML_PARSE_NOCDATA | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
    if (doc && (!parser->nsWellFormed || !xmlDocGetRootElement(doc)))
        g_clear_pointer(&doc, xmlFreeDoc);
    xmlFreeParserCtxt(parser);
    return doc;
}

GBytes *gpss_xml_write(xmlDoc *doc)
{
    xmlChar *text = NULL;
    int size = 0;
    xmlDocDumpMemoryEnc(doc, &text, &size, "UTF-8");
    if (!text)
        g_error("Out of memory");
    return g_bytes_new_with_free_func(text, (gsize)size, xmlFree, text);
}

/* Of the name that `name` begins with. */
static const Namespace *find_namespace(const char *name)
{
    gsize length = strcspn(name, ": ");
    for (gsize i = 0; name[length] == ':' && i < G_N_ELEMENTS(namespaces); i++)
        if (strncmp(namespaces[i].prefix, name, length) == 0 && !namespaces[i].prefix[length])
            return &namespaces[i];
    return NULL;
}

static const xmlChar *get_local_name(const char *name)
{
    const char *colon = strchr(name, ':');
    return BAD_CAST(colon ? colon + 1 : name);
}

static bool is_in_namespace(const xmlNs *ns, const char *name)
{
    const Namespace *wanted = find_namespace(name);
    return wanted ? ns && xmlStrEqual(ns->href, BAD_CAST wanted->uri) : !ns;
}

bool gpss_xml_is(const xmlNode *node, const char *names)
{
    if (!node || node->type != XML_ELEMENT_NODE)
        return false;
    const char *own = (const char *)node->name;
    for (const char *at = names; (at = strstr(at, own)); at++) {
        char after = at[strlen(own)];
        if (at == names || at[-1] != ':' || (after && after != ' '))
            continue;
        const char *name = at;
        while (name > names && name[-1] != ' ')
            name--;
        if (is_in_namespace(node->ns, name))
            return true;
    }
    return false;
}

xmlNode *gpss_xml_skip(const xmlNode *node, const xmlNode *root)
{
    while (node && node != root && !node->next)
        node = node->parent;
    return node && node != root ? node->next : NULL;
}

xmlNode *gpss_xml_next(const xmlNode *node, const xmlNode *root)
{
    return node->type == XML_ELEMENT_NODE && node->children ? node->children
                                                            : gpss_xml_skip(node, root);
}

xmlNode *gpss_xml_find(xmlNode *root, const char *names)
{
    return gpss_xml_find_by(root, names, NULL, NULL);
}

xmlNode *gpss_xml_find_by(xmlNode *root, const char *names, const char *attribute,
                          const char *value)
{
    GPSS_XML_FOR_EACH(node, root)
    {
        if (gpss_xml_is(node, names) &&
            (!attribute || (value && g_strcmp0(gpss_xml_get(node, attribute), value) == 0)))
            return node;
    }
    return NULL;
}

xmlNode *gpss_xml_find_child(const xmlNode *parent, const char *names)
{
    xmlNode *child = parent ? parent->children : NULL;
    while (child && !gpss_xml_is(child, names))
        child = child->next;
    return child;
}

xmlNode *gpss_xml_find_ancestor(const xmlNode *node, const char *names)
{
    xmlNode *ancestor = node ? node->parent : NULL;
    while (ancestor && !gpss_xml_is(ancestor, names))
        ancestor = ancestor->parent;
    return ancestor;
}

GPtrArray *gpss_xml_list(xmlNode *root, const char *names)
{
    GPtrArray *found = g_ptr_array_new();
    for (xmlNode *node = root; node;) {
        bool is_wanted = gpss_xml_is(node, names);
        if (is_wanted)
            g_ptr_array_add(found, node);
        node = is_wanted ? gpss_xml_skip(node, root) : gpss_xml_next(node, root);
    }
    return found;
}

static const char *get_content(const xmlNode *text)
{
    return text && text->type == XML_TEXT_NODE && text->content ? (const char *)text->content : "";
}

const char *gpss_xml_get(const xmlNode *node, const char *attribute)
{
    const xmlAttr *at = node && node->type == XML_ELEMENT_NODE ? node->properties : NULL;
    for (; at; at = at->next)
        if (xmlStrEqual(at->name, get_local_name(attribute)) && is_in_namespace(at->ns, attribute))
            return get_content(at->children);
    return NULL;
}

double gpss_xml_get_number(const xmlNode *node, const char *attribute)
{
    const char *text = gpss_xml_get(node, attribute);
    double number = text ? g_ascii_strtod(text, NULL) : 0;
    return fabs(number) <= G_MAXINT32 ? number : 0;
}

const char *gpss_xml_get_text(const xmlNode *node)
{
    return get_content(node && node->type == XML_ELEMENT_NODE ? node->children : node);
}

/* Declares it on the node, if need be. An attribute cannot use a default namespace. */
static xmlNs *obtain_namespace(xmlNode *node, const xmlChar *uri, const xmlChar *prefix,
                               bool for_attribute)
{
    xmlNs *ns = xmlSearchNsByHref(node->doc, node, uri);
    return ns && (ns->prefix || !for_attribute) ? ns : xmlNewNs(node, uri, prefix);
}

static xmlNs *obtain_namespace_of(xmlNode *node, const char *name, bool for_attribute)
{
    const Namespace *ns = find_namespace(name);
    return ns ? obtain_namespace(node, BAD_CAST ns->uri, BAD_CAST ns->prefix, for_attribute) : NULL;
}

void gpss_xml_set(xmlNode *node, const char *attribute, const char *value)
{
    if (!node)
        return;
    xmlNs *ns = obtain_namespace_of(node, attribute, true);
    if (value)
        xmlSetNsProp(node, ns, get_local_name(attribute), BAD_CAST value);
    else
        xmlUnsetNsProp(node, ns, get_local_name(attribute));
}

void gpss_xml_set_whole(xmlNode *node, const char *attribute, double value)
{
    g_autofree char *text = g_strdup_printf("%.0f", value);
    gpss_xml_set(node, attribute, text);
}

void gpss_xml_set_text(xmlNode *node, const char *text)
{
    while (node && node->children)
        gpss_xml_remove(node->children);
    if (node)
        gpss_xml_add_text(text, strlen(text), node, NULL);
}

void gpss_xml_move(xmlNode *node, xmlNode *parent, xmlNode *before)
{
    if (node == before)
        return;
    xmlUnlinkNode(node);
    node->parent = parent;
    node->next = before;
    node->prev = before ? before->prev : parent->last;
    *(node->prev ? &node->prev->next : &parent->children) = node;
    *(before ? &before->prev : &parent->last) = node;
}

xmlNode *gpss_xml_add(const char *name, xmlNode *parent, xmlNode *before)
{
    xmlNode *node = xmlNewDocNode(parent->doc, NULL, get_local_name(name), NULL);
    gpss_xml_move(node, parent, before);
    xmlSetNs(node, obtain_namespace_of(node, name, false));
    return node;
}

void gpss_xml_add_text(const char *text, gsize length, xmlNode *parent, xmlNode *before)
{
    if (length > 0)
        gpss_xml_move(xmlNewDocTextLen(parent->doc, BAD_CAST text, (int)length), parent, before);
}

xmlNode *gpss_xml_copy(const xmlNode *node, const char *omitted, xmlNode *parent, xmlNode *before)
{
    xmlNode *copy = xmlNewDocNode(parent->doc, NULL, node->name, NULL);
    gpss_xml_move(copy, parent, before);
    if (node->ns)
        xmlSetNs(copy, obtain_namespace(copy, node->ns->href, node->ns->prefix, false));
    for (const xmlAttr *at = node->properties; at; at = at->next)
        xmlSetNsProp(copy,
                     at->ns ? obtain_namespace(copy, at->ns->href, at->ns->prefix, true) : NULL,
                     at->name, BAD_CAST get_content(at->children));
    for (const xmlNode *child = node->children; child; child = child->next) {
        if (child->type != XML_ELEMENT_NODE)
            gpss_xml_add_text(get_content(child), strlen(get_content(child)), copy, NULL);
        else if (!gpss_xml_is(child, omitted))
            gpss_xml_copy(child, omitted, copy, NULL);
    }
    return copy;
}

void gpss_xml_remove(xmlNode *node)
{
    xmlDoc *doc = node->doc;
    if (!doc->_private)
        doc->_private = xmlNewDocNode(doc, NULL, BAD_CAST "removed", NULL);
    gpss_xml_move(node, doc->_private, NULL);
}

xmlNode *gpss_xml_get_removed(const xmlDoc *doc)
{
    return doc->_private;
}

void gpss_xml_free(xmlDoc *doc)
{
    xmlFreeNode(doc->_private);
    xmlFreeDoc(doc);
}
