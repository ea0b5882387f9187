#include "base/memory.h"
#include "platform/platform.h"

#include <signal.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#ifndef sigev_notify_thread_id
#define sigev_notify_thread_id _sigev_un._tid /* glibc has the documented name from 2.41 */
#endif

struct Watchdog {
    timer_t timer;
    WatchdogInterrupt *interrupt;
    void *context;
};

static void on_timer(int signal, siginfo_t *info, void *registers) {
    (void)signal, (void)registers;
    if (info->si_code != SI_TIMER) return;
    const Watchdog *watchdog = info->si_value.sival_ptr;
    watchdog->interrupt(watchdog->context, 1 + info->si_overrun);
}

static bool catch_timer_signal(void) {
    struct sigaction action = {.sa_sigaction = on_timer, .sa_flags = SA_SIGINFO | SA_RESTART};
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGVTALRM);
    return sigaction(SIGVTALRM, &action, NULL) == 0 &&
           pthread_sigmask(SIG_UNBLOCK, &signals, NULL) == 0;
}

Watchdog *watchdog_start(double period, WatchdogInterrupt *interrupt, void *context) {
    Watchdog *watchdog = memory_zeroed(1, sizeof *watchdog);
    *watchdog = (Watchdog){.interrupt = interrupt, .context = context};
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGVTALRM};
    event.sigev_value.sival_ptr = watchdog;
    event.sigev_notify_thread_id = (pid_t)syscall(SYS_gettid);
    if (!catch_timer_signal() ||
        timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &watchdog->timer) != 0) {
        free(watchdog);
        return NULL;
    }
    struct timespec interval = {.tv_nsec = (long)(period * 1e9)};
    timer_settime(watchdog->timer, 0, &(struct itimerspec){interval, interval}, NULL);
    return watchdog;
}

void watchdog_stop(Watchdog *watchdog) {
    if (watchdog) timer_delete(watchdog->timer);
    free(watchdog);
}
