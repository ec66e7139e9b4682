// Asking for paths, and the small queries.
using System;

namespace Tusk
{
    public sealed unsafe partial class Pathfinder
    {
        /// <summary>The same as Body.Disc.</summary>
        public Body Disc(double radius, params string[] profiles) => Body.Disc(radius, profiles);

        /// <summary>
        /// Returns a ticket. Later ticks call the listener with any partial paths, and then the final
        /// one. Each is a new Route, unless <c>into</c> gives one to fill.
        /// </summary>
        public ulong RequestPath(Body body, Point3 from, Order order, Action<Route> listener,
                                 RequestOptions options = default, Route into = null)
        {
            ulong ticket;
            fixed (Point* points = order.Points)
            fixed (double* heights = order.Heights)
            {
                Native.Request request = ToRequest(body, from, order.ToNative(points, heights), options);
                Native.RequestPath(service, &request, &ticket);
            }
            body.KeepAlive();
            Listen(ticket, listener, into);
            return ticket;
        }

        /// <summary>The listener then hears that it was cancelled.</summary>
        public void Cancel(ulong ticket) => Native.Cancel(service, ticket);

        /// <summary>Cancels the requests with this Asker, and lifts their throttle.</summary>
        public void ForgetAsker(ulong asker) => Native.ForgetAgent(service, asker);

        /// <summary>Searches to the end, on this thread. It fills <c>into</c>, if that is given.</summary>
        public Route FindNow(Body body, Point3 from, Order order, RequestOptions options = default, Route into = null)
        {
            var update = new Native.Update { Size = Native.SizeOf<Native.Update>() };
            IntPtr path;
            fixed (Point* points = order.Points)
            fixed (double* heights = order.Heights)
            {
                Native.Request request = ToRequest(body, from, order.ToNative(points, heights), options);
                Native.FindNow(service, &request, &path, &update);
            }
            body.KeepAlive();
            try { return (into ?? new Route()).Fill(update); }
            finally { Native.tusk_path_destroy(path); }
        }

        /// <summary>Has the workers prepare the area for this body whenever no request is waiting.</summary>
        public void Prewarm(Body body, Box area) => Native.Prewarm(service, body.Handle, area);

        /// <summary>Blocks until the workers have done all that they may before the next tick. For tests and loading screens.</summary>
        public void Wait() => Native.Wait(service);

        public bool Fits(Body body, Point3 at) => Cast(body, at, at.Plan) == null;

        /// <summary>What the body first hits on the straight way, if anything.</summary>
        public SweepHit? Cast(Body body, Point3 from, Point to)
        {
            var hit = new Native.Hit { Size = Native.SizeOf<Native.Hit>() };
            Native.Cast3d(service, body.Handle, from, to, &hit);
            if (hit.Blocked == 0) return null;
            return new SweepHit { Share = hit.Share, At = new Point3(hit.At, hit.Height), Normal = hit.Normal, Obstacle = hit.Obstacle };
        }

        /// <summary>Where the body ends if it moves toward a point, and slides along the walls that it meets.</summary>
        public Point3 Slide(Body body, Point3 from, Point to)
        {
            Point3 end;
            Native.Slide3d(service, body.Handle, from, to, &end);
            return end;
        }

        /// <summary>The nearest place within reach where the body fits, on any floor.</summary>
        public Point3? NearestFit(Body body, Point3 at, double reach)
        {
            int found;
            Native.NearestFloor(service, body.Handle, &at, reach, &found);
            return found != 0 ? at : (Point3?)null;
        }

        /// <summary>The floor under a place, whether or not the body fits there.</summary>
        public Point3? FloorAt(Body body, Point3 at)
        {
            int found;
            Native.FloorAt(service, body.Handle, &at, &found);
            return found != 0 ? at : (Point3?)null;
        }

        /// <summary>Whether the body can still take the whole of a route.</summary>
        public bool IsClear(Body body, Route route)
        {
            int clear;
            fixed (Point* points = &Native.First(route.Points))
            fixed (nuint* links = &Native.First(route.Links))
            fixed (double* heights = &Native.First(route.Heights))
            {
                var path = new Native.Update
                {
                    Size = Native.SizeOf<Native.Update>(), Points = points, PointCount = (nuint)route.Points.Length,
                    Links = links, LinkCount = (nuint)route.Links.Length,
                    Heights = heights, HeightCount = (nuint)route.Heights.Length
                };
                Native.IsClear(service, body.Handle, &path, &clear);
            }
            return clear != 0;
        }

        /// <summary>The outlines of what can be reached for at most this cost, traced from samples <c>spacing</c> apart.</summary>
        public Point[][] RegionWithin(Body body, Point from, double cost, double spacing = 0)
        {
            IntPtr region;
            nuint count;
            Native.RegionWithin(service, body.Handle, from, cost, spacing, &region, &count);
            try
            {
                var rings = new Point[count][];
                for (int i = 0; i < rings.Length; i++)
                {
                    Point* points;
                    Native.RegionRing(region, (nuint)i, &points, &count);
                    rings[i] = Native.Span(points, count).ToArray();
                }
                return rings;
            }
            finally { Native.tusk_region_destroy(region); }
        }

        static Native.Request ToRequest(Body body, Point3 from, in Native.Order order, in RequestOptions options) => new()
        {
            Size = Native.SizeOf<Native.Request>(), Body = body.Address, From = from.Plan, FromHeight = from.Z,
            Goal = order.Goal, To = order.To, ToHeight = order.ToHeight, Heights = order.Heights,
            Range = order.Range, ClearLine = order.ClearLine, Obstacle = order.Obstacle, Seed = order.Seed,
            Points = order.Points, PointCount = order.PointCount, Margin = options.Margin, Snap = options.Snap,
            Priority = options.Priority, Agent = options.Asker, Refine = Native.Flag(options.Refine)
        };
    }
}
