// Small games for tests/cli/csharp.rs, which names one as the argument and checks what it writes and prints.

using System;
using System.Globalization;
using System.IO;
using System.Threading;
using Botscope;

internal static class Scenes
{
    private static readonly string[] Behaviours = { "Patrol/Walk", "Combat/Chase" };

    private static void Main(string[] args)
    {
        var culture = new CultureInfo("de-DE");
        culture.NumberFormat.NegativeSign = "\u2212";
        CultureInfo.DefaultThreadCurrentCulture = CultureInfo.CurrentCulture = culture;
        if (1.5.ToString() != "1,5") throw new InvalidOperationException("The culture has no decimal comma.");

        switch (args[0])
        {
            case "every-field": EveryField(); break;
            case "awkward-values": AwkwardValues(); break;
            case "flat": Flat(); break;
            case "garbage": Garbage(isRecording: true); break;
            case "garbage-when-off": Garbage(isRecording: false); break;
            case "stalled-disk": StalledDisk(); break;
            case "headless": Headless(); break;
            case "full-disk": FullDisk(); break;
            case "misuse": Misuse(); break;
            default: throw new ArgumentException(args[0]);
        }
    }

    private static TraceVector V(float x, float y, float z) => new TraceVector(x, y, z);

    // Writes what the format's own example, version-1.jsonl, holds.
    private static void EveryField()
    {
        using (TraceWriter trace = TraceWriter.Create("trace.jsonl"))
        {
            EveryHeaderField(trace);

            TraceObject frame = trace.BeginFrame(120).Set("time", 2.01).Set("phase", "play").Set("clock", 598);
            frame.Object("camera").Set("pos", V(0, 9, 9)).Set("target", V(1, 0, 2)).Set("fov", 1);
            frame.Object("score").Set("red", 3);
            frame.Object("objectives").Object("A").Set("owner", "blue").Set("taker", "red").Set("progress", 0.25).Set("contested", true);
            frame.Append("events").Set("bot", 1).Set("kind", "shot").Set("text", "at player").Set("other", 2)
                .Set("pos", V(1, 1.6f, 2)).Set("to", V(2, 1, 2)).Set("value", 20);
            frame.Append("shapes").Set("kind", "sphere").Set("radius", 1).Set("color", V(255, 0, 0)).Set("text", "danger")
                .Set("bot", 1).Set("layer", "threats").List("points").Add(V(2, 0, 2));
            EveryBotField(trace.Bot(1));
            trace.Bot(2, V(2, 0, 2));
            trace.Bot(1, V(1, 0, 2));

            trace.BeginFrame(121).Set("time", 2.03).Set("result", "red");
            trace.Join(3, "blue-1");
            trace.Bot(1, V(1, 0, 2)).Set("goal", TraceVector.None).Set("behaviour", "Flee").Set("behaviour", "Wander");
            trace.Bot(2).Set("left", true);
            trace.Bot(3, V(8, 0, 0));
        }
    }

    private static void EveryHeaderField(TraceWriter trace)
    {
        TraceObject header = trace.BeginHeader(60).Set("game", "my-game").Set("level", "docks").Set("build", "a1b2c3");
        header.Set("seed", 7).Set("command", "my-game --seed 7").Set("date", "2026-03-01T10:00:00Z").List("tags").Add("nightly");
        trace.Join(1, "red-1").Set("team", "red").Set("radius", 0.4f).Set("height", 1.8f).Set("arrive_radius", 0.5f).Set("speed", 5)
            .Set("step_height", 0.45f).Set("field_of_view", 2).Set("sight_range", 40).Set("graph", "soldier");
        trace.Join(2, "player").Set("human", true);
        header.Object("geometry").List("vertices").Add(V(0, 0, 0)).Add(V(0, 0, 9)).Add(V(9, 0, 0));
        header.Object("geometry").List("triangles").Add(V(0, 1, 2));
        header.Object("geometry").List("colors").Add(V(90, 120, 60));
        header.Object("navmesh").List("polygons").AddList().Add(V(0, 0, 0)).Add(V(0, 0, 9)).Add(V(9, 0, 0));
        header.Append("cover").Set("kind", "low").Set("pos", V(3, 0, 3)).Set("facing", V(1, 0, 0)).Set("height", 1.1f);
        header.Append("objectives").Set("name", "A").Set("kind", "domination").Set("pos", V(5, 0, 1)).Set("radius", 2).Set("team", "red");
        header.Append("regions").Set("name", "north stairs").Set("min", V(0, 0, 0)).Set("max", V(4, 3, 4));
        TraceObject graph = header.Append("graphs").Set("name", "soldier").Set("kind", "tree");
        graph.List("nodes").Add("Combat").Add("Chase");
        graph.List("edges").AddList().Add("Combat").Add("Chase");
        header.Append("layers").Set("name", "grid").Append("shapes").Set("kind", "line").List("points").Add(V(0, 0, 0)).Add(V(9, 0, 0));
    }

    private static void EveryBotField(TraceObject bot)
    {
        bot.Set("vel", V(0.1f, 0, 0)).Set("want", V(3, 0, 0)).Set("yaw", 0.5f).Set("pitch", -0.1f);
        bot.Append("contact").Set("kind", "step").Set("normal", V(-1, 0, 0)).Set("measured", 0.62f).Set("limit", 0.45f);
        bot.Set("alive", true).Set("health", 80).Set("crouching", false).Set("on_navmesh", true).Set("hold", null);
        bot.Append("contact").Set("kind", "bot").Set("bot", 2);
        bot.Object("forces").Set("seek", V(3, 0, 0));
        bot.List("behaviour").Add("Combat/Chase").Add("Combat/Shoot");
        bot.Set("link", "door").Set("goal", V(5, 0, 1)).Set("waypoint", 1).Set("target", 2);
        bot.Object("path").Set("status", "complete").Set("planned_frame", 118).List("points").Add(V(1, 0, 2)).Add(V(5, 0, 1));
        bot.Object("path").List("rooms").Add(0);
        bot.Append("perceived").Set("bot", 2).Set("sense", "memory").Set("pos", V(2, 0, 2));
        bot.Object("blackboard").Set("ammo", 12).Object("squad").Set("role", "flank");
        bot.Append("decisions").Set("kind", "end").Set("node", "Wander").Set("result", "interrupted");
        bot.Append("decisions").Set("kind", "start").Set("node", "Combat").Set("from", "Wander")
            .List("reason").Add("sees {bot} at {} m").Add(2).Add(1.5f);
        bot.Append("decisions").Set("kind", "choice").Set("node", "Combat").Set("chosen", "open ground")
            .Append("rejected").Set("reason", "cannot shoot over it").List("option").Add("cover {}").Add(0);
    }

    private static void AwkwardValues()
    {
        using (TraceWriter trace = TraceWriter.Create("trace.jsonl"))
        {
            trace.BeginHeader(29.97).Set("game", "a \"b\"\\\n\0é\U0001F916 \ud800 \udc00");
            trace.Join(-4, "scout").Set("radius", float.NaN);
            trace.BeginFrame(7);
            TraceObject bot = trace.Bot(-4, V(0.1f, 16777216, -1e-7f)).Set("want", V(float.NaN, 0, 0)).Set("health", float.PositiveInfinity);
            bot.Object("blackboard").Set("third", 1.0 / 3).Set("least", long.MinValue).Set("tiny", -2.5e-300).Set("\"", true);
            bot.Append("decisions").Set("kind", "start").Set("node", "Flee").List("reason").Add("{} > {}").Add(float.PositiveInfinity).Add(2.5f);
            trace.BeginFrame(8);
            trace.Bot(-4, V(float.NaN, 0, 0)).Object("path").List("points").Add(V(0, 0, 0)).Add(V(float.NegativeInfinity, 0, 0));
            trace.BeginFrame(9);
            trace.Bot(-4).Set("behaviour", "Hide");
        }
    }

    // A guard walks into a shut gate, and keeps pushing.
    private static void Flat()
    {
        using (TraceWriter trace = TraceWriter.FromEnvironment())
        {
            trace.BeginHeader(60).Set("flat", true).Set("units_per_metre", 32).Set("unit", "px");
            trace.Join(1, "guard").Set("radius", 12);
            trace.Prop(1).Set("name", "Gate").Set("kind", "door").Object("shape").Set("box", new TraceVector(8, 64));
            for (int tick = 0; tick < 600; tick++)
            {
                trace.BeginFrame(tick);
                trace.Prop(1).Set("pos", new TraceVector(216, 48)).Set("state", "shut");
                TraceObject bot = trace.Bot(1, new TraceVector(Math.Min(2 * tick, 200), 48));
                bot.Set("want", new TraceVector(120, 0)).Set("goal", new TraceVector(640, 48));
                if (tick >= 100) bot.Append("contact").Set("kind", "dynamic").Set("object", "Gate");
            }
            if (Environment.GetEnvironmentVariable("BOTSCOPE_OUT") == "-") return;
            Console.Write(trace.IsRecording ? "recording" : trace.Error == null ? "off" : "failed");
        }
    }

    private static void PlayBusyFrame(TraceWriter trace, int tick)
    {
        trace.BeginFrame(tick).Append("events").Set("kind", "shot").Set("bot", 1);
        trace.Prop(1).Set("pos", V(tick, 0, 0));
        for (int id = 0; id < 100; id++)
        {
            TraceObject bot = trace.Bot(id, V(tick % 1000, 0, id)).Set("want", V(0.1f * tick, 0, 0)).Set("yaw", 0.01f * id);
            bot.Set("behaviour", Behaviours[tick % 2]).Object("path").List("points").Add(V(0, 0, id)).Add(V(9, 0, id));
        }
    }

    // Prints the bytes that each thread allocates over warm frames, and then over a string, to show that it can tell.
    private static void Garbage(bool isRecording)
    {
        Disk disk = isRecording ? new Disk() : null;
        TraceWriter trace = isRecording ? TraceWriter.Create(disk) : TraceWriter.FromEnvironment();
        trace.WaitsForDisk = true;
        trace.BeginHeader(60);
        for (int tick = 0; tick < Disk.WarmLines; tick++) PlayBusyFrame(trace, tick);
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int tick = Disk.WarmLines; tick < 500; tick++) PlayBusyFrame(trace, tick);
        long played = GC.GetAllocatedBytesForCurrentThread();
        GC.KeepAlive(new string('x', 100));
        long control = GC.GetAllocatedBytesForCurrentThread() - played;
        trace.Dispose();
        Console.Write($"{{\"game\": {played - before}, \"writer\": {disk?.Garbage ?? 0}, \"can_tell\": {(control > 0 ? "true" : "false")}}}");
    }

    // The disk stalls until frames are dropped, recovers, and does the same again at the very end.
    private static void StalledDisk()
    {
        var disk = new Disk();
        int tick = 0;
        using (TraceWriter trace = TraceWriter.Create(disk))
        {
            trace.BeginHeader(60);
            disk.Ready.Reset();
            while (!trace.FollowsGap) PlayBusyFrame(trace, tick++);
            for (int more = 0; more < 5; more++) PlayBusyFrame(trace, tick++);
            disk.Ready.Set();
            while (trace.FollowsGap) PlayBusyFrame(trace, tick++);
            disk.Ready.Reset();
            while (!trace.FollowsGap) PlayBusyFrame(trace, tick++);
            disk.Ready.Set();
        }
        Console.Write(tick);
    }

    // The disk stalls until the game is seen to wait for it.
    private static void Headless()
    {
        const int Frames = 400;
        var disk = new Disk();
        disk.Ready.Reset();
        using (TraceWriter trace = TraceWriter.Create(disk))
        {
            trace.WaitsForDisk = true;
            trace.BeginHeader(60);
            int played = 0;
            var game = new Thread(() => { for (; played < Frames; played++) PlayBusyFrame(trace, played); });
            game.Start();
            while (game.IsAlive && !(Volatile.Read(ref played) > 100 && game.ThreadState == ThreadState.WaitSleepJoin)) Thread.Sleep(1);
            disk.Ready.Set();
            game.Join();
        }
        Console.Write(Frames);
    }

    private static void FullDisk()
    {
        TraceWriter trace = TraceWriter.Create(new Disk { Room = 100000 });
        trace.WaitsForDisk = true;
        trace.BeginHeader(60);
        for (int tick = 0; tick < 1000; tick++) PlayBusyFrame(trace, tick);
        Console.Write(trace.IsRecording + " ");
        trace.Dispose();
        Console.Write(trace.Error.Message);
    }

    private static void Misuse()
    {
        TraceWriter trace = TraceWriter.Create("trace.jsonl");
        Refused(() => trace.BeginFrame(0));
        Refused(() => trace.Join(1, "early"));
        Refused(() => trace.Prop(1));
        Refused(() => trace.BeginHeader(double.NaN));
        TraceObject header = trace.BeginHeader(60);
        Refused(() => trace.BeginHeader(60));
        Refused(() => trace.Bot(1));
        Refused(() => trace.BeginFrame(-1));
        trace.BeginFrame(5);
        TraceObject old = trace.Bot(1, V(1, 0, 0));
        TraceObject frame = trace.BeginFrame(6);
        TraceObject bot = trace.Bot(1, V(2, 0, 0));
        Refused(() => trace.BeginFrame(6));
        Refused(() => header.Set("game", "late"));
        Refused(() => old.Set("health", 1));
        Refused(() => bot.Set("id", 2));
        Refused(() => frame.Append("bots"));
        Refused(() => bot.Set(null, 1));
        TraceObject path = bot.Object("path");
        bot.Set("path", null);
        Refused(() => path.Set("status", "failed"));
        Refused(() => { for (TraceObject inner = bot.Object("blackboard"); ; inner = inner.Object("in")) inner.Set("at", V(0, 0, 0)); });
        var other = new Thread(() => Refused(() => trace.Bot(2)));
        other.Start();
        other.Join();

        // A game's objects are destroyed in any order, so these are no mistake.
        trace.Dispose();
        trace.Bot(1).Set("left", true);
        trace.Dispose();
    }

    private static void Refused(Action mistake)
    {
        try
        {
            mistake();
            Console.WriteLine("allowed");
        }
        catch (Exception error) when (error is InvalidOperationException || error is ArgumentException)
        {
            Console.WriteLine(error.Message.Split('\n')[0]);
        }
    }

    // The file trace.jsonl, on a disk that can stall or fill, and that measures the garbage of the thread that writes.
    private sealed class Disk : FileStream
    {
        public const int WarmLines = 10;

        private int lines;
        private long whenWarm;

        public Disk() : base("trace.jsonl", FileMode.CreateNew, FileAccess.Write) { }

        public ManualResetEventSlim Ready { get; } = new ManualResetEventSlim(true);
        public int Room { get; set; } = int.MaxValue;
        public long Garbage { get; private set; }

        public override void Write(byte[] bytes, int offset, int count)
        {
            Ready.Wait();
            base.Write(bytes, offset, Math.Min(count, Room));
            if (count > Room) throw new IOException("No space left on device");
            Room -= count;
            long allocated = GC.GetAllocatedBytesForCurrentThread();
            if (++lines <= WarmLines) whenWarm = allocated;
            Garbage = allocated - whenWarm;
        }
    }
}
