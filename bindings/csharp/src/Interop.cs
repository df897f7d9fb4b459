using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace StableGoap
{
    /// <summary>Errors, text, times and buffers on their way across.</summary>
    internal static unsafe class Interop
    {
        private const long TicksPerMicrosecond = TimeSpan.TicksPerMillisecond / 1000;
        private static readonly UTF8Encoding Strict = new UTF8Encoding(false, throwOnInvalidBytes: true);

        internal delegate ErrorCode Filler<T>(T* buffer, IntPtr capacity, out IntPtr count) where T : unmanaged;

        internal static void Check(ErrorCode code)
        {
            if (code != ErrorCode.None) throw Failure(code);
        }

        internal static GoapException Failure(ErrorCode code) =>
            new GoapException(code, Text(Native.goap_last_error()));

        internal static string Text(IntPtr text) => Marshal.PtrToStringUTF8(text);

        /// <summary>UTF-8 with a zero at its end.</summary>
        internal static byte[] CString(string text, string argument)
        {
            if (text == null) throw new ArgumentNullException(argument);
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("The text has a zero character in it.", argument);
            return Strict.GetBytes(text + '\0');
        }

        internal static byte[] Bytes(string text) => Strict.GetBytes(text);

        /// <summary>To the nearest microsecond, as goap-core reads times in files.</summary>
        internal static ulong Micros(TimeSpan time, string argument)
        {
            if (time < TimeSpan.Zero) throw new ArgumentOutOfRangeException(argument, "A time cannot be negative.");
            return ((ulong)time.Ticks + TicksPerMicrosecond / 2) / TicksPerMicrosecond;
        }

        internal static TimeSpan Time(ulong micros) =>
            new TimeSpan((long)Math.Min(micros, long.MaxValue / TicksPerMicrosecond) * TicksPerMicrosecond);

        /// <summary>For pinning. The span's own accessors have other signatures in Mono's library.</summary>
        internal static ref T First<T>(ReadOnlySpan<T> items) => ref MemoryMarshal.GetReference(items);

        /// <summary>Whether a buffer has now been grown to the count, and the call has to be made again.</summary>
        internal static bool Regrown<T>(ErrorCode code, ref T[] buffer, IntPtr count)
        {
            if (code != ErrorCode.BufferTooSmall)
            {
                Check(code);
                return false;
            }
            buffer = new T[Math.Max((int)count, 2 * buffer.Length)];
            return true;
        }

        /// <summary>All that a call has to give, in a new array.</summary>
        internal static T[] All<T>(Filler<T> fill) where T : unmanaged
        {
            var items = Array.Empty<T>();
            ErrorCode code;
            IntPtr count;
            do
            {
                fixed (T* buffer = items) code = fill(buffer, (IntPtr)items.Length, out count);
            } while (Regrown(code, ref items, count));
            Array.Resize(ref items, (int)count);
            return items;
        }
    }

    /// <summary>Files in memory, pinned for one call. With none, the library reads the disk.</summary>
    internal sealed unsafe class PinnedFiles : IDisposable
    {
        private readonly List<GCHandle> pins = new List<GCHandle>();

        internal PinnedFiles(IReadOnlyDictionary<string, string>? files)
        {
            if (files == null) return;
            // Encoded before anything is pinned, since it may throw.
            var encoded = new List<(byte[] Path, byte[] Bytes)>();
            foreach (var file in files)
            {
                encoded.Add((Interop.CString(file.Key, nameof(files)), Interop.Bytes(file.Value)));
            }
            // One more than is needed, so that even no files have an address.
            var all = new Native.File[encoded.Count + 1];
            for (var i = 0; i < encoded.Count; i++)
            {
                var (path, bytes) = encoded[i];
                all[i] = new Native.File { Path = Pin(path), Bytes = Pin(bytes), Size = (IntPtr)bytes.Length };
            }
            First = (Native.File*)Pin(all);
            Count = (IntPtr)encoded.Count;
        }

        internal Native.File* First { get; }
        internal IntPtr Count { get; }

        public void Dispose() => pins.ForEach(pin => pin.Free());

        private IntPtr Pin(Array array)
        {
            var pin = GCHandle.Alloc(array, GCHandleType.Pinned);
            pins.Add(pin);
            return pin.AddrOfPinnedObject();
        }
    }

    /// <summary>Keeps the native crowd alive through every call, and frees it even if nobody disposes of it.</summary>
    internal sealed class CrowdHandle : SafeHandle
    {
        public CrowdHandle() : base(IntPtr.Zero, ownsHandle: true) { }

        /// <summary>The callbacks' way back to the managed crowd.</summary>
        internal GCHandle User;

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            var code = Native.goap_crowd_free(handle);
            if (User.IsAllocated) User.Free();
            return code == ErrorCode.None;
        }
    }
}
