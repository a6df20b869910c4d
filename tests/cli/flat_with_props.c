/* A flat world with a gate, for the test in c_header.rs. */
#include "botscope.h"

int main(void) {
    const float size[] = {32, 4, 64};
    volatile float zero = 0;
    botscope *trace = botscope_open("trace.jsonl");
    botscope_node header = botscope_header(trace, 10), frame, bot, gate;

    botscope_number(header, "units_per_metre", 32);
    botscope_new_prop(header, 1, "Gate", "door", size);
    botscope_write(trace);

    frame = botscope_frame(trace, 0);
    bot = botscope_flat_bot(frame, 1, 16, 48);
    botscope_xy(bot, "goal", 64, 48);
    botscope_number(bot, "health", zero / zero);
    botscope_xy(bot, "want", 1 / zero, 0);
    gate = botscope_prop(frame, 1, NULL);
    botscope_xy(gate, "pos", 40, 48);
    botscope_text(gate, "state", "shut");
    return botscope_close(trace);
}
