using System;

namespace StableGoap
{
    /// <summary>A call that the library refused.</summary>
    public sealed class GoapException : Exception
    {
        internal GoapException(ErrorCode code, string message) : base(message) => Code = code;

        /// <summary>The kind of mistake. The message names its cause.</summary>
        public ErrorCode Code { get; }
    }
}
