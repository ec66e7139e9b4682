using System;

namespace Tusk
{
    /// <summary>A point of the plane. In Unity, that is a position's x and z.</summary>
    public struct Point : IEquatable<Point>
    {
        public double X, Y;

        public Point(double x, double y) { X = x; Y = y; }

        public bool Equals(Point other) => X.Equals(other.X) && Y.Equals(other.Y);
        public override bool Equals(object other) => other is Point point && Equals(point);
        public override int GetHashCode() => HashCode.Combine(X, Y);
        public override string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    /// <summary>
    /// A point of the plane, and its height, which matters only in a world with floors. In Unity, that
    /// is a position's x, z and y. A Point converts to one at height 0.
    /// </summary>
    public struct Point3
    {
        public double X, Y, Z;

        public Point3(double x, double y, double z) { X = x; Y = y; Z = z; }
        public Point3(Point plan, double height) : this(plan.X, plan.Y, height) { }

        public readonly Point Plan => new(X, Y);

        public static implicit operator Point3(Point plan) => new(plan, 0);
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    /// <summary>A rectangle whose sides follow the axes.</summary>
    public struct Box
    {
        public Point Min, Max;

        public Box(Point min, Point max) { Min = min; Max = max; }
    }

    /// <summary>Where a straight move is stopped.</summary>
    public struct SweepHit
    {
        /// <summary>How much of the way is clear, from 0 to 1.</summary>
        public double Share;
        public Point3 At;
        public Point Normal;
        /// <summary>Zero for the edge of the world.</summary>
        public ulong Obstacle;
    }
}
