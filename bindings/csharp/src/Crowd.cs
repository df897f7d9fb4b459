using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using static StableGoap.Interop;

namespace StableGoap
{
    /// <summary>
    /// Agents of any archetypes, with one clock, one frame budget and their squads. Use it from one thread at a time.
    /// A call that is refused throws a <see cref="GoapException"/>.
    /// </summary>
    public sealed unsafe partial class Crowd : IDisposable
    {
        private static readonly Batch Nothing = new Batch();

        internal readonly CrowdHandle Handle;
        private readonly List<Exception> postponed = new List<Exception>();
        /// <summary>Never full, so that a count short of its room means that the queue is empty.</summary>
        private AgentEvent[] events = new AgentEvent[64];
        private int undelivered;

        /// <summary>Makes an empty crowd, with room for so many agents. It grows past that.</summary>
        public Crowd(int capacity = 0)
        {
            if (capacity < 0) throw new ArgumentOutOfRangeException(nameof(capacity));
            if (Native.goap_abi_version() != Native.GOAP_ABI_VERSION)
            {
                throw new NotSupportedException("The goap_ffi library is from another release than this assembly.");
            }
            // Weak, or a crowd that nobody disposes of would keep itself alive.
            var user = GCHandle.Alloc(this, GCHandleType.Weak);
            var options = Native.goap_default_options();
            options.Agents = (uint)capacity;
            options.Game.User = GCHandle.ToIntPtr(user);
            options.Game.Ask = Callbacks.AskPointer;
            options.Game.Sense = Callbacks.SensePointer;
            var code = Native.goap_crowd_new(&options, out Handle);
            if (code != ErrorCode.None) user.Free();
            Check(code);
            Handle.User = user;
        }

        /// <summary>The game's hooks and sensors.</summary>
        public Game? Game { get; set; }

        /// <summary>How much of the budget the latest tick spent; 0 without a budget.</summary>
        public ulong WorkSpent
        {
            get
            {
                Check(Native.goap_work_spent(Handle, out var work));
                return work;
            }
        }

        /// <summary>
        /// Frees the crowd and all that it holds. An open trace is finished, but write errors go unheard.
        /// </summary>
        public void Dispose() => Handle.Dispose();

        /// <summary>Loads an archetype and what it extends: from the disk, or else from these texts by path.</summary>
        public Archetype Load(string path, IReadOnlyDictionary<string, string>? files = null)
        {
            using var pinned = new PinnedFiles(files);
            Check(Native.goap_load(Handle, CString(path, nameof(path)), pinned.First, pinned.Count, out var id));
            return new Archetype(this, id);
        }

        /// <summary>Loads an archetype that extends nothing. The path stands for it in findings.</summary>
        public Archetype LoadText(string path, string text) =>
            Load(path, new Dictionary<string, string> { [path] = text });

        /// <summary>
        /// Caps the deciding in each tick, in units of work. What is left out has goap-core's default.
        /// </summary>
        public void SetBudget(ulong work, uint? slots = null, uint? patience = null)
        {
            var budget = Native.goap_default_budget(work);
            budget.Slots = slots ?? budget.Slots;
            budget.Patience = patience ?? budget.Patience;
            Check(Native.goap_set_budget(Handle, &budget));
        }

        /// <summary>Lifts the cap.</summary>
        public void ClearBudget() => Check(Native.goap_set_budget(Handle, null));

        /// <summary>Applies the batch and ticks every agent, in one call across the boundary.</summary>
        /// <returns>The events since the last that were given. They last until the next tick or drain.</returns>
        /// <remarks>
        /// If a callback throws or an item of the batch is refused, the rest of the tick still runs. The exception
        /// then comes out of here, and the events come with the next tick's.
        /// </remarks>
        public ReadOnlySpan<AgentEvent> Tick(TimeSpan now, Batch? batch = null)
        {
            var code = RunFrame(Micros(now, nameof(now)), batch ?? Nothing, out var count);
            if (code == ErrorCode.Busy) throw Failure(code);
            if (code != ErrorCode.None) Postpone(Failure(code));
            batch?.Clear();
            undelivered += (int)count;
            if (undelivered == events.Length) Drain();
            ThrowPostponed();
            return Deliver();
        }

        /// <summary>The events since the last that were given, such as those of a despawn, without a tick.</summary>
        public ReadOnlySpan<AgentEvent> DrainEvents()
        {
            Drain();
            return Deliver();
        }

        internal void Postpone(Exception exception) => postponed.Add(exception);

        private ErrorCode RunFrame(ulong now, Batch batch, out IntPtr count)
        {
            fixed (Native.Write* writes = batch.Writes)
            fixed (Native.Report* reports = batch.Reports)
            fixed (AgentEvent* room = events)
            {
                var frame = new Native.Frame
                {
                    Now = now,
                    Writes = writes,
                    WriteCount = (IntPtr)batch.WriteCount,
                    Reports = reports,
                    ReportCount = (IntPtr)batch.ReportCount,
                    Events = room + undelivered,
                    EventCapacity = (IntPtr)(events.Length - undelivered),
                };
                return Native.goap_frame(Handle, &frame, out count);
            }
        }

        private void Drain()
        {
            do
            {
                if (undelivered == events.Length) Array.Resize(ref events, 2 * events.Length);
                fixed (AgentEvent* room = &events[undelivered])
                {
                    Check(Native.goap_drain_events(Handle, room, (IntPtr)(events.Length - undelivered), out var count));
                    undelivered += (int)count;
                }
            } while (undelivered == events.Length);
        }

        private ReadOnlySpan<AgentEvent> Deliver()
        {
            var delivered = new ReadOnlySpan<AgentEvent>(events, 0, undelivered);
            undelivered = 0;
            return delivered;
        }

        private void ThrowPostponed()
        {
            if (postponed.Count == 0) return;
            var exception = postponed.Count == 1 ? postponed[0] : new AggregateException(postponed);
            postponed.Clear();
            ExceptionDispatchInfo.Capture(exception).Throw();
        }
    }
}
