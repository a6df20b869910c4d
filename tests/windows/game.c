/* A Windows game with one bot, which walks into a wall. Its first argument says how it behaves:
 *
 *     quick [FILE]   plays 15 s at once
 *     locked         the same, in a file that nobody else may read meanwhile
 *     pipe NAME      the same, into a named pipe
 *     crash          the same, and then crashes
 *     window         plays in an orange window with a tone, and leaves saved.txt when that is closed
 *     hang           the same, but has no window and never ends
 *     ctrl-c ID      is no game: it presses Ctrl-C in the console of that process
 */
#include <windows.h>

#include <botscope.h>

enum { TICK_HZ = 30, TONE_RATE = 8000 };

static void play(botscope *trace, int from, int to) {
    if (from == 0) {
        botscope_text(botscope_header(trace, TICK_HZ), "game", "wall");
        botscope_write(trace);
    }
    for (; from < to; from++) {
        float position[3] = {0, 0, 0}, want[3] = {3, 0, 0}, goal[3] = {20, 0, 0};
        botscope_node bot;
        position[0] = from < 50 ? (float)from / 10 : 5;
        bot = botscope_bot(botscope_frame(trace, (uint64_t)from), 1, position);
        botscope_vec(bot, "want", want);
        botscope_vec(bot, "goal", goal);
        botscope_write(trace);
    }
}

static int to_handle(void *handle, const char *line, size_t length) {
    DWORD written;
    return WriteFile(handle, line, (DWORD)length, &written, NULL) ? 0 : EIO;
}

static int play_into(HANDLE handle, DWORD linger) {
    botscope *trace = botscope_open_sink(to_handle, handle);
    play(trace, 0, 15 * TICK_HZ);
    Sleep(linger);
    FlushFileBuffers(handle);
    return botscope_close(trace);
}

static void hum(void) {
    static char wave[TONE_RATE];
    static WAVEHDR loop;
    WAVEFORMATEX format = {WAVE_FORMAT_PCM, 1, TONE_RATE, TONE_RATE, 1, 8, 0};
    HWAVEOUT speakers;
    int i;
    for (i = 0; i < TONE_RATE; i++) wave[i] = (char)(i / 10 % 2 ? 96 : 160);
    loop.lpData = wave;
    loop.dwBufferLength = sizeof wave;
    loop.dwFlags = WHDR_BEGINLOOP | WHDR_ENDLOOP;
    loop.dwLoops = 1000;
    if (waveOutOpen(&speakers, WAVE_MAPPER, &format, 0, 0, 0) != MMSYSERR_NOERROR) return;
    waveOutPrepareHeader(speakers, &loop, sizeof loop);
    waveOutWrite(speakers, &loop, sizeof loop);
}

static HWND show(void) {
    static WNDCLASSW kind;
    kind.lpfnWndProc = DefWindowProcW;
    kind.hbrBackground = CreateSolidBrush(RGB(240, 120, 20));
    kind.lpszClassName = L"game";
    RegisterClassW(&kind);
    hum();
    return CreateWindowW(L"game", L"Wand \x00fc" L"ben", WS_POPUP | WS_VISIBLE, 200, 100, 320, 180, NULL, NULL, NULL, NULL);
}

static int play_live(HWND window) {
    botscope *trace = botscope_open_env();
    DWORD started = GetTickCount();
    int tick;
    MSG message;
    for (tick = 0; !window || IsWindow(window); tick++) {
        play(trace, tick, tick + 1);
        while (PeekMessageW(&message, NULL, 0, 0, PM_REMOVE)) DispatchMessageW(&message);
        while ((GetTickCount() - started) * TICK_HZ < (DWORD)tick * 1000) Sleep(2);
    }
    fclose(fopen("saved.txt", "w"));
    return botscope_close(trace);
}

static int press_ctrl_c(DWORD process) {
    FreeConsole();
    return !(AttachConsole(process) && SetConsoleCtrlHandler(NULL, TRUE) && GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0));
}

int main(int count, char **arguments) {
    const char *how = arguments[1];
    botscope *trace;
    if (!strcmp(how, "ctrl-c")) return press_ctrl_c((DWORD)atol(arguments[2]));
    if (!strcmp(how, "window")) return play_live(show());
    if (!strcmp(how, "hang")) return play_live(NULL);
    if (!strcmp(how, "locked"))
        return play_into(CreateFileW(_wgetenv(L"BOTSCOPE_OUT"), GENERIC_WRITE, 0, NULL, CREATE_NEW, 0, NULL), 3000);
    if (!strcmp(how, "pipe")) {
        HANDLE pipe = CreateNamedPipeA(arguments[2], PIPE_ACCESS_OUTBOUND, 0, 1, 4096, 4096, 0, NULL);
        puts("ready");
        fflush(stdout);
        ConnectNamedPipe(pipe, NULL);
        return play_into(pipe, 0);
    }
    trace = count > 2 ? botscope_open(strcmp(arguments[2], "utf-8") ? arguments[2] : "\xe6\x95\xb5.jsonl") : botscope_open_env();
    if (!trace) return errno;
    play(trace, 0, 15 * TICK_HZ);
    if (botscope_close(trace) != 0) return 1;
    if (!strcmp(how, "crash")) TerminateProcess(GetCurrentProcess(), EXCEPTION_ACCESS_VIOLATION);
    return 0;
}
