/* A second thread suspends the watched one for as long as the interrupt runs, as a signal would. */
#include "platform/windows/system.h"

#include <math.h>

struct Watchdog {
    HANDLE watched, thread, stop;
    double period;
    WatchdogInterrupt *interrupt;
    void *context;
};

static double seconds_of(FILETIME time) {
    return (time.dwHighDateTime * 0x1p32 + time.dwLowDateTime) * 1e-7;
}

static double processor_seconds(HANDLE thread) {
    FILETIME created, ended, kernel, user;
    if (!GetThreadTimes(thread, &created, &ended, &kernel, &user)) return 0;
    return seconds_of(kernel) + seconds_of(user);
}

static void interrupt_watched(const Watchdog *watchdog, int periods) {
    if (SuspendThread(watchdog->watched) == (DWORD)-1) return;
    /* Suspending only asks. Reading the registers waits until the thread has stopped. */
    CONTEXT registers = {.ContextFlags = CONTEXT_CONTROL};
    if (GetThreadContext(watchdog->watched, &registers))
        watchdog->interrupt(watchdog->context, periods);
    ResumeThread(watchdog->watched);
}

/* Time that passed while this thread was kept waiting may belong to calls that have ended since, so
 * one look charges at most as much as the system's own coarse clock can hold back. */
static DWORD WINAPI keep_watch(void *context) {
    static const double SYSTEM_TICK = 1.0 / 64;
    const Watchdog *watchdog = context;
    double most = ceil(SYSTEM_TICK / watchdog->period) + 1;
    double charged = processor_seconds(watchdog->watched);
    while (WaitForSingleObject(watchdog->stop, (DWORD)(watchdog->period * 1000)) == WAIT_TIMEOUT) {
        double periods = floor((processor_seconds(watchdog->watched) - charged) / watchdog->period);
        if (periods < 1) continue;
        charged += periods * watchdog->period;
        interrupt_watched(watchdog, (int)fmin(periods, most));
    }
    return 0;
}

Watchdog *watchdog_start(double period, WatchdogInterrupt *interrupt, void *context) {
    Watchdog *watchdog = memory_zeroed(1, sizeof *watchdog);
    *watchdog = (Watchdog){.period = period, .interrupt = interrupt, .context = context};
    DWORD access = THREAD_SUSPEND_RESUME | THREAD_GET_CONTEXT | THREAD_QUERY_INFORMATION;
    watchdog->watched = OpenThread(access, false, GetCurrentThreadId());
    watchdog->stop = CreateEventW(NULL, true, false, NULL);
    if (watchdog->watched && watchdog->stop)
        watchdog->thread = CreateThread(NULL, 0, keep_watch, watchdog, 0, NULL);
    if (watchdog->thread) return watchdog;
    watchdog_stop(watchdog);
    return NULL;
}

void watchdog_stop(Watchdog *watchdog) {
    if (!watchdog) return;
    if (watchdog->thread) {
        SetEvent(watchdog->stop);
        WaitForSingleObject(watchdog->thread, INFINITE);
        CloseHandle(watchdog->thread);
    }
    if (watchdog->stop) CloseHandle(watchdog->stop);
    if (watchdog->watched) CloseHandle(watchdog->watched);
    free(watchdog);
}
