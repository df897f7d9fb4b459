using System;
using System.Collections.Generic;
using System.Text;
using static StableGoap.Interop;

namespace StableGoap
{
    /// <summary>One kind of agent, in one crowd. Look its names up once: the ids outlive a reload.</summary>
    public sealed unsafe class Archetype
    {
        private readonly Crowd crowd;

        internal Archetype(Crowd crowd, ulong id) => (this.crowd, Id) = (crowd, id);

        internal ulong Id { get; }

        /// <summary>Its name, by which saves know it.</summary>
        public string Name => crowd.NameOf(Id);

        /// <summary>Looks up a fact.</summary>
        /// <typeparam name="T">
        /// bool, long for an int, double for a scalar, <see cref="StableGoap.Choice"/> for an enum, ulong? for an
        /// object.
        /// </typeparam>
        public Fact<T> Fact<T>(string name)
        {
            Check(Native.goap_fact(crowd.Handle, Id, CString(name, nameof(name)), Codec<T>.Instance.Kind, out var id));
            return new Fact<T>(id);
        }

        /// <summary>Looks up one of an enum fact's values.</summary>
        public Choice Choice(Fact<Choice> fact, string name)
        {
            Check(Native.goap_choice(crowd.Handle, fact.Id, CString(name, nameof(name)), out var id));
            return id;
        }

        /// <summary>Looks up an action, a copy of a table action, or the kind of a table action.</summary>
        public ActionId Action(string name)
        {
            Check(Native.goap_action(crowd.Handle, Id, CString(name, nameof(name)), out var id));
            return id;
        }

        /// <summary>Looks up a goal.</summary>
        public GoalId Goal(string name)
        {
            Check(Native.goap_goal(crowd.Handle, Id, CString(name, nameof(name)), out var id));
            return id;
        }

        /// <summary>
        /// Gives its agents a new version, found as by <see cref="Crowd.Load"/>. If that has errors, the old one stays.
        /// </summary>
        public Losses Reload(string path, IReadOnlyDictionary<string, string>? files = null)
        {
            using var pinned = new PinnedFiles(files);
            var text = CString(path, nameof(path));
            Check(Native.goap_reload(crowd.Handle, Id, text, pinned.First, pinned.Count, out var losses));
            return crowd.Copy(losses);
        }

        /// <summary>Every finding, warnings included, in a file that is found as by <see cref="Crowd.Load"/>.</summary>
        public static IReadOnlyList<string> Validate(string path, IReadOnlyDictionary<string, string>? files = null)
        {
            using var pinned = new PinnedFiles(files);
            var text = CString(path, nameof(path));
            var found = All((byte* buffer, IntPtr capacity, out IntPtr size) =>
                Native.goap_validate(text, pinned.First, pinned.Count, (IntPtr)buffer, capacity, out size));
            return Encoding.UTF8.GetString(found, 0, found.Length - 1)
                .Split('\n', StringSplitOptions.RemoveEmptyEntries);
        }
    }

    /// <summary>What a reload or a restore could not carry over.</summary>
    public sealed class Losses
    {
        internal Losses(string[] dropped, AgentId[] interrupted) => (Dropped, Interrupted) = (dropped, interrupted);

        /// <summary>The facts, values, actions and goals that were dropped.</summary>
        public IReadOnlyList<string> Dropped { get; }

        /// <summary>The agents whose running action no longer fits. Only a reload gives an event for each.</summary>
        public IReadOnlyList<AgentId> Interrupted { get; }
    }
}
