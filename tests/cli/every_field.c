/* Drives botscope.h through its corners, for the test in c_header.rs. */
#include "botscope.h"

static int fail_on_second_line(void *lines, const char *line, size_t length) {
    (void)line, (void)length;
    return ++*(int *)lines == 2 ? ENOSPC : 0;
}

int main(void) {
    const float here[] = {0.1f, 16777216.0f, -1e-7f}, corners[] = {0, 0, 0, 0, 0, 9, 9, 0, 0};
    const int triangle[] = {0, 1, 2};
    float nowhere[] = {0, 0, 0};
    botscope *trace = botscope_open("trace.jsonl"), *failing;
    botscope_node header = botscope_header(trace, 29.97), frame, bot, reason;
    int lines = 0, tick;
    memset(nowhere, 0xff, sizeof nowhere[0]);

    botscope_text(header, "game", "a \"b\"\\\n\xc3\xa9");
    botscope_points(botscope_object(header, "geometry"), "vertices", corners, 3);
    botscope_triangles(botscope_object(header, "geometry"), "triangles", triangle, 1);
    botscope_write(trace);

    frame = botscope_frame(trace, 7);
    bot = botscope_bot(frame, 1, here);
    botscope_text(botscope_append(frame, "events"), "kind", "bookmark");
    botscope_bot(frame, 2, corners);
    botscope_number(bot, "goal_radius", 6);
    botscope_text(botscope_object(bot, "contact"), "kind", "dynamic");
    botscope_text(botscope_object(bot, "contact"), "object", "crate-7");
    botscope_text(bot, "hold", "guard");
    botscope_text(bot, "hold", NULL);
    botscope_vec(bot, "vel", nowhere);
    botscope_number(botscope_object(bot, "blackboard"), "third", 1.0 / 3.0);
    botscope_points(botscope_object(bot, "path"), "points", corners, 3);
    botscope_points(botscope_object(bot, "path"), "points", corners, 1);
    bot = botscope_append(bot, "decisions");
    botscope_text(bot, "kind", "start");
    botscope_text(bot, "node", "Resupply");
    reason = botscope_list(bot, "reason");
    botscope_text(reason, NULL, "ammo {} < 1");
    botscope_int(reason, NULL, 0);
    botscope_write(trace);

    frame = botscope_frame(trace, 8);
    botscope_bot(frame, 1, nowhere);
    botscope_bot(frame, 2, NULL);
    if (botscope_close(trace) != 0) return 1;

    /* The file exists now, and a writer that could not open takes every call. */
    trace = botscope_open("trace.jsonl");
    if (trace || errno != EEXIST) return 2;
    botscope_text(botscope_bot(botscope_frame(trace, 0), 1, here), "hold", "guard");
    if (botscope_close(trace) != 0) return 3;

    failing = botscope_open_sink(fail_on_second_line, &lines);
    for (tick = 0; tick < 5; tick++) {
        botscope_bot(botscope_frame(failing, tick), 1, here);
        botscope_write(failing);
    }
    return botscope_close(failing) == ENOSPC && lines == 2 ? 0 : 4;
}
