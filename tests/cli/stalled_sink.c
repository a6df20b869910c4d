/* A real-time game whose disk stalls twice, for the test in c_header.rs. Were a write to wait for the
 * sink, this would never end. */
#define BOTSCOPE_THREADS
#include "botscope.h"

#include <pthread.h>

/* The game holds this for as long as the disk stalls. */
static pthread_mutex_t disk = PTHREAD_MUTEX_INITIALIZER;

static int write_to_disk(void *file, const char *line, size_t length) {
    pthread_mutex_lock(&disk);
    pthread_mutex_unlock(&disk);
    return fwrite(line, 1, length, (FILE *)file) == length ? 0 : EIO;
}

static int fail(void *calls, const char *line, size_t length) {
    (void)line, (void)length;
    ++*(int *)calls;
    return ENOSPC;
}

/* Plays frames until `count` of them have had this outcome. */
static void play_until(botscope *trace, int *tick, int outcome, int count) {
    for (; count > 0; ++*tick) {
        const float pos[] = {(float)(*tick % 1000), 0, 0};
        botscope_bot(botscope_frame(trace, *tick), 1, pos);
        count -= botscope_write(trace) == outcome;
    }
}

int main(void) {
    FILE *file = fopen("trace.jsonl", "w");
    botscope *trace = botscope_open_sink(write_to_disk, file);
    int tick = 0, calls = 0;
    if (botscope_start_thread(trace, 4096) != 0) return 1;

    pthread_mutex_lock(&disk);
    botscope_header(trace, 60);
    botscope_write(trace);
    play_until(trace, &tick, BOTSCOPE_DROPPED, 50);
    pthread_mutex_unlock(&disk);
    play_until(trace, &tick, 0, 5);

    /* This stall lasts to the last frame. */
    pthread_mutex_lock(&disk);
    play_until(trace, &tick, BOTSCOPE_DROPPED, 50);
    pthread_mutex_unlock(&disk);
    if (botscope_close(trace) != 0 || fclose(file) != 0) return 2;
    printf("%d", tick);

    trace = botscope_open_sink(fail, &calls);
    if (botscope_start_thread(trace, 4096) != 0) return 3;
    play_until(trace, &tick, ENOSPC, 1);
    return botscope_close(trace) == ENOSPC && calls == 1 ? 0 : 4;
}
