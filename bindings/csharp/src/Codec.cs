using System;
using static StableGoap.Native;

namespace StableGoap
{
    /// <summary>
    /// Converts a fact's values without boxing. Each type has a class of its own, so nothing is generated at run time.
    /// </summary>
    internal abstract class Codec<T>
    {
        private static readonly Codec<T>? Known = Codecs.For(typeof(T)) as Codec<T>;

        internal static Codec<T> Instance => Known ?? throw new GoapException(
            ErrorCode.WrongType, $"a value is a bool, a long, a double, a Choice or a ulong?, and not a {typeof(T)}");

        internal abstract ValueKind Kind { get; }

        internal abstract Value Encode(T value);

        internal abstract T Decode(Value value);

        protected Value Of(long bits) => new Value { Type = Kind, Data = bits };

        protected long BitsOf(Value value) => value.Type == Kind
            ? value.Data
            : throw new GoapException(ErrorCode.WrongType, $"the value is of type {value.Type}, and not {Kind}");
    }

    internal static class Codecs
    {
        internal static object? For(Type type)
        {
            if (type == typeof(bool)) return new Bool();
            if (type == typeof(long)) return new Int();
            if (type == typeof(double)) return new Scalar();
            if (type == typeof(Choice)) return new Enum();
            return type == typeof(ulong?) ? new Object() : null;
        }

        private sealed class Bool : Codec<bool>
        {
            internal override ValueKind Kind => ValueKind.Bool;
            internal override Value Encode(bool value) => Of(value ? 1 : 0);
            internal override bool Decode(Value value) => (uint)BitsOf(value) != 0;
        }

        private sealed class Int : Codec<long>
        {
            internal override ValueKind Kind => ValueKind.Int;
            internal override Value Encode(long value) => Of(value);
            internal override long Decode(Value value) => BitsOf(value);
        }

        private sealed class Scalar : Codec<double>
        {
            internal override ValueKind Kind => ValueKind.Scalar;
            internal override Value Encode(double value) => Of(BitConverter.DoubleToInt64Bits(value));
            internal override double Decode(Value value) =>
                value.Type == ValueKind.Int ? value.Data : BitConverter.Int64BitsToDouble(BitsOf(value));
        }

        private sealed class Enum : Codec<Choice>
        {
            internal override ValueKind Kind => ValueKind.Enum;
            internal override Value Encode(Choice value) => Of((long)value);
            internal override Choice Decode(Value value) => (Choice)BitsOf(value);
        }

        private sealed class Object : Codec<ulong?>
        {
            internal override ValueKind Kind => ValueKind.Object;
            internal override Value Encode(ulong? value) =>
                value.HasValue ? Of((long)value.Value) : new Value { Type = ValueKind.Null };

            internal override ulong? Decode(Value value)
            {
                if (value.Type == ValueKind.Null) return null;
                // A table's row does not say which of its whole numbers are handles.
                return (ulong)(value.Type == ValueKind.Int && value.Data >= 0 ? value.Data : BitsOf(value));
            }
        }
    }
}
