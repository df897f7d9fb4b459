using System;
using static StableGoap.Interop;

namespace StableGoap
{
    public sealed unsafe partial class Crowd
    {
        /// <summary>The agents with their actors, the squads, the clock and the budget.</summary>
        public byte[] Save() => All((byte* room, IntPtr capacity, out IntPtr size) =>
            Native.goap_save(Handle, (IntPtr)room, capacity, out size));

        /// <summary>
        /// Stops every agent, and makes the crowd the one that was saved. Load the archetypes first. An action that was
        /// running is running again, without a second event, and no agent is being recorded.
        /// </summary>
        public Losses Restore(ReadOnlySpan<byte> save)
        {
            fixed (byte* bytes = &First(save))
            {
                Check(Native.goap_restore(Handle, (IntPtr)bytes, (IntPtr)save.Length, out var losses));
                return Copy(losses);
            }
        }

        /// <summary>Starts a trace in a file, in place of any that is there.</summary>
        public void CreateTrace(string path, Verbosity verbosity = Verbosity.Events) =>
            Check(Native.goap_trace_create(Handle, CString(path, nameof(path)), verbosity));

        /// <summary>Adds what the rings hold to the trace, and closes it. A write that failed is thrown here.</summary>
        public void FinishTrace() => Check(Native.goap_trace_finish(Handle));

        /// <summary>Records an agent to the open trace from now on.</summary>
        public void Record(AgentId agent, string? name = null) =>
            Check(Native.goap_record(Handle, agent, Optional(name)));

        /// <summary>Keeps an agent's latest lines in memory. To see them, create a trace and finish it.</summary>
        public void RecordRing(AgentId agent, Verbosity verbosity, int bytes, string? name = null)
        {
            if (bytes < 0) throw new ArgumentOutOfRangeException(nameof(bytes));
            Check(Native.goap_record_ring(Handle, agent, Optional(name), verbosity, (IntPtr)bytes));
        }

        /// <summary>Records a remark of the game's own, if the agent is being recorded.</summary>
        public void Note(AgentId agent, string note) =>
            Check(Native.goap_note(Handle, agent, CString(note, nameof(note))));

        internal Losses Copy(Native.Losses losses)
        {
            var dropped = Text(losses.Dropped).Split('\n', StringSplitOptions.RemoveEmptyEntries);
            var interrupted = new ReadOnlySpan<AgentId>(losses.Interrupted, (int)losses.InterruptedCount).ToArray();
            // Both were the native crowd's.
            GC.KeepAlive(Handle);
            return new Losses(dropped, interrupted);
        }

        private static byte[]? Optional(string? name) => name == null ? null : CString(name, nameof(name));
    }
}
