using System;

namespace Tusk
{
    /// <summary>The answer to a request. One that is filled again reuses its memory.</summary>
    public sealed class Route
    {
        Point[] points = Array.Empty<Point>();
        nuint[] links = Array.Empty<nuint>();
        double[] heights = Array.Empty<double>();
        int pointCount, linkCount, heightCount;

        public ulong Ticket { get; private set; }
        /// <summary>All but Partial are final.</summary>
        public Status Status { get; private set; } = Status.Invalid;
        /// <summary>Both ends included. Empty if the status comes with no path.</summary>
        public ReadOnlySpan<Point> Points => points.AsSpan(0, pointCount);
        /// <summary>That of each point. Empty in a flat world.</summary>
        public ReadOnlySpan<double> Heights => heights.AsSpan(0, heightCount);
        public double Length { get; private set; }
        /// <summary>The length, weighed by the body's profiles, with the links' costs.</summary>
        public double Cost { get; private set; }
        /// <summary>Which of the points of an AnyOf goal it leads to.</summary>
        public int GoalIndex { get; private set; }
        /// <summary>If the goal cannot be reached: the closest point to it.</summary>
        public Point? Closest { get; private set; }
        /// <summary>Why the request is invalid or was given up.</summary>
        public string Reason { get; private set; } = "";
        public ulong WorldVersion { get; private set; }

        /// <summary>Whether the step from this point to the next is a link.</summary>
        public bool StartsLink(int point) => Array.IndexOf(links, (nuint)point, 0, linkCount) >= 0;

        internal ReadOnlySpan<nuint> Links => links.AsSpan(0, linkCount);

        internal unsafe Route Fill(in Native.Update update)
        {
            pointCount = Copy(Native.Span(update.Points, update.PointCount), ref points);
            linkCount = Copy(Native.Span(update.Links, update.LinkCount), ref links);
            heightCount = Copy(Native.Span(update.Heights, update.HeightCount), ref heights);
            Ticket = update.Ticket;
            Status = (Status)update.Status;
            Length = update.Length;
            Cost = update.Cost;
            GoalIndex = (int)update.GoalIndex;
            Closest = update.HasClosest != 0 ? update.Closest : null;
            Reason = Native.Text(update.Reason);
            WorldVersion = update.WorldVersion;
            return this;
        }

        static int Copy<T>(ReadOnlySpan<T> items, ref T[] buffer)
        {
            if (buffer.Length < items.Length) buffer = new T[Math.Max(items.Length, 2 * buffer.Length)];
            items.CopyTo(buffer);
            return items.Length;
        }
    }
}
