using System;

namespace StableGoap
{
    public readonly partial struct Mind
    {
        /// <summary>The time of the tick on which the action started.</summary>
        public TimeSpan StartedAt => Interop.Time(started_at);
    }
}
