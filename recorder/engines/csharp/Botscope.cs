// Botscope.cs: writes Botscope's trace lines from Unity, Godot, MonoGame or any other .NET game.
// Copy it into your project. It needs .NET Standard 2.1 and nothing else. Licence: MIT OR Apache-2.0.

#if NET5_0_OR_GREATER
// These warn where a project turns on nullable references. Mono's compiler cannot read "#nullable disable".
#pragma warning disable CS8600, CS8601, CS8603, CS8618, CS8625
#endif

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Text;
using System.Threading;

namespace Botscope
{
    /// <summary>
    /// Records a game's bots as trace lines: a header, then frames. The game's thread only copies values, and
    /// another formats and writes them. A writer that is not recording takes every call and does nothing.
    /// </summary>
    /// <remarks>
    /// Trouble with the disk never throws: it is logged once and kept in <see cref="Error"/>, and recording stops.
    /// A call that is out of place throws, and leaves the trace as it was. Only the thread that began the header
    /// or a frame may fill it.
    /// </remarks>
    /// <example><code>
    /// var trace = TraceWriter.FromEnvironment();
    /// trace.BeginHeader(50).Set("engine", "unity");
    /// // On each tick:
    /// trace.BeginFrame(tick);
    /// trace.Bot(id, position).Set("want", wantedVelocity).Set("behaviour", "Patrol/Walk");
    /// // At the end:
    /// trace.Dispose();
    /// </code></example>
    public sealed class TraceWriter : IDisposable
    {
        private const long NoFrame = -1;

        private readonly Line line = new Line();
        private readonly Dictionary<long, int> bots = new Dictionary<long, int>();
        private readonly Dictionary<long, int> props = new Dictionary<long, int>();
        private readonly Output output;
        private readonly Exception openingError;
        private bool hasHeader;
        private bool isDisposed;
        private long frame = NoFrame;
        private long firstDropped = NoFrame;

        private TraceWriter(Output output, Exception openingError)
        {
            this.output = output;
            this.openingError = openingError;
        }

        /// <summary>False if there is nowhere to write, after an <see cref="Error"/>, and once disposed.</summary>
        public bool IsRecording => output != null && !isDisposed && output.Error == null;

        /// <summary>Why the file could not be created or written, or null.</summary>
        public Exception Error => openingError ?? output?.Error;

        /// <summary>
        /// Makes <see cref="BeginFrame"/> wait when the queue is full, which suits a headless run. Otherwise
        /// frames are dropped until there is room, and the trace marks the gap.
        /// </summary>
        public bool WaitsForDisk { get; set; }

        /// <summary>
        /// True if frames were dropped just before this one. Nothing holds across a gap, so give this frame every
        /// held field, and introduce again the bots and props that are not in the header.
        /// </summary>
        public bool FollowsGap => firstDropped != NoFrame;

        /// <summary>
        /// Creates the file that the environment variable BOTSCOPE_OUT names. If that is unset or empty, the writer
        /// records nothing, and has no thread and no queue.
        /// </summary>
        public static TraceWriter FromEnvironment()
        {
            string path = Environment.GetEnvironmentVariable("BOTSCOPE_OUT");
            return string.IsNullOrEmpty(path) ? new TraceWriter(null, null) : Create(path);
        }

        /// <summary>
        /// Creates a file, or uses standard output for "-". A file that exists is never overwritten: that is an
        /// <see cref="Error"/>.
        /// </summary>
        public static TraceWriter Create(string path)
        {
            if (path == null) throw new ArgumentNullException(nameof(path));
            if (path == "-") return Create(Console.OpenStandardOutput());
            try
            {
                return Create(new FileStream(path, FileMode.CreateNew, FileAccess.Write, FileShare.Read, bufferSize: 1));
            }
            catch (Exception error) when (error is IOException || error is UnauthorizedAccessException
                || error is ArgumentException || error is NotSupportedException)
            {
                Output.Log(error);
                return new TraceWriter(null, error);
            }
        }

        /// <summary>Writes to a stream, from another thread, and closes it at the end.</summary>
        public static TraceWriter Create(Stream stream)
        {
            if (stream == null) throw new ArgumentNullException(nameof(stream));
            return new TraceWriter(new Output(stream), null);
        }

        /// <summary>
        /// Begins the header, which can be filled until the first frame begins. Give it "engine", so that the
        /// game's own axes and angles are understood.
        /// </summary>
        /// <param name="tickHz">Frames in a second.</param>
        public TraceObject BeginHeader(double tickHz)
        {
            if (!IsRecording) return default(TraceObject);
            if (hasHeader) throw new InvalidOperationException("A trace has one header, and BeginHeader was called twice.");
            if (!(tickHz > 0 && double.IsFinite(tickHz)))
            {
                throw new ArgumentOutOfRangeException(nameof(tickHz), tickHz, "The frames in a second must be above 0.");
            }
            hasHeader = true;
            line.Begin();
            line.Reserve(Line.Root, "botscope", Value.Of(1));
            line.Reserve(Line.Root, "tick_hz", Value.Of(tickHz));
            return ObjectAt(Line.Root);
        }

        /// <summary>Sends off the header or frame before, and begins a frame, which can be filled until the next.</summary>
        /// <param name="number">Counts ticks, and must rise. Skip numbers to sample less often.</param>
        /// <returns>The frame, for such fields as "time", "phase", "events" and "shapes".</returns>
        public TraceObject BeginFrame(long number)
        {
            if (!IsRecording) return default(TraceObject);
            if (!hasHeader) throw new InvalidOperationException("Call BeginHeader before BeginFrame.");
            if (number <= frame)
            {
                string rule = frame == NoFrame ? "cannot be negative" : "must rise, and the last was " + frame;
                throw new ArgumentOutOfRangeException(nameof(number), number, "Frame numbers " + rule + ".");
            }
            Send(WaitsForDisk);
            frame = number;
            bots.Clear();
            props.Clear();
            line.Begin();
            line.Reserve(Line.Root, "frame", Value.Of(number));
            line.Reserve(Line.Root, "bots", Value.List);
            TraceObject root = ObjectAt(Line.Root);
            if (FollowsGap) root.Object("gap").Set("from", firstDropped).Set("to", number).Set("reason", "dropped");
            return root;
        }

        /// <summary>Introduces a bot, in the header or in the frame in which it spawns.</summary>
        /// <returns>What the bot is, for such fields as "team", "radius" and "height".</returns>
        public TraceObject Join(long id, string name)
        {
            if (!IsRecording) return default(TraceObject);
            if (!hasHeader) throw new InvalidOperationException("Call BeginHeader before Join.");
            TraceObject bot = ObjectAt(Line.Root).Append(frame == NoFrame ? "bots" : "joined").Set("id", id);
            return name == null ? bot : bot.Set("name", name);
        }

        /// <summary>Places a bot in this frame. A position that is NaN or infinite is kept, and diagnosed.</summary>
        /// <returns>The bot, for such fields as "want", "goal", "path" and "behaviour".</returns>
        public TraceObject Bot(long id, TraceVector position) => Bot(id).Set("pos", position);

        /// <summary>
        /// A bot in this frame, so that any script can add to it, before or after it is placed. If it is never placed,
        /// it counts as not sampled. Set "left" to true to remove it.
        /// </summary>
        public TraceObject Bot(long id)
        {
            if (!IsRecording) return default(TraceObject);
            if (frame == NoFrame)
            {
                throw new InvalidOperationException("Call BeginFrame before Bot. In the header, Join introduces a bot.");
            }
            return Member(bots, "bots", id);
        }

        /// <summary>
        /// A door, lift or crate in the header or in this frame. Introduce it with a "name", a "kind" and a "shape",
        /// and then set its "pos", "yaw" and "state".
        /// </summary>
        public TraceObject Prop(long id)
        {
            if (!IsRecording) return default(TraceObject);
            if (!hasHeader) throw new InvalidOperationException("Call BeginHeader before Prop.");
            return Member(props, "props", id);
        }

        /// <summary>Writes the last frame and all that waits, and closes the file. Check <see cref="Error"/> afterwards.</summary>
        public void Dispose()
        {
            if (output == null || isDisposed) return;
            if (IsRecording && hasHeader) Send(mustWait: true);
            isDisposed = true;
            output.Close();
        }

        private TraceObject ObjectAt(int index) => new TraceObject(new Slot(line, index));

        private TraceObject Member(Dictionary<long, int> members, string list, long id)
        {
            line.CheckThread();
            if (!members.TryGetValue(id, out int index))
            {
                index = line.Add(line.Reserve(Line.Root, list, Value.List), null, Value.Object);
                line.Reserve(index, "id", Value.Of(id));
                members.Add(id, index);
            }
            return ObjectAt(index);
        }

        private void Send(bool mustWait)
        {
            if (frame == NoFrame)
            {
                output.Start(line.TakeEntries());
                return;
            }
            foreach (KeyValuePair<long, int> bot in bots)
            {
                if (line.Find(bot.Value, "pos") == Line.None) line.Put(bot.Value, "stale", Value.Of(true));
            }
            if (output.Offer(line, mustWait)) firstDropped = NoFrame;
            else if (!FollowsGap) firstDropped = frame;
        }
    }

    /// <summary>
    /// The header, a frame, a bot or anything else with named fields, which may be set in any order. Setting one
    /// again replaces it. It is valid until the next frame begins.
    /// </summary>
    public readonly struct TraceObject
    {
        private readonly Slot slot;

        internal TraceObject(Slot slot) => this.slot = slot;

        /// <summary>Sets a field to true or false.</summary>
        public TraceObject Set(string key, bool value) => Put(key, Value.Of(value));

        /// <summary>Sets a field to an integer or an id.</summary>
        public TraceObject Set(string key, long value) => Put(key, Value.Of(value));

        /// <summary>Sets a field to a number. One that is NaN or infinite is left out.</summary>
        public TraceObject Set(string key, double value) => double.IsFinite(value) ? Put(key, Value.Of(value)) : this;

        /// <summary>Sets a field to text. Null means "known to be none", and clears a held field of any type.</summary>
        public TraceObject Set(string key, string value) => Put(key, Value.Of(value));

        /// <summary>Sets a field to a vector. One that is NaN or infinite is left out, unless it is a "pos".</summary>
        public TraceObject Set(string key, TraceVector value) => value.IsFinite || key == "pos" ? Put(key, Value.Of(value)) : this;

        /// <summary>The object in a field, such as "path" or "blackboard". It is added if it is not there.</summary>
        public TraceObject Object(string key) => new TraceObject(slot.Put(key, Value.Object));

        /// <summary>The list in a field, such as "points". It is added if it is not there.</summary>
        public TraceList List(string key) => new TraceList(slot.Put(key, Value.List));

        /// <summary>A new object at the end of the list in a field, such as "events", "decisions" or "contact".</summary>
        public TraceObject Append(string key) => new TraceObject(slot.Put(key, Value.List).Add(Value.Object));

        private TraceObject Put(string key, Value value)
        {
            slot.Put(key, value);
            return this;
        }
    }

    /// <summary>
    /// A list of points, or a phrase: <c>List("reason").Add("ammo {} of {}").Add(ammo).Add(30)</c>. A number that is
    /// NaN or infinite keeps its place, as text. It is valid until the next frame begins.
    /// </summary>
    public readonly struct TraceList
    {
        private readonly Slot slot;

        internal TraceList(Slot slot) => this.slot = slot;

        /// <summary>Adds true or false.</summary>
        public TraceList Add(bool value) => Add(Value.Of(value));

        /// <summary>Adds an integer or an id.</summary>
        public TraceList Add(long value) => Add(Value.Of(value));

        /// <summary>Adds a number.</summary>
        public TraceList Add(double value) => Add(Value.Of(value));

        /// <summary>Adds text, or null.</summary>
        public TraceList Add(string value) => Add(Value.Of(value));

        /// <summary>Adds a vector.</summary>
        public TraceList Add(TraceVector value) => Add(Value.Of(value));

        /// <summary>Adds a list, such as one polygon of a navmesh, and returns that new list.</summary>
        public TraceList AddList() => new TraceList(slot.Add(Value.List));

        private TraceList Add(Value value)
        {
            slot.Add(value);
            return this;
        }
    }

    /// <summary>
    /// A point or a direction in the game's own coordinates. Unity's and Godot's vectors convert by themselves.
    /// The struct is partial, so that a file of yours can add the same for another engine.
    /// </summary>
    public readonly partial struct TraceVector
    {
        internal readonly float X, Y, Z;
        internal readonly int Axes;

        /// <summary>A vector of a flat world.</summary>
        public TraceVector(float x, float y) : this(x, y, 0) => Axes = 2;

        /// <summary>A vector in space. It also serves for a triangle's three indices, and for red, green and blue.</summary>
        public TraceVector(float x, float y, float z)
        {
            X = x;
            Y = y;
            Z = z;
            Axes = 3;
        }

        /// <summary>Known to be none: <c>Set("goal", hasGoal ? goal : TraceVector.None)</c>. It is the default value.</summary>
        public static TraceVector None => default(TraceVector);

        internal bool IsFinite => float.IsFinite(X) && float.IsFinite(Y) && float.IsFinite(Z);

#if UNITY_5_3_OR_NEWER
        /// <summary>Takes Unity's vector as it is.</summary>
        public static implicit operator TraceVector(UnityEngine.Vector2 v) => new TraceVector(v.x, v.y);

        /// <summary>Takes Unity's vector as it is.</summary>
        public static implicit operator TraceVector(UnityEngine.Vector3 v) => new TraceVector(v.x, v.y, v.z);
#elif GODOT
        /// <summary>Takes Godot's vector as it is.</summary>
        public static implicit operator TraceVector(Godot.Vector2 v) => new TraceVector((float)v[0], (float)v[1]);

        /// <summary>Takes Godot's vector as it is.</summary>
        public static implicit operator TraceVector(Godot.Vector3 v) => new TraceVector((float)v[0], (float)v[1], (float)v[2]);
#endif
    }

    // ---- The rest is the implementation. ----

    internal enum Kind : byte { Null, Bool, Integer, Number, Text, Vector, Object, List }

    internal struct Value
    {
        public string Text;
        public long Bits;
        public TraceVector Vector;
        public Kind Kind;

        public static Value Object => new Value { Kind = Kind.Object };
        public static Value List => new Value { Kind = Kind.List };
        public bool HasChildren => Kind == Kind.Object || Kind == Kind.List;

        public static Value Of(bool value) => new Value { Kind = Kind.Bool, Bits = value ? 1 : 0 };
        public static Value Of(long value) => new Value { Kind = Kind.Integer, Bits = value };
        public static Value Of(double value) => new Value { Kind = Kind.Number, Bits = BitConverter.DoubleToInt64Bits(value) };
        public static Value Of(string value) => new Value { Kind = value == null ? Kind.Null : Kind.Text, Text = value };
        public static Value Of(TraceVector value) => new Value { Kind = value.Axes == 0 ? Kind.Null : Kind.Vector, Vector = value };
    }

    // A node of a line's tree. It names its children and its next sibling by their indices.
    internal struct Entry
    {
        public string Key;
        public Value Value;
        public int First, Last, Next;
        public byte Depth;
        public bool IsReserved;
    }

    // An object or list in the line that was being filled when this was made. With no line it does nothing.
    internal readonly struct Slot
    {
        private readonly Line line;
        private readonly int index, serial;

        public Slot(Line line, int index)
        {
            this.line = line;
            this.index = index;
            serial = line.Serial;
        }

        public Slot Put(string key, Value value)
        {
            if (line == null) return this;
            if (key == null) throw new ArgumentNullException(nameof(key));
            line.Check(serial, index, Kind.Object);
            return new Slot(line, line.Put(index, key, value));
        }

        public Slot Add(Value value)
        {
            if (line == null) return this;
            line.Check(serial, index, Kind.List);
            return new Slot(line, line.Add(index, null, value));
        }
    }

    // The header or frame that is being filled: a tree in one array, which is used again for each frame.
    internal sealed class Line
    {
        // The root is nobody's child or sibling, so its index also serves as "none".
        public const int Root = 0, None = 0;
        // Import takes 32 levels. The root is one more than this depth, and a vector another.
        private const int DepthLimit = 30;

        private int thread;

        public Entry[] Entries { get; private set; } = Array.Empty<Entry>();
        public int Count { get; private set; }
        public int Serial { get; private set; }

        public void Begin()
        {
            thread = Environment.CurrentManagedThreadId;
            Serial++;
            Count = 0;
            Push(new Entry { Value = Value.Object });
        }

        public Entry[] TakeEntries()
        {
            Entry[] taken = Entries;
            Entries = Array.Empty<Entry>();
            Serial++;
            return taken;
        }

        public void CheckThread()
        {
            if (thread == Environment.CurrentManagedThreadId) return;
            throw new InvalidOperationException("Only the thread that began the header or a frame may fill it.");
        }

        public void Check(int serial, int index, Kind kind)
        {
            CheckThread();
            if (serial != Serial)
            {
                throw new InvalidOperationException("This belongs to the header or to an earlier frame, which is already written.");
            }
            if (Entries[index].Value.Kind != kind)
            {
                throw new InvalidOperationException("The field \"" + Entries[index].Key + "\" has since been set to something else.");
            }
        }

        public int Find(int parent, string key)
        {
            int index = Entries[parent].First;
            while (index != None && Entries[index].Key != key) index = Entries[index].Next;
            return index;
        }

        // Sets a field. An object or list that is there already keeps what it holds.
        public int Put(int parent, string key, Value value)
        {
            int index = Find(parent, key);
            if (index == None) return Add(parent, key, value);
            if (Entries[index].IsReserved) throw new ArgumentException("TraceWriter itself writes the field \"" + key + "\".", nameof(key));
            if (Entries[index].Value.Kind != value.Kind) Entries[index].First = Entries[index].Last = None;
            Entries[index].Value = value;
            return index;
        }

        // Finds or adds a field that the game may not replace.
        public int Reserve(int parent, string key, Value value)
        {
            int index = Find(parent, key);
            if (index == None || !Entries[index].IsReserved) index = Put(parent, key, value);
            Entries[index].IsReserved = true;
            return index;
        }

        public int Add(int parent, string key, Value value)
        {
            int depth = Entries[parent].Depth + 1;
            if (depth > DepthLimit && value.HasChildren)
            {
                throw new InvalidOperationException("Objects and lists can be nested only " + DepthLimit + " deep.");
            }
            int index = Push(new Entry { Key = key, Value = value, Depth = (byte)depth });
            int last = Entries[parent].Last;
            if (last == None) Entries[parent].First = index;
            else Entries[last].Next = index;
            Entries[parent].Last = index;
            return index;
        }

        private int Push(Entry entry)
        {
            if (Count == Entries.Length)
            {
                var grown = new Entry[Math.Max(256, 2 * Count)];
                Entries.CopyTo(grown, 0);
                Entries = grown;
            }
            Entries[Count] = entry;
            return Count++;
        }
    }

    // The queue, and the thread that empties it into the stream.
    internal sealed class Output
    {
        // About 16 MiB. It is all set aside at the start, so that a slow disk makes no garbage either.
        private const int QueueLimit = 1 << 18;

        private readonly Stream stream;
        private readonly object gate = new object();
        // Whole frames, one after another. Each root's Next is the number of entries in its frame.
        private readonly Queue<Entry> queue = new Queue<Entry>(QueueLimit);
        private Thread thread;
        private bool isClosing;
        private volatile Exception error;

        public Output(Stream stream) => this.stream = stream;

        public Exception Error => error;

        public static void Log(Exception error)
        {
            string message = "Botscope is not recording: " + error.Message;
#if UNITY_5_3_OR_NEWER
            UnityEngine.Debug.LogWarning(message);
#else
            try
            {
                Console.Error.WriteLine(message);
            }
            catch (IOException)
            {
                // The log may be on the same full disk.
            }
#endif
        }

        // The header goes past the queue, which a large level would fill.
        public void Start(Entry[] header)
        {
            thread = new Thread(() => Run(ref header)) { Name = "Botscope", IsBackground = true };
            thread.Start();
        }

        // False if the frame is dropped. An empty queue takes a frame of any size.
        public bool Offer(Line frame, bool mustWait)
        {
            lock (gate)
            {
                while (error == null && queue.Count > 0 && queue.Count + frame.Count > QueueLimit)
                {
                    if (!mustWait) return false;
                    Monitor.Wait(gate);
                }
                if (error != null) return false;
                frame.Entries[Line.Root].Next = frame.Count;
                for (int index = 0; index < frame.Count; index++) queue.Enqueue(frame.Entries[index]);
                Monitor.PulseAll(gate);
                return true;
            }
        }

        public void Close()
        {
            lock (gate)
            {
                isClosing = true;
                Monitor.PulseAll(gate);
            }
            thread?.Join();
            try
            {
                stream.Dispose();
            }
            catch (Exception cause)
            {
                Fail(cause);
            }
        }

        private void Run(ref Entry[] line)
        {
            try
            {
                var printer = new Printer(stream);
                printer.PrintLine(line);
                // A level's geometry is let go of here.
                line = Array.Empty<Entry>();
                while (Take(ref line)) printer.PrintLine(line);
            }
            catch (Exception cause)
            {
                // Whatever a stream throws would otherwise end the game.
                Fail(cause);
            }
        }

        // Waits for the next frame. False once there will be no more.
        private bool Take(ref Entry[] frame)
        {
            lock (gate)
            {
                while (queue.Count == 0)
                {
                    if (isClosing) return false;
                    Monitor.Wait(gate);
                }
                int count = queue.Peek().Next;
                if (frame.Length < count) frame = new Entry[2 * count];
                for (int index = 0; index < count; index++) frame[index] = queue.Dequeue();
                Monitor.PulseAll(gate);
                return true;
            }
        }

        private void Fail(Exception cause)
        {
            lock (gate)
            {
                if (error != null) return;
                error = cause;
                Monitor.PulseAll(gate);
            }
            Log(cause);
        }
    }

    // Turns lines into JSON. It makes no garbage either, since a collection stops every thread.
    internal sealed class Printer
    {
        private readonly StreamWriter text;
        private readonly char[] digits = new char[32];

        // This encoding writes half a surrogate pair as U+FFFD, where StreamWriter's own would throw.
        public Printer(Stream stream) => text = new StreamWriter(stream, new UTF8Encoding(false), 1 << 16);

        public void PrintLine(Entry[] line)
        {
            Print(line, Line.Root);
            text.Write('\n');
            text.Flush();
        }

        private void Print(Entry[] line, int index)
        {
            Value value = line[index].Value;
            switch (value.Kind)
            {
                case Kind.Null: text.Write("null"); break;
                case Kind.Bool: text.Write(value.Bits != 0 ? "true" : "false"); break;
                case Kind.Integer: PrintInteger(value.Bits); break;
                case Kind.Number: PrintNumber(BitConverter.Int64BitsToDouble(value.Bits)); break;
                case Kind.Text: PrintText(value.Text); break;
                case Kind.Vector: PrintVector(value.Vector); break;
                case Kind.Object: PrintChildren(line, index, '{', '}'); break;
                case Kind.List: PrintChildren(line, index, '[', ']'); break;
            }
        }

        private void PrintChildren(Entry[] line, int parent, char open, char close)
        {
            text.Write(open);
            for (int child = line[parent].First; child != Line.None; child = line[child].Next)
            {
                if (child != line[parent].First) text.Write(',');
                if (line[child].Key != null)
                {
                    PrintText(line[child].Key);
                    text.Write(':');
                }
                Print(line, child);
            }
            text.Write(close);
        }

        private void PrintVector(TraceVector vector)
        {
            text.Write('[');
            PrintNumber(vector.X);
            text.Write(',');
            PrintNumber(vector.Y);
            if (vector.Axes == 3)
            {
                text.Write(',');
                PrintNumber(vector.Z);
            }
            text.Write(']');
        }

        private void PrintInteger(long value)
        {
            value.TryFormat(digits, out int length, "D".AsSpan(), NumberFormatInfo.InvariantInfo);
            text.Write(digits, 0, length);
        }

        private void PrintNumber(double value)
        {
            if (!double.IsFinite(value))
            {
                PrintText(double.IsNaN(value) ? "NaN" : value > 0 ? "Infinity" : "-Infinity");
                return;
            }
            // 0.1f is written as 0.1. A large double that happens to be a float, such as a date, needs all its digits.
            float single = (float)value;
            int length;
            if (single == value && Math.Abs(value) < 1e7) single.TryFormat(digits, out length, "R".AsSpan(), NumberFormatInfo.InvariantInfo);
            else value.TryFormat(digits, out length, "R".AsSpan(), NumberFormatInfo.InvariantInfo);
            text.Write(digits, 0, length);
        }

        private void PrintText(string value)
        {
            const string Hex = "0123456789abcdef";
            text.Write('"');
            foreach (char letter in value)
            {
                if (letter < ' ' || letter == '"' || letter == '\\')
                {
                    text.Write("\\u00");
                    text.Write(Hex[letter >> 4]);
                    text.Write(Hex[letter & 15]);
                }
                else
                {
                    text.Write(letter);
                }
            }
            text.Write('"');
        }
    }
}
