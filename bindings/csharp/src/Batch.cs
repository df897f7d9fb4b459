using System;

namespace StableGoap
{
    /// <summary>
    /// A frame's writes and reports, which <see cref="Crowd.Tick"/> takes across in one call and then clears. Keep one
    /// and reuse it: it allocates only while it grows.
    /// </summary>
    public sealed class Batch
    {
        internal Native.Write[] Writes = new Native.Write[16];
        internal Native.Report[] Reports = new Native.Report[16];
        internal int WriteCount, ReportCount;

        /// <summary>Adds a <see cref="Crowd.Set{T}"/>.</summary>
        public void Set<T>(AgentId agent, Fact<T> fact, T value) => Write(agent, fact, value, unfiltered: 0);

        /// <summary>Adds a <see cref="Crowd.SetUnfiltered{T}"/>.</summary>
        public void SetUnfiltered<T>(AgentId agent, Fact<T> fact, T value) => Write(agent, fact, value, unfiltered: 1);

        /// <summary>Adds a <see cref="Crowd.Report"/>.</summary>
        public void Report(AgentId agent, Ticket ticket, Status status) =>
            Add(ref Reports, ref ReportCount, new Native.Report { Agent = agent, Ticket = ticket, Status = status });

        /// <summary>Forgets what was added.</summary>
        public void Clear() => WriteCount = ReportCount = 0;

        private void Write<T>(AgentId agent, Fact<T> fact, T value, uint unfiltered)
        {
            var encoded = Codec<T>.Instance.Encode(value);
            var write = new Native.Write { Agent = agent, Fact = fact.Id, Value = encoded, Unfiltered = unfiltered };
            Add(ref Writes, ref WriteCount, write);
        }

        private static void Add<T>(ref T[] items, ref int count, T item)
        {
            if (count == items.Length) Array.Resize(ref items, 2 * count);
            items[count++] = item;
        }
    }
}
