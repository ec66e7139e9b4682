// For a game that was written with Tusk.Path and Pathfinder.Request: add this file to it. They are not
// in the package, since a type of that name makes System.IO.Path ambiguous wherever both are in use.
using System;

namespace Tusk
{
    public sealed class Path
    {
        public Status Status;
        public double Length;
        public Point[] Points;
    }

    public static class PathRequests
    {
        public static void Request(this Pathfinder paths, Body body, Point from, Point to, Action<Path> listener) =>
            paths.RequestPath(body, from, to, route => listener(new Path
            {
                Status = route.Status, Length = route.Length, Points = route.Points.ToArray()
            }));
    }
}
