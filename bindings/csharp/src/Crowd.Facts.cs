using System;
using System.Collections.Generic;
using static StableGoap.Interop;

namespace StableGoap
{
    public sealed unsafe partial class Crowd
    {
        // Each text is converted once, so that asking again makes no garbage.
        private readonly Dictionary<long, string> texts = new Dictionary<long, string>();
        private readonly Dictionary<string, byte[]> columns = new Dictionary<string, byte[]>();
        private Native.Read[] reads = Array.Empty<Native.Read>();
        private Native.Value[] readValues = Array.Empty<Native.Value>();

        /// <summary>
        /// Writes a fact: within its bounds, and on to its latches. A filter takes the write in on the next tick.
        /// </summary>
        public void Set<T>(AgentId agent, Fact<T> fact, T value) =>
            Check(Native.goap_set(Handle, agent, fact.Id, Codec<T>.Instance.Encode(value)));

        /// <summary>Writes a fact past its filter, for a jump that is real, such as a teleport.</summary>
        public void SetUnfiltered<T>(AgentId agent, Fact<T> fact, T value) =>
            Check(Native.goap_set_unfiltered(Handle, agent, fact.Id, Codec<T>.Instance.Encode(value)));

        /// <summary>A fact's stored value.</summary>
        public T Get<T>(AgentId agent, Fact<T> fact)
        {
            Check(Native.goap_get(Handle, agent, fact.Id, out var value));
            return Codec<T>.Instance.Decode(value);
        }

        /// <summary>Reads one fact of many agents, in one call across the boundary.</summary>
        public void GetMany<T>(ReadOnlySpan<AgentId> agents, Fact<T> fact, Span<T> values)
        {
            if (values.Length < agents.Length)
            {
                throw new ArgumentException("It needs room for each agent.", nameof(values));
            }
            if (reads.Length < agents.Length)
            {
                reads = new Native.Read[2 * agents.Length];
                readValues = new Native.Value[reads.Length];
            }
            fixed (AgentId* ids = &First(agents))
            fixed (Native.Read* asked = reads)
            fixed (Native.Value* room = readValues)
            {
                for (var i = 0; i < agents.Length; i++) asked[i] = new Native.Read { Agent = ids[i], Fact = fact.Id };
                Check(Native.goap_get_many(Handle, asked, room, (IntPtr)agents.Length));
            }
            for (var i = 0; i < agents.Length; i++) values[i] = Codec<T>.Instance.Decode(readValues[i]);
        }

        /// <summary>The value that the running action is to give a fact: how an executor learns its target.</summary>
        /// <returns>False if no action is running, or if it leaves the fact alone.</returns>
        public bool TryGetAim<T>(AgentId agent, Fact<T> fact, out T aim)
        {
            Check(Native.goap_aim(Handle, agent, fact.Id, out var value));
            var found = value.Type != ValueKind.None;
            aim = found ? Codec<T>.Instance.Decode(value) : default!;
            return found;
        }

        /// <summary>The value in one column of an action's table row: a string, bool, long, double or ulong?.</summary>
        public T Parameter<T>(ActionId action, string column)
        {
            if (column == null) throw new ArgumentNullException(nameof(column));
            if (!columns.TryGetValue(column, out var name)) columns[column] = name = CString(column, nameof(column));
            Check(Native.goap_parameter(Handle, action, name, out var value));
            if (typeof(T) != typeof(string)) return Codec<T>.Instance.Decode(value);
            return value.Type == ValueKind.Text
                ? (T)(object)Remembered(new IntPtr((void*)value.Data))
                : throw new GoapException(ErrorCode.WrongType, $"the value is of type {value.Type}, and not Text");
        }

        /// <summary>An action's name.</summary>
        public string Name(ActionId action) => NameOf((ulong)action);

        /// <summary>A goal's name.</summary>
        public string Name(GoalId goal) => NameOf((ulong)goal);

        /// <summary>A fact's name.</summary>
        public string Name(FactId fact) => NameOf((ulong)fact);

        /// <summary>The name of an enum's value.</summary>
        public string Name(Choice choice) => NameOf((ulong)choice);

        internal string NameOf(ulong id)
        {
            Check(Native.goap_name(Handle, id, out var name));
            return Remembered(name);
        }

        private string Remembered(IntPtr text)
        {
            if (!texts.TryGetValue((long)text, out var known)) texts[(long)text] = known = Text(text);
            // The text is the native crowd's.
            GC.KeepAlive(Handle);
            return known;
        }
    }
}
