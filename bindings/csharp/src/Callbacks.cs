using System;
using System.Runtime.InteropServices;

namespace StableGoap
{
    /// <summary>
    /// The library's way into managed code. An ahead-of-time compiler can only give the address of a static method
    /// that is marked for it, so the crowd comes by the user pointer.
    /// </summary>
    internal static unsafe class Callbacks
    {
        // Held here so that they are never collected.
        private static readonly Native.Ask AskDelegate = Ask;
        private static readonly Native.Sense SenseDelegate = Sense;

        internal static readonly IntPtr AskPointer = Marshal.GetFunctionPointerForDelegate(AskDelegate);
        internal static readonly IntPtr SensePointer = Marshal.GetFunctionPointerForDelegate(SenseDelegate);

        [MonoPInvokeCallback(typeof(Native.Ask))]
        private static double Ask(IntPtr user, Native.Question* question)
        {
            var crowd = (Crowd)GCHandle.FromIntPtr(user).Target;
            try
            {
                return crowd.Game?.Ask(new Question(question)) ?? 0;
            }
            catch (Exception exception)
            {
                crowd.Postpone(exception);
                return Game.Impossible;
            }
        }

        [MonoPInvokeCallback(typeof(Native.Sense))]
        private static void Sense(IntPtr user, Native.Sensing* sensing, Native.Value* value)
        {
            var crowd = (Crowd)GCHandle.FromIntPtr(user).Target;
            try
            {
                crowd.Game?.Sense(new Sensing(sensing, value));
            }
            catch (Exception exception)
            {
                crowd.Postpone(exception);
                *value = default;
            }
        }
    }

    /// <summary>Ahead-of-time compilers know this attribute by its name, wherever it is declared.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }
}
