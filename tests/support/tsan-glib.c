/* GLib locks with futexes and counts references in code that ThreadSanitizer cannot see, so it
 * would report every hand-over between threads as a race. Linked into a sanitized program, these
 * stand in front of GLib's functions and declare the order that each one gives. */
#define _GNU_SOURCE

#include <dlfcn.h>
#include <glib.h>
#include <sanitizer/tsan_interface.h>

#define REAL(function) (__extension__(__typeof__(&function)) dlsym(RTLD_NEXT, #function))

void g_mutex_lock(GMutex *mutex)
{
    REAL(g_mutex_lock)(mutex);
    __tsan_acquire(mutex);
}

void g_mutex_unlock(GMutex *mutex)
{
    __tsan_release(mutex);
    REAL(g_mutex_unlock)(mutex);
}

void g_cond_wait(GCond *cond, GMutex *mutex)
{
    __tsan_release(mutex);
    REAL(g_cond_wait)(cond, mutex);
    __tsan_acquire(mutex);
}

gboolean g_cond_wait_until(GCond *cond, GMutex *mutex, gint64 end_time)
{
    __tsan_release(mutex);
    gboolean signalled = REAL(g_cond_wait_until)(cond, mutex, end_time);
    __tsan_acquire(mutex);
    return signalled;
}

/* The parentheses keep off GLib's macros of the same names. */
gboolean(g_once_init_enter)(volatile void *location)
{
    gboolean is_first = REAL(g_once_init_enter)(location);
    __tsan_acquire((void *)location);
    return is_first;
}

void(g_once_init_leave)(volatile void *location, gsize result)
{
    __tsan_release((void *)location);
    REAL(g_once_init_leave)(location, result);
}

static _Thread_local GDestroyNotify pending_clear;

static void acquire_and_clear(gpointer box)
{
    __tsan_acquire(box);
    if (pending_clear)
        pending_clear(box);
}

/* Whoever drops the last reference must see what all the other owners did. */
void g_atomic_rc_box_release_full(gpointer box, GDestroyNotify clear)
{
    __tsan_release(box);
    pending_clear = clear;
    REAL(g_atomic_rc_box_release_full)(box, acquire_and_clear);
}
