/* Loaded into a server, this sets its time of day forward by a minute for each byte in the file
   that STEP_FILE names. The monotonic clock is left alone, as when a real clock is set. */
#define _GNU_SOURCE
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

int clock_gettime(clockid_t clock, struct timespec *time) {
    int failed = syscall(SYS_clock_gettime, clock, time);
    struct stat file;
    if (!failed && clock == CLOCK_REALTIME && stat(getenv("STEP_FILE"), &file) == 0) {
        time->tv_sec += 60 * file.st_size;
    }
    return failed;
}
