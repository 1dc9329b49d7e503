/* How long the main thread goes without looking for input. */
#pragma once

/* The longest such stretch since the last call, in seconds of the thread's own processor time, so
 * that other programs do not count. The first call starts the watch. */
double take_longest_hold(void);
