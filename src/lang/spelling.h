/* What a misspelt word was meant to be. */
#pragma once

#include <stdint.h>

/* Start with {.word = …}, and offer it each candidate. */
typedef struct {
    const char *word;
    const char *nearest; /* NULL while none is near enough to be a slip of the hand */
    int32_t distance;
} GpssGuess;

void gpss_guess_offer(GpssGuess *guess, const char *candidate);

/* The word with Latin letters for the Cyrillic ones that look like them; NULL if any other letter
 * outside ASCII is in it. */
char *gpss_spelling_replace_lookalikes(const char *word);

/* The word spelt by sound in Latin letters; NULL unless it is in Cyrillic and ASCII. */
char *gpss_spelling_transliterate(const char *word);
