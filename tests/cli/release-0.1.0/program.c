/* A program written against the botscope.h of release 0.1.0, using all of it. Never edit it. */
#define BOTSCOPE_THREADS
#include "botscope.h"

static int count_lines(void *lines, const char *line, size_t length) {
    *(int *)lines += line[length - 1] == '\n';
    return 0;
}

static void write_frame(botscope *trace, long long tick) {
    const float path[] = {0, 0, 0, 9, 0, 2}, want[] = {3, 0, 0};
    float pos[] = {0, 0, 2};
    botscope_node frame = botscope_frame(trace, tick), bot, reason;
    pos[0] = (float)tick / 2;
    bot = botscope_bot(frame, 1, pos);
    botscope_vec(bot, "want", want);
    botscope_bool(bot, "alive", 1);
    botscope_null(bot, "hold");
    botscope_number(bot, "health", 87.5);
    botscope_points(botscope_object(bot, "path"), "points", path, 2);
    botscope_text(botscope_append(frame, "events"), "kind", "bookmark");
    bot = botscope_append(bot, "decisions");
    botscope_text(bot, "kind", "start");
    botscope_text(bot, "node", "Patrol");
    reason = botscope_list(bot, "reason");
    botscope_text(reason, NULL, "ammo {}");
    botscope_int(reason, NULL, 12);
    botscope_bot(frame, 2, NULL);
}

int main(void) {
    const float corners[] = {0, 0, 0, 0, 0, 9, 9, 0, 0};
    const int triangle[] = {0, 1, 2};
    botscope_sink *sink = count_lines;
    botscope *trace = botscope_open("trace.jsonl");
    botscope_node header = botscope_header(trace, 10);
    int lines = 0, tick;

    botscope_text(header, "game", "first release");
    botscope_points(botscope_object(header, "geometry"), "vertices", corners, 3);
    botscope_triangles(botscope_object(header, "geometry"), "triangles", triangle, 1);
    if (botscope_write(trace) != 0 || botscope_start_thread(trace, 1 << 20) != 0) return 1;
    for (tick = 0; tick < 3; tick++) {
        write_frame(trace, tick);
        if (botscope_write(trace) == BOTSCOPE_DROPPED) return 2;
    }
    if (botscope_close(trace) != 0) return 3;

    trace = botscope_open_sink(sink, &lines);
    write_frame(trace, 0);
    return botscope_close(trace) == 0 && lines == 1 ? 0 : 4;
}
