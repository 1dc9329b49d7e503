#include "source/rtf.h"

#include <stdint.h>

static const char prologue[] =
    GPSS_RTF_MARK "\\ansi\\ansicpg1251\\deff0{\\fonttbl{\\f0\\fnil\\fcharset204 Courier New;}}\r\n"
                  "\\viewkind4\\uc1\\pard\\tx1200\\tx2400\\tx4440\\tx5280\\tx6000\\f0\\fs20 ";

/* GPSS World itself writes Cyrillic as bytes of the font's code page, and the rest as UTF-16. */
static void append_foreign(GString *out, const char *at, GIConv to_cp1251)
{
    gssize size = g_utf8_next_char(at) - at;
    g_autofree char *byte = g_convert_with_iconv(at, size, to_cp1251, NULL, NULL, NULL);
    if (byte && *byte) {
        g_string_append_printf(out, "\\'%02x", (guchar)*byte);
        return;
    }
    g_autofree gunichar2 *units = g_utf8_to_utf16(at, size, NULL, NULL, NULL);
    for (const gunichar2 *unit = units; unit && *unit; unit++)
        g_string_append_printf(out, "\\u%d?", (int16_t)*unit);
}

void gpss_rtf_write(GString *out, const char *text)
{
    GIConv to_cp1251 = g_iconv_open("CP1251", "UTF-8");
    g_string_append(out, prologue);
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        if (*at == '\n')
            g_string_append(out, "\\par\r\n");
        else if (*at == '\t')
            g_string_append(out, "\\tab ");
        else if (*at == '\\' || *at == '{' || *at == '}')
            g_string_append_printf(out, "\\%c", *at);
        else if (g_ascii_isprint(*at))
            g_string_append_c(out, *at);
        else
            append_foreign(out, at, to_cp1251);
    }
    g_string_append(out, "}\r\n");
    g_iconv_close(to_cp1251);
}
