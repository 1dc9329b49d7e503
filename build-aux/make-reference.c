/* make-reference uk|en: prints the language reference as Markdown. */
#include "base/language.h"
#include "lang/editing/reference.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    gpss_language_init(argc > 1 ? argv[1] : "en");

    g_autoptr(GPtrArray) reference = gpss_reference_new();
    g_autofree char *markdown = gpss_reference_to_markdown(reference);
    return fputs(markdown, stdout) == EOF;
}
