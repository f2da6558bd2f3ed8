#include "runtime/pacer.h"

#include <time.h>

int pacer_advance(pacer *pace, int64_t now)
{
    int64_t elapsed = now - pace->last;
    pace->last = now;
    pace->owed += (elapsed < 0               ? 0
                   : elapsed > LONGEST_FRAME ? LONGEST_FRAME
                                             : elapsed) *
                  pace->tick_rate;
    int ticks = (int)(pace->owed / NANOSECONDS);
    pace->owed %= NANOSECONDS;
    return ticks;
}

double pacer_alpha(const pacer *pace)
{
    return (double)pace->owed / NANOSECONDS;
}

int64_t clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * NANOSECONDS + now.tv_nsec;
}

void clock_sleep_until(int64_t time)
{
    int64_t left = time - clock_now();
    if (left > 0) {
        nanosleep(&(struct timespec){ left / NANOSECONDS, left % NANOSECONDS }, NULL);
    }
}
