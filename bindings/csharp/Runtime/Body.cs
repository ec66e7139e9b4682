using System;

namespace Tusk
{
    /// <summary>What decides where the floors are. 0 is each field's default, and a negative step or slope is none.</summary>
    public struct Walker
    {
        /// <summary>The headroom that it needs. Default: 2.</summary>
        public double Height;
        /// <summary>The most that it steps up or down. Default: 0.5.</summary>
        public double Step;
        /// <summary>The steepest floor, in degrees. Default: 45.</summary>
        public double Slope;
        /// <summary>The side of the cells in which floors are found. Default: an eighth of its height.</summary>
        public double Cell;
    }

    /// <summary>
    /// An outline, and the names of its profiles. Make one for each kind of unit: it serves any
    /// pathfinder, and the collector frees it. The default one is a point.
    /// </summary>
    public readonly unsafe struct Body
    {
        static readonly BodyHandle None = new();

        readonly BodyHandle handle;

        Body(double radius, ReadOnlySpan<Point> corners, in Walker walker, string[] profiles)
        {
            using var names = new NameList(profiles);
            fixed (Point* first = &Native.First(corners))
            {
                var spec = new Native.BodySpec
                {
                    Size = Native.SizeOf<Native.BodySpec>(), Radius = radius, Profiles = names.Names,
                    Corners = first, CornerCount = (nuint)corners.Length,
                    Height = walker.Height, Step = walker.Step, Slope = walker.Slope, Cell = walker.Cell
                };
                Native.BodyCreate(&spec, out handle);
            }
        }

        public static Body Disc(double radius, params string[] profiles) => Disc(radius, new Walker(), profiles);
        public static Body Disc(double radius, Walker walker, params string[] profiles) => new(radius, default, walker, profiles);

        /// <summary>It does not rotate. The corners are relative to its position.</summary>
        public static Body Convex(ReadOnlySpan<Point> corners, params string[] profiles) => Convex(corners, new Walker(), profiles);
        public static Body Convex(ReadOnlySpan<Point> corners, Walker walker, params string[] profiles) => new(0, corners, walker, profiles);

        internal BodyHandle Handle => handle ?? None;

        // For a field of a struct. Call KeepAlive once the library has read it.
        internal IntPtr Address => Handle.DangerousGetHandle();
        internal void KeepAlive() => GC.KeepAlive(handle);
    }
}
