/* A keyboard layout's DLL, which Wine lacks and without which GTK knows no letter of a shortcut.
 * It is the US layout, or with UKRAINIAN defined that one. Only what GTK reads is filled in. */
#include <windows.h>

#ifdef UKRAINIAN
static const wchar_t plain[] = L"фисвуапршолдьтщзйкіегмцчня0123456789ж=б-ю.'х\\їє \t\r\b\033";
static const wchar_t shifted[] = L"ФИСВУАПРШОЛДЬТЩЗЙКІЕГМЦЧНЯ)!\"№;%:?*(Ж+Б_Ю,₴Х/ЇЄ \t\r\b\033";
#else
static const wchar_t plain[] = L"abcdefghijklmnopqrstuvwxyz0123456789;=,-./`[\\]' \t\r\b\033";
static const wchar_t shifted[] = L"ABCDEFGHIJKLMNOPQRSTUVWXYZ)!@#$%^&*(:+<_>?~{|}\" \t\r\b\033";
#endif
static const BYTE virtual_keys[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789\xba\xbb\xbc\xbd\xbe\xbf\xc0\xdb\xdc\xdd\xde \t\r\b\033";

enum {
    NO_LEVEL = 15
};

static struct {
    BYTE virtual_key, obeys_caps_lock;
    wchar_t characters[2];
} keys[sizeof virtual_keys];

static const BYTE modifier_bits[][2] = {{VK_SHIFT, 1}, {VK_CONTROL, 2}, {VK_MENU, 4}, {0}};

static const struct {
    const void *bits;
    WORD most_bits;
    BYTE levels[4];
} modifiers = {modifier_bits, 3, {0, 1, NO_LEVEL, NO_LEVEL}};

static const struct {
    const void *keys;
    BYTE n_levels, key_size;
} key_tables[] = {{keys, 2, sizeof *keys}, {0}};

static const void *const layout[16] = {&modifiers, key_tables};

__declspec(dllexport) const void *KbdLayerDescriptor(void)
{
    for (size_t i = 0; virtual_keys[i]; i++) {
        keys[i].virtual_key = virtual_keys[i];
        keys[i].obeys_caps_lock = IsCharAlphaW(plain[i]) != 0;
        keys[i].characters[0] = plain[i];
        keys[i].characters[1] = shifted[i];
    }
    return layout;
}
