#include "lang/spelling.h"

#include <glib.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST = 40
};

static bool same(char a, char b)
{
    return g_ascii_toupper(a) == g_ascii_toupper(b);
}

/* Counts letters added, lost, changed, or swapped with their neighbour. */
static int32_t edit_distance(const char *a, int32_t n, const char *b, int32_t m)
{
    int32_t cost[LONGEST + 1][LONGEST + 1];

    for (int32_t i = 0; i <= n; i++) {
        for (int32_t j = 0; j <= m; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int32_t best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = MIN(best, cost[i - 1][j - 1] + !same(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1]))
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[n][m];
}

void gpss_guess_offer(GpssGuess *guess, const char *candidate)
{
    int32_t n = (int32_t)strlen(guess->word), m = (int32_t)strlen(candidate);
    int32_t allowed = guess->nearest ? guess->distance - 1 : MIN(n, m) >= 5 ? 2 : MAX(n, m) >= 3;

    if (n > LONGEST || m > LONGEST || abs(n - m) > allowed)
        return;

    int32_t distance = edit_distance(guess->word, n, candidate, m);
    if (distance <= allowed) {
        guess->nearest = candidate;
        guess->distance = distance;
    }
}

/* The position of a character in a string, or -1. */
static glong position(const char *letters, gunichar letter)
{
    const char *found = g_utf8_strchr(letters, -1, letter);

    return found ? g_utf8_pointer_to_offset(letters, found) : -1;
}

char *gpss_spelling_replace_lookalikes(const char *word)
{
    static const char cyrillic[] = "АВСЕНІЈКМОРЅТХУаесіјорѕхук";
    static const char latin[] = "ABCEHIJKMOPSTXYaecijopsxyk";
    g_autoptr(GString) result = g_string_new(NULL);

    for (const char *at = word; *at; at = g_utf8_next_char(at)) {
        glong index = position(cyrillic, g_utf8_get_char(at));
        if (index < 0 && (guchar)*at >= 0x80)
            return NULL;
        g_string_append_c(result, index < 0 ? *at : latin[index]);
    }
    return g_string_free(g_steal_pointer(&result), FALSE);
}

char *gpss_spelling_transliterate(const char *word)
{
    static const char cyrillic[] = "абвгґдеєжзиіїйклмнопрстуфхцчшщьюяёъыэ";
    static const char latin[][5] = {"a", "b",  "v",  "h", "g", "d",  "e",  "ie", "zh", "z",
                                    "y", "i",  "i",  "i", "k", "l",  "m",  "n",  "o",  "p",
                                    "r", "s",  "t",  "u", "f", "kh", "ts", "ch", "sh", "shch",
                                    "",  "iu", "ia", "e", "",  "y",  "e"};
    g_autoptr(GString) result = g_string_new(NULL);

    for (const char *at = word; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        glong index = position(cyrillic, g_unichar_tolower(letter));
        size_t start = result->len;

        if (letter < 0x80)
            g_string_append_c(result, *at);
        else if (index < 0)
            return NULL;
        else
            g_string_append(result, latin[index]);
        if (g_unichar_isupper(letter))
            result->str[start] = g_ascii_toupper(result->str[start]);
    }
    return g_string_free(g_steal_pointer(&result), FALSE);
}
