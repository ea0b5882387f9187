#include "platform/windows/system.h"

#include <time.h>

enum { HIGH_RESOLUTION_TIMER = 2 }; /* from Windows 10; MinGW's headers may lack its name */

double clock_seconds(void) {
    LARGE_INTEGER count, frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (double)count.QuadPart / (double)frequency.QuadPart;
}

int64_t clock_calendar(void) {
    return _time64(NULL);
}

int clock_zone_offset(int64_t when) {
    struct tm local;
    return _localtime64_s(&local, &when) == 0 ? (int)(_mkgmtime64(&local) - when) : 0;
}

/* Sleep alone may last up to 16 ms longer than asked, which is a whole frame. */
void clock_sleep(double seconds) {
    if (!(seconds > 0)) return;
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION_TIMER, TIMER_ALL_ACCESS);
    LARGE_INTEGER from_now = {.QuadPart = -(LONGLONG)(seconds * 1e7)};
    if (timer && SetWaitableTimer(timer, &from_now, 0, NULL, NULL, false))
        WaitForSingleObject(timer, INFINITE);
    else
        Sleep((DWORD)(seconds * 1000));
    if (timer) CloseHandle(timer);
}
