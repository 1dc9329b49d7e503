#include "lang/editing/snippets.h"

#include "base/i18n.h"

const GpssSnippet gpss_snippets[] = {
    {"server", N_("Server with a queue"),
     "        QUEUE      {1:Line}\n"
     "        SEIZE      {2:Server}\n"
     "        DEPART     {1}\n"
     "        ADVANCE    {3:10,2}\n"
     "        RELEASE    {2}\n"},
    {"servers", N_("Several servers with one queue"),
     "{1:Servers} STORAGE    {2:3}\n"
     "        QUEUE      {3:Line}\n"
     "        ENTER      {1}\n"
     "        DEPART     {3}\n"
     "        ADVANCE    {4:10,2}\n"
     "        LEAVE      {1}\n"},
    {"limited", N_("Limited queue with refusals"),
     "        TEST L     Q${1:Line},{2:5},{3:Refused}\n"
     "        QUEUE      {1}\n"
     "        SEIZE      {4:Server}\n"
     "        DEPART     {1}\n"
     "        ADVANCE    {5:10,2}\n"
     "        RELEASE    {4}\n"
     "        TERMINATE\n"
     "{3} TERMINATE\n"},
    {"timer", N_("Timer that ends the run"),
     "        GENERATE   {1:480}\n"
     "        TERMINATE  1\n"
     "        START      1\n"},
    {NULL},
};

const GpssSnippet *gpss_snippet_find(const char *id)
{
    for (const GpssSnippet *snippet = gpss_snippets; snippet->id; snippet++) {
        if (g_str_equal(snippet->id, id))
            return snippet;
    }
    return NULL;
}
