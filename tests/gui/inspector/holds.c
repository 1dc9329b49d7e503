#define _POSIX_C_SOURCE 200809L
#include "holds.h"

#include <glib.h>
#include <time.h>

static double woke_at, longest;

static double get_thread_seconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static int note_and_poll(GPollFD *descriptors, guint count, int timeout)
{
    longest = MAX(longest, get_thread_seconds() - woke_at);
    int ready = g_poll(descriptors, count, timeout);
    woke_at = get_thread_seconds();
    return ready;
}

double take_longest_hold(void)
{
    double hold = longest;

    g_main_context_set_poll_func(NULL, note_and_poll);
    woke_at = get_thread_seconds();
    longest = 0;
    return hold;
}
