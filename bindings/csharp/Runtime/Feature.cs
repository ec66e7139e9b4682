using System;
using System.Linq;

namespace Tusk
{
    /// <summary>An obstacle, a walkable area with tags, a link or a layer.</summary>
    public struct Feature
    {
        public Role Role;
        public ShapeKind Shape;
        public Point[] Points;
        /// <summary>Of a polygon.</summary>
        public Point[][] Holes;
        /// <summary>Grows any shape but a box.</summary>
        public double Radius;
        public string[] Tags;
        /// <summary>Of a link. 0: its length.</summary>
        public double Cost;
        /// <summary>Of a link.</summary>
        public bool OneWay;
        /// <summary>Of an obstacle or area. Null: all of them.</summary>
        public (double Min, double Max)? Heights;
        /// <summary>Of a link's or a layer's first point, and of a link's second.</summary>
        public double Height, ToHeight;
        /// <summary>Of a layer: what its height gains for each unit along x, and along y.</summary>
        public Point Slope;

        public static Feature Box(Point min, Point max, params string[] tags) =>
            new() { Shape = ShapeKind.Box, Points = new[] { min, max }, Tags = tags };

        public static Feature Polygon(Point[] outline, params string[] tags) =>
            new() { Shape = ShapeKind.Polygon, Points = outline, Tags = tags };

        /// <summary>A line through two or more points, whose thickness is twice the radius.</summary>
        public static Feature Wall(Point[] points, double radius, params string[] tags) =>
            new() { Shape = ShapeKind.Wall, Points = points, Radius = radius, Tags = tags };

        public static Feature Circle(Point center, double radius, params string[] tags) =>
            new() { Shape = ShapeKind.Circle, Points = new[] { center }, Radius = radius, Tags = tags };

        /// <summary>A door, ladder or teleporter.</summary>
        public static Feature Link(Point3 from, Point3 to, params string[] tags) =>
            new() { Role = Role.Link, Points = new[] { from.Plan, to.Plan }, Height = from.Z, ToHeight = to.Z, Tags = tags };

        /// <summary>A floor above or below the ground, such as a bridge or a ramp. The height is that of its first point.</summary>
        public static Feature Layer(Point[] outline, double height, Point slope = default, params string[] tags) =>
            new() { Role = Role.Layer, Points = outline, Height = height, Slope = slope, Tags = tags };

        /// <summary>The same shape as a walkable area, which profiles price or forbid by its tags.</summary>
        public readonly Feature AsArea()
        {
            Feature area = this;
            area.Role = Role.Area;
            return area;
        }

        // Adds it or, given an id, puts it in that feature's place.
        internal readonly unsafe ulong Put(ServiceHandle service, ulong? replaced = null)
        {
            Point[] points = Points ?? Array.Empty<Point>();
            nuint[] ringSizes = Holes?.Prepend(points).Select(ring => (nuint)ring.Length).ToArray();
            if (Holes != null) points = points.Concat(Holes.SelectMany(ring => ring)).ToArray();
            using var tags = new NameList(Tags);
            fixed (Point* first = points)
            fixed (nuint* sizes = ringSizes)
            {
                var feature = new Native.Feature
                {
                    Size = Native.SizeOf<Native.Feature>(), Role = (int)Role, Shape = (int)Shape,
                    Points = first, PointCount = (nuint)points.Length,
                    RingSizes = sizes, RingCount = (nuint)(ringSizes?.Length ?? 0),
                    Tags = tags.Names, Radius = Radius, Cost = Cost, OneWay = Native.Flag(OneWay),
                    HasHeights = Native.Flag(Heights != null), MinHeight = Heights?.Min ?? 0, MaxHeight = Heights?.Max ?? 0,
                    Height = Height, ToHeight = ToHeight, Slope = Slope
                };
                ulong id = replaced ?? 0;
                if (replaced == null) Native.Add(service, &feature, &id);
                else Native.Replace(service, id, &feature);
                return id;
            }
        }
    }
}
